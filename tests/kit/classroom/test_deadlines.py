"""Deadlines mean what the instructor meant, on every platform."""

import io
import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from grader.classroom.exports.feedback_zip import feedback_zip
from grader.classroom.exports.gradebook import canvas_csv
from grader.classroom.exports.junit import junit_xml
from grader.classroom.exports.moodle import Columns, Worksheet, read_times
from grader.classroom.exports.roster import call_the_roll
from grader.classroom.handouts.gradescope import gradescope_json, with_lateness
from grader.classroom.lateness import penalised, unknown_lateness
from grader.classroom.settings import read_settings
from grader.results import (
    Adjustment,
    CheckResult,
    Feedback,
    StepResult,
    Student,
    SubmissionResult,
)
from helpers import COURSE, write_files

NEW_YORK = "timezone = 'America/New_York'\n"
DUE = "due = 2027-03-04T23:59:00\n"
PASSED = CheckResult("It works", "correctness", True, 100, Feedback("passed"))


@pytest.fixture
def settings(tmp_path):
    def read(text):
        write_files(tmp_path, {"s.toml": f"late_penalty_per_day = 0.1\n{text}"})
        return read_settings(tmp_path / "s.toml", COURSE)

    return read


def result(*checks, **student):
    steps = (StepResult("levels", checks or (PASSED,)),)
    return SubmissionResult("one", "graded", 100, steps, student=Student("One", **student))


@pytest.mark.parametrize(
    ("text", "submitted", "score"),
    [
        (DUE, "2027-03-04T23:59:00", 100),
        (DUE, "2027-03-04T23:59:01", 90),
        (DUE + "grace = 10", "2027-03-05T00:09:00", 100),
        (DUE + "grace = 10", "2027-03-05T00:09:01", 90),
        (DUE + "grace = 10", "2027-03-06T00:09:00", 90),
        (DUE + NEW_YORK, "2027-03-05T04:59:00+00:00", 100),
        (DUE + NEW_YORK, "2027-03-04T21:00:00-08:00", 90),
        ("due = 2027-03-05T04:59:00Z\n" + NEW_YORK, "2027-03-05T00:30:00", 90),
        ("due = 2027-07-01\n" + NEW_YORK, "2027-07-02T04:30:00+00:00", 90),
        # The clocks go forward on 14 March, and back on 7 November.
        ("due = 2027-03-13\n" + NEW_YORK, "2027-03-15T00:30:00-04:00", 80),
        ("due = 2027-11-06\n" + NEW_YORK, "2027-11-07T23:30:00-05:00", 90),
        ("due = 2027-03-14T01:55:00\ngrace = 10\n" + NEW_YORK, "2027-03-14T03:02:00", 100),
        ("due = 2027-11-07T01:30:00\n" + NEW_YORK, "2027-11-07T01:10:00-05:00", 90),
    ],
)
def test_what_a_time_costs(settings, text, submitted, score):
    final = penalised(result(submitted=submitted), settings(text))
    assert (final.score, final.automatic_score, final.student.late) == (score, score, score < 100)


def test_grace_follows_an_extension_and_a_platforms_own_deadline(settings):
    extended = replace(result(submitted="2027-03-06T00:05:00"), adjustment=Adjustment(extension=1))
    assert penalised(extended, settings(DUE + "grace = 10")).score == 100
    told = result(lms="moodle", late=True, days_late=5 / 1440)
    assert [penalised(told, settings(f"grace = {n}")).score for n in (4, 5)] == [90, 100]


def test_a_time_that_cannot_be_read_is_reported(settings):
    final = penalised(result(lms="blackboard", submitted="2027-13-45T00:00:00"), settings(DUE))
    assert final.score == 100
    assert "That of one cannot be read" in unknown_lateness([final], settings(DUE))


USUAL, LATER = "2027-03-04T20:59:00.000000-08:00", "2027-03-09T20:59:00.000000-08:00"


@pytest.mark.parametrize(
    ("text", "own", "score", "said"),
    [
        ("", [USUAL], 90, "costs 10% of the mark"),
        ("", [], 90, "costs 10% of the mark"),
        ("", [LATER], 100, ""),
        ("", [None, LATER], 100, ""),
        ("grace = 180", [USUAL], 100, ""),
        (DUE + NEW_YORK, [USUAL], 90, "costs 10% of the mark"),
        (DUE + NEW_YORK, [LATER], 100, ""),
        ("due = 2027-03-03T23:59:00\n" + NEW_YORK, [USUAL], 80, "1.1 days late"),
        ("due = 2027-03-06\n" + NEW_YORK, ["2027-03-04T21:30:00-08:00"], 100, ""),
        (DUE + NEW_YORK, ["soon"], 100, "cannot be read"),
    ],
)
def test_gradescope_lateness(settings, tmp_path, text, own, score, said):
    told = {
        "created_at": "2027-03-04T23:00:00.000000-08:00",
        "assignment": {"due_date": USUAL},
        "users": [{"assignment": {"due_date": time}} for time in own],
    }
    path = write_files(tmp_path, {"m.json": json.dumps(told)}) / "m.json"
    failed = replace(PASSED, feedback=Feedback("wrong"))
    right, wrong = (
        gradescope_json(COURSE, with_lateness(result(check), settings(text), path))
        for check in (PASSED, failed)
    )
    assert right["score"] == score and said in right["output"]
    assert bool(said) == bool(right["output"])
    assert right["output"] == wrong["output"]  # So it tells nothing of the hidden checks.


def test_on_gradescope_a_change_of_the_clocks_costs_no_second_day(settings, tmp_path):
    told = {"created_at": "2027-11-07T19:30:00-08:00"}
    told["assignment"] = {"due_date": "2027-11-06T20:00:00-07:00"}
    path = write_files(tmp_path, {"m.json": json.dumps(told)}) / "m.json"
    assert with_lateness(result(), settings(""), path).score == 90


@pytest.mark.parametrize("due", ["", DUE])
@pytest.mark.parametrize(
    ("status", "own", "submitted", "score"),
    [
        ("", "11 March", "10 March 2027, 9:00 AM", 100),
        ("", "11 March", "12 March 2027, 9:00 AM", 90),
        (" - 1 day late", "4 March", "6 March 2027, 12:45 AM", 80),
        (" - Extension granted until: 8 March 2027, 1:00 PM", "4 March", "8 March 2027, 9:00", 100),
        (" - Extension granted until: 8 March 2027, 1:00 PM", "4 March", "9 March 2027, 9:00", 90),
    ],
)
def test_each_students_own_deadline_on_moodle(
    settings, tmp_path, due, status, own, submitted, score
):
    sheet = f"""Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission)
Participant 1,One,"Submitted{status} -  - ","{own} 2027, 11:59 PM",,100,"{submitted}"
Participant 2,Two,No submission,"Thursday, 4 March 2027, 11:59 PM",,100,-"""
    worksheet = Worksheet(write_files(tmp_path, {"w.csv": sheet}) / "w.csv", Columns())
    graded = result(lms="moodle", lms_id="1")
    student = worksheet.times([graded], settings(due))["one"]
    assert penalised(replace(graded, student=student), settings(due)).score == score


def test_stated_days_settle_what_canvas_leaves_open(settings):
    late = result(lms="canvas", lms_id="1", late=True)
    assert "days_late" in penalised(late, settings("")).flags[0].cause
    final = penalised(replace(late, adjustment=Adjustment(days_late=2.5)), settings(""))
    assert (final.score, final.flags) == (70, ())
    assert "its own late policy" in " ".join(canvas_csv([final], "Lab", None, None).warnings)


SLIP = CheckResult("Counts", "correctness", False, 10, Feedback("wrong"), awarded=8, slips=("a",))
FAST = CheckResult("Fast", "speed", False, 5, Feedback("passed"))
WITHHELD = replace(FAST, awarded=0, withheld_for=PASSED.name)


def test_gradescope_shows_the_points_of_each_check():
    tests = gradescope_json(COURSE, result(SLIP, FAST))["tests"]
    assert [(test["score"], test["status"]) for test in tests] == [(8, "failed"), (5, "passed")]


def test_junit_shows_partial_and_withheld_points():
    cases = list(ElementTree.fromstring(junit_xml([result(SLIP, WITHHELD)])).iter("testcase"))
    assert [case.find(".//property[@name='score']").get("value") for case in cases] == ["8", "0"]
    slip, withheld = (case.find("failure").get("message") for case in cases)
    assert "keeps 8 of 10" in slip and "withheld" in withheld


@pytest.mark.parametrize(
    "cells",
    [
        ["Saturday, 6 March 2027, 9:05 PM"],
        ["Saturday, March 6, 2027, 9:05\u202fpm"],
        ["2027-03-06 21:05"],
        ["2027/03/06 21:05:00"],
        ["06.03.2027 21:05"],
        ["06-Mar-27 21:05"],
        ["06/03/2027 21:05", "13/03/2027 10:00"],
        ["3/6/27 9:05 PM", "3/13/27 10:00 AM"],
    ],
)
def test_times_as_spreadsheets_write_them(cells):
    assert read_times(cells)[cells[0]].isoformat() == "2027-03-06T21:05:00"


@pytest.mark.parametrize(
    "cell", ["06/03/2027 21:05", "27-03-06 21:05", "2027-03-06", "21:05", "46452.88", "####", "-"]
)
def test_a_time_is_never_guessed(cell):
    assert read_times([cell]) == {}


def through_moodle(tmp_path, settings, graded, time):
    sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
    write_files(tmp_path, {"w.csv": f"{sheet}Participant 1,One,Submitted,,100,{time}"})
    worksheet = Worksheet(tmp_path / "w.csv", Columns())
    student = worksheet.times([graded], settings).get(graded.id, graded.student)
    content, warnings = worksheet.filled([penalised(replace(graded, student=student), settings)])
    return content.splitlines()[1].split(",")[3], " ".join(warnings)


def test_a_rewritten_worksheet_keeps_the_penalty_or_says_why_not(settings, tmp_path):
    graded = result(lms="moodle", lms_id="1")
    assert through_moodle(tmp_path, settings(DUE), graded, "2027-03-06 21:05")[0] == "80.00"
    mark, said = through_moodle(tmp_path, settings(DUE), graded, "06/03/2027 21:05")
    assert mark == "100.00" and "row 2: the time '06/03/2027 21:05' of one cannot be read" in said
    known = result(lms="moodle", lms_id="1", submitted="2027-03-06T21:05:00")
    assert through_moodle(tmp_path, settings(DUE), known, "####")[0] == "80.00"


@pytest.mark.parametrize(
    ("add", "mark", "warning"),
    [(18, "100.00", "118 of 100"), (-100, "0.00", "skip a 0"), (0, "100.00", "a second time")],
)
def test_marks_that_moodle_would_skip(settings, tmp_path, add, mark, warning):
    graded = replace(result(lms="moodle", lms_id="1"), adjustment=Adjustment(add=add))
    given, said = through_moodle(tmp_path, settings(""), graded, "-")
    assert given == mark and warning in said


def test_a_roster_that_a_spreadsheet_rewrote_gives_canvas_clean_ids(tmp_path):
    write_files(tmp_path, {"r.csv": "ID,Name,Login\n4021.0,Student\xa0One,one"})
    roll = call_the_roll([result()], tmp_path / "r.csv")
    assert "Student One,4021,,100" in canvas_csv([result()], "Lab", None, roll).content


@pytest.mark.parametrize("file", ["word_links.py", "links.py", "a_link_b.py"])
def test_canvas_takes_back_feedback_whatever_the_file_is_called(file):
    graded = result(lms="canvas", lms_id="4021", entries=(f"one_4021_88310_{file}",))
    [name] = zipfile.ZipFile(io.BytesIO(feedback_zip(COURSE, [graded], str)[0])).namelist()
    assert name.startswith("One_4021_88310_") and name.endswith(".py")
    assert not name.split("_")[-1].startswith("link")
