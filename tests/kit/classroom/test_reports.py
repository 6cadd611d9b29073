"""Pages, spreadsheets and XML. In all of them, what a student wrote stays text."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest

from classes import RIGHT
from helpers import flat, ladder, write_files

SCRIPT = "<img src=x onerror=alert(1)><script>alert(1)"
NOISY = f"def levels(a, b):\n    print({SCRIPT!r}, '=1+1\\x1b[2J\\0\\udc80')\n"
WORKSHEET = """\
Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,=1+1,,,10.00,-,- keep this
Participant 13,Student Three,,7.00,10.00,-,
Participant 14,Not The Team,,,10.00,-,
Participant 15,Student Five,T\u00e9am A,,10.00,-,
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    work = {
        "=1+1_11": RIGHT,
        f"{SCRIPT}\x1b[31m[bold]_12": NOISY,
        "Te\u0301am A_14": RIGHT.replace("return found", "return found[:3]"),
        "Student Six_16": "",
    }
    write_files(
        folder, {f"in/{who}_assignsubmission_file/a.py": code for who, code in work.items()}
    )
    output = ladder(
        "grade",
        "--class",
        "in",
        "--steps",
        "2",
        "--seed",
        "s",
        "--out",
        "out",
        cwd=folder,
        COLUMNS="200",
    )
    assert "\x1b" not in output and "[bold]" in output
    return folder / "out"


def rows(path, **options):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), **options))


def test_pages(graded, open_page):
    page = open_page(graded / "report.html")
    assert "a.py is empty" in page.text_content("#look")
    assert (
        page.locator("#everyone tbody tr").count() == 4 and page.locator("#rates tr").count() == 6
    )
    assert sum(map(int, page.locator("#spread .number").all_text_contents())) == 4
    page.click("#mistakes summary:has-text('wrong-type')")
    page.click("#mistakes details[open] a")
    assert SCRIPT in page.text_content("h1") and SCRIPT in page.text_content(".loss")
    assert page.locator("img, script").count() == 0


def test_spreadsheets(graded):
    output = ladder("export", "canvas", graded, "--assignment", "Ladder (5512)", "--points", "10")
    assert "Student Six_16 gets 0" in output
    canvas = rows(graded / "canvas.csv")
    assert canvas[:2] == [
        ["Student", "ID", "Section", "Ladder (5512)"],
        ["Points Possible", "", "", "10"],
    ]
    assert ["'=1+1", "", "", "10"] in canvas
    cells = [cell for row in canvas + rows(graded / "grades.csv") for cell in row]
    assert not [cell for cell in cells if cell.startswith("=") or "\x1b" in cell]


def test_canvas_ids(tmp_path):
    write_files(tmp_path, {"in/one_4021_88_a.py": RIGHT, "in/anon_aB3xZ_89_a.py": RIGHT})
    ladder("grade", "--class", "in", "--steps", "2", cwd=tmp_path)
    assert "anonymous" in ladder("export", "canvas", "results", cwd=tmp_path)
    assert rows(tmp_path / "results" / "canvas.csv")[2:] == [["one", "4021", "", "20"]]


def test_junit(graded):
    ladder("export", "junit", graded)
    suites = {
        suite.get("name"): suite for suite in ElementTree.parse(graded / "junit.xml").getroot()
    }
    assert (suites["=1+1_11"].get("tests"), suites["=1+1_11"].get("failures")) == ("5", "0")
    assert suites["Student Six_16"].get("errors") == "1"
    assert any(
        SCRIPT in failure.text for suite in suites.values() for failure in suite.iter("failure")
    )


@pytest.mark.parametrize(
    ("text", "delimiter"),
    [
        (WORKSHEET, ","),
        ("\ufeffMarks\r\n\r\n" + WORKSHEET.replace("\n", "\r\n") + ",,,\r\n", ","),
        (WORKSHEET.replace(",", ";").replace("10.00", "10,00").replace("Grade", "GRADE"), ";"),
    ],
)
def test_moodle(graded, tmp_path, text, delimiter):
    write_files(tmp_path, {"sheet.csv": text})
    output = ladder("export", "moodle", graded, "sheet.csv", "--out", "done.csv", cwd=tmp_path)
    filled = rows(tmp_path / "done.csv", delimiter=delimiter)
    assert [row[3].replace(",", ".") for row in filled[1:]] == ["10.00", "7.00", "", "6.00"]
    assert filled[1][1] == "'=1+1" and filled[1][5:] == ["-", "- keep this [Mark: 20 of 20.]"]
    assert "Student Six_16 is not filled in" in output


def test_moodle_marks_that_were_entered_by_hand(graded, tmp_path):
    marked = WORKSHEET.replace("=1+1,,", "=1+1,,3.00") + "Participant 16,Student Six,,8.50,10.00,-,"
    write_files(tmp_path, {"sheet.csv": marked})
    output = ladder("export", "moodle", graded, "sheet.csv", "--out", "done.csv", cwd=tmp_path)
    assert "had 3.00 in the worksheet, and now has 10.00" in output
    assert rows(tmp_path / "done.csv")[-1][3] == "8.50"


def test_moodle_in_another_language(graded, tmp_path):
    write_files(tmp_path, {"sheet.csv": "ID,Bewertung,Bestwertung\nTeilnehmer/in11,,100\n"})
    command = ["export", "moodle", graded, "sheet.csv", "--out", "done.csv"]
    assert "--columns" in flat(ladder(*command, cwd=tmp_path, expect=2))
    ladder(*command, "--columns", "ID", "Bewertung", "Bestwertung", cwd=tmp_path)
    assert rows(tmp_path / "done.csv")[1] == ["Teilnehmer/in11", "100.00", "100"]


def test_a_groups_number_is_never_taken_for_a_participants(graded, tmp_path):
    sheet = "ID,Name,Gruppe,Bewertung,Bestwertung\n"
    sheet += "Teilnehmer/in14,Vier,Team B,,100\nTeilnehmer/in15,Fünf,Téam A,,100\n"
    write_files(tmp_path, {"sheet.csv": sheet})
    columns = ["--columns", "ID", "Bewertung", "Bestwertung"]
    ladder("export", "moodle", graded, "sheet.csv", "--out", "done.csv", *columns, cwd=tmp_path)
    assert [row[3] for row in rows(tmp_path / "done.csv")[1:]] == ["", "60.00"]


def test_moodles_older_group_folders(tmp_path):
    files = {f"in/Team A-Student {n}_{n}_assignsubmission_file_/a.py": RIGHT for n in (1, 2)}
    sheet = "Identifier,Full name,Group,Grade,Maximum Grade\n"
    sheet += "Participant 2,Student 2,Team A,,100.000"
    write_files(tmp_path, files | {"sheet.csv": sheet})
    ladder("grade", "--class", "in", "--steps", "2", cwd=tmp_path)
    ladder("export", "moodle", "results", "sheet.csv", cwd=tmp_path)
    assert rows(tmp_path / "results/moodle.csv")[1][3] == "100.00"


def test_results_of_format_1_still_open(tmp_path):
    ladder(
        "export",
        "canvas",
        Path(__file__).with_name("results_format_1.json"),
        "--out",
        tmp_path / "c.csv",
    )
    assert rows(tmp_path / "c.csv")[2] == ["one", "4021", "", "18"]


def test_a_damaged_results_file(tmp_path):
    write_files(tmp_path, {"results.json": '{"format": 1, "submissions": [{}]}'})
    assert "is damaged" in flat(ladder("export", "junit", tmp_path, expect=2))
