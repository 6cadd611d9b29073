"""The files of one plain test that the learner's code may see, and what becomes of its writing."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from grader.course.loading import MAX_FILES, MAX_FILES_MEGABYTES
from grader.errors import Unsupported
from grader.storage import MEGABYTE


class FilesOfATest:
    """It offers what the test's fixtures have made, and any data of its `folders` that it names."""

    def __init__(self, folders: list[Path], made: Iterable[Path], writable: Path | None) -> None:
        self._folders, self._roots, self._writable = folders, list(made), writable
        self._known: dict[str, object] = {}  # Each entry's size and time, as the code has them.
        self.paths: dict[str, Path] = {}  # By the names that the code knows them by.

    def add_those_named(self, args: Iterable[Any]) -> None:
        spellings = tuple(text for one in self._folders for text in (str(one), one.as_posix()))
        for arg in args:
            is_named = isinstance(arg, str | PurePath) and str(arg).startswith(spellings)
            if is_named and self._is_beside(Path(arg)) and Path(arg) not in self._roots:
                self._roots.append(Path(arg))

    def _is_beside(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(folder.resolve()) for folder in self._folders)

    @property
    def are_any(self) -> bool:
        return bool(self._roots)

    def listing(self, is_new: bool) -> tuple[dict[str, int | None], list[str], str]:
        """Give what has changed since the last, in the form that `guest/files.py` takes."""
        before = {} if is_new else self._known
        found = {_name(path): path for path in self._entries()}
        self.paths = {name: path for name, path in found.items() if path.is_file()}
        stats = {name: path.stat() for name, path in self.paths.items()}
        size = sum(one.st_size for one in stats.values())
        if len(stats) > MAX_FILES or size > MAX_FILES_MEGABYTES * MEGABYTE:
            raise Unsupported(
                f"a test may hand over {MAX_FILES} files and {MAX_FILES_MEGABYTES} MB"
            )
        self._known = dict.fromkeys(found) | {
            n: (s.st_size, s.st_ctime_ns) for n, s in stats.items()
        }
        changed = (
            n for n in found if before.get(n, 0) != self._known[n] or _is_small(stats.get(n))
        )
        sizes = {name: stats[name].st_size if name in stats else None for name in changed}
        here = _name(Path.cwd()) if found else "/"
        return sizes, sorted(before.keys() - found.keys()), here if here in found else "/"

    def write(self, changes: dict[str, str | None]) -> None:
        """Do in the test's own `tmp_path` what the code did there. Names may be forged."""
        if not self._writable:
            return
        home = f"{_name(self._writable)}/"
        names = [name for name in changes if name.startswith(home)]
        if len(names) > MAX_FILES:
            raise Unsupported(f"one call may change {MAX_FILES} files and folders, and no more")
        for name in names:
            with suppress(OSError):  # Such as a name that is too long. The test will miss the file.
                path = (self._writable / name.removeprefix(home)).resolve()
                if not path.is_relative_to(self._writable.resolve()):
                    continue
                if name.endswith("/"):
                    path.mkdir(parents=True, exist_ok=True)
                elif (text := changes[name]) is None:
                    path.unlink()
                else:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(text.encode("latin-1"))

    def shortened(self, text: str) -> str:
        """Leave a folder of this machine out of a message."""
        for root in [*([self._writable] if self._writable else []), *self._folders, *self._roots]:
            text = text.replace(str(root), "…").replace(root.as_posix(), "…")
        return text

    def _entries(self) -> Iterator[Path]:
        for root in (root for root in self._roots if root.exists()):
            is_beside = self._is_beside(root)
            for path in [root, *sorted(root.rglob("*"))]:
                if not (path.is_symlink() or is_beside and path.suffix in (".py", ".pyc")):
                    yield path


def _name(path: Path) -> str:
    return posixpath.normpath(posixpath.join("/", path.as_posix()))


def _is_small(stat: Any) -> bool:
    """A coarse clock can hide a change, so a file that is cheap to fetch is always new."""
    return bool(stat and stat.st_size < MEGABYTE)
