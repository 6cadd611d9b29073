def test_counts_cells(shortest_clear_path):
    """The answer counts cells, even in a grid of one"""
    assert shortest_clear_path([[0, 0], [0, 0]]) == 2
    assert shortest_clear_path([[0, 0, 0], [1, 1, 0], [1, 1, 0]]) == 4
    assert shortest_clear_path([[0]]) == 1


def test_impossible(shortest_clear_path):
    """A blocked corner, or a wall from edge to edge, gives -1"""
    assert shortest_clear_path([[1, 0], [0, 0]]) == -1
    assert shortest_clear_path([[0, 0], [0, 1]]) == -1
    assert shortest_clear_path([[1]]) == -1
    assert shortest_clear_path([[0, 1, 0], [0, 1, 0], [0, 1, 0]]) == -1
    assert shortest_clear_path([[0, 0, 0], [1, 1, 1], [0, 0, 0]]) == -1
