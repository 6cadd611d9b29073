"""Folders that earlier releases made keep the marks that 52bce8a gives them.

Each zip in earlier_folders/ holds a download, its settings, and the folder that the release of
that name made from them. The late work in 52bce8a's comes in as New York changes its clocks.
"""

import zipfile
from pathlib import Path

import pytest

from helpers import flat, ladder, results_in, thorough_only

MARKS = {
    "95064cb": {"right": 15, "deep": 8.55, "short": 0, "noq": 0, "misspelt": 0},
    "52bce8a": {"right": 16, "deep": 9.69, "short": 0, "noq": 0, "misspelt": 0},
}


def unpack(release, folder):
    with zipfile.ZipFile(Path(__file__).with_name("earlier_folders") / f"{release}.zip") as archive:
        archive.extractall(folder)


def marks(folder):
    return {entry["name"]: entry["score"] for entry in results_in(folder / "results").values()}


@thorough_only
@pytest.mark.parametrize("release", MARKS)
def test_the_marks_stand_until_partial_credit_is_turned_on(release, tmp_path):
    unpack(release, tmp_path)
    first = min(results_in(tmp_path / "results"))
    (tmp_path / "results/adjustments.csv").write_text(f"id,comment\n{first},See me\n")
    ladder("export", "junit", "results", cwd=tmp_path)  # This writes the folder's settings.
    for options in (["--class", "class"], ["--class", "class", "--config", "s.toml"], []):
        told = ladder("grade", *options, cwd=tmp_path, TZ="America/New_York")
        assert marks(tmp_path) == MARKS[release]
        assert "`partial_credit = true`" in flat(told)

    stored = tmp_path / "results/settings/settings.toml"
    stored.write_text("partial_credit = true\n" + stored.read_text())
    told = flat(ladder("grade", cwd=tmp_path))
    assert "stays off" not in told and "0 unchanged" in told
    assert marks(tmp_path)["right"] == MARKS[release]["right"]
    assert marks(tmp_path)["short"] >= 15


@pytest.mark.parametrize("release", MARKS)
def test_options_alone_do_not_turn_it_on(release, tmp_path):
    unpack(release, tmp_path)
    assert "stays off" in flat(ladder("grade", "--class", "class", "--steps", "4", cwd=tmp_path))
    assert marks(tmp_path) == MARKS[release]
