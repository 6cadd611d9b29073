"""Decides which of one student's uploads count."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.course import Course
from grader.errors import BadInput
from grader.submission.answers import PREFERENCE, original_stem
from grader.submission.files import Entry, UploadContents, code_in, gathered, is_document

AND = " + "  # Between the parts of a `use`.
ON_TIME = "on time"  # As a part: leave out what the platform has marked as late.


class Upload(NamedTuple):
    name: str  # As the student gave it.
    entries: Callable[[], Iterable[Entry]]
    attempt: str = ""  # Its time. An earlier one counts only for what the last does not answer.
    number: int = 0  # Orders the files of a platform that keeps no attempts.
    late: bool = False


OpenedUploads = list[
    tuple[Upload, UploadContents]
]  # What was read of each upload, in the order of the uploading.


@dataclass
class UploadSelection:
    opened: OpenedUploads
    files: dict[str, bytes] = field(default_factory=dict)
    origins: dict[str, Upload] = field(default_factory=dict)  # Of each of those.
    unused: list[str] = field(default_factory=list)  # Files that hold no code that can be read.
    replaced: list[str] = field(default_factory=list)  # Code that a later upload took over from.
    chosen: Sequence[str] = ()  # The files that the instructor says count.

    def to_grade(self) -> dict[str, bytes]:
        """With a note of which files come first, if that is not for their names to say."""
        ranks = {name: (upload.attempt, upload.number) for name, upload in self.origins.items()}
        order = sorted(set(ranks.values()))
        places = {name: order.index(rank) for name, rank in ranks.items() if rank != order[0]}
        for wanted in self.chosen:
            chosen = [wanted] if wanted in ranks else [n for n in ranks if is_called(n, wanted)]
            places |= {name: len(order) for name in chosen if ranks[name][0] == order[-1][0]}
        return self.files | ({PREFERENCE: json.dumps(places).encode()} if places else {})


def is_called(name: str, wanted: str) -> bool:
    """By its whole name, its last parts, or the archive or folder that it is in."""
    wanted = re.sub(r"(?<=\.py)\.txt$", "", wanted.lower().replace("\\", "/"))
    return bool(wanted) and f"/{wanted.strip('/')}/" in f"/{name.lower()}/"


def read_uploads(uploads: Sequence[Upload]) -> OpenedUploads:
    """The limits of size hold for them all together."""
    opened, total = [], UploadContents()
    for upload in sorted(uploads, key=lambda upload: (upload.attempt, upload.number)):
        try:
            contents = total = gathered(
                upload.entries(), UploadContents(size=total.size, entries=total.entries)
            )
        except Exception as error:  # One strange archive must not stop the class.
            cause = str(error) if isinstance(error, BadInput | OSError) else repr(error)
            contents = UploadContents(others=[f"{upload.name} ({cause})"], refusal=cause)
        opened.append((upload, contents))
    return opened


def choose(course: Course, opened: OpenedUploads, use: str = "") -> UploadSelection:
    others = [name for _, contents in opened for name in contents.others]
    with_code = [(upload, contents) for upload, contents in opened if contents.files]
    if not with_code:
        for refusal in (contents.refusal for _, contents in opened if contents.refusal):
            raise BadInput(refusal)
        code_in(UploadContents(others=others))
    is_one_name = any(is_called(name, use) for _, contents in with_code for name in contents.files)
    wanted = [use] if is_one_name else [part.strip() for part in use.split(AND) if part.strip()]
    if on_time := [part for part in wanted if part.lower() == ON_TIME]:
        wanted = [part for part in wanted if part not in on_time]
        if not (
            with_code := [(upload, contents) for upload, contents in with_code if not upload.late]
        ):
            raise NoSuchFile("no code was handed in on time.")
    wanted = [_brought_forward(with_code, part) for part in wanted]
    attempt = max(_attempt(with_code, part) for part in wanted or [""])
    chosen = [part.removeprefix(attempt).lstrip("/") for part in wanted]
    selection = UploadSelection(opened, unused=others, chosen=chosen)
    for upload, contents in with_code:
        if upload.attempt == attempt:
            _add(course, selection, upload, contents.files)
    replaced: list[str] = []
    for upload, contents in (pair for pair in with_code[::-1] if pair[0].attempt != attempt):
        different = {
            n: data for n, data in contents.files.items() if selection.files.get(n) != data
        }
        answered = answers_in(course, _code(selection.files))
        if upload.attempt < attempt and answers_in(course, different.values()) - answered:
            for name, data in different.items():
                name = in_full(upload, name) if name in selection.files else name
                selection.files[name], selection.origins[name] = data, upload
        else:
            replaced[:0] = (in_full(upload, name) for name in different)
    selection.replaced += replaced
    return selection


def _brought_forward(opened: OpenedUploads, wanted: str) -> str:
    """Given `9001/a.py`, makes upload 9001 the latest, and returns `a.py`."""
    number, _, name = wanted.partition("/")
    for index, (upload, contents) in enumerate(opened):
        if name and upload.number and not upload.attempt and number == str(upload.number):
            opened.append((upload._replace(number=opened[-1][0].number + 1), contents))
            del opened[index]
            return name
    return wanted


def _attempt(opened: OpenedUploads, use: str) -> str:
    """The one with the chosen file, or the last. Sending the same again makes nothing late."""
    attempts: dict[str, dict[str, bytes]] = {}
    for upload, contents in opened:
        attempts.setdefault(upload.attempt, {}).update(contents.files)
    names = {
        in_full(upload, name): upload for upload, contents in opened for name in contents.files
    }
    named = {name: upload.attempt for name, upload in names.items() if is_called(name, use)}
    if use and not named:
        held = ", ".join(list(names)[:8])
        raise NoSuchFile(f"there is no file of code called {use!r}. There are: {held}.")
    if len(set(named.values())) > 1:
        raise NoSuchFile(f"{use!r} is in several attempts. Give one of: {', '.join(named)}.")
    last = next(iter(named.values()), opened[-1][0].attempt)
    return last if use else next(time for time in attempts if attempts[time] == attempts[last])


def in_full(upload: Upload, name: str) -> str:
    return f"{upload.attempt}/{name}".lstrip("/")


class NoSuchFile(BadInput):
    """The instructor has named a file that the student did not hand in."""


def _add(
    course: Course, selection: UploadSelection, upload: Upload, files: dict[str, bytes]
) -> None:
    """`a-1.py` replaces the earlier `a.py`, unless that answers something else too."""
    answered = answers_in(course, _code(files))
    for name, earlier in list(selection.origins.items()):
        is_copy = earlier.number < upload.number and _original(earlier) == _original(upload)
        is_outdone = answers_in(course, [selection.files[name]]) <= answered
        if is_copy and is_outdone and not any(is_called(name, one) for one in selection.chosen):
            selection.replaced.append(name)
            del selection.files[name], selection.origins[name]
    selection.files |= files
    selection.origins |= dict.fromkeys(files, upload)


def _original(upload: Upload) -> str:
    stem, _, extension = upload.name.lower().partition(".")
    return f"{original_stem(stem)}.{extension}"


def _code(files: dict[str, bytes]) -> list[bytes]:
    """The files that are not documents, since what those quote displaces no earlier upload."""
    return [data for name, data in files.items() if not is_document(name)]


def answers_in(course: Course, files: Iterable[bytes]) -> set[bytes]:
    """A guess, from the text, at which functions are written. It only decides what is read."""
    names = "|".join(course.accepted_names)
    pattern = rf"(?s)def ({names})\((.*?)(?=def \w+\(|\Z)".encode()
    found = (pair for data in files for pair in re.findall(pattern, data))
    return {name for name, body in found if b"return" in body or b"NotImplementedError" not in body}
