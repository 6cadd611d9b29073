"""Checks that marks do not depend on luck.

python benchmarks/stability.py seeds [STEP...]    each wrong program loses marks on 20 seeds
python benchmarks/stability.py repeat [STEP...]   one seed gives the same marks in 20 runs
python benchmarks/stability.py busy [STEP...]     the same, while every core is kept busy
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import groupby

from grader import course
from grader.authoring.catalogue import Sample, samples
from grader.grading.plan import Plan
from grader.grading.pool import LocalPool, usable_cores
from grader.results import StepResult

RUNS = 20
CORES = usable_cores()


def graded(programs: list[Sample], seed: str, jobs: int, stop_early: bool) -> list[StepResult]:
    """Grade with new workers, as a new run of `ladder grade` would."""
    results = []
    for step, group in groupby(programs, lambda program: program.step.id):
        files = [program.files for program in group]
        plan = Plan((step,), seed, explain=False, stop_early=stop_early)
        with closing(LocalPool(plan, jobs)) as pool, ThreadPoolExecutor(jobs) as threads:
            results += [r.steps[0] for r in threads.map(pool.grade, [""] * len(files), files)]
    return results


def across_seeds(programs: list[Sample]) -> int:
    faults = 0
    for seed in range(RUNS):
        for program, result in zip(programs, graded(programs, f"seed {seed}", CORES, True)):
            if problem := program.misjudged(result, named=False):
                print(f"seed {seed}: step {program.step.number}, {program.name} {problem}")
                faults += 1
        print(f"seed {seed}: {len(programs)} programs, {faults} misjudged so far", flush=True)
    return faults


def across_runs(programs: list[Sample]) -> int:
    runs = [[result.score for result in graded(programs, "one", 1, False)] for _ in range(RUNS)]
    for program, marks in zip(programs, zip(*runs)):
        print(f"step {program.step.number}, {program.name}: {sorted(set(marks))}")
    same = runs.count(runs[0])
    print(f"{same} of {RUNS} runs gave the same marks")
    return RUNS - same


def main(mode: str, *names: str) -> int:
    programs = [
        sample for step in course.select_steps(names or ["all"]) for sample in samples(step)
    ]
    if mode == "seeds":
        return across_seeds([program for program in programs if not program.correct])
    # One program of each sort whose marks a clock could change, and one that loops over sets.
    sorts = {(p.step.id, p.mistake): p for p in programs if p.correct or p.slow or "half" in p.name}
    spin = [sys.executable, "-c", "while True: pass"]
    spinners = [subprocess.Popen(spin) for _ in range(CORES * (mode == "busy"))]
    try:
        return across_runs(list(sorts.values()))
    finally:
        for spinner in spinners:
            spinner.kill()


if __name__ == "__main__":
    if sys.argv[1:2] not in (["seeds"], ["repeat"], ["busy"]):
        sys.exit(__doc__)
    sys.exit(1 if main(*sys.argv[1:]) else 0)
