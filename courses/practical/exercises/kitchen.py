"""Reads a menu from a folder of CSV files. The checks use this file as it is given."""

import csv
from pathlib import Path


def rows(folder: str, name: str) -> list[dict[str, str]]:
    with Path(folder, name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def load(folder: str) -> dict[str, list[str]]:
    """For each dish's title, the names of its ingredients."""
    names = {row["id"]: row["name"] for row in rows(folder, "ingredients.csv")}
    titles = {row["id"]: row["title"] for row in rows(folder, "dishes.csv")}
    menu: dict[str, list[str]] = {title: [] for title in titles.values()}
    for row in rows(folder, "uses.csv"):
        menu[titles[row["dish"]]].append(names[row["ingredient"]])
    return menu
