"""Changes several of a folder's files as one."""

from collections.abc import Iterable
from pathlib import Path

from grader.storage import encoded, keep_copy, write


def change_together(changes: Iterable[tuple[Path, str | bytes | None]], copies: Path) -> list[Path]:
    """Write each file, or remove it for None. If one fails, put the others back as they were.

    Returns the files whose old content is now in `copies`.
    """
    begun: dict[Path, Path | None] = {}
    try:
        for path, content in changes:
            if content is not None and path.exists() and path.read_bytes() == encoded(content):
                continue  # So it does not matter if another program holds it open.
            begun[path] = keep_copy(path, copies) if path.exists() else None
            if content is None:
                path.unlink()
            else:
                write(path, content)
    except BaseException:
        for path, copy in begun.items():
            _put_back(path, copy)
        raise
    return [path for path, copy in begun.items() if copy]


def _put_back(path: Path, copy: Path | None) -> None:
    if copy is None:
        path.unlink(missing_ok=True)
    elif path.exists() and path.read_bytes() == copy.read_bytes():
        copy.unlink()  # The file that could not be changed.
    else:
        copy.replace(path)
