import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from helpers import COURSE, encoded, notebook, solution, stub

RIGHT = solution(2)
WRONG = RIGHT.replace("return found", "return found[:3]")


def with_output(code, size):
    cell = new_code_cell(code, outputs=[new_output("stream", text="x" * size)])
    return nbformat.writes(new_notebook(cells=[new_markdown_cell("def levels(a, b): 1"), cell]))


def duplicated(code):
    document = json.loads(notebook(code))
    return json.dumps({**document, "cells": document["cells"] * 2})


FORMS = {
    "plain": notebook,
    "answer magic": lambda code: notebook("%load_ext grader.notebook", f"%%answer 2\n{code}"),
    "format 3": lambda code: nbformat.writes(nbformat.reads(notebook(code), 4), version=3),
    "duplicated cells": duplicated,
    "BOM": lambda code: b"\xef\xbb\xbf" + notebook(code).encode(),
    "20 MB of output": lambda code: with_output(code, 20 * 2**20),
    "time": lambda code: notebook(f"\n%%time\n{code}"),
    "capture and time": lambda code: notebook(f"%%capture out\n%%time\n{code}"),
    "writefile": lambda code: notebook(f"%%writefile mine.py\n{code}"),
    "shell lines": lambda code: notebook(f"!pip install x\nfiles = !ls\n%time 1\n{code}\nlevels?"),
    "magic inside": lambda code: notebook(
        code.replace("    found = []", "    %pwd\n    found = []")
    ),
    "other magics": lambda code: notebook(code, "%%bash\ndef levels(a, b): return 1"),
    "broken cells": lambda code: notebook("pip install x", code, "def oops(:", "await x"),
    "last definition": lambda code: notebook("def levels(a, b): return 1", code),
    "stub run again": lambda code: notebook(code, f"%%answer 2\n{stub(2)}"),
}


@pytest.fixture(scope="module")
def as_files(grade):
    return {code: grade(code, step=2)[0] for code in (RIGHT, WRONG)}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_same_marks_as_a_file(grade, as_files, form):
    for code, expected in as_files.items():
        result, _ = grade({"Untitled (3).ipynb": form(code)}, step=2)
        assert [c.score for c in result.checks] == [c.score for c in expected.checks]
        assert result.score > 0


def test_imports_of_earlier_steps_and_written_files(check):
    cells = [
        "%%writefile util.py\ndef first(x): return [x]",
        solution(1),
        "from s01_neighbours import one_apart\nimport util\n"
        + RIGHT.replace("[start]", "util.first(start) * one_apart('a', 'b')"),
    ]
    result, notes = check({"all.ipynb": notebook(*cells)}, step=2)
    assert result.passed and not notes


def test_a_filled_in_lesson_beside_untouched_stubs(check):
    lesson = nbformat.read(COURSE.root / "notebooks" / "s02_levels.ipynb", 4)
    for cell in lesson.cells:
        cell.source = cell.source.replace(stub(2).rstrip(), RIGHT)
    files = {
        "notebooks/s02_levels.ipynb": nbformat.writes(lesson),
        "exercises/s02_levels.py": stub(2),
    }
    result, notes = check(files, step=2)
    assert result.passed and not notes


@pytest.mark.parametrize(
    "cell",
    [
        new_code_cell(f"%%script python\n{RIGHT}"),
        new_code_cell(f"%%anwser 2\n{RIGHT}"),
        new_code_cell(f"%%writefile answer.txt\n{RIGHT}"),
        new_markdown_cell(RIGHT),
        new_raw_cell(RIGHT),
    ],
    ids=range(5),
)
def test_an_answer_in_a_cell_that_is_not_run_is_pointed_out(grade, cell):
    files = {"a.ipynb": nbformat.writes(new_notebook(cells=[new_code_cell(stub(2)), cell]))}
    result, _ = grade(files, step=2)
    assert result.score == 0
    assert "a.ipynb, cell 2 has it, and that cell is not run" in result.checks[0].feedback.message


def test_a_stub_in_a_text_cell_is_no_attempt(grade):
    cells = [new_markdown_cell(stub(2)), new_code_cell("x = 1")]
    result, _ = grade({"a.ipynb": nbformat.writes(new_notebook(cells=cells))}, step=2)
    assert result.checks[0].feedback.outcome == "not-attempted"


def test_an_error_names_its_cell(check):
    result, _ = check({"a.ipynb": notebook("x = 1", "def levels(a, b):\n  return 1 +")}, step=2)
    assert "a.ipynb, cell 2, line 2" in result.checks[0].feedback.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (notebook(RIGHT)[:200], "cut short"),
        ("[]", "not a notebook"),
        ("{}", "not a notebook"),
        ('{"nbformat": 5, "nbformat_minor": 0}', "version"),
        ("[" * 100_000, "not a notebook"),
    ],
    ids=range(6),
)
def test_unreadable(public_worker, text, cause):
    result = public_worker.grade("", encoded({"a.ipynb": text}))
    assert result.status == "unreadable" and cause in result.notes[0]
