"""Checks that a step is complete, and that its marks are right."""

from collections.abc import Iterator

from grader import storage
from grader.authoring import margins
from grader.authoring.catalogue import Sample, graded, samples
from grader.course import Course, Step, read_limits
from grader.grading.plan import Plan
from grader.lessons import ANSWER, parts_of


def missing_parts(step: Step) -> list[str]:
    parts = [step.stub, step.root / "solutions" / step.file, step.rules, step.tests("public")]
    parts += [step.lesson, step.catalogue]
    return [f"{path.relative_to(step.root)} is missing" for path in parts if not path.exists()]


def problems(course: Course, step: Step, seed: str, with_margins: bool = True) -> Iterator[str]:
    if len(step.hints) < 3:
        yield "it has fewer than three hints"
    if ANSWER not in parts_of(step):
        yield "its lesson has no %%answer block"
    programs = samples(step)
    if sum(program.mistake is not None for program in programs) < 3:
        yield "its catalogue has fewer than three wrong programs with a named mistake"
    stub = Sample(step, "the stub", step.stub.read_text("utf-8"), correct=False)
    plan = Plan(course, (step.id,), seed, headroom=margins.MARGIN if with_margins else 1)
    untouched, *results = graded([stub, *programs], plan)
    if untouched.score or untouched.attempted:
        yield "the stub counts as an attempt"
    named = {program.mistake for program in programs if program.mistake}
    for mistake in sorted(named - course.mistake_hints.keys()):
        yield f"{mistake} has no hint under [mistake-hints] in course.toml"
    for program, result in zip(programs, results):
        thin = margins.thin_margins(program, result, plan.headroom) if with_margins else iter(())
        if problem := program.misjudged(result) or next(thin, None):
            yield f"{program.name} {problem}"


def set_limits(course: Course, step: Step, seed: str) -> None:
    found = margins.work_out(Plan(course, (step.id,), seed), samples(step))
    storage.write(step.root / "limits.toml", margins.as_toml(read_limits(step.root) | dict(found)))
