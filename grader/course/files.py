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


def files_in(root: Path, parts: Iterable[str]) -> dict[str, bytes]:
    paths = (path for part in parts for path in [root / part, *(root / part).rglob("*")])
    named = {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}
    junk = ("__pycache__/", "node_modules/", "/.")
    return {n: path.read_bytes() for n, path in named.items() if not any(j in n for j in junk)}


def beside_the_tests(root: Path, folder: str) -> dict[str, bytes]:
    """What an author's tests may need: conftest.py, helpers and data."""
    files = files_in(root, ["tests/conftest.py", f"tests/{folder}"]) if root != BUILT_IN else {}
    return {name: data for name, data in files.items() if not re.search(r"/test_\w+\.py$", name)}
