"""What earlier releases stored opens whole. The files are made by those releases themselves.

Each zip in earlier_folders/ holds a download, its settings, and the folder that the release of
that name made from them. The late work in 52bce8a's comes in as New York changes its clocks.
"""

import runpy
import shutil
import zipfile
from pathlib import Path

import pytest

from helpers import (
    flat,
    ladder,
    results_in,
    run_pytest,
    solution,
    thorough_only,
    unpack_release,
    write_files,
)

REGRADED = {"right": 20, "deep": 7, "short": 16, "noq": 16, "misspelt": 16}


def unpack(release, folder):
    with zipfile.ZipFile(Path(__file__).with_name("earlier_folders") / f"{release}.zip") as archive:
        archive.extractall(folder)


def marks(folder):
    return {entry["name"]: entry["score"] for entry in results_in(folder / "results").values()}


@pytest.mark.parametrize("release", ["95064cb", "52bce8a"])
@thorough_only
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


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """The first release, with a workspace and a class's results that it made."""
    home = tmp_path_factory.mktemp("old")
    unpack_release("95064cb", home / "kit")
    options = {"PYTHONPATH": str(home / "kit"), "LADDER_PORTABLE": "1"}  # It had no engine.
    ladder("init", "work", cwd=home, **options)
    write_files(
        home, {"work/exercises/s02_levels.py": solution(2), "class/a_11_21_x.py": solution(2)}
    )
    ladder("check", "2", cwd=home / "work", **options)
    ladder("grade", "--class", "class", "--steps", "2", cwd=home, **options)
    assert (home / "work/tests/public/rules").is_dir()
    return home


def test_a_first_workspace_gets_the_new_lessons_and_keeps_changed_ones(old, tmp_path):
    work = shutil.copytree(old / "work", tmp_path / "work")
    changed = work / "notebooks/s03_visited.ipynb"
    changed.write_text(mine := changed.read_text("utf-8").replace("raise", "pass #"), "utf-8")
    assert ladder("init", "--update", cwd=work).count("is now the new lesson") == 10
    assert changed.read_text("utf-8") == mine and list(work.glob("notebooks/s03_visited-new*"))


def test_the_first_results_export_and_regrade(old, tmp_path):
    shutil.copytree(old / "results", tmp_path / "results")
    ladder("export", "canvas", "results", cwd=tmp_path)
    assert "a,11,,20" in (tmp_path / "results/canvas.csv").read_text()
    write_files(tmp_path, {"results/adjustments.csv": "id,add\n11,-1"})
    ladder("export", "canvas", "results", cwd=tmp_path)
    assert "a,11,,19" in (tmp_path / "results/canvas.csv").read_text()
    ladder("grade", "--class", old / "class", cwd=tmp_path)
    entry = results_in(tmp_path / "results")["a_11"]
    assert (entry["score"], entry["automatic_score"], entry["max_score"]) == (19, 20, 20)
    assert (tmp_path / "results/seed.json").read_text() == (old / "results/seed.json").read_text()


MINE = "\n\ndef test_mine(levels):\n    assert levels('a', {'a': []}.get) == [['a']]\n"


@pytest.mark.parametrize("release", ["95064cb", "52bce8a", "17fe4eb"])
def test_after_one_command_plain_pytest_works_in_a_workspace(release, tmp_path):
    kit = unpack_release(release, tmp_path / "kit")
    ladder("init", "work", cwd=tmp_path, PYTHONPATH=str(kit))
    wrong = solution(4).replace("(begin, 1)", "(begin, 0)")
    answers = {"exercises/s02_levels.py": solution(2), "exercises/s04_word_ladder.py": wrong}
    work = write_files(tmp_path / "work", answers)
    tests = work / "tests/public/test_s02_levels.py"
    tests.write_text(mine := tests.read_text("utf-8") + MINE, "utf-8")

    told = flat(ladder(cwd=work))
    copies = [path.read_text("utf-8") for path in work.glob("backups/test_s02*")]
    assert copies == ([mine] if release == "95064cb" else []) and ("backups" in told) == bool(
        copies
    )
    output = run_pytest(work, "-k", "s02 or s04 and (counts or small_puzzles)")
    assert "2 failed, 4 passed" in output and output.count("You may be counting changes") == 1
    assert "✓ Your test: test_mine" in ladder("check", "2", cwd=work)


def test_a_first_workspace_keeps_its_progress(old, tmp_path):
    assert "1 of 11" in ladder(cwd=shutil.copytree(old / "work", tmp_path / "work"))


def test_an_explained_case_still_runs(tmp_path):
    unpack("17fe4eb", tmp_path)
    script = tmp_path / "results/explain/a/case_1.py"
    write_files(script.parent, {script.name: "from grader.assignment.disputes import run_again"})
    ladder("export", "junit", "results", cwd=tmp_path)
    assert callable(runpy.run_path(str(script))["run_again"])
