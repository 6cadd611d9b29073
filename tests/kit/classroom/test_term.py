"""A whole term on each platform. No decision is lost, and feedback reaches its student."""

import csv
import io
import re
import zipfile

from classes import RIGHT, WRONG
from grader.storage import zipped
from helpers import (
    encoded,
    flat,
    ladder,
    notebook,
    results_in,
    solution,
    stub,
    thorough_only,
    write_files,
)

SETTINGS = """steps = [2]
seed = "the term's secret"
extra_checks = "mine"
due = 2027-03-04T23:59:00
weights.levels = 100
"""
CHECK = '''def test_lone(levels):
    """A lone word"""
    assert levels("a", {"a": []}.get) == %s, "Try a lone word."
'''


def start_the_term(folder, lateness):
    write_files(folder, {"s.toml": lateness + SETTINGS, "mine/test_a.py": CHECK % "[]"})
    ladder("handout", "--config", "s.toml", cwd=folder)
    with zipfile.ZipFile(folder / "word-ladder.zip") as pack:
        readme = pack.read("word-ladder/README.md").decode()
        assert "Level by level: 100 points" in readme and "2027-03-04 23:59" in readme
        assert not [name for name in pack.namelist() if b"term's secret" in pack.read(name)]


def grade(folder, download, *options, **expected):
    write_files(folder, {"download.zip": zipped(encoded(download))})
    return flat(ladder("grade", "--class", "download.zip", *options, cwd=folder, **expected))


def marks(folder):
    return {id: entry["score"] for id, entry in results_in(folder / "results").items()}


def rows(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def feedback(folder):
    ladder("export", "feedback", "results", cwd=folder)
    with zipfile.ZipFile(folder / "results/feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@thorough_only
def test_canvas(tmp_path):
    start_the_term(tmp_path, "late_penalty = 0.1\n")
    download = {
        "one_4001_9001_20231234_levels.py": RIGHT,
        "two_LATE_4002_9002_work.ipynb": notebook(RIGHT),
        "three_4003_9003_s02_levels.py": WRONG,
        "three_4003_9004_submission.zip": zipped(encoded({"s02_levels.py": WRONG + "\n"})),
        "three_4003_9005_s02_levels-1.py": RIGHT,
        "four_4004_9006_s02_levels.py": WRONG,
        "four_4004_9006_final.py": RIGHT,
        "five_4005_9007_report.pdf": "%PDF",
        "team_7_4006_9008_a.py.txt": RIGHT,
    }
    stopped = grade(tmp_path, download, "--config", "s.toml", expect=2)
    assert "fails “A lone word”" in stopped and not (tmp_path / "results/grades.csv").exists()
    write_files(tmp_path, {"mine/test_a.py": CHECK % "[['a']]"})
    assert "Canvas gives no time" in grade(tmp_path, download, "--config", "s.toml")
    first = marks(tmp_path)
    assert 0 < (partly := first["four_4004"]) < 100
    right = dict.fromkeys(["one_4001", "three_4003", "team_7_4006"], 100)
    assert first == {**right, "two_4002": 90, "four_4004": partly, "five_4005": 0}

    decisions = (
        "\ufeffID;Mark;Add;Extension;Use;Comment\r\n4002;;;all;;Ill\r\n"
        "four_4004;;-2,5;;final.py;\r\n4005;55;;;;Marked from the PDF\r\n"
    ).encode()
    write_files(tmp_path, {"results/adjustments.csv": decisions, "results/feedback/mine.txt": "!"})
    assert "two_4002: 90 → 100 (adjustments.csv)" in flat(ladder("grade", cwd=tmp_path))
    decided = first | {"two_4002": 100, "four_4004": 97.5, "five_4005": 55}
    assert marks(tmp_path) == decided

    write_files(tmp_path, {"mine/test_a.py": CHECK.replace("A lone", "One") % "[['a']]"})
    download = {name: data for name, data in download.items() if not name.startswith("one_")}
    told = grade(tmp_path, download | {"six_LATE_4007_9009_a.py": RIGHT})
    assert "The extra checks have changed: test_a.py" in told
    assert marks(tmp_path) == decided | {"six_4007": 90}
    results = results_in(tmp_path / "results")
    assert "not in the latest download" in results["one_4001"]["doubts"][0]
    assert results["four_4004"]["automatic_score"] == partly
    assert (tmp_path / "results/adjustments.csv").read_bytes() == decisions
    assert (tmp_path / "results/feedback/mine.txt").exists()

    roster = "Student,ID,Section\n    Points Possible,,\n"
    roster += "".join(f'"Student, No {n}",{n},A\n' for n in range(4002, 4009))
    write_files(tmp_path, {"roster.csv": roster})
    told = flat(ladder("export", "canvas", "results", "--roster", "roster.csv", cwd=tmp_path))
    assert "one_4001 is not on the roster" in told and "(4008) is on the roster, but" in told
    exported = {row[1]: float(row[3]) for row in rows(tmp_path / "results/canvas.csv")[2:]}
    assert exported == {id[-4:]: mark for id, mark in marks(tmp_path).items()}

    returned = {}
    for name, data in feedback(tmp_path).items():
        user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
        [upload, *_] = [n for n in results_by_user(results)[user]["entries"] if attachment in n]
        assert upload.rpartition(".")[2] == name.rpartition(".")[2]
        returned[user] = re.search(rb"Mark: ([\d.]+) of", data)[1]
    expected = {user: f"{mark:g}".encode() for user, mark in exported.items() if user != "4005"}
    assert returned == expected  # Canvas would call a page a PDF, so that one is left out.


def results_by_user(results):
    return {entry["lms_id"]: entry for entry in results.values()}


WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Feedback comments
Participant 11,Student One,Submitted for grading,,100.000,"Thursday, 4 March 2027, 9:00 PM",
Participant 12,Student Two,Submitted for grading - 3 days 2 hours late,,100.000,-,See me
Participant 13,Student Three,Submitted for grading - 3 days 2 hours late,,100.000,-,
Participant 14,Student Four,Submitted for grading,,100.000,-,
Participant 15,Student Five,Submitted for grading,,100.000,-,
"""


def test_moodle(tmp_path):
    start_the_term(tmp_path, 'late_penalty_per_day = "10%"\n')
    write_files(tmp_path, {"mine/test_a.py": CHECK % "[['a']]", "sheet.csv": WORKSHEET})
    work = {"One_11": RIGHT, "Two_12": RIGHT, "Three_13": RIGHT, "Four_14": WRONG}
    download = {f"Student {who}_assignsubmission_file/a.py": code for who, code in work.items()}
    assert "gives no time" in grade(tmp_path, download, "--config", "s.toml")

    decisions = 'id,extension,add,comment\nParticipant 13,2,,\n14,,5,"Good <b>start</b>, go on"\n'
    write_files(tmp_path, {"results/adjustments.csv": decisions})
    told = flat(ladder("export", "moodle", "results", "sheet.csv", cwd=tmp_path))
    assert "Student Five has submitted, says the worksheet, but is not in the download" in told
    before = marks(tmp_path)
    assert (before["Student Two_12"], before["Student Three_13"]) == (60, 80)

    write_files(tmp_path, {"mine/test_a.py": CHECK.replace("A lone", "One") % "[['a']]"})
    download["Student Five_15_assignsubmission_file/a.py"] = RIGHT
    grade(tmp_path, download)
    assert marks(tmp_path) == before | {"Student Five_15": 100}

    ladder("export", "moodle", "results", "results/moodle.csv", cwd=tmp_path)
    filled = {row[0][-2:]: row for row in rows(tmp_path / "results/moodle.csv")[1:]}
    assert {n: float(row[3]) for n, row in filled.items()} == {
        id[-2:]: mark for id, mark in marks(tmp_path).items()
    }
    assert filled["12"][6].startswith("See me [Mark: 60") and filled["12"][6].count("Mark") == 1
    assert "Good &lt;b&gt;start&lt;/b&gt;, go on" in filled["14"][6]

    pages = feedback(tmp_path)
    for name, page in pages.items():
        who, number, kind, plugin = name.partition("/")[0].split("_")
        assert (who, kind, plugin) == (filled[number][1], "assignsubmission", "file")
        assert f"Feedback for {who}" in page.decode()
        assert f"{float(filled[number][3]):g} of 100 points" in page.decode()
    assert len(pages) == 5


def test_brightspace(tmp_path):
    write_files(tmp_path, {"s.toml": "steps = 2\ndue = 2027-03-04\nlate_penalty_per_day = 0.1"})
    download = {
        "401-88 - Student One - Mar 4, 2027 1149 PM - a.py": RIGHT,
        "401-88 - Student One - Mar 9, 2027 1149 PM - b.zip": zipped({"picture.png": b""}),
        "402-88 - Student Two - Mar 4, 2027 1149 PM - a.py": WRONG,
        "402-88 - Student Two - Mar 6, 2027 100 AM - a.py": RIGHT,
    }
    grade(tmp_path, download, "--config", "s.toml")
    assert marks(tmp_path) == {"Student One_401": 20, "Student Two_402": 16}
    assert list(feedback(tmp_path)) == [
        "401-88 - Student One/feedback.html",
        "402-88 - Student Two/feedback.html",
    ]


def test_an_earlier_attempt_can_be_chosen_and_given_up_without_the_download(tmp_path):
    write_files(tmp_path, {"s.toml": "steps = 2\ndue = 2027-03-04\nlate_penalty = 0.5"})
    download = {
        "Lab_one_attempt_2027-03-04-21-00-00_a.py": RIGHT + "# First.",
        "Lab_one_attempt_2027-03-05-21-00-00_a.py": RIGHT,
        "Lab_two_attempt_2027-03-04-21-00-00_a.py": RIGHT,
        "Lab_two_attempt_2027-03-05-21-00-00_a.py": RIGHT,
    }
    grade(tmp_path, download, "--config", "s.toml")
    first = "2027-03-04T21:00:00/a.py"
    assert first in results_in(tmp_path / "results")["one"]["doubts"][0]
    write_files(tmp_path, {"results/adjustments.csv": "id,use\none,a.py"})
    assert f"Give one of: {first}" in flat(ladder("grade", cwd=tmp_path, expect=2))
    for use, mark in ((first, 20), ("", 10)):
        write_files(tmp_path, {"results/adjustments.csv": f"id,use\none,{use}"})
        ladder("grade", cwd=tmp_path)
        assert marks(tmp_path) == {"one": mark, "two": 20}
        assert results_in(tmp_path / "results")["one"]["automatic_score"] == 10


def test_a_mark_that_hides_a_resubmission_is_pointed_out(tmp_path):
    download = {"one_4001_9001_a.pdf": "%PDF", "two_4002_9002_a.py": RIGHT}
    write_files(tmp_path, {"results/adjustments.csv": "id,mark\n4001,0"})
    assert " 0 for a human" in grade(tmp_path, download, "--steps", "2")
    assert " 1 for a human" in grade(tmp_path, download | {"one_4001_9003_a.py": RIGHT})
    assert "now give 20" in flat(ladder("export", "canvas", "results", cwd=tmp_path))
    write_files(tmp_path, {"results/adjustments.csv": "id,mark,comment\n4001,0,Too late"})
    assert " 0 for a human" in ladder("grade", cwd=tmp_path)
    moodle = {"Student One_11_assignsubmission_file/a.py": RIGHT}
    assert "another platform's class" in grade(tmp_path, moodle, expect=2)


def test_an_upload_displaces_only_what_it_answers(tmp_path):
    write_files(tmp_path, {"s.toml": "steps = [2, 3]\ndue = 2027-03-04\nlate_penalty = 0.5"})
    uploads = {
        "split": [("a.py", RIGHT), ("b.py", solution(3))],
        "samename": [("a.py", RIGHT), ("a.py", solution(3))],
        "scratch": [("a.py", RIGHT + solution(3)), ("tests.py", "print(1)")],
        "stub": [("a.py", RIGHT + solution(3)), ("a.py", stub(2))],
        "worse": [("a.py", RIGHT + solution(3)), ("b.py", "def levels(a, b): return 1")],
    }
    download = {
        f"Lab_{who}_attempt_2027-03-0{day}-21-00-00_{name}": code
        for who, files in uploads.items()
        for day, (name, code) in zip((4, 5), files)
    }
    grade(tmp_path, download, "--config", "s.toml")
    assert marks(tmp_path) == {"split": 20, "samename": 20, "scratch": 40, "stub": 40, "worse": 10}
    canvas = {"one_4001_9001_a.py": RIGHT, "one_4001_9002_a-1.py": stub(2)}
    assert "20/20" in grade(tmp_path, canvas, "--steps", "2", "--out", "canvas")


def test_members_of_an_older_moodle_group_are_equally_late(tmp_path):
    sheet = """Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 1,Student One,Submitted for grading - 2 days late,A,,20.00,-
Participant 2,Student Two,Submitted for grading,A,,20.00,-
Participant 3,Student Three,Draft (not submitted) - 2 days late,B,,20.00,-"""
    write_files(tmp_path, {"s.toml": "steps = 2\nlate_penalty = 0.5", "w.csv": sheet})
    members = "A-Student One_1", "A-Student Two_2", "B-Student Three_3"
    download = {f"{member}_assignsubmission_file_/a.py": RIGHT for member in members}
    grade(tmp_path, download, "--config", "s.toml")
    assert "a draft" in flat(ladder("export", "moodle", "results", "w.csv", cwd=tmp_path))
    given = [row[4] for row in rows(tmp_path / "results/moodle.csv")[1:]]
    assert given == ["20.00", "20.00", "10.00"]
