"""nbgrader and otter-grader on the same step 4 submissions, with ten tiny cases each."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from grader import storage

CASES = [f"ladder_length('a', '{end}', list('bcdefghijk')) == 2" for end in "bcdefghijk"]
_ADAPTER = "\nif 'Solution' in dir(): ladder_length = Solution().ladderLength\n"
_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def seconds_each(programs: list[str], folder: Path) -> Iterator[tuple[str, float]]:
    for name, command, run in (
        ("nbgrader", "nbgrader", _nbgrader),
        ("otter-grader", "otter", _otter),
    ):
        if shutil.which(command):
            (folder / name).mkdir()
            yield name, run(programs, folder / name) / len(programs)


def _run(folder: Path, *command: str) -> str:
    done = subprocess.run(command, cwd=folder, check=False, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"`{' '.join(command)}` failed:\n{done.stderr}")
    return done.stdout


def _notebook(code: str, graded: bool) -> str:
    def cell(source: str, id: str, **role: object) -> object:
        common = {
            "schema_version": 3,
            "grade_id": id,
            "locked": False,
            "grade": False,
            "solution": False,
        }
        return new_code_cell(source, metadata={"nbgrader": common | role} if graded else {})

    cells = [cell(code + _ADAPTER, "answer", solution=True)]
    cells += [
        cell("\n".join(f"assert {c}" for c in CASES), "cases", grade=True, points=10)
    ] * graded
    return str(nbformat.writes(new_notebook(cells=cells, metadata=_KERNEL)))


def _nbgrader(programs: list[str], folder: Path) -> float:
    storage.write(folder / "source/ladder/a.ipynb", _notebook(programs[0], graded=True))
    _run(folder, "nbgrader", "generate_assignment", "ladder")
    for number, code in enumerate(programs):
        storage.write(folder / f"submitted/s{number}/ladder/a.ipynb", _notebook(code, graded=True))
    started = time.perf_counter()
    _run(folder, "nbgrader", "autograde", "ladder")
    seconds = time.perf_counter() - started
    _run(folder, "nbgrader", "export")
    assert (folder / "grades.csv").read_text().count(",10.0,10.0\n") == len(programs)
    return seconds


def _otter(programs: list[str], folder: Path) -> float:
    cases = [{"code": f">>> {case}\nTrue"} for case in CASES]
    test = {"name": "ladder", "suites": [{"type": "doctest", "cases": cases}]}
    storage.write(folder / "tests/ladder.py", f"OK_FORMAT = True\ntest = {json.dumps(test)}\n")
    _run(folder, "otter", "generate")
    started = time.perf_counter()
    for code in programs:
        storage.write(folder / "a.ipynb", _notebook(code, graded=False))
        assert "100.000%" in _run(folder, "otter", "run", "-a", "autograder.zip", "a.ipynb")
    return time.perf_counter() - started
