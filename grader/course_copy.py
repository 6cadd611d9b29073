"""A course as plain files, to hand on to a pack, an autograder or another machine."""

from collections.abc import Iterable
from pathlib import Path

from grader.course import PACK_MARKER

TO_GRADE = ("course.toml", "limits.toml", "rules", "tests/public", "tests/hidden")
TO_LEARN = ("course.toml", "limits.toml", "rules", "tests/public", "exercises", "lessons")


def files_in(root: Path, parts: Iterable[str]) -> dict[str, bytes]:
    paths = (path for part in parts for path in [root / part, *(root / part).rglob("*")])
    named = {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}
    junk = ("__pycache__/", "/.")
    return {n: path.read_bytes() for n, path in named.items() if not any(j in n for j in junk)}


def for_learners(root: Path) -> dict[str, bytes]:
    note = b"This copy of the course has no solutions and no hidden checks.\n"
    return files_in(root, TO_LEARN) | {PACK_MARKER: note}
