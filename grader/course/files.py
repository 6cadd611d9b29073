"""A course as plain files, to hand on to a pack, an autograder or another machine."""

import re
from collections.abc import Iterable
from pathlib import Path

from grader.course import BUILT_IN

TO_GRADE = (
    "course.toml",
    "limits.toml",
    "exercises",
    "lessons",
    "rules",
    "solutions",
    "tests/conftest.py",
    "tests/public",
    "tests/hidden",
)


def files_listed(root: Path, parts: Iterable[str]) -> list[str]:
    """Name these files, and those in these folders, less what tools leave lying about."""
    paths = (path for part in parts for path in [root / part, *sorted((root / part).rglob("*"))])
    names = (path.relative_to(root).as_posix() for path in paths if path.is_file())
    junk = ("__pycache__/", "node_modules/", "/.")
    return [name for name in names if not any(one in name for one in junk)]


def files_in(root: Path, parts: Iterable[str]) -> dict[str, bytes]:
    return {name: (root / name).read_bytes() for name in files_listed(root, parts)}


def beside_the_tests(root: Path, folder: str) -> dict[str, bytes]:
    """What an author's tests may need: conftest.py, helpers and data."""
    files = files_in(root, ["tests/conftest.py", f"tests/{folder}"]) if root != BUILT_IN else {}
    return {name: data for name, data in files.items() if not re.search(r"/test_\w+\.py$", name)}
