"""Mutates each reference solution and grades the mutants.  python benchmarks/mutation.py [STEP...]

A mutant that keeps full marks must be listed in equivalent_mutants.toml, with the reason.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from grader.authoring.catalogue import Mutant, mutants
from grader.checking.plan import Plan
from grader.checking.worker import LocalPool, usable_cores
from grader.course.loading import load_course
from grader.storage import read_toml

COURSE = load_course()
EQUIVALENT = read_toml(Path(__file__).with_name("equivalent_mutants.toml"))


def unexplained_survivors(path: Path, pool: LocalPool) -> int:
    def survives(mutant: Mutant) -> bool:
        result = pool.grade("", {path.name: mutant.code.encode()})
        assert result.status == "graded", result.notes
        return result.score == result.max_score

    every = list(mutants(path.read_text("utf-8")))
    with ThreadPoolExecutor(pool.size) as threads:
        survivors = [m.change for m, alive in zip(every, threads.map(survives, every)) if alive]
    reasons = EQUIVALENT.get(path.stem, {})
    print(f"{path.name}: {len(every)} mutants, {len(survivors)} survive", flush=True)
    for change in survivors:
        print(f"  {change}: {reasons.get(change, 'UNEXPLAINED')}")
    return sum(change not in reasons for change in survivors)


if __name__ == "__main__":
    unexplained = 0
    for step in COURSE.select(sys.argv[1:] or ["all"]):
        plan = Plan(COURSE, (step.id,), seed="mutation", explain=False, stop_early=True)
        with closing(LocalPool(plan, usable_cores())) as pool:
            unexplained += sum(unexplained_survivors(path, pool) for path in step.solutions())
    sys.exit(1 if unexplained else 0)
