"""The files that a learner's code sees: its step's, its test's, and its own. All are in memory."""

import builtins
import errno
import io
import os
import posixpath
import stat
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from weakref import WeakSet

import wit_world as host

from . import streams

# By full name: a file's bytes; its size, until it has been fetched; or None for a folder.
_entries: dict[str, bytes | int | None] = {}
_changed: set[str] = set()  # A folder's name ends in a slash.
_flushed: "WeakSet[_File]" = WeakSet()  # Storing them at each flush would copy them too often.
_working_folder = ["/"]


def install() -> None:
    vars(builtins).update(open=_open)
    vars(io).update(open=_open)
    vars(os).update(stat=_or_else(_stat, os.stat), lstat=_or_else(_stat, os.lstat))
    vars(os).update(listdir=_or_else(_listdir, os.listdir), scandir=_or_else(_Scan, os.scandir))
    vars(os).update(remove=_or_else(_remove, os.remove), unlink=_or_else(_remove, os.unlink))
    vars(os).update(rename=_or_else(_rename, os.rename), replace=_or_else(_rename, os.replace))
    vars(os).update(mkdir=_mkdir)


def offer(sizes: Mapping[str, int | None], gone: list[str], working_folder: str) -> None:
    """Take note of the files and folders that the grader has. Each is fetched when it is read."""
    for name in gone:
        _entries.pop(name, None)
    for name, size in sizes.items():
        _put(name, size)
    _working_folder[0] = working_folder


def changes() -> dict[str, str | None]:
    """Give each file or folder that was made or removed since this was last asked."""
    while _flushed:
        _flushed.pop().store()
    found = {name: _entries.get(name) for name in sorted(_changed)}
    _changed.clear()
    return {
        n: data.decode("latin-1") if isinstance(data, bytes) else None for n, data in found.items()
    }


def has(name: str) -> bool:
    return _entries.get(name) is not None


def read(name: str) -> bytes:
    if not isinstance(data := _entries[name], bytes):
        data = _entries[name] = host.fetch(name).encode("latin-1")
    return data


def _put(name: str, entry: bytes | int | None) -> None:
    _entries[name] = entry
    if name != "/":
        _put(posixpath.dirname(name), None)


def _write(name: str, data: bytes) -> None:
    _put(name, data)
    _changed.add(name)


def _full(path: Any) -> str:
    """A step's file is found from the code's own folder too, and from the one above."""
    name = os.fsdecode(path).replace("\\", "/")
    places = (_working_folder[0], name), ("/", name), ("/", name.removeprefix("exercises/"))
    names = [posixpath.normpath(posixpath.join(*place)) for place in places]
    return next((one for one in names if one in _entries), names[0])


class _File(io.BytesIO):
    def __init__(self, name: str, mode: str) -> None:
        super().__init__(read(name) if has(name) and "w" not in mode else b"")
        self.name, self._is_read_only = name, "r" in mode and "+" not in mode
        self.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)
        self.store()

    def store(self) -> None:
        if not (self._is_read_only or self.closed):
            _write(self.name, self.getvalue())

    def flush(self) -> None:
        super().flush()
        _flushed.add(self)

    def close(self) -> None:
        self.store()
        super().close()


def _open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    *_: Any,
    **__: Any,
) -> Any:
    raw: Any
    if file in (1, 2, "/dev/stdout", "/dev/stderr"):
        raw = streams.output
    elif file in (0, os.devnull):
        raw = io.BytesIO()
    elif "r" in mode and not has(_full(file)):
        why = "checks run without your files" + (", but for the step's own" if _entries else "")
        raise FileNotFoundError(errno.ENOENT, f"No such file: {why}", file)
    else:
        raw = _File(_full(file), mode)
    if "b" in mode:
        return raw
    encoding = "utf-8" if encoding in (None, "locale") else encoding
    options: Any = {"line_buffering": raw is streams.output, "newline": newline}
    return io.TextIOWrapper(raw, encoding, errors or "backslashreplace", **options)


def _or_else(ours: Callable[..., Any], usual: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function of `os` that knows these files. For any other, it fails as before."""

    def either(path: Any = ".", *args: Any, **named: Any) -> Any:
        is_known = isinstance(path, str | os.PathLike) and _full(path) in _entries
        return ours(path, *args) if is_known else usual(path, *args, **named)

    return either


def _stat(path: Any) -> os.stat_result:
    entry = _entries[_full(path)]
    mode = stat.S_IFDIR | 0o755 if entry is None else stat.S_IFREG | 0o644
    size = len(entry) if isinstance(entry, bytes) else entry or 0
    return os.stat_result((mode, 0, 0, 1, 0, 0, size, 0, 0, 0))


def _listdir(path: Any) -> list[str]:
    folder = _full(path)
    return sorted(name for at, name in map(posixpath.split, _entries) if at == folder and name)


def _remove(path: Any) -> None:
    _changed.add(name := _full(path))
    del _entries[name]


def _rename(path: Any, new: Any) -> None:
    data = read(_full(path))
    _remove(path)
    _write(_full(new), data)


def _mkdir(path: Any, *_: Any, **__: Any) -> None:
    if _full(path) in _entries:
        raise FileExistsError(errno.EEXIST, "File exists", path)
    _put(_full(path), None)
    _changed.add(f"{_full(path)}/")


class _Scan:
    """What `os.scandir` gives, which `pathlib` and `glob` build on."""

    def __init__(self, path: Any) -> None:
        self._left = iter([_Found(os.fspath(path), name) for name in _listdir(path)])

    def __iter__(self) -> Iterator["_Found"]:
        return self

    def __next__(self) -> "_Found":
        return next(self._left)

    def __enter__(self) -> "_Scan":
        return self

    def __exit__(self, *error: object) -> None:
        """There is nothing to close."""


class _Found:
    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, posixpath.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def is_file(self, follow_symlinks: bool = True) -> bool:
        return has(_full(self.path))

    def is_dir(self, follow_symlinks: bool = True) -> bool:
        return not self.is_file()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink
