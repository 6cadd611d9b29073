"""The kit as a project that pip can install, with only the named parts of the course."""

import json
from collections.abc import Iterable
from pathlib import Path

from grader import __version__, course
from grader.storage import read_toml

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
"""
_LEARNERS_README = """\
# The word ladder course

Learn breadth-first search, one small step at a time. You need Python 3.10 or later.

    python3 start.py

On Windows, type `py start.py`. It installs the course in this folder, makes a `workspace` for
your answers, and checks them whenever you save. `ladder --help` lists the other commands, and
`ladder submit` makes the zip to hand in.
"""


def installable(parts: Iterable[Path]) -> dict[str, bytes]:
    files = {
        f"grader/{name}": data
        for name, data in _files_in(course.PACKAGE, course.PACKAGE).items()
        if not name.startswith("course_data/")
    }
    for part in (course.ROOT / "course.toml", course.LIMITS, *parts):
        named = _files_in(part, course.ROOT)
        files |= {f"grader/course_data/{name}": data for name, data in named.items()}
    return (
        files | _files_in(course.ROOT / "LICENSE", course.ROOT) | {"pyproject.toml": _pyproject()}
    )


def learners_pack() -> dict[str, bytes]:
    files = installable([course.STUBS, course.LESSONS, course.PUBLIC_CHECKS])
    files |= _files_in(course.ROOT / "start.py", course.ROOT)
    files["README.md"] = _LEARNERS_README.encode()
    return {f"word-ladder/{name}": data for name, data in files.items()}


def _files_in(place: Path, root: Path) -> dict[str, bytes]:
    paths = (path for path in [place, *place.rglob("*")] if path.is_file())
    named = {path.relative_to(root).as_posix(): path for path in paths}
    junk = ("__pycache__/", "/.")
    return {n: path.read_bytes() for n, path in named.items() if not any(j in n for j in junk)}


def _pyproject() -> bytes:
    own = read_toml(course.ROOT / "pyproject.toml")
    return _PYPROJECT.format(
        requires=json.dumps(own["build-system"]["requires"]),
        version=__version__,
        python=own["project"]["requires-python"],
        dependencies=json.dumps(own["project"]["dependencies"]),
        jupyter=json.dumps(own["project"]["optional-dependencies"]["jupyter"]),
    ).encode()
