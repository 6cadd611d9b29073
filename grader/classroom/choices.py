"""What `use` in adjustments.csv can say, and which of its values are worth grading."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from grader.checking.plan import Plan
from grader.classroom.downloads.uploads import (
    AND,
    ON_TIME,
    NoSuchFile,
    OpenedUploads,
    Upload,
    UploadSelection,
    answers_in,
    choose,
    is_called,
)
from grader.results import SubmissionResult
from grader.submission.answers import PREFERENCE, RENAMED, Submission
from grader.submission.near_misses import stands_for

UNMENDED = "unmended"  # As a part of a `use`: leave out what the instructor has mended.
NOBODY = "none"  # As a whole `use`: leave the student out of the marks.
MOST_CHOICES = 20  # For one student.
_FUNCTION = re.compile(r"(.+\.\w+) ?: ?(\w+)(?: as (\w+))?")
_VERSION = re.compile(r"(?i)version (\d{1,6})")

Mark = Callable[[str], SubmissionResult]  # Grades the work under a value of `use`.


class UploadHistory(NamedTuple):
    """All that a student handed in, and the files that their instructor has mended."""

    plan: Plan
    versions: list[
        OpenedUploads
    ]  # The last counts. There are several only if uploads have no times.
    mends: Mapping[str, bytes] = {}
    handin: str = ""  # A digest of the last, if it has any code.
    is_back: bool = False  # The latest download has an earlier version.

    @property
    def opened(self) -> OpenedUploads:
        return self.versions[-1] if self.versions else []

    def under(self, use: str) -> tuple[UploadSelection, dict[str, bytes]]:
        """What counts under a value of `use`, and the files to grade."""
        parts = [part for part in use.split(AND) if not _VERSION.fullmatch(part)]
        opened, mends = self._version(use), {} if UNMENDED in parts else self.mends
        functions = [found for part in parts if (found := _FUNCTION.fullmatch(part))]
        names = [part for part in parts if part != UNMENDED and not _FUNCTION.fullmatch(part)]
        if not mends or any(contents.files for _, contents in opened):
            selection = choose(self.plan.course, opened, AND.join(names))
        elif any(names):
            raise NoSuchFile("there is no code but what you have mended.")
        else:
            selection = UploadSelection([])
        files = selection.to_grade() | dict(mends)
        if added := [name for name in mends if name not in selection.files]:
            places = json.loads(files.get(PREFERENCE, b"{}"))
            first = dict.fromkeys(added, max(places.values(), default=0) + 1)
            files[PREFERENCE] = json.dumps(places | first).encode()
        if renamed := dict(self._renamed(files, *found.groups()) for found in functions):
            files[RENAMED] = json.dumps(renamed).encode()
        return selection, files

    def _version(self, use: str) -> OpenedUploads:
        for found in filter(None, map(_VERSION.fullmatch, use.split(AND))):
            if not 0 < int(found[1]) <= len(self.versions):
                raise NoSuchFile(f"there is no {found[0]}. The last is {len(self.versions)}.")
            return self.versions[int(found[1]) - 1]
        return self.opened

    def _renamed(
        self, files: Mapping[str, bytes], file: str, name: str, wanted: str | None
    ) -> tuple[str, list[str]]:
        steps = [self.plan.course.find(step) for step in self.plan.steps]
        assigned = [function.name for step in steps for function in step.functions]
        if wanted in assigned and re.search(rf"def {name}\b".encode(), files.get(file, b"")):
            return wanted, [file, name]  # As options spell it, which needs no engine to read.
        submission = Submission(self.plan.course, files)
        holders = [
            source.name
            for source in submission.sources
            if is_called(source.name, file)
            if any(one.name == name for s in source.statements for one in s.definitions)
        ]
        if not holders:
            raise NoSuchFile(f"no file called {file!r} that counts has a function {name}.")
        file = file if file in holders else holders[0]
        meant = [wanted] if wanted else stands_for(submission, steps, file, name) or assigned
        if len(meant) > 1 or meant[0] not in assigned:
            raise NoSuchFile(f"write `{file}:{name} as NAME`, with one of {', '.join(assigned)}.")
        return meant[0], [file, name]


def worth_grading(
    history: UploadHistory, mark: Mark, is_penalised: Callable[[SubmissionResult], bool]
) -> Iterator[tuple[str, str]]:
    """The usual choice, and those that could beat it: each as a `use`, and in words."""
    usual = mark("")
    yield "", f"{', '.join(usual.used) or 'The latest history'}, {_usual(history)}"
    if history.mends and history.handin:
        yield UNMENDED, "The work as it was handed in, without your mending"
    others = _others(history, mark, is_penalised(usual))
    yield from dict(islice(others, MOST_CHOICES)).items()


def in_words(use: str) -> str:
    """A value of `use`, as its student is told of it."""

    def words(part: str) -> str:
        if function := _FUNCTION.fullmatch(part):
            return f"your function {function[2]} in {function[1]}"
        known = {UNMENDED: "your work as you handed it in", ON_TIME: "the work that was on time"}
        return "an earlier upload" if _VERSION.fullmatch(part) else known.get(part.lower(), part)

    return " and ".join(map(words, use.split(AND)))


def _usual(history: UploadHistory) -> str:
    return "as you mended it" if history.mends else "which counts unless you choose"


def _others(history: UploadHistory, mark: Mark, is_penalised: bool) -> Iterator[tuple[str, str]]:
    usual = mark("")
    has_code = history.handin or history.mends
    uploads = list(_uploads(history, usual, is_penalised)) if has_code else []
    yield from uploads
    yield from _within(history, mark, "") if has_code else ()
    is_open = usual.earned < usual.max_score or history.is_back
    for number in range(len(history.versions) - 1, 0, -1) if is_open else ():
        yield f"version {number}", f"The files as they were in version {number}"
    for use, _ in uploads:
        if use == ON_TIME or mark(use).student.submitted:  # These leave out the later files.
            yield from _within(history, mark, use)


def _uploads(
    history: UploadHistory, usual: SubmissionResult, is_penalised: bool
) -> Iterator[tuple[str, str]]:
    """Each upload or attempt that was passed over, if it may win back points. The latest first."""
    course, (selection, _) = history.plan.course, history.under("")
    whole = [] if is_penalised else [s.step for s in usual.steps if s.score == s.max_score]
    steps = [course.find(step) for step in history.plan.steps if step not in whole]
    wanted = {name.encode() for step in steps for f in step.functions for name in f.names}
    groups: dict[str, tuple[Upload, dict[str, bytes]]] = {}
    for upload, contents in (pair for pair in history.opened if pair[1].files):
        groups.setdefault(upload.attempt or str(upload.number), (upload, {}))[1].update(
            contents.files
        )
    if len(groups) < 2 or not wanted:
        return
    on_time = [files for upload, files in groups.values() if not upload.late]
    if is_penalised and 0 < len(on_time) < len(groups):
        answered = [answers_in(course, files.values()) & wanted for _, files in groups.values()]
        if len(on_time) > 1 or set().union(*answered) - answers_in(course, on_time[0].values()):
            yield ON_TIME, "The work that was on time"
    counted = {selection.files[name] for name in usual.used if name in selection.files}
    latest = max(upload.attempt for upload in selection.origins.values())
    for label, (upload, files) in reversed(groups.items()):
        answers = answers_in(course, files.values())
        may_be_misnamed = not answers and any(b"return" in data for data in files.values())
        is_read = all(selection.files.get(name) == data for name, data in files.items())
        if not (answers & wanted or may_be_misnamed and not is_read):
            continue
        is_counted = all(data in counted for data in files.values() if answers_in(course, [data]))
        could_be_earlier = is_penalised and not upload.late
        if upload.attempt == latest != "" or answers and is_counted and not could_be_earlier:
            continue
        name = next(iter(files)) if len(files) == 1 else "" if upload.attempt else upload.name
        namesakes = sum(any(is_called(n, name) for n in other) for _, other in groups.values())
        use = f"{label}/{name}".rstrip("/") if upload.attempt or namesakes > 1 else name
        yield use, f"{name or 'The attempt'}, from {upload.attempt or f'upload {label}'}"


def _within(history: UploadHistory, mark: Mark, use: str) -> Iterator[tuple[str, str]]:
    """The other files and names that grading came upon, and the best of them together."""
    base = mark(use)
    selection, _ = history.under(use)
    attempt = max((upload.attempt for upload in selection.origins.values()), default="")
    best: dict[str, tuple[float, str]] = {step.step: (step.score, "") for step in base.steps}
    for flag in (flag for flag in base.flags if flag.column == "use"):
        function = _FUNCTION.fullmatch(flag.value)
        if not function and flag.value not in selection.origins:
            continue
        part = flag.value
        if not function and attempt and not part.startswith(selection.origins[part].attempt):
            part = f"{selection.origins[part].attempt}/{part}"
        other = AND.join(filter(None, [use if function or use == ON_TIME else "", part]))
        yield other, f"The function {function[2]} in {function[1]}" if function else part
        for step in (step for step in mark(other).steps if step.step == flag.step):
            if step.score > best[step.step][0]:
                best[step.step] = step.score, part
    parts = list(dict.fromkeys(part for _, part in best.values() if part))
    if len(parts) > 1 and not use:
        yield AND.join(parts), f"{' and '.join(parts)} together"
