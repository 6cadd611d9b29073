def test_walls(steps_out):
    """It counts the steps, and walls are in the way"""
    assert steps_out(["S.E"]) == 2
    assert steps_out(["S#E", "..."]) == 4
    assert steps_out(["S#E"]) == -1


def test_doors(steps_out):
    """A door needs the key, wherever that lies"""
    assert steps_out(["SDE"]) == -1
    assert steps_out(["SKDE"]) == 3
    assert steps_out(["K.SDE"]) == 6


def test_choice(steps_out):
    """The key may or may not be worth fetching"""
    assert steps_out(["K..SDE", "###..."]) == 4
    assert steps_out(["KSDE", "#.#.", "#.#.", "#..."]) == 4
