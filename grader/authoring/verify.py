"""Checks that a step is complete, and that its marks are right."""

from collections.abc import Iterator

from grader import course, storage
from grader.authoring import margins
from grader.authoring.catalogue import Sample, graded, samples
from grader.course import Step
from grader.grading.plan import Plan


def missing_parts(step: Step) -> list[str]:
    checks = (
        folder / f"test_{step.file}" for folder in (course.PUBLIC_CHECKS, course.HIDDEN_CHECKS)
    )
    parts = [course.STUBS / step.file, course.SOLUTIONS / step.file, *checks]
    parts += [course.PUBLIC_CHECKS / "rules" / step.file, course.LESSONS / f"{step.module}.ipynb"]
    return [f"{path.relative_to(course.ROOT)} is missing" for path in parts if not path.exists()]


def problems(step: Step, seed: str, with_margins: bool = True) -> Iterator[str]:
    if len(step.hints) < 3:
        yield "it has fewer than three hints"
    programs = samples(step)
    if sum(program.mistake is not None for program in programs) < 3:
        yield "its catalogue has fewer than three wrong programs with a named mistake"
    stub = Sample(step, "the stub", (course.STUBS / step.file).read_text("utf-8"), correct=False)
    plan = Plan((step.id,), seed, headroom=margins.MARGIN if with_margins else 1)
    untouched, *results = graded([stub, *programs], plan)
    if untouched.score or untouched.attempted:
        yield "the stub counts as an attempt"
    for program, result in zip(programs, results):
        thin = margins.thin_margins(program, result, plan.headroom) if with_margins else iter(())
        if problem := program.misjudged(result) or next(thin, None):
            yield f"{program.name} {problem}"


def set_limits(step: Step, seed: str) -> None:
    found = margins.work_out(Plan((step.id,), seed), samples(step))
    storage.write(course.LIMITS, margins.as_toml(course.limits() | dict(found)))
