"""Step 3: Degrees of separation

Two ingredients are one degree apart if some dish has them both. Basil and garlic share pesto,
and garlic and bread share bruschetta, so basil is two degrees from bread.

A menu is a folder of three CSV files, such as `menu` beside this one. `kitchen.py` reads it for
you: `load("menu")` gives a dict from each dish to the list of its ingredients.
"""

from kitchen import load  # noqa: F401 (your answer will use it)


def degrees(first: str, last: str, folder: str) -> list[str] | None:
    """A shortest chain of ingredients from `first` to `last`, or None if there is none.

    degrees("basil", "lemon", "menu")  gives ["basil", "garlic", "lemon"]
    degrees("egg", "egg", "menu")      gives ["egg"]
    degrees("egg", "cod", "menu")      gives None

    Each ingredient of the chain shares a dish with the next. Both ends are on the menu. If
    several chains are shortest, any will do. Speed counts: a menu may have thousands of dishes.
    """
    raise NotImplementedError
