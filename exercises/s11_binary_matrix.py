"""Step 11: Across the grid

In a square grid, 0 is an open cell and 1 is a blocked one. You start in the top left cell
and want to reach the bottom right one, using open cells only. You move like a king in chess:
one cell in any of the eight directions, even diagonally between two blocked cells.

No words and no letters are left. What are the nodes, and what are the edges?
"""


def shortest_clear_path(grid: list[list[int]]) -> int:
    """The number of cells on a shortest path, both corners counted, or -1 if there is none.

    shortest_clear_path([[0, 0, 1],
                         [1, 1, 0],
                         [1, 1, 0]])  gives 4

    Either corner may be blocked, and the grid may have just one cell. Speed counts: it may
    also be 200 cells by 200.
    """
    raise NotImplementedError
