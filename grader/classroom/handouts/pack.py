"""The kit as a project that pip can install, with only the named parts of the course."""

from collections.abc import Callable, Mapping
from pathlib import Path

import tomli_w

from grader import __version__, stored
from grader.classroom.handouts.listed import built_on, course_file, expected_files, listed_files
from grader.classroom.lateness import in_zone
from grader.classroom.settings import Settings
from grader.course import ASSIGNED, BRIEF, BUILT_IN, PACKAGE, Course, Step
from grader.course.files import files_in
from grader.course.loading import load_course
from grader.results import total
from grader.storage import read_toml

OWN_COURSE = "course"  # start.py looks for it.
_BUILT_IN_COURSE = "grader/course_data"

_LEARNERS_README = """\
# Your course

Write a little Python at a time, and have it checked at once. You need Python 3.10 or later.

    python3 start.py

On Windows, type `py start.py`. It installs the course in this folder, makes a `workspace` for
your answers, and checks them whenever you save. `ladder --help` lists the other commands, and
`ladder submit` makes the zip to hand in.

To go on from an earlier week, unzip this over that week's folder. Or name your old workspace:
`python3 start.py PATH/workspace`. The new steps are added, and none of your files is changed.
"""


def installable(courses: Mapping[str, bytes]) -> dict[str, bytes]:
    """The kit, with these files of courses."""
    package = files_in(PACKAGE, ["."])
    files = {f"grader/{n}": data for n, data in package.items() if not n.startswith("course_data/")}
    return files | files_in(BUILT_IN, ["LICENSE"]) | {"pyproject.toml": _pyproject(), **courses}


def home_of(course: Course) -> str:
    """Where the course lies in a pack, a site or an autograder."""
    return _BUILT_IN_COURSE if course.root == BUILT_IN else OWN_COURSE


def laid_in_place(course: Course, copy: Callable[[Path], dict[str, bytes]]) -> dict[str, bytes]:
    """What `copy` takes of the course's folder, and of the built-in course's, which it needs."""
    places = {_BUILT_IN_COURSE: BUILT_IN, home_of(course): course.root}
    return {f"{at}/{n}": data for at, root in places.items() for n, data in copy(root).items()}


def learners_pack(course: Course, settings: Settings | None = None) -> dict[str, bytes]:
    courses = courses_for_learners(course, settings)
    brief = courses.get(f"{home_of(course)}/{BRIEF}", b"").decode()
    files = installable(courses) | files_in(BUILT_IN, ["start.py"])
    files["README.md"] = f"{_LEARNERS_README}\n{brief}".rstrip().encode() + b"\n"
    return {f"word-ladder/{name}": data for name, data in files.items()}


def courses_for_learners(
    course: Course, settings: Settings | None, with_solutions: bool = False
) -> dict[str, bytes]:
    """The course, and what it needs of the built-in one, each in its place."""

    def copy(root: Path) -> dict[str, bytes]:
        if root == course.root:
            return course_for_learners(course, settings, with_solutions)
        included = [step for step in _steps(course, settings) if step.root == root]
        # A step's stub is needed from both folders, to tell whether a learner has begun.
        files = listed_files(root, included, with_solutions)
        return files | files_in(root, [f"exercises/{step.file}" for step in included])

    files = laid_in_place(course, copy)
    for _, home, later in courses_after(course, settings):
        own = course_for_learners(later, None, with_solutions)
        files |= {f"{home}/{name}": data for name, data in own.items()}
    return files


def courses_after(course: Course, settings: Settings | None) -> list[tuple[str, str, Course]]:
    """List the courses that the built-in one leads on to, with their names and their places."""
    if course.root != BUILT_IN or settings:
        return []
    folders = sorted(path.parent for path in BUILT_IN.glob("courses/*/course.toml"))
    return [(f.name, f"{_BUILT_IN_COURSE}/courses/{f.name}", load_course(f)) for f in folders]


def course_for_learners(
    course: Course, settings: Settings | None = None, with_solutions: bool = False
) -> dict[str, bytes]:
    """The files of the course's own folder that learners get. With settings, of its steps only."""
    steps = _steps(course, settings)
    files = listed_files(course.root, steps, with_solutions)
    if course.is_pack:  # It is handed on as it is.
        return files | files_in(course.root, ["expected", BRIEF, ASSIGNED])
    files["course.toml"] = course_file(course.root, steps if settings else None, files)
    if authored := tuple(step for step in steps if step.root != BUILT_IN):
        files |= expected_files(course, authored)
    if not settings:
        return files
    assigned = stored.as_toml({"steps": [step.id for step in steps]})
    return files | {BRIEF: _brief(settings).encode(), ASSIGNED: assigned.encode()}


def _steps(course: Course, settings: Settings | None) -> tuple[Step, ...]:
    """Give the assigned steps, and the earlier ones that they build on."""
    if not settings:
        return course.steps
    wanted = set(settings.plan("").steps)
    for step in reversed(course.steps):
        if step.id in wanted:
            wanted |= {other.id for other in built_on(course, step)}
    return course.select(wanted)


def _brief(settings: Settings) -> str:
    """All that learners are told of the settings."""
    plan = settings.plan("")
    lines = [f"The assignment is worth {plan.max_score} points. These steps count:", ""]
    for step in map(plan.course.find, plan.steps):
        kinds = " and ".join(f"{n} for {kind}" for kind, n in plan.points(step.id).items() if n)
        lines.append(f"- {step.heading}: {total(plan.points(step.id).values())} points ({kinds})")
    if others := [
        step.heading for step in _steps(plan.course, settings) if step.id not in plan.steps
    ]:
        lines += [
            "",
            f"They build on these, which are here too and are not marked: {', '.join(others)}.",
        ]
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
    """Give the kit's own, for a copy that has its engine built and its course inside."""
    own = read_toml(BUILT_IN / "pyproject.toml")
    project, wheel = own["project"], own["tool"]["hatch"]["build"]["targets"]["wheel"]
    project = {key: project[key] for key in ("name", "requires-python", "dependencies", "scripts")}
    project["version"] = __version__
    project["optional-dependencies"] = {
        "jupyter": own["project"]["optional-dependencies"]["jupyter"]
    }
    wheel = {"packages": ["grader"], "artifacts": ["*.wasm"], "shared-data": wheel["shared-data"]}
    tool = {"hatch": {"build": {"targets": {"wheel": wheel}}}}
    table = {"build-system": own["build-system"], "project": project, "tool": tool}
    return tomli_w.dumps(table).encode()
