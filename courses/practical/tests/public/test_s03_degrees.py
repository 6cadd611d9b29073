from random import Random

import pytest
from menus import long_menu, write_menu


def test_chain(degrees):
    """The chain runs from the first ingredient to the last"""
    assert degrees("basil", "garlic", "menu") == ["basil", "garlic"]
    assert degrees("basil", "lemon", "menu") == ["basil", "garlic", "lemon"]


def test_the_ends(degrees):
    """An ingredient is its own chain, and with no chain the answer is None"""
    assert degrees("egg", "egg", "menu") == ["egg"]
    assert degrees("egg", "cod", "menu") is None


def test_another_menu(degrees, tmp_path):
    """The menu comes from the folder that is named"""
    folder = write_menu(tmp_path, [["egg", "salt"], ["salt", "cod"]])
    assert degrees("egg", "cod", folder) == ["egg", "salt", "cod"]


@pytest.mark.speed
def test_a_long_menu(degrees, tmp_path, seed):
    """A menu of 3,000 dishes is searched in time"""
    folder, chain = long_menu(tmp_path, Random(seed), 3000)
    assert degrees(chain[0], chain[-1], folder, seconds=0.2) == chain
