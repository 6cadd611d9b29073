"""Changes several of a folder's files as one, even if the process is killed midway.

All the changes go into a journal first. Whoever finds one left over makes them again. A lock keeps
two runs from changing one folder at the same time.
"""

import json
import os
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from grader import stored
from grader.errors import BadInput
from grader.storage import encoded, keep_copy, write, zipped
from grader.submission.files import ZIP_ERRORS

JOURNAL = ".unfinished.zip"

FileChange = tuple[Path, str | bytes | None]  # None removes the file.


def change_together(root: Path, changes: Iterable[FileChange]) -> None:
    """If one file cannot be changed, none is. What they held before is kept in backups/."""
    wanted = ((path, None if content is None else encoded(content)) for path, content in changes)
    # Only what differs, so it does not matter if another program holds the rest open.
    due = {path: data for path, data in wanted if _content(path) != data}
    if not due:
        return
    names = {path.relative_to(root).as_posix(): data for path, data in due.items()}
    index = stored.as_json({"files": [[name, data is None] for name, data in names.items()]})
    written = {name: data for name, data in names.items() if data is not None}
    write(root / JOURNAL, zipped(written | {"index.json": index.encode()}))
    try:
        _change(root, due)
    finally:
        if len({_content(path) == data for path, data in due.items()}) == 1:  # All, or none.
            (root / JOURNAL).unlink()


def finish_what_was_begun(root: Path) -> bool:
    """Returns whether an interrupted run had left anything to finish."""
    if not (root / JOURNAL).exists():
        return False
    try:
        with zipfile.ZipFile(root / JOURNAL) as journal:
            files = json.loads(journal.read("index.json"))["files"]
            due = {root / name: None if gone else journal.read(name) for name, gone in files}
    except (LookupError, TypeError, *ZIP_ERRORS):
        raise BadInput(f"{root / JOURNAL} is damaged. Remove it, and grade again.") from None
    _change(root, {path: data for path, data in due.items() if _content(path) != data})
    for draft in list(root.rglob(".*.part")):
        draft.unlink()
    (root / JOURNAL).unlink()
    return True


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _change(root: Path, due: Mapping[Path, bytes | None]) -> None:
    begun: dict[Path, Path | None] = {}
    try:
        for path, data in due.items():
            begun[path] = keep_copy(path, root / "backups") if path.exists() else None
            if data is None:
                path.unlink()
            else:
                write(path, data)
    except BaseException:
        for path, copy in begun.items():
            _put_back(path, copy)
        raise


def _put_back(path: Path, copy: Path | None) -> None:
    if copy is None:
        path.unlink(missing_ok=True)
    elif _content(path) == copy.read_bytes():
        copy.unlink()  # The file that could not be changed.
    else:
        copy.replace(path)


@contextmanager
def lock_on(root: Path, notices: list[str]) -> Iterator[None]:
    """On a drive that has no locks, it goes on without one, and adds a notice."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(root / ".lock").acquire(timeout=0))
        except PermissionError:
            raise
        except (OSError, NotImplementedError):
            if _has_locks(root):
                raise BadInput(f"Another run is using {root}. Wait until it has ended.") from None
            notices.append(f"The drive of {root} cannot lock files. Run one command at a time.")
        yield


def _has_locks(root: Path) -> bool:
    """Tries one that no other run can hold."""
    path = root / f".lock-{os.urandom(8).hex()}"
    try:
        with FileLock(path).acquire(timeout=0):
            return True
    except (OSError, NotImplementedError):
        return False
    finally:
        path.unlink(missing_ok=True)
