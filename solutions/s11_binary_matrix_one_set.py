"""One set for three questions.

The set of unvisited open cells answers them at once: is it inside the grid, is it open, and is
it new? `product` stands for two loops, one inside the other.
"""

from collections import deque
from itertools import product

Grid = list[list[int]]


def shortest_clear_path(grid: Grid) -> int:
    """The number of cells on a shortest path from corner to corner, or -1."""
    size = len(grid)
    unvisited = {(r, c) for r in range(size) for c in range(size) if not grid[r][c]}
    if (0, 0) not in unvisited:
        return -1
    queue = deque([(0, 0, 1)])
    while queue:
        row, column, cells = queue.popleft()
        if row == column == size - 1:
            return cells
        for cell in product((row - 1, row, row + 1), (column - 1, column, column + 1)):
            if cell in unvisited:
                unvisited.remove(cell)
                queue.append((*cell, cells + 1))
    return -1
