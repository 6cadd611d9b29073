"""`ladder verify`, on a copy of the course with one step added and then spoiled."""

import shutil

import pytest

from helpers import COURSE, ladder


@pytest.fixture
def kit(tmp_path):
    """A copy of the kit in which step 2 is repeated as a new step. Nothing in grader/ changes."""
    for name in ("grader", "exercises", "solutions", "notebooks", "tests"):
        shutil.copytree(COURSE.root / name, tmp_path / name)
    for path in list(tmp_path.rglob("*s02_levels.*")):
        if "__pycache__" not in path.parts:
            text = path.read_text("utf-8").replace("s02_levels", "s99_rings")
            text = text.replace("levels", "rings").replace("LEVELS", "RINGS")
            path.with_name(path.name.replace("s02_levels", "s99_rings")).write_text(text, "utf-8")
    entry = """
[[step]]
id = "rings"
title = "Rings"
file = "s99_rings.py"
points = { correctness = 20, speed = 0 }
functions = [{ name = "rings", arguments = 2 }]
hints = ["a", "b", "c"]
"""
    shutil.copy(COURSE.root / "limits.toml", tmp_path)
    (tmp_path / "course.toml").write_text(
        (COURSE.root / "course.toml").read_text("utf-8") + entry, "utf-8"
    )
    return tmp_path


def test_a_new_step_needs_no_change_to_the_grader(kit):
    assert "✓ Step 12 · Rings" in ladder("verify", "rings", cwd=kit)


def test_a_spoiled_step_is_reported(kit):
    shutil.copy(kit / "solutions/s99_rings.py", kit / "exercises")
    with (kit / "tests/kit/catalogue/s99_rings.toml").open("a") as catalogue:
        catalogue.write('[[wrong]]\nedit.frontier = [["not below", "below == []"]]\n')
    output = ladder("verify", "rings", cwd=kit, expect=1)
    assert "the stub counts as an attempt" in output and "frontier gets full marks" in output
    (kit / "notebooks/s99_rings.ipynb").unlink()
    assert "s99_rings.ipynb is missing" in ladder("verify", "rings", cwd=kit, expect=1)
