"""Checks that a step is complete, and that its marks are right."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from grader import course
from grader.authoring.catalogue import samples
from grader.course import Step
from grader.grading.plan import Plan
from grader.grading.pool import LocalPool, usable_cores


def problems(step: Step, seed: str) -> Iterator[str]:
    checks = (
        folder / f"test_{step.file}" for folder in (course.PUBLIC_CHECKS, course.HIDDEN_CHECKS)
    )
    parts = [course.STUBS / step.file, course.SOLUTIONS / step.file, *checks]
    parts += [course.PUBLIC_CHECKS / "rules" / step.file, course.LESSONS / f"{step.module}.ipynb"]
    if missing := [path for path in parts if not path.exists()]:
        yield from (f"{path.relative_to(course.ROOT)} is missing" for path in missing)
        return
    if len(step.hints) < 3:
        yield "it has fewer than three hints"
    programs = samples(step)
    if sum(program.mistake is not None for program in programs) < 3:
        yield "its catalogue has fewer than three wrong programs with a named mistake"

    stub = {step.file: (course.STUBS / step.file).read_bytes()}
    every = [stub, *(program.files for program in programs)]
    pool = LocalPool(Plan((step.id,), seed), usable_cores())
    with ThreadPoolExecutor(pool.size) as threads, closing(pool):
        pool.protections()  # A file of checks that cannot be loaded shows here.
        untouched, *results = threads.map(pool.grade, [""] * len(every), every)
    if untouched.score or any(result.attempted for result in untouched.steps):
        yield "the stub counts as an attempt"
    for program, result in zip(programs, results):
        problem = program.misjudged(result.steps[0]) if result.steps else " ".join(result.notes)
        if problem:
            yield f"{program.name} {problem}"
