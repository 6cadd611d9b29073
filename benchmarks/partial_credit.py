"""Prints what models and options add to the time for a class.  python benchmarks/partial_credit.py

A third of the class is wrong, in the ways of step 4's catalogue. The class is graded without
partial credit; and then with it, and with an earlier upload from every fourth wrong student.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from grader import storage
from grader.authoring.catalogue import samples
from grader.course_file import load_course

SIZE = 90
TARGET = 0.2

PROGRAMS = samples(load_course().find(4))
RIGHT = [program.code for program in PROGRAMS if program.correct]
WRONG = list({p.mistake: p.code for p in PROGRAMS if p.mistake and not p.slow}.values())


def write_class(folder: Path, with_options: bool) -> None:
    for number in range(SIZE):
        turn, is_wrong = number // 3, number % 3 == 0
        code = WRONG[turn % len(WRONG)] if is_wrong else RIGHT[number % len(RIGHT)]
        uploads = {"final.py": code}
        if with_options and is_wrong and turn % 4 == 0:
            uploads = {"first.py": WRONG[(turn + 1) % len(WRONG)], **uploads}
        for upload, (name, text) in enumerate(uploads.items()):
            entry = f"student_{1000 + number}_{10 * number + upload + 1}_{name}"
            storage.write(folder / entry, f"{text}\n# {number}\n")  # So that none is reused.


def seconds(folder: Path, is_on: bool) -> float:
    """Processor time, which a busy machine disturbs less than it does the clock."""
    write_class(folder / "class", is_on)
    settings = f"steps = [4]\nseed = 'speed'\npartial_credit = {str(is_on).lower()}\n"
    storage.write(folder / "settings.toml", settings)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "grader", "grade", "--class", "class"]
    subprocess.run(
        [*command, "--config", "settings.toml"], cwd=folder, check=True, capture_output=True
    )
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        off, on = seconds(Path(home, "off"), False), seconds(Path(home, "on"), True)
    verdict = "met" if on / off - 1 < TARGET else "MISSED"
    print(f"{off:.0f} s without, {on:.0f} s with: {on / off - 1:+.0%} ({verdict})")
