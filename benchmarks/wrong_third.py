"""Prints what wrong answers add to the time for a class.  python benchmarks/wrong_third.py

In one class everyone is right. In the other, every third student has a wrong program of step 4's
catalogue instead: one for each mistake that it names. That is measured twice: with the catalogue's
correct programs in turn, and with the reference solution alone, which is among the quickest.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from grader import storage
from grader.authoring.catalogue import samples
from grader.course.loading import load_course

SIZE = 60
TARGET = 1.5

PROGRAMS = samples(load_course().find(4))
RIGHT = [program.code for program in PROGRAMS if program.correct]
WRONG = list({p.mistake: p.code for p in PROGRAMS if p.mistake and not p.slow}.values())


def seconds(folder: Path, right: list[str], has_wrong: bool) -> float:
    """Processor time, which a busy machine disturbs less than it does the clock."""
    for number in range(SIZE):
        is_wrong = has_wrong and number % 3 == 0
        code = WRONG[number // 3 % len(WRONG)] if is_wrong else right[number // 3 % len(right)]
        # The comment differs, so that no result is reused.
        storage.write(folder / "class" / f"student{number}.py", f"{code}\n# {number}\n")
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "grader", "grade", "--class", "class", "--steps", "4"]
    subprocess.run([*command, "--seed", "speed"], cwd=folder, check=True, capture_output=True)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


if __name__ == "__main__":
    for name, programs in {"varied": RIGHT, "the reference": RIGHT[:1]}.items():
        with tempfile.TemporaryDirectory() as home:
            right, mixed = (seconds(Path(home, str(has)), programs, has) for has in (False, True))
        verdict = "met" if mixed / right <= TARGET else "MISSED"
        print(f"{name}: {right:.0f} s, then {mixed:.0f} s: {mixed / right:.2f} times ({verdict})")
