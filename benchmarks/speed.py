"""Prints each speed target beside its measured ratio.  python benchmarks/speed.py [--quick]

Y is a bare pytest process that runs ten trivial tests. It is timed again beside each row, since a
shared machine's speed drifts. --quick leaves out the class of 400. Needs Linux.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import rivals

from grader import storage
from grader.authoring.catalogue import samples
from grader.course.loading import load_course
from grader.course.workspace import Workspace

COURSE = load_course()
LADDER = str(Path(sys.executable).with_name("ladder"))
ROUNDS = 9
RIGHT = "The answers are right"
HOME = Path(tempfile.mkdtemp(prefix="ladder-speed-"))
WORK = Workspace(HOME / "work", COURSE)
# The answer that most learners write: a queue of pairs, 26 letters and a visited set.
TEXTBOOK = next(one.code for one in samples(COURSE.find(4)) if one.name == "pairs")
SLOW = TEXTBOOK.replace("{begin}", "[begin]").replace("seen.add", "seen.append")
# Each stays just inside as many limits as it can. An idle turn is about 250 instructions.
_IDLE = "    for _ in range({}): pass\n"
WORST = {
    "slow in every call": TEXTBOOK.replace(
        "word_list):\n",
        "word_list):\n" + _IDLE.format("600_000_000 if len(word_list) > 50_000 else 700_000"),
        1,
    ),
    "slow at the top level": f"for _ in range(40_000_000): pass\n{TEXTBOOK}",
    "endless everywhere": "while True: pass\n" * 3
    + "def ladder_length(a, b, c):\n    while True: pass\n",
    "the largest file": TEXTBOOK
    + "".join(f"def f{i}(x):\n" + "    x += 1\n" * 30 for i in range(2800)),
}


def timed(*command: str, folder: Path = WORK.root, status: int = 0) -> float:
    started = time.perf_counter()
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    assert done.returncode == status, done
    return time.perf_counter() - started


def yardstick() -> float:
    return timed(sys.executable, "-m", "pytest", "-q", folder=HOME / "y")


def row(work: str, measured: float, target: float, unit: str, detail: str) -> None:
    verdict = "met" if measured <= target else "MISSED"
    print(
        f"| {work} | {target:g} {unit} | {measured:.2f} {unit} | {verdict} | {detail} |", flush=True
    )


def in_yardsticks(work: str, target: float, run: Callable[[], float]) -> None:
    seconds, y = map(median, zip(*((run(), yardstick()) for _ in range(ROUNDS))))
    row(work, seconds / y, target, "Y", f"{seconds * 1000:.0f} ms; Y = {y * 1000:.0f} ms")


@contextmanager
def saving(number: int, code: str, sign: str = "") -> Iterator[Callable[[], float]]:
    """Gives a function that saves the code under `watch`, and times the result."""
    step = COURSE.find(number)
    storage.write(WORK.file(step), step.stub.read_bytes())
    command = [LADDER, "watch", str(number)]
    with subprocess.Popen(
        command, cwd=WORK.root, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as watch:

        def wait_for(text: str) -> None:
            assert watch.stdout
            next(line for line in watch.stdout if text in line)

        def save() -> float:
            started = time.perf_counter()
            storage.write(WORK.file(step), f"{code}# {started}\n")
            wait_for(sign or f"{step.title} passes")
            seconds = time.perf_counter() - started
            if sign in (
                "",
                RIGHT,
            ):  # The next step's screen repeats that this one passes.
                wait_for("not attempted")
            return seconds

        wait_for("not attempted")
        yield save
        watch.terminate()


def watching(work: str, number: int, code: str, target: float, sign: str = "") -> None:
    with saving(number, code, sign) as save:
        in_yardsticks(f"save to {work} in `watch`, step {number}", target, save)


def submissions(size: int) -> list[str]:
    """Each has names of its own, so that no result is reused."""
    return [TEXTBOOK.replace("queue", f"queue_{i}") for i in range(size)]


class ClassRun(NamedTuple):
    seconds: float
    megabytes: float  # The most in any one process.
    y: float


def grade_class(size: int) -> ClassRun:
    for number, code in enumerate(submissions(size)):
        storage.write(HOME / f"class{size}" / f"s{number}.py", code)
    command = [LADDER, "grade", "--class", f"class{size}", "--steps", "4", "--jobs", "2"]
    command += ["--seed", "speed", "--out", f"out{size}"]
    before = [yardstick() for _ in range(5)]
    started = time.perf_counter()
    with (HOME / "table").open("w") as table:
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=HOME, stdout=table).pid, 0)
    seconds = time.perf_counter() - started
    assert status == 0 and (HOME / "table").read_text().count("20/20") == size
    y = median(before + [yardstick() for _ in range(5)])
    return ClassRun(seconds, usage.ru_maxrss / 1024, y)


def classes(quick: bool) -> float:
    small = grade_class(40)
    each, y = small.seconds / 40, small.y
    row(
        "a class of 40, a submission",
        each / y,
        1.3,
        "Y",
        f"{each * 1000:.0f} ms; Y = {y * 1000:.0f} ms",
    )
    viva = timed(LADDER, "viva", "out40", folder=HOME)
    row("its viva pages, against grading it", viva / small.seconds, 1, "×", f"{viva:.0f} s")
    if not quick:
        large = grade_class(400)
        row(
            "400 against 40: time",
            large.seconds / small.seconds,
            11,
            "×",
            f"{large.seconds:.0f} s against {small.seconds:.1f} s",
        )
        storage.write(HOME / "out400" / "adjustments.csv", "id,add\ns7,-1\n")
        again = timed(LADDER, "grade", "--out", "out400", folder=HOME)
        row(
            "an adjustment, against the first run",
            again / large.seconds,
            0.05,
            "×",
            f"{again:.1f} s",
        )
        row(
            "400 against 40: peak memory",
            large.megabytes / small.megabytes,
            1.5,
            "×",
            f"{large.megabytes:.0f} MB against {small.megabytes:.0f} MB",
        )
    row("the largest process", small.megabytes, 300, "MB", "in the class of 40")
    return each


def worst_submissions() -> None:
    for number, (name, code) in enumerate(WORST.items()):
        storage.write(HOME / f"worst{number}.py", code)
        command = LADDER, "grade", f"worst{number}.py", "--steps", "4", "--out", f"worst{number}"
        seconds, y = timed(*command, folder=HOME), median(yardstick() for _ in range(5))
        row(f"the worst: {name}", seconds / y, 150, "Y", f"{seconds:.0f} s")


def main() -> None:
    storage.write(
        HOME / "y/test_y.py", "".join(f"def test_{i}(): assert {i + 1}\n" for i in range(10))
    )
    WORK.fill()
    print("| work | target | measured | | |\n|---|---|---|---|---|")
    in_yardsticks("`ladder`", 0.5, lambda: timed(LADDER))
    in_yardsticks("`ladder hint`", 0.5, lambda: timed(LADDER, "hint"))
    for number in (1, 2, 3):
        watching(
            "the whole result", number, COURSE.find(number).solutions()[0].read_text("utf-8"), 0.5
        )
    watching("the verdict on correctness", 4, TEXTBOOK, 0.4, RIGHT)
    watching("the whole result", 4, TEXTBOOK, 0.9)
    watching("the result of a slow answer", 4, SLOW, 4, "is too slow")
    fourth = WORK.file(COURSE.find(4))
    storage.write(fourth, TEXTBOOK)
    in_yardsticks("`ladder check 4`, correct", 2.5, lambda: timed(LADDER, "check", "4"))
    storage.write(fourth, TEXTBOOK.replace("popleft", "pop"))
    in_yardsticks(
        "a depth-first answer, shrunk and named", 3, lambda: timed(LADDER, "check", "4", status=1)
    )
    in_yardsticks("`ladder show 4` of that", 3, lambda: timed(LADDER, "show", "4"))
    endless = {"no visited set": "seen.add(other)", "an endless loop": "while queue:"}
    for (name, old), new in zip(endless.items(), ("pass", "while True: pass\n    while queue:")):
        storage.write(fourth, TEXTBOOK.replace(old, new))
        in_yardsticks(f"{name}, explained", 3, lambda: timed(LADDER, "check", "4", status=1))
    worst_submissions()
    ours = classes("--quick" in sys.argv)
    print(f"\nA submission: word-ladder-kit {ours:.2f} s")
    for name, seconds in rivals.seconds_each(submissions(6), HOME):
        print(f"A submission: {name} {seconds:.2f} s")


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(HOME)
