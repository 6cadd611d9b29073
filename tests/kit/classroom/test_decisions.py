"""An assignment's folder: adjustments, remembered settings, and what it refuses."""

import json
import shutil
import subprocess
import sys
from itertools import cycle

import pytest
from filelock import FileLock

from classes import RIGHT, WRONG
from grader.classroom.adjustments import read_adjustments
from grader.errors import BadInput
from grader.results import Adjustment, Student
from helpers import flat, ladder, results_in, solution, stub, write_files

STUDENTS = {"one_4021": Student("one", "canvas", "4021"), "007": Student("007")}
DECIDED = {"one_4021": Adjustment(12.5, comment="Très bien, oui"), "007": Adjustment(None, -1, 2)}
CLEAN = 'id,mark,add,extension,comment\none_4021,12.5,,,"Très bien, oui"\n007,,-1,2,\n'


def read(folder, data):
    return read_adjustments(write_files(folder, {"adjustments.csv": data}), STUDENTS, 20)[0]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("bien\t", "bien,").encode("utf-16"),
        "\ufeffTerm 1\r\n\r\n" + CLEAN.replace("\n", "\r\n") + ",,,,\r\n",
        "sep=;\nID;Mark;Add;Extension;Comment\n4021;12,5;;;Très bien, oui\n7;;−1;2 days;",
        'Why,id,mark,add,extension,comment\nx,4021.0,1.25E+01,,,"Très bien, oui"\n,007,,-1\n,7,,,2',
    ],
)
def test_adjustments_as_spreadsheets_save_them(tmp_path, data):
    assert read(tmp_path, data) == DECIDED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,mark\n007,1\none_4012,2", "row 3: no student has the id 'one_4012'. Did you mean"),
        ("id,mark\n,2", "row 2: it has no id"),
        ('id,mark\n007,"1,000"', "row 2: the mark '1,000' is not a clear number"),
        ("id,mark\n007,50%", "not a clear number"),
        ("id,mark\n007,21", "must be from 0 to 20"),
        ("id,mark\n007,12,5", "row 2 has more cells"),
        ("id,mark\n007,1\n7,2", "row 3: row 2 gives this student another mark"),
        ("id,add\n007,1\n007,1", "the same as row 2"),
        ("id,marks,add\n007,1,", "Should it be mark"),
        ('id,comment\n007,"Good\n4021,Fine', "closing quote"),
        ("007,1", "no header"),
        ("PK\3\4", "is a workbook"),
    ],
)
def test_an_unclear_adjustment_is_named(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, text)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assignment")
    work = {
        "right/a.py": RIGHT,
        "wrong/a.py": WRONG,
        "slow/a.py": RIGHT
        + solution(1).replace("if candidate in words", "if candidate in [*words]"),
        "archive/a.py": RIGHT,
        "archive/rest.7z": "7z",
        "misspelt/a.py": RIGHT.replace("def levels", "def levles"),
        "spare/a.py": RIGHT,
        "spare/step one.py": "def near(word, words):\n    return []",
    }
    write_files(folder / "class", work)
    write_files(folder, {"s.toml": "steps = [1, 2]\nseed = 's'\nweights.levels = 30"})
    ladder("grade", "--class", "class", "--config", "s.toml", cwd=folder)
    return folder


@pytest.fixture
def copy(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "copy")


@pytest.mark.parametrize(
    ("id", "what"), [("archive", "rest.7z"), ("misspelt", "levles"), ("spare", "step one.py")]
)
def test_both_are_told_what_was_not_used(graded, id, what):
    assert what in " ".join(results_in(graded / "results")[id]["doubts"])
    assert what in (graded / f"results/feedback/{id}.html").read_text("utf-8")


def test_both_are_told_of_work_in_a_solutions_folder(tmp_path):
    work = {"misplaced/exercises/a.py": stub(2), "misplaced/Solutions/a.py": RIGHT}
    work |= {"cloned/exercises/a.py": RIGHT, "cloned/solutions/a.py": RIGHT}
    write_files(tmp_path / "class", work)
    ladder("grade", "--class", "class", "--steps", "2", cwd=tmp_path)
    results = results_in(tmp_path / "results")
    assert (results["cloned"]["score"], results["cloned"]["doubts"]) == (20, [])
    assert results["misplaced"]["score"] == 0 and "Solutions/" in results["misplaced"]["doubts"][0]
    assert "Solutions/" in (tmp_path / "results/feedback/misplaced.html").read_text("utf-8")


def test_settings_are_remembered_and_a_change_is_reported(copy):
    assert "6 unchanged" in ladder("grade", "--class", "class", cwd=copy)
    assert results_in(copy / "results")["right"]["score"] == 30
    write_files(copy, {"s.toml": "steps = [2]"})
    told = flat(ladder("grade", "--config", "s.toml", cwd=copy))
    assert 'steps was ["neighbours", "levels"], and is now ["levels"]' in told
    assert "right: 30 → 20 (the settings)" in told and "seed" not in told


def test_an_adjustment_runs_no_code_and_reaches_everything(copy, tmp_path):
    write_files(copy, {"results/adjustments.csv": "id,mark,comment\nwrong,41.5,Seen in class"})
    assert "6 unchanged" in ladder("grade", cwd=copy, LADDER_CACHE=str(tmp_path / "engine"))
    assert not (tmp_path / "engine").exists()
    ladder("export", "junit", "results", cwd=copy)
    for name in ("grades.csv", "results.json", "report.html", "feedback/wrong.html", "junit.xml"):
        text = (copy / "results" / name).read_text("utf-8")
        assert "41.5" in text and "Seen in class" in text, name


def test_a_wrong_adjustment_changes_nothing(copy):
    before = (copy / "results/results.json").read_bytes()
    for row, cause in {"nobody,1,": "row 2: no student", "wrong,,b.py": "row 2: for wrong"}.items():
        write_files(copy, {"results/adjustments.csv": f"id,mark,use\n{row}"})
        assert cause in flat(ladder("grade", cwd=copy, expect=2))
    assert "must be graded" in flat(ladder("export", "canvas", "results", cwd=copy, expect=2))
    assert (copy / "results/results.json").read_bytes() == before


def test_an_export_never_replaces_the_decisions(copy):
    target = "results/adjustments.csv"
    told = ladder("export", "canvas", "results", "--out", target, cwd=copy, expect=2)
    assert "part of the assignment" in flat(told) and (copy / target).read_text().startswith("id,")


def test_an_extra_check_of_another_step_is_pointed_out(copy):
    settings = "steps = [2]\nextra_checks = 'x'"
    write_files(copy, {"s.toml": settings, "x/test_a.py": "def test_a(distances): assert False"})
    assert "step 3 is not assigned" in flat(ladder("grade", "--config", "s.toml", cwd=copy))


def test_one_file_joins_a_class_and_is_listed(copy):
    ladder("grade", "class/right/a.py", cwd=copy)
    results = results_in(copy / "results")
    assert len(results) == 7 and "not in the latest download" in results["a"]["doubts"][0]


def test_two_runs_cannot_share_a_folder(copy):
    with FileLock(copy / "results/.lock"):
        assert "Another run" in ladder("grade", "--class", "class", cwd=copy, expect=2)


def test_a_damaged_saved_result_is_graded_again(copy):
    before = results_in(copy / "results")
    damage = cycle([('"outcome": "', '"outcome": "x'), ('"max_score": 50', '"max_score": "50"')])
    for path, (old, new) in zip(copy.glob("results/saved/*.json"), damage):
        path.write_text(path.read_text().replace(old, new))
    assert " 0 unchanged" in ladder("grade", cwd=copy)
    assert results_in(copy / "results") == before


def test_the_code_is_written_out_a_folder_a_student(graded):
    assert (graded / "results/code/wrong/a.py").read_text("utf-8") == WRONG


def test_explain_gives_cases_that_fail_again(copy):
    assert "case_1.py" in ladder("explain", "results", "wrong", cwd=copy)
    assert "case_2.py" in ladder("explain", "results", "slow", cwd=copy)
    small = copy / "results/explain/wrong/case_1.py"
    large = max(copy.glob("results/explain/slow/*.py"), key=lambda path: path.stat().st_size)
    assert large.stat().st_size > 100_000
    for script, happened in {small: "returned", large: "stopped"}.items():
        done = subprocess.run([sys.executable, script], capture_output=True, text=True)
        assert done.returncode == 1 and happened in done.stdout, done
    assert "No call of right failed" in ladder("explain", "results", "right", cwd=copy)
    assert "Did you mean right" in ladder("explain", "results", "rihgt", cwd=copy, expect=2)


def test_a_folder_from_a_newer_release_is_left_alone(copy):
    write_files(copy, {"results/assignment.json": json.dumps({"format": 2})})
    assert "newer release" in flat(ladder("grade", cwd=copy, expect=2))
