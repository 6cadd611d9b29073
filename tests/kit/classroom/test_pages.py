"""What the class report and a student's page say, mostly of results that are made by hand."""

import json
import re
from dataclasses import replace

import pytest

from grader.classroom.adjustments import HEADINGS, read_adjustments
from grader.classroom.reports.class_report import report_page
from grader.classroom.reports.feedback import feedback_page, feedback_text
from grader.classroom.results_file import result_from_json, result_to_json
from grader.classroom.settings import Settings
from grader.results import (
    Adjustment,
    CheckResult,
    Feedback,
    Flag,
    Option,
    StepResult,
    Student,
    SubmissionResult,
)
from helpers import COURSE, flat

PASSED = Feedback("passed")
LEFT_EDGES = """(element, word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (!walker.nextNode().data.includes(word));
  const start = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + word.length);
  return [...range.getClientRects()].map((box) => box.left);
}"""


def check(name, worth=5, feedback=PASSED, **more):
    return CheckResult(name, "correctness", False, worth, feedback, **more)


def wrong(message, mistake=None, place=None):
    happened, _, advice = message.partition("\n\n")
    function = re.match(r"\w*", happened)[0]
    return Feedback("wrong", "is wrong", happened, "", advice, mistake, place, function)


def student(id, *checks, step="word-ladder", **more):
    steps = (StepResult(step, checks or (check("It is right"),)),)
    return SubmissionResult(id, "graded", 20, steps, **more)


def as_stored_before(result):
    """The result as it is read from a folder whose failures were stored as prose alone."""
    entry = json.loads(json.dumps(result_to_json(result)))
    for check in (check for step in entry["steps"] for check in step["checks"]):
        for field in ("happened", "advice", "function", "cause"):
            del check[field]
    return replace(result_from_json(entry), code=result.code)


@pytest.fixture
def show(open_page, tmp_path):
    def show(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        return open_page(tmp_path / "page.html")

    return show


def report(graded, changes=()):
    pages = {result.id: f"feedback/{number}.html" for number, result in enumerate(graded)}
    return report_page(Settings(COURSE, ("word-ladder",)), graded, pages, "today", changes, [])


def test_a_doubtful_student_has_one_row_with_rows_to_paste(show, tmp_path):
    id, code = 'Doe, "Jo" <b>', {"a.py": "<script>alert(1)</script>"}
    options = (
        Option("the <i>first</i> upload", Adjustment(use='my, "best".py', add=-2.5), 17.5, code),
        Option("no lateness", Adjustment(extension="all", comment="Ill\nat home"), 20, code),
        Option("as it stands", Adjustment(mark=0), 0, {"b.py": "x = 1\n" * 20_000}),
    )
    flags = (Flag("Two uploads."), Flag("It is late.", "", "use", "untried.py"))
    failing = check("It is right", 20, wrong("No."))
    page = show(report([student(id, failing, flags=flags, options=options), student("fine")]))
    (row,) = page.locator("#look tbody tr").all_text_contents()
    assert "Two uploads." in row and "It is late." in row and "untried.py" not in page.content()
    assert "17.5 of 20: the <i>first</i> upload" in row and row.count(code["a.py"]) == 1
    assert "too long to show" in row and len(row) < 40_000
    page.evaluate("document.body.append(document.createElement('textarea'))")
    for button, option in zip(page.locator(".paste button").all(), options, strict=True):
        button.click()
        page.fill("textarea", "")
        page.press("textarea", "ControlOrMeta+v")
        (tmp_path / "adjustments.csv").write_text(HEADINGS + page.input_value("textarea"), "utf-8")
        assert read_adjustments(tmp_path, {id: Student()}, 20)[0] == {id: option.row}
    page.set_viewport_size({"width": 390, "height": 700})
    page.click("#look summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_mistakes_are_by_step_and_a_students_sentence_stays_with_that_student(show):
    def missing(letter):
        message = f"f({letter!r})\n\nWords need {letter}."
        failure = wrong(message, "missing-letter")
        return check("Letters", 5, failure, awarded=4, slips=("missing-letter",))

    graded = [student(f"{c}{n}", missing(c)) for n, c in enumerate("qjq")]
    page = show(report([*graded, student("other", missing("z"), step="neighbours")]))
    first, second = page.locator("#mistakes summary").all_text_contents()
    assert "3 × missing-letter, in Step 4" in first and "1 × missing-letter, in Step 1" in second
    assert COURSE.mistake_hints["missing-letter"] in first and "need" not in first
    assert list(map(flat, page.locator(".told").all_text_contents())) == [
        "q0, q2f('q')Words need q.",
        "j1f('j')Words need j.",
        "otherf('z')Words need z.",
    ]


def test_names_are_found_as_people_type_them(show):
    names = ["Pat O’Brien", "obrienkim", "Mary Jane Lee", "leemaryjane", "Łukasz Møller", "Ed Ng"]
    names += ["Fred Young", "Işık Weiß", "学生", "Анна Два"]
    remark = Adjustment(comment="Ed Ng helped")
    graded = [
        student(str(n), student=Student(name), adjustment=remark) for n, name in enumerate(names)
    ]
    page = show(report(graded))
    for typed, found in {
        "O'Brien": ["Pat O’Brien", "obrienkim"],
        "Mary-Jane": ["Mary Jane Lee", "leemaryjane"],
        "Moller, Lukasz": ["Łukasz Møller"],
        "Ed Ng": ["Ed Ng"],
        "isik weiss": ["Işık Weiß"],
        "生": ["学生"],
        "анна": ["Анна Два"],
        "helped": [],
    }.items():
        page.fill("#search", typed)
        assert page.locator("#everyone tr:visible td:nth-child(2)").all_text_contents() == found


@pytest.mark.parametrize("name", ["طالب_4002", "שם משפחה", "طالب"])
def test_numbers_read_rightly_after_a_right_to_left_name(show, name):
    page = show(report([student(name)], [f"{name}: 35 → 78 (lateness)"]))
    page.click("#changes summary")
    line = page.locator("#changes div")
    edges = [line.evaluate(LEFT_EDGES, word) for word in (name[:2], "35", "78", "lateness")]
    assert edges == sorted(edges)


def test_each_block_of_lost_points_says_what_it_is_for(show):
    short = wrong("f(1)\n\nOne short.\n\nThe slip costs 20%.", "counts-changes")
    easy = "f is right on a few easy hidden cases"
    earlier = f"This passes, but a public check's points count only if {easy} too."
    result = student(
        "a",
        check("Counts words", 5, short, awarded=4, slips=("counts-changes",)),
        check("Counts long ones", 2, short, withheld_for=easy),
        check("Gives 0", 2, awarded=0, withheld_for=easy),
        check("Listed or not", 1.4, replace(PASSED, happened=earlier), awarded=0),
        check("Finds forks", 3, wrong("f(3)\n\nA fork is missed.")),
        check("Is fast", 6, awarded=0, withheld_for="Finds forks"),
        check("Public twin", 0),
        check(easy, 0, wrong("f(2)\n\nAn easy case fails.")),
    )
    page = show(feedback_page(COURSE, as_stored_before(result)))
    blocks = list(map(flat, page.locator(".loss").all_inner_texts()))
    blocks = [block.replace(" It affects these checks:", "") for block in blocks]
    withheld = "withheld: it passes, but counts only with"
    assert [block.removeprefix("Step 4 · Word ladder: ") for block in blocks] == [
        "9 points lost f(3) A fork is missed. Finds forks (3 lost) "
        f"Is fast (6 {withheld} “Finds forks”)",
        f"3.4 points lost f(2) An easy case fails. Gives 0 (2 {withheld} “{easy}”) "
        f"Listed or not (1.4 {withheld} “{easy}”)",
        "3 points lost f(1) One short. The slip costs 20%. "
        "Counts words (1 lost for the slip; it keeps 4 of 5) "
        f"Counts long ones (2 lost: it keeps points only with “{easy}”)",
    ]
    assert "0 of 0" not in page.inner_text("body")
    text = flat(feedback_text(COURSE, as_stored_before(result)))
    assert all(flat(line) in text for line in page.locator(".loss :is(h3, li)").all_inner_texts())


def test_one_failed_import_is_one_block(show, grade):
    code = "from collection import deque, defaultdict\n"
    code += "def levels(start, neighbours):\n    return deque([start])\n"
    code += "def ladder_length(begin, end, words):\n    return defaultdict(list)\n"
    steps = tuple(grade(code, step)[0] for step in (2, 4))
    page = show(feedback_page(COURSE, SubmissionResult("a", "graded", 40, steps)))
    assert page.locator(".loss h3").all_text_contents() == ["Steps 2, 4: 40 points lost"]
    assert "collection" in page.text_content(".loss pre")


def test_every_mistake_leads_to_code_even_if_it_has_no_line(show):
    failure = wrong("ladder_length, on a hidden input,\nis wrong", "counts-changes")
    both = check("Counts", 5, failure, awarded=3, slips=("counts-changes", "missing-letter"))
    result = student("a", both, code={"a.py": "#\n" * 99 + "def ladder_length(a, b, c): ..."})
    links = re.findall(r'href="feedback/0.html#(.+?)"', report([result]))
    page = show(feedback_page(COURSE, result))
    assert len(links) == 2
    for link in links:
        assert "def ladder_length" in page.text_content(f".loss:has(#{link}) figure")


def test_a_misspelt_function_is_shown(show, grade):
    code = "def lader_length(begin, end, words): return 0"
    missing = replace(grade(code)[0].checks[0], slips=("wrong-name",))
    page = show(feedback_page(COURSE, student("a", missing, code={"answer.py": code})))
    assert code in page.text_content(".loss figure")


def test_wrapped_lines_keep_their_indentation(show):
    long = "total = " + "word + " * 30 + "1"
    failure = wrong(f"f({'1, ' * 300})\n    {long}\n{'x' * 700}", place=("a.py", 2))
    result = student("a", check("Adds", 5, failure), code={"a.py": f"def f():\n\t\t{long}"})
    page = show(feedback_page(COURSE, result))
    page.set_viewport_size({"width": 390, "height": 700})
    first, *rest = page.locator(".loss .marked").evaluate(LEFT_EDGES, long)
    assert rest and min(rest) > first
    text = feedback_text(COURSE, result)
    assert max(map(len, text.splitlines())) < 80 and text.count("x") == 700
    assert all(line.startswith("    ") for line in text.splitlines() if "word +" in line)


def test_the_report_of_2000_is_small_and_can_be_searched(show):
    failing = check("Shortest", 5, wrong("f(1)\n\nA stack.", "depth-first"))
    graded = [student(f"Student Number_{n}", *[failing][: n % 3 == 0]) for n in range(2000)]
    html = report(graded)
    assert len(html) < 300 * len(graded)
    page = show(html)
    page.fill("#search", "1999")
    assert page.text_content("#shown") == "1 of 2000"
