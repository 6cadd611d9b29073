"""Codes are nodes, and turns are edges.

The list names the nodes that are missing, not those that exist. Treating dead ends as
already visited keeps the search out of them. It makes at most 10,000 × 8 turns.
"""

from collections import deque

Code = str


def open_lock(deadends: list[Code], target: Code) -> int:
    """The fewest turns from 0000 to `target`, or -1."""
    if "0000" in deadends:
        return -1
    seen = set(deadends)
    seen.add("0000")
    queue = deque([("0000", 0)])
    while queue:
        code, turns = queue.popleft()
        if code == target:
            return turns
        for other in one_turn_from(code):
            if other not in seen:
                seen.add(other)
                queue.append((other, turns + 1))
    return -1


def one_turn_from(code: Code) -> list[Code]:
    """The eight codes with one wheel moved by one digit."""
    codes = []
    for i in range(len(code)):
        for turn in (1, -1):
            codes.append(code[:i] + str((int(code[i]) + turn) % 10) + code[i + 1 :])
    return codes
