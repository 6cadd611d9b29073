"""The class report and a student's page, in a real browser."""

import io
import re
from collections import Counter

import pytest
from pypdf import PdfReader

from classes import RIGHT, WRONG
from grader.authoring.catalogue import samples
from grader.submission.answers import Submission, shapes_of
from helpers import (
    COURSE,
    encoded,
    ladder,
    notebook,
    results_in,
    solution,
    stub,
    thorough_only,
    write_files,
)

STEP_4 = {sample.name: sample.code for sample in samples(COURSE.find(4))}
DEPTH_FIRST = STEP_4["depth-first in pairs"]
PHONE = {"width": 390, "height": 700}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    work = [STEP_4["pairs"]] * 7 + [DEPTH_FIRST] * 2 + [STEP_4["missing-letter in pairs"]]
    files = {f"student{n}_{n + 1000}_{n + 5000}_a.py": work[n % 10] for n in range(298)}
    files["lovelaceada_4001_9001_a.py"] = solution(4).replace("queue", "line") + "# Mine.\n"
    files["طالب_4002_9002_a.pdf"] = "%PDF"
    write_files(folder / "class", files)
    added = "".join(f"{1000 + n},{n}\n" for n in range(1, 7))
    write_files(folder, {"results/adjustments.csv": f"id,mark\n{added}"})
    ladder("grade", "--class", "class", "--steps", "4", "--seed", "s", cwd=folder)
    return folder / "results"


def column(page, number):
    return page.locator(f"#everyone tbody tr:visible td:nth-child({number})").all_text_contents()


@thorough_only
def test_the_ten_lowest_of_300(out, open_page):
    page = open_page(out / "report.html")
    page.click("#everyone button:text('mark')")
    marks = sorted(entry["score"] for entry in results_in(out).values())
    assert list(map(float, column(page, 3))) == marks and len(marks) == 300
    page.click("#everyone button:text('mark')")
    assert column(page, 3)[0] == "20"
    page.select_option("#filter", "adjusted")
    assert column(page, 3) == list("654321")


def test_a_student_by_name(out, open_page):
    page = open_page(out / "report.html")
    page.fill("#search", "Ada Lovelace")
    assert column(page, 1) == ["lovelaceada_4001"]
    assert "lovelaceada" in page.text_content("#alike tr:has-text('own solution')")
    assert "It holds a.pdf" in page.text_content("#look tr:has-text('4002')")
    assert 'steps = ["word-ladder"]' in page.text_content("#settings")


def test_back_returns_to_the_same_view(out, open_page):
    page = open_page(out / "report.html")
    page.click("#mistakes summary")
    page.click("#everyone button:text('mark')")
    page.click("#everyone button:text('mark')")
    page.select_option("#filter", "adjusted")
    page.fill("#search", "student")
    page.click("nav a:text('Everyone')")
    page.click("#everyone a:visible")
    page.wait_for_url("**/feedback/*")
    page.go_back()
    assert column(page, 3) == list("654321") and page.input_value("#search") == "student"
    assert page.locator("#mistakes details[open]").count() == 1


def test_the_printed_report_holds_all_of_300(out, open_page):
    sheets = PdfReader(io.BytesIO(open_page(out / "report.html").pdf(format="A4"))).pages
    text = "\n".join(sheet.extract_text() for sheet in sheets)
    table = text[text.index("300 of 300") : text.index("Answers that are alike")]
    expected = {id for id in results_in(out) if id.isascii()}
    assert set(re.findall(r"[a-z]+\d*_\d{4}", table)) == expected and len(expected) == 299
    assert "4002" in table and "returned 4, expected 3" in text


def test_the_report_on_a_phone(out, open_page):
    page = open_page(out / "report.html")
    page.set_viewport_size(PHONE)
    page.click("#mistakes summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.locator("#look .causes").first.bounding_box()["width"] > 300
    heights = page.eval_on_selector_all(
        "#everyone tbody tr", "rows => rows.map(r => r.offsetHeight)"
    )
    assert len(heights) == 300 and max(heights) < 130
    page.click("#everyone button:text('mark')")
    page.fill("#search", "student17_")
    assert column(page, 1)[0].startswith("student17") and 0 < len(column(page, 1)) < 20


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE], ids=["desk", "phone"])
def test_a_mistake_leads_to_the_failing_call_beside_the_code(out, open_page, size):
    page = open_page(out / "report.html")
    page.set_viewport_size(size)
    assert "depth-first" in page.text_content("#mistakes summary")
    page.click("#mistakes summary")
    page.click("#mistakes a")
    page.wait_for_url("**/feedback/*")
    loss = page.locator(".loss:has(:target)")
    call, line = loss.locator(".call"), loss.locator(".marked")
    assert 'ladder_length("' in call.text_content() and "queue.pop()" in line.text_content()
    for box in (call.bounding_box(), line.bounding_box()):
        assert 0 <= box["y"] <= size["height"] - box["height"]


def test_a_students_page_on_a_phone_and_on_paper(out, open_page):
    page = open_page(out / "feedback/student7_1007.html")
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator(".loss pre").first.bounding_box()["y"] < 400
    on_screen = page.inner_text("body")
    page.emulate_media(media="print")
    assert page.inner_text("body") == on_screen and "def ladder_length" in on_screen
    assert page.locator("details").count() == 0
    assert "student8" not in page.content() and len(page.content()) < 20_000


def test_the_commonest_mistake_leads_to_their_own_lines(term, open_page):
    """It has no one line, and neither the stub's docstring nor an earlier cell is the answer."""
    body = RIGHT[RIGHT.index("    found = []") :].replace("return found", "return found[::-1]")
    filled = stub(2).replace("    raise NotImplementedError\n", body)
    assert filled != stub(2)
    term.grade({"editor/s02_levels.py": filled, "lab/a.ipynb": notebook(stub(2), "x = 1", filled)})
    for student in ("editor", "lab"):
        page = open_page(term.out / "report.html")
        page.click("#mistakes summary")
        page.click(f"#mistakes a:has-text('{student}')")
        page.wait_for_url("**/feedback/*")
        loss = page.locator(".loss:has(:target)")
        assert "levels(" in loss.locator(".call").inner_text()
        shown = loss.locator("figure").inner_text()
        assert "return found[::-1]" in shown and '"""' not in shown


def test_pass_rates_agree_with_the_marks(out, open_page):
    rows = open_page(out / "report.html").locator("#rates tr:has(td)").all_inner_texts()
    graded = [entry for entry in results_in(out).values() if entry["steps"]]
    right = sum(entry["steps"][0]["score"] == 20 for entry in graded) / len(graded)
    assert min(int(re.search(r"(\d+) %", row)[1]) for row in rows) == round(100 * right)


def test_right_to_left_names_leave_a_line_of_code_in_order(term, open_page):
    term.grade({"a/חיבור.py": f"{WRONG}\nאחד, שתיים = 1, 2\n"})
    page = open_page(term.out / "feedback/a.html")
    left, right = (page.locator(f".code bdi:text('{name}')").last for name in ("אחד", "שתיים"))
    assert left.bounding_box()["x"] < right.bounding_box()["x"]
    assert page.inner_text("h2 bdi") == "חיבור"


def shape(code, step):
    return shapes_of(Submission(COURSE, encoded({step.file: code})), [step]).get(step.id)


def test_different_correct_programs_are_never_alike():
    found = [shape(s.code, step) for step in COURSE.steps for s in samples(step) if s.correct]
    assert [key for key, times in Counter(filter(None, found)).items() if times > 1] == []
    assert found.count(None) < len(found) / 10
