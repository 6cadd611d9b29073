"""Checks that marks do not depend on luck, or on the machine.

python benchmarks/stability.py seeds [STEP...]   each program's verdict and name, on 20 seeds
python benchmarks/stability.py shares [STEP...]  the marks of each kind of program, on 10 seeds
python benchmarks/stability.py costs [STEP...]   prints every cost, to compare between runs
"""

import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

from grader.authoring.catalogue import graded, samples
from grader.checking.plan import Plan
from grader.course import Step
from grader.course.loading import load_course

COURSE = load_course()
FURTHER = load_course(Path("further"))
SEEDS = 20
MOST_MOVE = 1 / 20


def across_seeds(steps: tuple[Step, ...]) -> int:
    faults = 0
    for seed in (f"seed {number}" for number in range(SEEDS)):
        for step in steps:
            programs = samples(step)
            for program, result in zip(programs, graded(programs, Plan(COURSE, (step.id,), seed))):
                if problem := program.misjudged(result):
                    print(f"{seed}: step {step.number}, {program.name} {problem}")
                    faults += 1
        print(f"{seed}: {faults} misjudged so far", flush=True)
    return faults


def shares(steps: tuple[Step, ...]) -> int:
    """With every step named, the further course is measured too."""
    work = [(COURSE, step) for step in steps]
    work += [(FURTHER, step) for step in FURTHER.steps if steps == COURSE.steps]
    found: dict[str, dict[tuple[str, str], list[float]]] = defaultdict(lambda: defaultdict(list))
    faults = 0
    for seed, (course, step) in product(range(10), work):
        programs = samples(step)
        results = graded(programs, Plan(course, (step.id,), f"seed {seed}", explain=False))
        for program, result in zip(programs, results):
            kind = "correct" if program.correct else program.kind or "other"
            found[kind][step.id, program.name].append(result.score / result.max_score)
            if problem := program.misjudged(result, named=False):
                print(f"seed {seed}: {step.id}, {program.name} {problem}", flush=True)
                faults += 1
        print(f"seed {seed}, {step.id}: {faults} misjudged so far", flush=True)
    for kind, own in found.items():
        least, most = min(map(min, own.values())), max(map(max, own.values()))
        move = max(max(marks) - min(marks) for marks in own.values())
        print(
            f"{kind}: {len(own)} programs, {least:.1%} to {most:.1%}; seeds move one by {move:.1%}"
        )
        faults += move > MOST_MOVE
    return faults


def costs(steps: tuple[Step, ...]) -> int:
    for step in steps:
        programs = samples(step)
        results = graded(programs, Plan(COURSE, (step.id,), "costs", explain=False))
        for program, result in zip(programs, results):
            figures = " ".join(str(check.cost) for check in result.checks)
            print(f"{step.number} {program.name}: {result.score} marks, {figures}", flush=True)
    return 0


if __name__ == "__main__":
    modes = {"seeds": across_seeds, "shares": shares, "costs": costs}
    if not sys.argv[1:] or sys.argv[1] not in modes:
        sys.exit(__doc__)
    sys.exit(1 if modes[sys.argv[1]](COURSE.select(sys.argv[2:] or ["all"])) else 0)
