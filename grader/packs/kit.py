"""The kit as a project that pip can install, with only the named parts of the course."""

import json
from collections.abc import Callable
from pathlib import Path

from grader import __version__
from grader.course import BUILT_IN, PACKAGE, Course
from grader.course_copy import files_in, for_learners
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
# The word ladder course

Learn breadth-first search, one small step at a time. You need Python 3.10 or later.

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


def learners_pack(course: Course) -> dict[str, bytes]:
    files = installable(course, for_learners) | files_in(BUILT_IN, ["start.py"])
    files["README.md"] = _LEARNERS_README.encode()
    return {f"word-ladder/{name}": data for name, data in files.items()}


def _pyproject() -> bytes:
    own = read_toml(BUILT_IN / "pyproject.toml")
    return _PYPROJECT.format(
        requires=json.dumps(own["build-system"]["requires"]),
        version=__version__,
        python=own["project"]["requires-python"],
        dependencies=json.dumps(own["project"]["dependencies"]),
        jupyter=json.dumps(own["project"]["optional-dependencies"]["jupyter"]),
    ).encode()
