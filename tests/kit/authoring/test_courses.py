"""A course of one's own: `courses/further`, copied out of the repository, and variations on it."""

import ast
import shutil
import zipfile

import pytest

import grader.steps
from grader.authoring.catalogue import samples
from grader.course.loading import load_course
from grader.errors import BadInput
from helpers import (
    COURSE,
    FURTHER,
    flat,
    ladder,
    results_in,
    solution,
    thorough_only,
    write_files,
)

CHEATING = "{ name = 'cheating_ladder', arguments = 4 }"


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(FURTHER.root, tmp_path / "elsewhere" / "mine")


def rewrite(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


@thorough_only
def test_it_passes_verify_as_it_is(course):
    assert ladder("verify", "1", "2", "3", "--course", course).count("✓") == 3
    assert (course / "limits.toml").read_bytes() == (FURTHER.root / "limits.toml").read_bytes()


@pytest.mark.parametrize("step", FURTHER.steps, ids=lambda step: step.id)
def test_each_step_uses_only_the_authors_module(step):
    rules = step.rules.read_text("utf-8")
    modules = {n.module for n in ast.walk(ast.parse(rules)) if isinstance(n, ast.ImportFrom)}
    assert modules == {"random", "grader.steps"}
    for mistake in ("depth-first", "no-visited"):
        assert mistake in step.catalogue.read_text("utf-8") and mistake not in rules


def test_the_built_in_steps_use_only_the_authors_module():
    paths = [*COURSE.root.glob("rules/**/*.py"), *COURSE.root.glob("tests/hidden/*.py")]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and "grader" in (n.module or "")]
    assert {node.module for node in imports} == {"grader.steps"}
    assert {alias.name for node in imports for alias in node.names} <= set(grader.steps.__all__)


@thorough_only
def test_a_plain_search_from_one_word_is_not_enough_for_step_1(tmp_path):
    [plain] = [one for one in samples(FURTHER.steps[0]) if "from each word" in one.name]
    write_files(tmp_path, {"a.py": plain.code})
    ladder("grade", "a.py", "--course", "further", "--steps", "1", cwd=tmp_path)
    assert 14 <= results_in(tmp_path / "results")["a"]["score"] < 20


@thorough_only
def test_it_is_started_checked_handed_out_and_graded(course, tmp_path):
    ladder("init", "work", "--course", course, cwd=tmp_path)
    shutil.copy(course / "solutions" / "s02_made_up_word.py", tmp_path / "work" / "exercises")
    assert "Next: exercises/s03" in ladder("check", "2", cwd=tmp_path / "work")
    assert "1 of 3" in ladder(cwd=tmp_path / "work")
    ladder("grade", "exercises/s02_made_up_word.py", cwd=tmp_path / "work")  # With no --course.
    [result] = results_in(tmp_path / "work/results").values()
    assert [step["score"] for step in result["steps"]] == [0, 20, 0]

    ladder("handout", "--course", course, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "word-ladder.zip") as pack:
        assert not [
            name for name in pack.namelist() if "solutions" in name or "/catalogue/" in name
        ]
        pack.extractall(tmp_path, [n for n in pack.namelist() if "/course/" in n])
    shutil.rmtree(course)
    assert "no longer in" in flat(ladder("check", cwd=tmp_path / "work", expect=2))
    ladder("init", "work", "--course", "word-ladder/course", cwd=tmp_path)
    assert "checks pass" in ladder("check", "2", cwd=tmp_path / "work")


def test_the_last_step_says_how_to_start_it(workspace):
    write_files(workspace, {"exercises/s11_binary_matrix.py": solution(11)})
    told = flat(ladder("check", "11", cwd=workspace))
    assert "`further`" in told and "`ladder init ../unlabelled --course unlabelled`" in told
    ladder("init", "../further", "--course", "further", cwd=workspace)
    assert "The nearest of many" in ladder(cwd=workspace.parent / "further")


def test_built_in_steps_can_be_included(course, tmp_path):
    rewrite(course / "course.toml", "format = 1", "include = [2]")
    write_files(tmp_path, {"a/x.py": solution(2)})
    shutil.copy(course / "solutions" / "s02_made_up_word.py", tmp_path / "a")
    output = ladder("grade", "a", "--course", course, "--steps", "2,13", cwd=tmp_path)
    assert "40/40" in output


@thorough_only
def test_verify_reports_a_spoiled_step_and_a_thin_margin(course):
    step = "s01_nearest_target"
    catalogue = f'[[wrong]]\nslow = true\nedit.{step} = [["= set(", "= frozenset("]]\n'
    shutil.rmtree(course / "catalogue")  # An author may keep it among their tests instead.
    write_files(course, {f"tests/kit/catalogue/{step}.toml": catalogue})
    output = flat(ladder("verify", "1", "--course", course, expect=1))
    assert f"{step} gets full marks" in output
    shutil.copy(course / f"solutions/{step}.py", course / "exercises")
    assert "only raises NotImplementedError" in flat(ladder("verify", "--course", course, expect=2))
    shutil.copy(FURTHER.steps[0].stub, course / "exercises")
    (course / f"solutions/{step}.py").unlink()
    assert f"{step}.py is missing" in ladder("verify", "1", "--course", course, expect=1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("file =", f"functions = [{CHEATING}]\nfile =", "Two steps have the function cheating_"),
        ('"made-up-word"', '"free-vowels"', "Two steps have the id"),
        ("title =", "titel =", "'titel' means nothing in step 1"),
        ("file =", "core = '3'\nfile =", "line 5: core cannot be '3'"),
        ('file = "s01_nearest_target.py"\n', "", "file is missing from step 1"),
        ("format = 1", "format = 2", "from a newer release"),
        ("format = 1", "include = [12]", "no step 12"),
    ],
)
def test_a_wrong_course_file_is_explained(course, old, new, cause):
    rewrite(course / "course.toml", old, new)
    with pytest.raises(BadInput, match=cause):
        load_course(course)
