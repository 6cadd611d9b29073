"""Folders that earlier releases made open with their stored marks, until a regrade.

Each zip in earlier_folders/ holds a download, its settings, and the folder that the release of
that name made from them. The late work in 52bce8a's comes in as New York changes its clocks.
"""

import zipfile
from pathlib import Path

import pytest

from helpers import flat, ladder, results_in, solution, write_files

REGRADED = {"right": 20, "deep": 7, "short": 16, "noq": 16, "misspelt": 16}


def unpack(release, folder):
    with zipfile.ZipFile(Path(__file__).with_name("earlier_folders") / f"{release}.zip") as archive:
        archive.extractall(folder)


def marks(folder):
    return {entry["name"]: entry["score"] for entry in results_in(folder / "results").values()}


@pytest.mark.parametrize("release", ["95064cb", "52bce8a"])
def test_stored_marks_stand_until_a_regrade_says_whose_moved_and_why(release, tmp_path):
    unpack(release, tmp_path)
    stored, before = marks(tmp_path), results_in(tmp_path / "results")
    [id] = [id for id, entry in before.items() if entry["name"] == "noq"]
    (tmp_path / "results/adjustments.csv").write_text(f"id,mark\n{id},11\n")
    ladder("export", "junit", "results", cwd=tmp_path)
    assert marks(tmp_path) == stored | {"noq": 11} and stored["short"] == 0

    options = "--class", "class", "--config", "s.toml"
    told = flat(ladder("grade", *options, cwd=tmp_path, TZ="America/New_York"))
    after = results_in(tmp_path / "results").values()
    assert {entry["name"]: entry["steps"][0]["score"] for entry in after} == REGRADED
    assert marks(tmp_path)["noq"] == 11 and marks(tmp_path)["right"] == stored["right"]
    assert "0 → 16 (it is now marked for method, in word-ladder" in told


def test_mends_and_decisions_come_through_whole(tmp_path):
    unpack("17fe4eb", tmp_path)
    stored = marks(tmp_path)
    assert stored == {"chosen": 20, "mended": 20, "replaced": 20, "unchanged": 0, "unread": 12}
    ladder("export", "junit", "results", cwd=tmp_path)
    for options in ([], ["--class", "class"]):  # That download has `replaced`'s older file.
        assert " 0 for a human" in flat(ladder("grade", *options, cwd=tmp_path))
        assert marks(tmp_path) == stored
    write_files(tmp_path, {"class/unchanged_4002_9020_a.py": solution(2)})
    ladder("grade", "--class", "class", cwd=tmp_path)
    assert marks(tmp_path) == stored | {"unchanged": 20}
