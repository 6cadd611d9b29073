"""Open cells are nodes, and a king's moves are edges.

Each cell joins the queue once at most, so time and space are O(n²) for a grid of n by n. The
caller's grid is left as it was.
"""

from collections import deque


def shortest_clear_path(grid: list[list[int]]) -> int:
    """The number of cells on a shortest path from corner to corner, or -1."""
    size = len(grid)
    if grid[0][0] == 1:
        return -1
    seen = {(0, 0)}
    queue = deque([(0, 0, 1)])
    while queue:
        row, column, cells = queue.popleft()
        if row == size - 1 and column == size - 1:
            return cells
        for r in [row - 1, row, row + 1]:
            for c in [column - 1, column, column + 1]:
                is_inside = 0 <= r < size and 0 <= c < size
                if is_inside and grid[r][c] == 0 and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c, cells + 1))
    return -1
