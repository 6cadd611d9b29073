import csv
import json
import os
import shutil
import subprocess
import sys

import pytest

import classes
from classes import RIGHT
from grader.storage import zipped
from helpers import (
    COURSE,
    LADDER,
    THOROUGH,
    all_ended,
    descendants,
    flat,
    ladder,
    posix_only,
    results_in,
    solution,
    stride,
    wait_for,
    write_files,
)


def grade(folder, *arguments, **options):
    return ladder("grade", "--steps", "2", *arguments, "--out", "out", cwd=folder, **options)


def test_solutions_get_full_marks_and_stubs_none(tmp_path):
    output = ladder(
        "grade", COURSE.root / "solutions", COURSE.root / "exercises", "--out", tmp_path
    )
    assert "100/100" in output and "not attempted" in output
    solved, untouched = json.loads((tmp_path / "results.json").read_text())["submissions"]
    assert (solved["id"], solved["status"], solved["score"]) == ("solutions", "graded", 100)
    assert (untouched["score"], untouched["max_score"]) == (0, 100)
    for step, speed in zip(solved["steps"], (6, 0, 6, 6, 14)):
        assert sum(c["score"] for c in step["checks"] if c["kind"] == "speed") == speed
    keys = {"name", "kind", "hidden", "outcome", "score", "max_score", "message", "mistake"}
    assert keys <= solved["steps"][0]["checks"][0].keys()
    assert json.loads((tmp_path / "seed.json").read_text())["seed"] not in json.dumps(solved)


@pytest.fixture(scope="module")
def marks_alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    for kind, files in classes.WORK.items():
        write_files(folder / kind, files)
    grade(folder, *classes.WORK, "--seed", "s", "--steps", "1,2")
    entries = results_in(folder / "out").items()
    return {id: (entry["status"], entry["score"]) for id, entry in entries}, folder / "out/saved"


@pytest.mark.parametrize("layout", classes.LAYOUTS)
def test_each_student_gets_the_marks_that_they_get_alone(tmp_path, marks_alone, layout):
    marks_alone, saved = marks_alone
    is_whole = THOROUGH and not list(classes.LAYOUTS).index(layout) % stride(6)
    if not is_whole:  # These are found again only if each student's files are just the same.
        shutil.copytree(saved, tmp_path / "out/saved")
    students = classes.members(size := 300 if is_whole else 45)
    write_files(tmp_path, {"class.zip": zipped(classes.laid_out(students, layout))})
    grade(tmp_path, "--class", "class.zip", "--seed", "s", "--steps", "1,2")
    expected = {member.number: marks_alone[member.kind] for member in students}
    assert classes.marks_by_number(results_in(tmp_path / "out")) == expected
    assert len(set(expected.values())) == 5
    assert len(list((tmp_path / "out" / "feedback").iterdir())) == size


def test_only_what_changed_is_graded_again_and_old_results_are_kept(tmp_path):
    write_files(tmp_path, {"class/a.py": RIGHT, "class/b.py": "x = 1"})
    assert " 0 unchanged" in grade(tmp_path, "--class", "class")
    first = (tmp_path / "out" / "results.json").read_text()
    assert " 2 unchanged" in grade(tmp_path, "--class", "class")
    assert not (tmp_path / "out" / "backups").exists()
    write_files(tmp_path, {"class/b.py": RIGHT})
    assert " 1 unchanged" in grade(tmp_path, "--class", "class")
    assert [path.read_text() for path in tmp_path.glob("out/backups/results.json.*")] == [first]
    assert " 0 unchanged" in grade(tmp_path, "--class", "class", "--seed", "another")


def test_identical_work_is_graded_once(tmp_path):
    extra = f"def test_own(levels):\n    open({str(tmp_path / 'runs')!r}, 'a').write('.')"
    write_files(tmp_path, {"s.toml": "extra_checks = 'x'", "x/test_a.py": extra})
    write_files(tmp_path, {f"class/s{i}/answer.py": RIGHT for i in range(8)})
    assert " 0 unchanged" in grade(tmp_path, "--class", "class", "--config", "s.toml", "--jobs", 4)
    assert (tmp_path / "runs").read_text() == "..."  # The two reference solutions, and the class.
    assert [entry["score"] for entry in results_in(tmp_path / "out").values()] == [20] * 8


@posix_only
def test_killed_midway_and_run_again(tmp_path):
    programs = {f"class/s{i}.py": f"{RIGHT}\nx = {i}" for i in range(12)}
    write_files(tmp_path, programs)
    arguments = ["grade", "--class", "class", "--steps", "2", "--seed", "s", "--out"]
    with subprocess.Popen([*LADDER, *arguments, "out"], cwd=tmp_path) as run:
        wait_for(lambda: len(list(tmp_path.glob("out/saved/*.json"))) >= 3)
        family = descendants(run.pid)
        run.kill()
    assert all_ended(family) and not (tmp_path / "out" / "results.json").exists()
    assert all(json.loads(path.read_text()) for path in tmp_path.glob("out/saved/*.json"))
    assert " 0 unchanged" not in ladder(*arguments, "out", cwd=tmp_path)
    ladder(*arguments, "whole", cwd=tmp_path)
    assert results_in(tmp_path / "out") == results_in(tmp_path / "whole")


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="mounts a tiny disk")
def test_a_full_disk(tmp_path):
    write_files(tmp_path, {"a.py": RIGHT, "out/here": ""})
    if subprocess.call(["mount", "-t", "tmpfs", "-o", "size=8k", "tiny", tmp_path / "out"]):
        pytest.skip("mounting is not allowed here")
    try:
        assert "No space left on device" in flat(grade(tmp_path, "a.py", expect=2))
        assert all(json.loads(path.read_text()) for path in tmp_path.rglob("*.json"))
        assert not list(tmp_path.rglob("*.part"))
    finally:
        subprocess.check_call(["umount", tmp_path / "out"])


EXTRA = '''
def test_own(levels):
    """The instructor's own"""
    assert len(levels("a", lambda word: [word + "a"] * (len(word) < 90))) == 90, "Go deeper."
'''


def test_settings(tmp_path):
    settings = """\ufeffsteps = [2, "neighbours"]\r
Seed = 7
time-multiplier = 2
late_penalty = "10%"
extra_checks = "mine"
[weights]
levels = 60
1 = { correctness = 7, speed = 3 }
"""
    shallow = RIGHT.replace("return found", "return found[:85]") + solution(1)
    files = {"class/a_LATE_11_21_x.py": RIGHT, "class/b_12_22_x.py": shallow}
    write_files(tmp_path, {"s.toml": settings, "mine/test_s02_levels.py": EXTRA, **files})
    ladder("grade", "--class", "class", "--config", "s.toml", "--out", "out", cwd=tmp_path)
    rows = list(csv.reader((tmp_path / "out" / "grades.csv").read_text().splitlines()))
    assert [row[:9] for row in rows] == [
        ["id", "name", "status", "neighbours", "levels", "late", "penalty", "total", "max"],
        ["a_11", "a", "graded", "0", "60", "yes", "6", "54", "70"],
        ["b_12", "b", "graded", "10", "50", "no", "0", "60", "70"],
    ]
    own = results_in(tmp_path / "out")["b_12"]["steps"][1]["checks"][-1]
    assert (own["name"], own["hidden"], own["message"]) == (
        "The instructor's own",
        True,
        "Go deeper.",
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("sede = 1", "no setting 'sede'. Did you mean seed?"),
        ("steps = [99]", "no step 99"),
        ("late_penalty = 10", 'such as 0.1 or "10%"'),
        ("time_multiplier = nan", "time_multiplier: nan must be a number"),
        ("[weights]\nlevels = {sped = 1}", "'sped' is no kind"),
        ("[weights]\nlevels = {speed = 1}", "no speed check"),
        ("extra_checks = 'nowhere'", "must be a folder"),
        ("extra_checks = 'broken'", "test_a.py, line 1: SyntaxError"),
        ("extra_checks = 'stray'", "belongs to no step"),
        ("extra_checks = 'testless'", "hold no test"),
        ("extra_checks = 'pointless'", "no points for speed"),
        ("[weights]\nlate_penalty = 0.1", "Move it above"),
        ("seed = ", "not valid TOML"),
    ],
)
def test_wrong_settings_are_named(tmp_path, settings, cause):
    extras = {"broken/test_a.py": "def (", "stray/test_a.py": "def test_a(): assert 1"}
    extras["testless/test_a.py"] = "def check_a(levels): assert 0"
    extras["pointless/test_a.py"] = (
        "import pytest\n@pytest.mark.speed\ndef test_a(levels): assert 0"
    )
    write_files(tmp_path, {"s.toml": settings, "a.py": RIGHT, **extras})
    assert cause in flat(grade(tmp_path, "a.py", "--config", "s.toml", expect=2))


def test_doubtful_files_are_pointed_out(tmp_path):
    wrong = RIGHT.replace("return found", "return found[:3]")
    files = {"a/s02_levels.py": wrong, "a/final.py": RIGHT}
    files |= {"b/s02_levels.py": RIGHT, "b/draft.py": wrong}
    files |= {"download/one_4021_900_a.py": RIGHT, "download/two_4022_901_a.py": RIGHT}
    write_files(tmp_path, files)
    assert grade(tmp_path, "a", "b", "download").count("needs a look") == 2
    found = {id: " ".join(entry["doubts"]) for id, entry in results_in(tmp_path / "out").items()}
    assert "final.py" in found["a"] and not found["b"] and "--class" in found["download"]


def test_a_student_who_is_left_out_keeps_no_page(tmp_path):
    write_files(tmp_path, {"a.py": RIGHT, "b.py": RIGHT})
    assert "export them again" not in flat(grade(tmp_path, "a.py") + grade(tmp_path, "a.py"))
    write_files(tmp_path, {"out/adjustments.csv": "id,use\na,none"})
    assert "export them again" in flat(grade(tmp_path, "b.py"))
    assert [page.name for page in (tmp_path / "out/feedback").iterdir()] == ["b.html"]
    assert list((tmp_path / "out/backups").glob("a.html*"))


def test_a_check_may_call_two_functions(tmp_path):
    extra = """def test_own(one_apart, neighbours):
    assert one_apart("a", "b") and neighbours("a", {"b"}) == ["b"] and one_apart("a", "c")"""
    files = {"s.toml": "extra_checks = 'x'", "x/test_a.py": extra, "a.py": solution(1)}
    write_files(tmp_path, files)
    assert "20/20" in grade(tmp_path, "a.py", "--config", "s.toml", "--steps", "1")


def test_a_broken_check_is_never_a_students_zero(tmp_path):
    # It survives only the rehearsal, on the two reference solutions.
    extra = "import os\ndef test_own(levels): os.mkdir('2nd' if os.path.exists('1st') else '1st')"
    write_files(tmp_path, {"s.toml": "extra_checks = 'x'", "x/test_a.py": extra, "a.py": RIGHT})
    grade(tmp_path, "a.py", "--config", "s.toml", expect=3)
    entry = results_in(tmp_path / "out")["a"]
    assert (entry["status"], entry["score"]) == ("grader-error", None)
    assert "left out" in ladder("export", "canvas", "out", cwd=tmp_path)


def test_isolation_is_the_same_everywhere(tmp_path):
    write_files(tmp_path, {"a.py": RIGHT})
    grade(tmp_path, "a.py")
    entry = results_in(tmp_path / "out")["a"]
    assert entry["score"] == 20
    assert entry["protections"] == ["files", "metadata", "network", "signals", "processes"]


def test_a_check_that_trips_over_a_wrong_answer_still_gives_a_mark(tmp_path):
    extra = "def test_own(levels):\n    assert len(levels('a', {'a': []}.get)) == 1"
    files = {"s.toml": "extra_checks = 'x'", "x/test_a.py": extra, "a.py": "def levels(a, b): 1"}
    write_files(tmp_path, files)
    grade(tmp_path, "a.py", "--config", "s.toml")
    entry = results_in(tmp_path / "out")["a"]
    assert entry["score"] == 0 and "without a value" in entry["steps"][0]["checks"][-2]["message"]


def test_a_hidden_checks_name_does_not_give_its_input_away(tmp_path):
    extra = """import pytest
@pytest.mark.parametrize("word", ["zebra", pytest.param("okapi", id="a lone word")])
def test_leaf(levels, word): assert levels(word, {word: []}.get) == [[word]]"""
    write_files(tmp_path, {"s.toml": "extra_checks = 'x'", "x/test_a.py": extra, "a.py": RIGHT})
    ladder("grade", "a.py", "--steps", "2", "--config", "s.toml", "--out", "out", cwd=tmp_path)
    names = [check["name"] for check in results_in(tmp_path / "out")["a"]["steps"][0]["checks"]]
    assert {"test_leaf[case 1]", "test_leaf[a lone word]"} <= set(names)
