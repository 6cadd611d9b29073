"""Sorts a class's folder or zip into one hand-in a student. Nobody is dropped."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.classroom.downloads.platforms import METADATA, Label, gradescope_labels, recognise
from grader.classroom.downloads.uploads import Upload, read_uploads
from grader.course import Course
from grader.errors import BadInput
from grader.results import Student
from grader.submission import files
from grader.submission.files import Entry

MAX_ENTRIES = 200_000


class _Item(NamedTuple):
    """A file or folder at the top of the download."""

    name: str
    is_folder: bool
    entries: Callable[[], Iterable[Entry]]


_IsWrapper = Callable[[str, list[_Item]], bool]  # Given a lone folder's name, and what it holds.


@dataclass(frozen=True)
class StudentUploads:
    id: str
    student: Student
    uploads: Sequence[Upload]  # Nothing of them has been read yet.
    doubts: tuple[str, ...] = ()


def individuals(paths: Sequence[Path]) -> list[StudentUploads]:
    """Each path is one submission."""
    students = []
    for path in paths:
        id = path.resolve().name if path.is_dir() else path.stem
        uploads = [Upload(path.name, partial(files.entries_at, path))]
        students.append(StudentUploads(id, Student(id), uploads))
    return _with_distinct_ids(students)


@contextmanager
def open_class(
    course: Course, path: Path, ignore: Path | None = None, ids: Container[str] = ()
) -> Iterator[list[StudentUploads]]:
    """`ids` are those of the students who are known already."""
    is_wrapper = partial(_is_wrapper, course, ids)
    if path.is_dir():
        yield _students(_folder_items(path, ignore, is_wrapper))
        return
    try:
        archive = zipfile.ZipFile(path)
    except files.ZIP_ERRORS as error:
        raise BadInput(f"{path} is neither a folder nor a whole zip: {error}.") from None
    with archive:
        yield _students(_zip_items(archive, is_wrapper))


def _folder_items(folder: Path, ignore: Path | None, is_wrapper: _IsWrapper) -> list[_Item]:
    def inside(folder: Path) -> list[Path]:
        paths = (p for p in sorted(folder.iterdir()) if not files.is_clutter(p.name))
        is_there = ignore and ignore.exists()
        return [p for p in paths if not (is_there and ignore and p.exists() and p.samefile(ignore))]

    def items(paths: list[Path]) -> list[_Item]:
        return [_Item(path.name, path.is_dir(), partial(_entries_in_class, path)) for path in paths]

    paths = inside(folder)
    while len(paths) == 1 and paths[0].is_dir() and not paths[0].is_symlink():
        if not is_wrapper(paths[0].name, items(inner := inside(paths[0]))):
            break
        paths = inner
    return items(paths)


def _entries_in_class(path: Path) -> Iterable[Entry]:
    if path.is_symlink():
        return [Entry(path.name, io.BytesIO, "It is a link that points outside the submission.")]
    return files.entries_at(path)


def _zip_items(archive: zipfile.ZipFile, is_wrapper: _IsWrapper) -> list[_Item]:
    if len(archive.infolist()) > MAX_ENTRIES:
        raise BadInput(
            f"The zip has more than the limit of {MAX_ENTRIES:,} files. Unpack it first."
        )
    # A folder's name ends in "", so that an empty folder is still a student.
    paths = [(*files.member_path(m).parts, *[""] * m.is_dir()) for m in archive.infolist()]
    paths = [parts for parts in paths if parts and not files.is_clutter(parts[0])]

    def items(depth: int) -> list[_Item]:
        inside = [p for p in paths if p[depth:] > ("",) and not files.is_clutter(p[depth])]
        folders = {parts[depth] for parts in inside if parts[depth + 1 :]}
        contents: dict[str, list[Entry]] = {parts[depth]: [] for parts in sorted(inside)}
        for entry in files.zip_entries(archive):
            top, *rest = PurePosixPath(entry.name).parts[depth:] or [""]
            if top in contents:
                contents[top].append(replace(entry, name="/".join(rest) or top))
        return [_Item(name, name in folders, own.copy) for name, own in contents.items()]

    found, depth = items(0), 1
    while len(found) == 1 and is_wrapper(found[0].name, inner := items(depth)):
        found, depth = inner, depth + 1
    return found


def _is_wrapper(course: Course, ids: Container[str], name: str, inside: list[_Item]) -> bool:
    """Is a lone folder the class itself, zipped with its name, rather than its only student?"""
    names = [item.name for item in inside]
    one_students = {"exercises", *(step.file for step in course.steps)}
    if len(inside) < 2 or name in ids or recognise([name]) or one_students.intersection(names):
        return False
    if recognise(names) or any(item.is_folder or _stem(item) in ids for item in inside):
        return True
    # Several students would each define the same function.
    pattern = re.compile(rf"def ({'|'.join(course.accepted_names)})\(".encode())
    opened = (read_uploads([Upload(item.name, item.entries)])[0][1] for item in inside)
    defined = Counter(
        n for contents in opened for n in set(pattern.findall(b"".join(contents.files.values())))
    )
    return max(defined.values(), default=0) != 1


def _students(items: list[_Item]) -> list[StudentUploads]:
    if not items:
        raise BadInput("The class has no submissions.")
    for item in (item for item in items if item.name == METADATA):
        [entry] = item.entries()
        return _from_gradescope([one for one in items if one is not item], entry)
    labels = recognise([item.name for item in items if item.name != "index.html"])
    stems = Counter(map(_stem, items))
    groups: dict[str, list[tuple[Label, _Item]]] = {}
    students = []
    for item in items:
        if label := labels.get(item.name):
            groups.setdefault(label.id, []).append((label, item))
        elif not (labels and item.name == "index.html"):
            id = _stem(item) if stems[_stem(item)] == 1 else item.name
            doubts = ("Its name does not follow the download's pattern.",) if labels else ()
            uploads = [Upload(item.name, item.entries)]
            students.append(StudentUploads(id, Student(_stem(item)), uploads, doubts))
    students += map(_together, groups.values())
    if len(students) == 1 < len(items):
        doubt = f"All {len(items)} entries were taken for one student's, from their names."
        students = [replace(students[0], doubts=(doubt, *students[0].doubts))]
    return _with_distinct_ids(sorted(students, key=lambda uploaded: uploaded.id))


def _from_gradescope(items: list[_Item], metadata: Entry) -> list[StudentUploads]:
    """Each member of a group gets the group's files."""
    labels = gradescope_labels(metadata)
    groups: dict[str, list[tuple[Label, _Item]]] = {}
    for item in items:
        doubt = f"{METADATA} does not say whose it is."
        for label in labels.get(item.name) or [Label(item.name, Student(item.name), doubt=doubt)]:
            groups.setdefault(label.id, []).append((label, item))
    return list(map(_together, groups.values()))


def _stem(item: _Item) -> str:
    return (
        item.name
        if item.is_folder
        else re.sub(r"(?i)(\.tar|\.py(?=\.txt$))?\.[^.]*$", "", item.name)
    )


def _together(group: list[tuple[Label, _Item]]) -> StudentUploads:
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
    return StudentUploads(last.id, student, uploads, doubts)


def _named(name: str, item: _Item) -> Iterator[Entry]:
    """A file goes by the name that its student gave it."""
    return (replace(e, name=name) if name and not item.is_folder else e for e in item.entries())


def _with_distinct_ids(students: list[StudentUploads]) -> list[StudentUploads]:
    taken = {uploaded.id for uploaded in students}
    distinct: dict[str, StudentUploads] = {}
    for uploaded in students:
        id = uploaded.id
        if id in distinct:
            id = next(new for n in count(2) if (new := f"{uploaded.id}-{n}") not in taken)
            taken.add(id)
        distinct[id] = replace(uploaded, id=id)
    return list(distinct.values())
