"""Writes menus for the tests of step 3."""

import csv


def write_menu(folder, dishes):
    names = sorted({name for dish in dishes for name in dish})
    ids = {name: number for number, name in enumerate(names)}
    tables = {
        "ingredients.csv": [("id", "name"), *enumerate(names)],
        "dishes.csv": [("id", "title"), *((n, f"dish {n}") for n in range(len(dishes)))],
        "uses.csv": [("dish", "ingredient")]
        + [(n, ids[name]) for n, dish in enumerate(dishes) for name in dish],
    }
    for name, rows in tables.items():
        with (folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return str(folder)


def long_menu(folder, rng, size):
    """Give a folder, and its one shortest chain. Each dish has a garnish that leads nowhere."""
    chain = [f"spice {number}" for number in rng.sample(range(10 * size), size)]
    dishes = [[a, b, f"{a} leaf"] for a, b in zip(chain, chain[1:])]
    return write_menu(folder, rng.sample(dishes, len(dishes))), chain
