from random import Random

import pytest
from menus import long_menu


def test_a_menu_that_nobody_has_seen(degrees, tmp_path, seed):
    """A chain is found on another menu"""
    folder, chain = long_menu(tmp_path, Random(seed), 6)
    assert degrees(chain[-1], chain[0], folder) == chain[::-1]


@pytest.mark.speed
def test_a_long_menu(degrees, tmp_path, seed):
    """A menu of 3,000 dishes is searched in time, on a hidden menu too"""
    folder, chain = long_menu(tmp_path, Random(seed), 3000)
    assert degrees(chain[0], chain[-1], folder, seconds=0.2) == chain
