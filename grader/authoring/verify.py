"""Checks that a step is complete, and that its marks are right."""

from collections.abc import Iterator

from grader import storage
from grader.authoring import margins
from grader.authoring.catalogue import Sample, graded, samples
from grader.checking.plan import Plan
from grader.course import Course, Step, read_limits
from grader.course.loading import functions_in

_FOLDERS = "public", "hidden"


def missing_parts(step: Step) -> list[str]:
    names = [f"exercises/{step.file}", f"solutions/{step.file}", f"tests/public/test_{step.file}"]
    if missing := [f"{name} is missing" for name in names if not step.path(name).exists()]:
        return missing
    left = {function.name for function in functions_in(step.stub)}
    wanted = (function.name for function in step.functions if function.name not in left)
    return [f"{names[0]} has no `{name}` that only raises NotImplementedError" for name in wanted]


def stray_files(course: Course) -> list[str]:
    """Those that are where a step's would be, and that no step uses."""
    used = {path for s in course.steps for path in (s.stub, s.lesson, *map(s.tests, _FOLDERS))}
    used |= {path for step in course.steps for path in step.given.values()}
    patterns = ["exercises/*.py", "lessons/*.md", *(f"tests/{one}/test_*.py" for one in _FOLDERS)]
    paths = (path for pattern in patterns for path in sorted(course.root.glob(pattern)))
    return [path.relative_to(course.root).as_posix() for path in paths if path not in used]


def has_no_secrets(step: Step) -> bool:
    return not (step.rules.exists() or step.tests("hidden").exists())


def problems(course: Course, step: Step, seed: str, with_margins: bool = True) -> Iterator[str]:
    programs = samples(step)
    stub = Sample(step, "the stub", storage.read_text(step.stub, megabytes=1), correct=False)
    plan = Plan(course, (step.id,), seed, headroom=margins.MARGIN if with_margins else 1)
    untouched, *results = graded([stub, *programs], plan)
    if untouched.score or untouched.attempted:
        yield "the stub counts as an attempt"
    named = {mistake for program in programs for mistake in program.mistakes}
    for mistake in sorted(named - course.mistake_hints.keys()):
        yield f"{mistake} has no hint under [mistake-hints] in course.toml"
    solutions = {path.stem: f"solutions/{path.name}" for path in step.solutions()}
    for program, result in zip(programs, results):
        thin = margins.thin_margins(program, result, plan.headroom) if with_margins else iter(())
        if problem := program.misjudged(result) or next(thin, None):
            yield f"{solutions.get(program.name, program.name)} {problem}"


def set_limits(course: Course, step: Step, seed: str) -> None:
    found = margins.work_out(Plan(course, (step.id,), seed), samples(step))
    storage.write(step.root / "limits.toml", margins.as_toml(read_limits(step.root) | dict(found)))
