"""The kit as a project that pip can install, with only the named parts of the course."""

import json
from collections.abc import Callable
from pathlib import Path

from grader import __version__
from grader.assignment.lateness import in_zone
from grader.course import ASSIGNED, BRIEF, BUILT_IN, PACKAGE, Course
from grader.course_copy import files_in, for_learners
from grader.grading.settings import Settings
from grader.packs.expected import expected_files
from grader.results import total
from grader.storage import read_toml

OWN_COURSE = "course"  # start.py looks for it.

_PYPROJECT = """\
[build-system]
requires = {requires}
build-backend = "hatchling.build"

[project]
name = "word-ladder-kit"
version = "{version}"
requires-python = "{python}"
dependencies = {dependencies}
optional-dependencies.jupyter = {jupyter}
scripts.ladder = "grader.__main__:main"

[tool.hatch.build.targets.wheel]
packages = ["grader"]
artifacts = ["*.wasm"]

[tool.hatch.build.targets.wheel.shared-data]
"grader/kernel_startup.py" = "etc/ipython/startup/word_ladder_kit.py"
"""
_LEARNERS_README = """\
# Your course

Write a little Python at a time, and have it checked at once. You need Python 3.10 or later.

    python3 start.py

On Windows, type `py start.py`. It installs the course in this folder, makes a `workspace` for
your answers, and checks them whenever you save. `ladder --help` lists the other commands, and
`ladder submit` makes the zip to hand in.
"""


def installable(course: Course, copy: Callable[[Path], dict[str, bytes]]) -> dict[str, bytes]:
    """The kit with what `copy` takes of its own courses, and in course/ any other."""
    package = files_in(PACKAGE, ["."])
    files = {f"grader/{n}": data for n, data in package.items() if not n.startswith("course_data/")}
    places = {"grader/course_data": BUILT_IN}
    places |= {f"grader/course_data/courses/{p.name}": p for p in BUILT_IN.glob("courses/*")}
    if course.root != BUILT_IN:
        places[OWN_COURSE] = course.root
    for place, root in places.items():
        files |= {f"{place}/{name}": data for name, data in copy(root).items()}
    return files | files_in(BUILT_IN, ["LICENSE"]) | {"pyproject.toml": _pyproject()}


def learners_pack(course: Course, settings: Settings | None = None) -> dict[str, bytes]:
    own = course_for_learners(course, settings)
    files = installable(course, lambda root: own if root == course.root else for_learners(root))
    brief = own.get(BRIEF, b"").decode()
    files["README.md"] = f"{_LEARNERS_README}\n{brief}".rstrip().encode() + b"\n"
    files |= files_in(BUILT_IN, ["start.py"])
    return {f"word-ladder/{name}": data for name, data in files.items()}


def course_for_learners(course: Course, settings: Settings | None = None) -> dict[str, bytes]:
    """The files of the course's own folder that learners get. With settings, of its steps only."""
    steps = course.select(settings.plan("").steps) if settings else course.steps
    files = for_learners(course.root)
    if course.is_pack:  # It is handed on as it is.
        return files | files_in(course.root, ["expected", BRIEF, ASSIGNED])
    if authored := tuple(step for step in steps if step.root != BUILT_IN):
        files |= expected_files(course, authored)
    if not settings:
        return files
    others = [step for step in course.steps if step not in steps]
    imported = b"".join(step.rules.read_bytes() for step in steps if step.rules.exists())
    for step in others if course.root != BUILT_IN else ():  # They may be next week's homework.
        paths = [step.stub, step.lesson, step.tests("public")]
        paths += [] if step.module.encode() in imported else [step.rules]
        for path in (path for path in paths if path.is_relative_to(course.root)):
            files.pop(path.relative_to(course.root).as_posix(), None)
    assigned = f"format = 1\nsteps = {json.dumps([step.id for step in steps])}\n"
    return files | {BRIEF: _brief(settings).encode(), ASSIGNED: assigned.encode()}


def _brief(settings: Settings) -> str:
    """All that learners are told of the settings."""
    plan = settings.plan("")
    lines = [f"The assignment is worth {plan.max_score} points. These steps count:", ""]
    for step in map(plan.course.find, plan.steps):
        kinds = " and ".join(f"{n} for {kind}" for kind, n in plan.points(step.id).items() if n)
        lines.append(f"- {step.heading}: {total(plan.points(step.id).values())} points ({kinds})")
    once, daily = settings.late_penalty * 100, settings.late_penalty_per_day * 100
    terms = []
    if settings.due:
        zone = settings.timezone or settings.due.tzinfo
        due = f"{in_zone(settings.due, zone):%Y-%m-%d %H:%M}"
        terms.append(f"It is due on {due} ({zone})." if zone else f"It is due on {due}.")
    terms += [f"There is a grace of {settings.grace:g} minutes."] if settings.grace else []
    terms += [f"Late work loses {once:g}% of its mark."] if once else []
    terms += [f"Each day late costs {daily:g}%."] if daily else []
    return "\n".join([*lines, "", " ".join(terms)]).strip() + "\n"


def _pyproject() -> bytes:
    own = read_toml(BUILT_IN / "pyproject.toml")
    return _PYPROJECT.format(
        requires=json.dumps(own["build-system"]["requires"]),
        version=__version__,
        python=own["project"]["requires-python"],
        dependencies=json.dumps(own["project"]["dependencies"]),
        jupyter=json.dumps(own["project"]["optional-dependencies"]["jupyter"]),
    ).encode()
