"""Sorts a class's folder or zip into one hand-in a student. Nobody is dropped."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.course import Course
from grader.errors import BadInput
from grader.results import Student
from grader.submission import files
from grader.submission.files import Entry
from grader.submission.lms import Label, recognise
from grader.submission.uploads import Received, Upload, receive

MAX_ENTRIES = 200_000


class _Item(NamedTuple):
    """A file or folder at the top of the download."""

    name: str
    is_folder: bool
    entries: Callable[[], Iterable[Entry]]


@dataclass(frozen=True)
class Handin:
    id: str
    student: Student
    receive: Callable[[str], Received]  # Given the file that counts. Nothing is read before.
    doubts: tuple[str, ...] = ()


def individuals(course: Course, paths: Sequence[Path]) -> list[Handin]:
    """Each path is one submission."""
    handins = []
    for path in paths:
        id = path.resolve().name if path.is_dir() else path.stem
        uploads = [Upload(path.name, partial(files.entries_at, path))]
        handins.append(Handin(id, Student(id), partial(receive, course, uploads)))
    return _with_distinct_ids(handins)


@contextmanager
def open_class(course: Course, path: Path, ignore: Path | None = None) -> Iterator[list[Handin]]:
    if path.is_dir():
        yield _handins(course, _folder_items(course, path, ignore))
        return
    try:
        archive = zipfile.ZipFile(path)
    except files.ZIP_ERRORS as error:
        raise BadInput(f"{path} is neither a folder nor a whole zip: {error}.") from None
    with archive:
        yield _handins(course, _zip_items(course, archive))


def _folder_items(course: Course, folder: Path, ignore: Path | None) -> list[_Item]:
    paths = [p for p in sorted(folder.iterdir()) if not files.is_clutter(p.name)]
    paths = [
        p for p in paths if not (ignore and ignore.exists() and p.exists() and p.samefile(ignore))
    ]
    if len(paths) == 1 and paths[0].is_dir() and not paths[0].is_symlink():
        inner = [p.name for p in paths[0].iterdir() if not files.is_clutter(p.name)]
        if _is_wrapper(course, paths[0].name, inner):
            return _folder_items(course, paths[0], ignore)
    return [_Item(path.name, path.is_dir(), partial(_entries_in_class, path)) for path in paths]


def _entries_in_class(path: Path) -> Iterable[Entry]:
    if path.is_symlink():
        return [Entry(path.name, io.BytesIO, "It is a link that points outside the submission.")]
    return files.entries_at(path)


def _zip_items(course: Course, archive: zipfile.ZipFile) -> list[_Item]:
    if len(archive.infolist()) > MAX_ENTRIES:
        raise BadInput(
            f"The zip has more than the limit of {MAX_ENTRIES:,} files. Unpack it first."
        )
    # A folder's name ends in "", so that an empty folder is still a student.
    paths = [(*files.member_path(m).parts, *[""] * m.is_dir()) for m in archive.infolist()]
    paths = [parts for parts in paths if parts and not files.is_clutter(parts[0])]
    depth = 0
    while len(tops := {parts[depth] for parts in paths}) == 1:
        inside = [p for p in paths if p[depth + 1 :] > ("",) and not files.is_clutter(p[depth + 1])]
        if not _is_wrapper(course, tops.pop(), sorted({parts[depth + 1] for parts in inside})):
            break
        paths, depth = inside, depth + 1

    folders = {parts[depth] for parts in paths if parts[depth + 1 :]}
    contents: dict[str, list[Entry]] = {parts[depth]: [] for parts in sorted(paths)}
    for entry in files.zip_entries(archive):
        top, *rest = PurePosixPath(entry.name).parts[depth:] or [""]
        if top in contents:
            contents[top].append(replace(entry, name="/".join(rest) or top))
    return [_Item(name, name in folders, own.copy) for name, own in contents.items()]


def _is_wrapper(course: Course, name: str, inside: Sequence[str]) -> bool:
    """Is a lone folder the class itself, zipped with its name, rather than its only student?"""
    one_students = {"exercises", *(step.file for step in course.steps)}
    return len(inside) > 1 and not recognise([name]) and one_students.isdisjoint(inside)


def _handins(course: Course, items: list[_Item]) -> list[Handin]:
    if not items:
        raise BadInput("The class has no submissions.")
    labels = recognise([item.name for item in items if item.name != "index.html"])
    stems = Counter(map(_stem, items))
    groups: dict[str, list[tuple[Label, _Item]]] = {}
    handins = []
    for item in items:
        if label := labels.get(item.name):
            groups.setdefault(label.id, []).append((label, item))
        elif not (labels and item.name == "index.html"):
            id = _stem(item) if stems[_stem(item)] == 1 else item.name
            doubts = ("Its name does not follow the download's pattern.",) if labels else ()
            read = partial(receive, course, [Upload(item.name, item.entries)])
            handins.append(Handin(id, Student(_stem(item)), read, doubts))
    handins += (_together(course, group) for group in groups.values())
    if len(handins) == 1 < len(items):
        doubt = f"All {len(items)} entries were taken for one student's, from their names."
        handins = [replace(handins[0], doubts=(doubt, *handins[0].doubts))]
    return _with_distinct_ids(sorted(handins, key=lambda handin: handin.id))


def _stem(item: _Item) -> str:
    return (
        item.name
        if item.is_folder
        else re.sub(r"(?i)(\.tar|\.py(?=\.txt$))?\.[^.]*$", "", item.name)
    )


def _together(course: Course, group: list[tuple[Label, _Item]]) -> Handin:
    group.sort(key=lambda pair: (pair[0].attempt, pair[0].upload))
    # Blackboard's receipts count only where there is nothing else, as they may hold an answer.
    has_receipts = any(label.file and label.student.lms == "blackboard" for label, _ in group)
    uploads = [
        Upload(
            label.file,
            partial(_named, label.file, item),
            label.attempt,
            label.upload,
            label.student.late,
        )
        for label, item in group
        if label.file or item.is_folder or not has_receipts
    ]
    last = group[-1][0]
    entries = tuple(item.name for _, item in group)
    student = replace(last.student, entries=entries, submitted=last.attempt or None)
    doubts = tuple(dict.fromkeys(label.doubt for label, _ in group if label.doubt))
    return Handin(last.id, student, partial(receive, course, uploads), doubts)


def _named(name: str, item: _Item) -> Iterator[Entry]:
    """A file goes by the name that its student gave it."""
    return (replace(e, name=name) if name and not item.is_folder else e for e in item.entries())


def _with_distinct_ids(handins: list[Handin]) -> list[Handin]:
    taken = {handin.id for handin in handins}
    distinct: dict[str, Handin] = {}
    for handin in handins:
        id = handin.id
        if id in distinct:
            id = next(new for n in count(2) if (new := f"{handin.id}-{n}") not in taken)
            taken.add(id)
        distinct[id] = replace(handin, id=id)
    return list(distinct.values())
