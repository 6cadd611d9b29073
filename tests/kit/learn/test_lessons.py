"""The lessons: in a real Jupyter kernel, and in the terminal."""

import io
import json
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from grader.cli.lesson import read_lesson
from grader.course import PACKAGE
from grader.course.lessons import Code, Practice, Predict, numbered, parts_of
from grader.course.notebooks import MY_ANSWER, notebook_of
from grader.course.workspace import Workspace
from grader.learn.actions import Actions
from grader.learn.practice import check_practice, check_prediction, readings
from helpers import COURSE, FURTHER, flat, ladder, solution, stub, thorough_only, write_files

SECOND = "exercises/s02_levels.py"
TYPED = dict.fromkeys(range(2, 9), "cat cog cot,cog") | {1: "cat cot,dog", 2: "a a-b", 3: "a a-b-c"}
TYPED |= {9: "AACCGGTT AACCGGTA AACCGGTA", 10: "- 0102", 11: "010,000,100"}
steps = pytest.mark.parametrize("step", COURSE.steps, ids=lambda step: step.id)


def cells_of(step):
    return nbformat.reads(notebook_of(step), as_version=4).cells


def run(workspace, cells, **options):
    """What each cell shows. Any that raises fails the test."""
    notebook = new_notebook(cells=[new_code_cell(cell) for cell in cells])
    home = {"metadata": {"path": workspace / "notebooks"}}
    NotebookClient(notebook, resources=home, **options).execute()
    return ["".join(map(shown, cell.outputs)) for cell in notebook.cells]


def shown(output):
    data = output.get("data", {})
    texts = data.get("text/html"), data.get("text/plain"), output.get("text")
    return next(filter(None, texts), "\n".join(output.get("traceback", ())))


@steps
def test_the_committed_notebook_is_made_from_the_lesson(step):
    text = (COURSE.root / "notebooks" / f"{step.module}.ipynb").read_text("utf-8")
    assert text == notebook_of(step)
    nbformat.validate(nbformat.reads(text, as_version=4))
    assert f"%%answer {step.number}\n{stub(step.id).rstrip()}" in [c.source for c in cells_of(step)]
    assert not re.search(f"def ({'|'.join(COURSE.functions)})\\(", step.lesson.read_text("utf-8"))


@thorough_only
@pytest.mark.parametrize("numbers", [(1, 2, 3, 7, 9), (4, 5, 6, 8, 10, 11)])
def test_solved_lessons_run_in_a_kernel(workspace, numbers):
    cells = [
        f"%%answer {number}\n{solution(number)}" if "%%answer" in cell.source else cell.source
        for number in numbers
        for cell in cells_of(COURSE.find(number))
        if cell.cell_type == "code"
    ]
    cells += [f"%ladder {action} {n}" for n in numbers for action in ("cost", "compare")]
    cells += [f"%ladder try {n} {TYPED[n]}" for n in numbers]
    outputs = "".join(run(workspace, cells))
    for sign in ("Saved to", "Yours is right", "Your work grows", "<b>Yours</b>", "<svg"):
        assert outputs.count(sign) >= len(numbers), sign
    assert ("'дом': 2" in outputs) == (7 in numbers)
    assert f"{len(numbers)} of 11" in ladder(cwd=workspace)


def test_an_untouched_lesson_changes_nothing(workspace):
    cells = [cell.source for cell in cells_of(COURSE.find(7)) if cell.cell_type == "code"]
    outputs = "".join(run(workspace, [*cells, "%ladder walk 3"]))
    for sign in ("not attempted", "once you have solved step 3", "The reference search, not yours"):
        assert sign in outputs
    assert "──" not in outputs  # The terminal's table is not printed beside the notebook's.
    assert (workspace / "exercises/s07_buckets.py").read_text("utf-8") == stub(7)


@pytest.mark.parametrize("step", [*COURSE.steps, *FURTHER.steps], ids=lambda step: step.id)
def test_the_text_form_runs_too(workspace, capsys, step):
    own = Workspace(workspace, COURSE)
    for number in (3, 7) if step.id == "buckets" else ():
        write_files(workspace, {f"exercises/{COURSE.find(number).file}": solution(number)})
        with Actions(own, COURSE.find(number)) as actions:
            actions.check(COURSE.find(number))
    read_lesson(own, step, waits=False)
    text = capsys.readouterr().out
    assert "Answer to Predict:" in text and not re.search("%ladder|%%|<details|Shift", text)
    results = [p for p in parts_of(step) if isinstance(p, Code)]
    assert text.count("▸") >= len(results)


def test_a_cell_never_replaces_other_work(workspace):
    edit = f"open('../{SECOND}', 'a').write('# mine')"
    first, second = (f"%%answer 2\n{solution(2)}# version {n}" for n in (1, 2))
    scratch = f"%%answer 2\n{stub(2).replace('    raise', '    x = 1; raise')}"
    outputs = run(
        workspace, [first, second, first, edit, second, scratch, f"%%answer 2\n{stub(2)}"]
    )
    assert ["Saved" in output for output in outputs[:3]] == [True] * 3  # The third is an undo.
    assert all("has changed since" in output and "# mine" in output for output in outputs[4:6])
    assert "The result below is for exercises" in outputs[6]
    assert (workspace / SECOND).read_text("utf-8").endswith("# version 1\n# mine")

    leave = re.search(r"%%answer 2 replace \w+", outputs[4])[0]
    chosen = f"{leave}\n{solution(2)}"
    saved, _, refused = run(workspace, [chosen, edit, chosen])
    assert "The old version is backups/" in saved and "Nothing was saved" in refused


def test_functions_can_be_called_and_cannot_hang_the_kernel(workspace):
    """No cell loads the extension here, as after a restart."""
    endless = "def levels(start, neighbours):\n    print('<b>')\n    while True: pass\n"
    cells = {
        f"# My answer\n%%answer 1\n{solution(1)}": "checks pass",
        "sorted(neighbours('cat', words={'cot', 'dog'}))": "['cot']",
        f"%%answer 3\n{solution(3)}": "checks pass",
        "distances('cat', lambda word: neighbours(word, {'cot'}))": "{'cat': 0, 'cot': 1}",
        "distances('cat', lambda word: {}[word])": "KeyError",
        f"%%answer 2\n{endless}": "&lt;b&gt;",
        "levels('cat', list)": "never ends",
        "%ladder hint 2": "Hint 1 of",
        f"%%answer 4\n{solution(4).replace('def ladder_length', 'def ladder_len')}": "rename it",
        solution(6): "its first line must be <code>%%answer 6",
        "%%answer 99\nx = 1": "no step",
        "%ladder dance": "Use <code>",
        "%ladder race cat xyz": "xyz is not in",
    }
    for expected, output in zip(cells.values(), run(workspace, cells, allow_errors=True)):
        assert expected in output


@pytest.mark.parametrize(
    ("sign", "loads"),
    [("exercises/week1.py", False), ("course.toml", False), ("exercises/s02_levels.py", True)],
)
def test_the_magics_load_by_themselves_only_in_a_workspace(tmp_path, sign, loads):
    """The last is as the first release made one, without ladder.toml."""
    write_files(tmp_path, {"exercises/a.txt": "", "notebooks/a.txt": "", sign: "title = 'Other'"})
    program = f"""
from IPython import InteractiveShell
shell = InteractiveShell.instance()
shell.safe_execfile({str(PACKAGE / "kernel_startup.py")!r}, shell.user_ns)
print(bool(shell.find_cell_magic("answer")))
"""
    command = [sys.executable, "-c", program]
    assert subprocess.check_output(command, cwd=tmp_path / "notebooks", text=True) == f"{loads}\n"


def test_without_jupyterlab_the_lesson_is_text(workspace, tmp_path):
    write_files(tmp_path, {"hide/sitecustomize.py": "import sys; sys.modules['jupyterlab'] = None"})
    output = flat(ladder("lesson", cwd=workspace, PYTHONPATH=str(tmp_path / "hide")))
    assert "word ladder" in output and "pip install jupyterlab" in output


def test_new_lessons_replace_only_unchanged_ones(workspace):
    """Here each notebook is as an earlier release would have stamped it."""
    for number, cells in [(2, []), (3, [new_code_cell("mine = 1")])]:
        old = new_notebook(cells=cells, metadata={"ladder": {"cells": "00000000"}})
        Workspace(workspace, COURSE).lesson(COURSE.find(number)).write_text(json.dumps(old))
    assert "ladder init --update" in ladder("init", cwd=workspace)
    told = flat(ladder("init", "--update", cwd=workspace))
    assert "s02_levels.ipynb is now the new" in told and "s03_visited.ipynb, so it stays" in told
    assert "mine = 1" in (workspace / "notebooks/s03_visited.ipynb").read_text()
    [new] = workspace.glob("notebooks/s03_visited-new*")
    assert new.read_text("utf-8") == notebook_of(COURSE.find(3))
    assert "up to date" in ladder("init", "--update", cwd=workspace)


def test_a_notebook_that_was_closed_unsaved_does_not_undo_its_later_work(workspace):
    first, second = (f"%%answer 2\n{solution(2)}# version {n}" for n in (1, 2))
    run(workspace, [first, second])
    assert "an earlier version" in run(workspace, [first])[0]
    assert (workspace / SECOND).read_text("utf-8").rstrip().endswith("# version 2")


def test_leave_to_replace_a_version_is_spent_once_used(workspace):
    write_files(workspace, {SECOND: solution(2)})
    mine = f"{solution(2)}# in the cell"
    leave = re.search(r"%%answer 2 replace \w+", run(workspace, [f"%%answer 2\n{mine}"])[0])[0]
    put_back = f"open('../{SECOND}', 'w', encoding='utf-8').write({solution(2)!r})"
    saved, _, refused = run(workspace, [f"{leave}\n{mine}", put_back, f"{leave}\n{mine}"])
    assert "Saved to" in saved and "Nothing was saved" in refused


@pytest.mark.parametrize("step", [*COURSE.steps, *FURTHER.steps], ids=lambda step: step.id)
def test_each_lesson_has_a_picture_its_cost_and_exercises_that_begin_wrong(step):
    text = step.lesson.read_text("utf-8")
    assert "\ndraw(" in text and "wrong tool" in text and "## What it costs" in text
    practices = [part for part in parts_of(step) if isinstance(part, Practice)]
    assert len(practices) in (2, 3)
    for practice in practices:
        assert check_practice(practice, practice.right).is_right
        assert not check_practice(practice, practice.starter).is_right


def test_a_predict_waits_and_a_practice_is_checked(workspace):
    right = numbered(COURSE.find(3), Practice, 1).right
    cells = {
        f"%%predict 3 1\n{MY_ANSWER}": "Type what you think",
        f"%%predict 3 1\n{MY_ANSWER} once": "Twice: it is still waiting",
        f"%%practice 3 1\n{right.replace('to not in visited', '___')}": "still has its gap",
        f"%%practice 3 1\n{right.replace('to not in visited', 'True')}": "does not come to an end",
        f"%%practice 3 1\n{right.replace('to not in visited', 'to not in order')}": "Right.",
        "%ladder hint 3  # a note": "Hint 1 of",
    }
    for expected, output in zip(cells.values(), run(workspace, cells)):
        assert expected in output


def test_a_practice_takes_typed_lines_in_the_terminal(workspace, monkeypatch, capsys):
    typed = ["twice", "True", "to not in visited", "waiting.popleft()"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join([*typed, ""])))
    read_lesson(Workspace(workspace, COURSE), COURSE.find(3))
    text = flat(capsys.readouterr().out)
    assert text.count("✓ Right.") == 3 and "does not come to an end" in text


def test_each_practice_takes_its_own_answer_as_typed():
    parts = [part for step in (*COURSE.steps, *FURTHER.steps) for part in parts_of(step)]
    for practice in (part for part in parts if isinstance(part, Practice)):
        right, given = practice.right.split("\n"), practice.starter.split("\n")
        for n in practice.open_lines:
            assert readings(given[n - 1], right[n - 1].strip())[0] == right[n - 1]


@pytest.mark.parametrize(
    "line", ["groups.setdefault(name[0], []).append(name)", "groups.get(name[0], []) + [name]"]
)
def test_a_typed_line_may_be_whole_or_follow_the_equals_sign(workspace, line):
    told = ladder("lesson", "7", "--text", cwd=workspace, stdin=f"a guess\n\n{line}\n")
    assert told.count("✓ Right.") == 1 and "✗" not in told


def test_the_hints_end_with_a_way_out(workspace):
    own, step = Workspace(workspace, COURSE), COURSE.find(3)
    heading, last, _ = [Actions(own).hint(step) for _ in range(len(step.hints) + 1)][-1]
    assert heading == "No more hints" and "--give-up" in last and step.hints[0] in last


def test_a_practice_shows_its_prints_and_a_comment_is_no_gap():
    practice = numbered(COURSE.find(3), Practice, 1)
    is_right, text = check_practice(practice, f"print('mine')  # ___\n{practice.right}")
    assert is_right and "mine" in text


@pytest.mark.parametrize(
    ("typed", "verdict"), [("Twice", True), ("2, I think", True), ("once", False), ("often", None)]
)
def test_a_definite_prediction_is_judged(typed, verdict):
    assert check_prediction(numbered(COURSE.find(3), Predict, 1), typed) is verdict
