"""Breadth-first search over a square, and whether the key has been fetched."""

from collections import deque


def steps_out(plan: list[str]) -> int:
    squares = {(r, c): sign for r, row in enumerate(plan) for c, sign in enumerate(row)}
    [(row, column)] = [square for square in squares if squares[square] == "S"]
    seen = {(row, column, False)}
    queue = deque([(row, column, False, 0)])
    while queue:
        row, column, has_key, steps = queue.popleft()
        if squares[row, column] == "E":
            return steps
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            sign = squares.get((r, c), "#")
            node = r, c, has_key or sign == "K"
            if sign != "#" and (has_key or sign != "D") and node not in seen:
                seen.add(node)
                queue.append((*node, steps + 1))
    return -1
