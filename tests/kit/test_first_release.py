"""What the first release wrote still works. The files are made by that release itself."""

import shutil

import pytest

from helpers import (
    COURSE,
    THOROUGH,
    ladder,
    results_in,
    run_pytest,
    solution,
    unpack_release,
    write_files,
)

FIRST_RELEASE = "95064cb"

FROM_THE_OLD_MANUAL = '''
from functools import cache
from random import Random

import pytest

from grader.checks.oracle import Search
from grader.checks.rules import Mistake, Rules
from rules.ladders import LadderRules
from rules.routes import Probes, RouteRules
from rules.s04_word_ladder import LADDER_LENGTH


class Mine(LadderRules):
    mistakes = [Mistake(None, lambda evidence: True, "Look again.")]


@cache
def large(seed):
    words = Random(seed).sample(["cot", "cog"], 2)
    return [Mine().case("cat", "cog", words, seconds=1, about="a few words")]


@pytest.mark.speed
def test_large(ladder_length, seed):
    """From the manual"""
    assert issubclass(RouteRules, Rules) and Probes and Search(lambda node: [], [1]).spread().depth
    ladder_length.passes([*large(seed), *LADDER_LENGTH.examples])
'''


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """The old kit, with a workspace and a class's results that it made."""
    home = tmp_path_factory.mktemp("old")
    unpack_release(FIRST_RELEASE, home / "kit")
    options = {"PYTHONPATH": str(home / "kit"), "LADDER_PORTABLE": "1"}
    ladder("init", "work", cwd=home, **options)
    write_files(
        home, {"work/exercises/s02_levels.py": solution(2), "class/a_11_21_x.py": solution(2)}
    )
    ladder("check", "2", cwd=home / "work", **options)
    ladder("grade", "--class", "class", "--steps", "2", cwd=home, **options)
    assert (home / "work/tests/public/rules").is_dir()
    return home


def test_its_workspace_works_with_no_command_run_first(old, tmp_path):
    work = shutil.copytree(old / "work", tmp_path / "work")
    write_files(
        work, {"exercises/s04_word_ladder.py": solution(4).replace("(begin, 1)", "(begin, 0)")}
    )
    output = run_pytest(work, "-k", "s02 or s04 and (counts or small_puzzles)")
    assert "2 failed, 3 passed" in output and output.count("You may be counting changes") == 1
    assert "1 of 11" in ladder(cwd=work)
    assert "3 of 3" in ladder("check", "2", cwd=work)


def test_its_workspace_gets_the_new_lessons_and_keeps_changed_ones(old, tmp_path):
    work = shutil.copytree(old / "work", tmp_path / "work")
    changed = work / "notebooks/s03_visited.ipynb"
    changed.write_text(mine := changed.read_text("utf-8").replace("raise", "pass #"), "utf-8")
    assert ladder("init", "--update", cwd=work).count("is now the new lesson") == 10
    assert changed.read_text("utf-8") == mine and list(work.glob("notebooks/s03_visited-new*"))


def test_its_results_export_and_regrade(old, tmp_path):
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


def test_its_own_checks_work_as_extra_checks(old, tmp_path):
    """Between them, they use nearly all that `rules` had."""
    for path in old.glob("kit/tests/*/test_s[01]*.py"):
        write_files(tmp_path, {f"x/test_{path.parent.name}_{path.name}": path.read_bytes()})
    write_files(tmp_path, {"s.toml": "extra_checks = 'x'", "x/test_manual.py": FROM_THE_OLD_MANUAL})
    # Nobody is graded unless the reference solutions pass them all.
    chosen, checks = ("all", 137) if THOROUGH else ("1,2,4", 46)  # All the files are imported.
    arguments = [COURSE.root / "exercises", "--steps", chosen, "--config", "s.toml"]
    ladder("grade", *arguments, cwd=tmp_path)
    steps = results_in(tmp_path / "results")["exercises"]["steps"]
    assert sum(len(step["checks"]) for step in steps) > checks
