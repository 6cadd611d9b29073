"""The lessons, run in a real Jupyter kernel."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from grader.lessons import notebook_of
from helpers import COURSE, ladder, solution, stub, write_files

SECOND = "exercises/s02_levels.py"
steps = pytest.mark.parametrize("step", COURSE.steps, ids=lambda step: step.id)


def lesson(step):
    notebook = nbformat.read(
        COURSE.root / "notebooks" / f"{step.module}.ipynb", as_version=nbformat.NO_CONVERT
    )
    [cell] = [cell for cell in notebook.cells if cell.source.startswith("%%answer")]
    return notebook, cell


def run(notebook, workspace):
    """Any cell that raises fails the test."""
    NotebookClient(notebook, resources={"metadata": {"path": workspace / "notebooks"}}).execute()
    return [shown(cell) for cell in notebook.cells if cell.cell_type == "code"]


def shown(cell):
    return "".join(output["data"]["text/html"] for output in cell.outputs)


def run_cells(workspace, *sources):
    cells = [new_code_cell(source) for source in ("%load_ext grader.notebook", *sources)]
    return run(new_notebook(cells=cells), workspace)[1:]


@steps
def test_committed_lesson_is_valid_clean_and_in_step(step):
    notebook, cell = lesson(step)
    nbformat.validate(notebook)
    assert (COURSE.root / "notebooks" / f"{step.module}.ipynb").read_text("utf-8") == notebook_of(
        step
    )
    assert cell.source == f"%%answer {step.number}\n{stub(step.id).rstrip()}"
    assert not any(other.get("outputs") for other in notebook.cells)
    assert not any("def " in other.source for other in notebook.cells if other is not cell)


@steps
def test_untouched_lesson(workspace, step):
    notebook, cell = lesson(step)
    outputs = "".join(run(notebook, workspace))
    assert "not attempted" in shown(cell)
    assert "<table>" in outputs and "<iframe" in outputs and "once your answer passes" in outputs
    assert (workspace / "exercises" / step.file).read_text("utf-8") == stub(step.id)


@steps
def test_solved_lesson(workspace, step):
    notebook, cell = lesson(step)
    cell.source = f"%%answer {step.number}\n{solution(step.id)}"
    outputs = run(notebook, workspace)
    assert "checks pass" in shown(cell) and "✗" not in shown(cell)
    assert "which is right" in "".join(outputs)
    assert outputs[-1].count("The code") == len(step.solutions())
    assert "1 of" in ladder(cwd=workspace)


def test_work_done_in_an_editor_is_never_lost(workspace):
    write_files(workspace, {SECOND: solution(2)})
    [output] = run_cells(workspace, f"%%answer 2\n{stub(2)}")
    assert "3 of 3 checks pass" in output
    assert (workspace / SECOND).read_text("utf-8") == solution(2)

    endless = "def levels(start, neighbours):\n    print('<b>')\n    while True: pass\n"
    first, second = run_cells(workspace, f"%%answer 2\n{endless}", "%ladder hint 2")
    assert "never ends" in first and "&lt;b&gt;" in first and "Hint 1 of" in second
    assert (workspace / SECOND).read_text() == endless
    assert [path.read_text("utf-8") for path in workspace.glob("backups/*")] == [solution(2)]


def test_wrong_use_gets_a_message(workspace):
    outputs = run_cells(workspace, "%%answer 99\nx = 1", "%ladder dance", "%ladder race a bc")
    assert ["no step" in outputs[0], "Use `" in outputs[1], "same length" in outputs[2]] == [
        True
    ] * 3


def test_lesson_command_starts_jupyterlab_on_the_current_lesson(workspace, tmp_path):
    write_files(tmp_path, {"stand_in/jupyterlab.py": "import sys; print(sys.argv[1:])"})
    output = ladder("lesson", cwd=workspace, PYTHONPATH=str(tmp_path / "stand_in"))
    assert "s01_neighbours.ipynb" in output


def test_lesson_command_says_how_to_get_jupyterlab(workspace, tmp_path):
    write_files(tmp_path, {"hide/sitecustomize.py": "import sys; sys.modules['jupyterlab'] = None"})
    output = ladder("lesson", cwd=workspace, expect=2, PYTHONPATH=str(tmp_path / "hide"))
    assert "pip install jupyterlab" in " ".join(output.split())
