def test_counts_turns(open_lock):
    """The answer counts turns, and an open lock takes none"""
    assert open_lock([], "0001") == 1
    assert open_lock([], "0102") == 3
    assert open_lock(["0001"], "0000") == 0


def test_dead_ends(open_lock):
    """A dead end must be gone round, and at the start it gives -1"""
    assert open_lock(["0001"], "0002") == 4
    assert open_lock(["0000"], "0001") == -1
