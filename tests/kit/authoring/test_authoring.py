"""A step at each level, from `ladder new` to a mark; and a built-in step with changes."""

import re
import shutil
import zipfile
from functools import cache

import pytest
from authored import GROUPS, JUGS, STEPS, TALLY, course_files

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course.loading import load_course
from helpers import (
    COURSE,
    flat,
    ladder,
    results_in,
    run_pytest,
    solution,
    stub,
    thorough_only,
    write_files,
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    home = write_files(tmp_path_factory.mktemp("authored") / "course", course_files())
    assert ladder("verify", cwd=home).count("✓") == 3
    return home


@pytest.fixture(scope="module")
def marked(course):
    with Worker(Plan(load_course(course), ("tally", "groups", "jugs"), "secret")) as worker:
        yield cache(lambda step, code: worker.grade("", {"a.py": code.encode()}, [step]).steps[0])


@thorough_only
def test_new_makes_a_course_that_works_and_adds_to_it(tmp_path):
    ladder("new", "mine", cwd=tmp_path)
    ladder("new", "mine", "word", cwd=tmp_path)
    assert "already" in ladder("new", "mine", "Word", cwd=tmp_path, expect=2)
    assert "cannot be" in ladder("new", "mine", "../x", cwd=tmp_path, expect=2)
    assert ladder("verify", "--course", "mine", cwd=tmp_path).count("✓") == 2
    assert "8 passed" in run_pytest(tmp_path / "mine")


@pytest.mark.parametrize(
    ("step", "old", "new", "mistake", "least", "most"),
    [
        ("jugs", "popleft", "pop", "depth-first", 0, 13),
        ("jugs", "(0, 0, 0)", "(0, 0, 1)", "one-too-many", 15, 19),
        ("jugs", "return -1", "return None", "impossible-value", 15, 19),
        ("jugs", "seen.add(jugs)", "pass", "no-visited", 0, 13),
        ("groups", "near[b].append(a)", "pass", None, 0, 13),
        ("groups", "other not in seen", "other not in list(seen)", None, 14, 14),
        ("tally", "counts, set(items)", "[counts, set(items)]", None, 1, 19),
        ("tally", "Empty(ValueError)", "Empty(KeyError)", None, 1, 19),
        ("tally", "return counts, set(items)", "return None", None, 1, 19),
    ],
)
def test_wrong_answers_lose_marks(marked, step, old, new, mistake, least, most):
    right = {"jugs": JUGS, "groups": GROUPS, "tally": TALLY}[step]["solutions"]
    assert marked(step, right).score == 20
    result = marked(step, right.replace(old, new))
    assert least <= result.score <= most
    assert result.mistakes == [mistake] or not mistake


def test_no_constant_passes_a_step_with_inputs(marked):
    assert marked("groups", "def count_groups(n, links): return 2").score == 0


@thorough_only
def test_a_pack_has_no_solution_and_every_command_works_in_it(course, tmp_path):
    ladder("handout", "--course", course, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "word-ladder.zip") as pack:
        own = [name for name in pack.namelist() if "/course/" in name]
        text = b"".join(map(pack.read, own)).decode()
        pack.extractall(tmp_path, own)
    assert not re.search(r"popleft|waiting\.pop|counts\.get", text)
    ladder("init", "work", "--course", "word-ladder/course", cwd=tmp_path)
    work = tmp_path / "work"
    write_files(work, {f"exercises/{m}.py": parts["solutions"] for m, parts in STEPS.items()})
    assert "Every step is solved" in ladder("check", "all", cwd=work)
    assert "failed" not in run_pytest(work)
    assert "not known" in ladder("try", "2", "40", "0:39", cwd=work)
    assert "Right:  6" in ladder("try", "3", "3", "5", "4", cwd=work)
    assert "about N" in ladder("cost", "2", cwd=work)
    wrong = {"s02_groups": GROUPS["solutions"].replace("near[b].append(a)", "pass")}
    wrong["s03_jugs"] = JUGS["solutions"].replace("popleft", "pop")
    wrong["s01_tally"] = TALLY["solutions"].replace("+ scale", "+ 1")
    write_files(work, {f"exercises/{module}.py": code for module, code in wrong.items()})
    assert "count_groups(2, [(1, 0)])" in ladder("check", "2", cwd=work, expect=1)
    assert "level 1:" in (shown := ladder("show", "3", cwd=work)) and "first wrong move" in shown
    assert "and the reference solution returns" in flat(ladder("show", "1", cwd=work))


@thorough_only
@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("rules/s03_jugs.py", "x, y = jugs", "x, y, z = jugs", "rules/s03_jugs.py, line 13: Val"),
        ("rules/s03_jugs.py", "import Problem", "import Problm", "rules/s03_jugs.py, line 1: Imp"),
        ("rules/s03_jugs.py", "FEWEST_POURS", "JUGS", "FEWEST_POURS ="),
        ("rules/s02_groups.py", "return size, ", "return ", "must return a tuple"),
        ("solutions/s02_groups.py", "groups = set(), 0", "groups = set(), 1 // (n - 7)", "line 6"),
        ("tests/public/test_s02_groups.py", "== 2", "== 3", "test_s02_groups.py, line 1"),
    ],
)
def test_verify_names_the_file_and_the_line(course, tmp_path, file, old, new, told):
    copy = shutil.copytree(course, tmp_path / "copy")
    (copy / file).write_text((copy / file).read_text().replace(old, new))
    assert told in flat(ladder("verify", re.search(r"s0(\d)", file)[1], cwd=copy, expect=1))


def test_an_included_step_takes_the_courses_own_words(tmp_path):
    entry = 'include = [2, 4]\n[[step]]\nid = "word-ladder"\ntitle = "Mine"\nhints = []\n'
    own = {"exercises/s04_word_ladder.py": stub(4).replace("Now put", "Next, put")}
    own |= {"course.toml": entry, "lessons/s04_word_ladder.md": "# My lesson\n", "lessons/x.md": ""}
    write_files(tmp_path / "mine", own)
    ladder("init", "work", "--course", "mine", cwd=tmp_path)
    work = tmp_path / "work"
    assert "Next, put" in (work / "exercises/s04_word_ladder.py").read_text()
    assert "My lesson" in ladder("lesson", "4", "--text", cwd=work)
    assert "Mine · No hints" in ladder("hint", "4", cwd=work)
    assert "lessons/x.md is named like no step" in ladder("verify", "2", cwd=work)


@thorough_only
def test_a_pack_knows_only_the_assigned_steps(course, tmp_path):
    write_files(tmp_path, {"s.toml": "steps = [1, 3, 4]", "own.toml": "steps = [2]"})
    ladder("handout", "--config", "s.toml", cwd=tmp_path)
    zipfile.ZipFile(tmp_path / "word-ladder.zip").extractall(tmp_path)
    packed = {"PYTHONPATH": str(tmp_path / "word-ladder")}
    ladder("init", "work", cwd=tmp_path, **packed)
    work = write_files(tmp_path / "work", {f"exercises/{COURSE.find(1).file}": solution(1)})
    assert len(list(work.glob("exercises/*.py"))) == 3
    assert "Next: exercises/s03" in ladder("check", cwd=work, **packed)
    assert "1 of 3" in ladder(cwd=work, **packed)
    assert ladder("submit", cwd=work, **packed).count("not answered") == 2

    ladder("handout", "--config", "own.toml", "--course", course, cwd=tmp_path)
    names = zipfile.ZipFile(tmp_path / "word-ladder.zip").namelist()
    assert not [name for name in names if re.search("jugs|tally|pours", name)]


def test_grading_a_workspace_from_inside_uses_its_course(course, tmp_path):
    ladder("init", tmp_path / "work", cwd=course)
    write_files(tmp_path / "work", {"exercises/s03_jugs.py": JUGS["solutions"]})
    ladder("grade", "exercises", cwd=tmp_path / "work")
    assert results_in(tmp_path / "work/results")["exercises"]["score"] == 20
