"""What an output folder remembers: its settings, its results, and what was handed in."""

import gzip
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict

import msgspec

from grader import storage, stored, upgrades
from grader.classroom.changes import facts_of
from grader.classroom.journal import JOURNAL, FileChange, finish_what_was_begun, lock_on
from grader.classroom.record import Download, Member, Record
from grader.classroom.results_file import result_from_json, result_to_json
from grader.classroom.saved_results import kept_seed
from grader.classroom.settings import Settings, read_checks, read_settings
from grader.course import BUILT_IN, Course
from grader.course.loading import load_course
from grader.errors import BadInput
from grader.results import Choice, SubmissionResult
from grader.stored import Value

_COPIES = "Its copies are in backups/."
_SPARE = ".results.json.gz"


class Times(TypedDict, total=False):
    late: bool
    submitted: str | None
    days_late: float | None
    due: str | None
    is_extended: bool


class WorksheetEntry(TypedDict):
    """What Moodle's worksheet said of a hand-in."""

    handin: str
    student: Times


@dataclass
class Memory:
    """What assignment.json holds."""

    home: str = ""  # Where the folder was, which tells whether it has been moved or copied.
    course: str = ""  # Its folder, or the name of one that comes with the kit.
    checks_folder: str = ""
    graded_at: str = ""
    changes: list[str] = field(default_factory=list)  # What the last change was, in words.
    settings: dict[str, str] = field(default_factory=dict)  # Those that gave the marks.
    reference_shapes: list[str] = field(default_factory=list)
    worksheet: dict[str, WorksheetEntry] = field(default_factory=dict)  # By id.
    checksums: dict[str, int] = field(default_factory=dict)  # Of the files written to code/.


class Folder:
    def __init__(self, path: Path) -> None:
        """`path` is the folder, or a results file in it."""
        self.root = path.parent if path.is_file() else path
        self.results_file = path if path.is_file() else path / "results.json"
        self.notices: list[str] = []  # What its owner should be told.

    @property
    def has_results(self) -> bool:
        return self.results_file.exists() or (self.root / JOURNAL).exists()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs out, and finishes any change that was interrupted."""
        self.root.mkdir(parents=True, exist_ok=True)
        with lock_on(self.root, self.notices):
            if finish_what_was_begun(self.root):
                self.notices += ["An interrupted run has been finished.", *self.memory.changes]
            upgrades.explain_scripts(self.root)
            yield

    @cached_property
    def memory(self) -> Memory:
        path = self.root / "assignment.json"
        if not path.exists():  # The first release kept none.
            return Memory()
        memory = self._read(path, lambda table: msgspec.convert(upgrades.assignment(table), Memory))
        return self._followed_here(memory)

    def _read(self, path: Path, parse: Callable[[Any], Value]) -> Value:
        return stored.read(path, path.read_bytes(), parse, _COPIES)

    def _followed_here(self, memory: Memory) -> Memory:
        """A copy of a term's folder has its own checks and course, if they were copied too."""
        here = self.root.resolve()
        beside = (parent / here.name for parent in Path(memory.checks_folder).parents)
        home = memory.home or next((p for p in beside if (p / "assignment.json").exists()), here)

        def moved(path: str) -> str:
            with suppress(ValueError):  # On Windows, it may be on another drive.
                if (new := (here / os.path.relpath(path, home)).resolve()).is_dir():
                    return str(new)
            return ""

        if Path(home) != here and Path(memory.course).is_absolute():
            memory.course = moved(memory.course) or memory.course
        if Path(home) != here and (old := memory.checks_folder):
            memory.checks_folder = moved(old)
            if memory.checks_folder != old:
                new = memory.checks_folder or self.root / "settings" / "extra_checks"
                self.notices.append(f"The folder has moved, so its extra checks are now in {new}.")
        return memory

    @cached_property
    def results(self) -> list[SubmissionResult]:
        path = self.results_file
        return self._parsed(storage.read_bytes(path, megabytes=2000)) if path.exists() else []

    @cached_property
    def by_id(self) -> dict[str, SubmissionResult]:
        return {result.id: result for result in self.results}

    @cached_property
    def stored_record(self) -> Record:
        """The record as it was when the results were written."""
        path = self.root / "record.json"
        if path.exists() and self.results_file.name == "results.json":
            downloads = self._read(path, lambda t: msgspec.convert(t["downloads"], list[Download]))
            return Record(self.root, downloads)
        path = self.root / "assignment.json"
        memory = self._read(path, dict) if path.exists() else {}
        made = upgrades.downloads(list(map(result_to_json, self.results)), memory)
        return Record(self.root, msgspec.convert(made, list[Download]))

    @cached_property
    def stored_members(self) -> dict[str, Member]:
        members = self.stored_record.members()
        found = {id: one for one in members for id in (*one.student.former_ids, one.id)}
        for id in (result.id for result in self.results if result.id not in found):
            raise BadInput(f"{self.root / 'record.json'} lacks {id}. {_COPIES}")
        return found

    @cached_property
    def record(self) -> Record:
        """With what this run has added. It is stored along with the results."""
        return Record(self.root, self.stored_record.downloads)

    def record_document(self) -> str:
        return stored.as_json_lines("downloads", map(asdict, self.record.downloads))

    def _parsed(self, data: bytes) -> list[SubmissionResult]:
        def entries(document: Any) -> list[SubmissionResult]:
            return list(map(result_from_json, document["submissions"]))

        remedy = "Is it a results file of `ladder grade`? Grading the download again mends it."
        return stored.read(self.results_file, data, entries, remedy)

    def keep_spare(self, document: str) -> None:
        storage.write(self.root / _SPARE, gzip.compress(storage.encoded(document), 1, mtime=0))

    def mend_results(self, has_download: bool) -> None:
        """Goes on from the spare copy of damaged results, or else from the uploads alone."""
        try:
            self.results = self.results
        except stored.Damaged as damage:
            try:
                self.results = self._parsed(gzip.decompress((self.root / _SPARE).read_bytes()))
                how = "from a spare copy"
            except (OSError, EOFError, zlib.error, stored.Damaged):
                if not (has_download or (self.root / "record.json").exists()):
                    raise damage from None
                self.results = []
                how = "from the uploads alone. Check your decisions"
            self.notices.append(f"{self.results_file} was damaged, and is made again {how}.")

    @property
    def has_settings(self) -> bool:
        return (self.root / "settings" / "settings.toml").exists()

    def course(self) -> Course:
        return load_course(Path(self.memory.course) if self.memory.course else None)

    def settings(self, course: Course) -> Settings:
        """As they were when it was last graded."""
        if not self.has_settings:
            usual = {step.id: step.points for step in course.steps}
            entries = list(map(result_to_json, self.results))
            return Settings(course, **upgrades.first_settings(entries, usual))
        settings = read_settings(path := self.root / "settings" / "settings.toml", course)
        if not settings.steps:  # They are always stored.
            raise BadInput(
                f"{path} is damaged: it names no steps. Grade again with --config, or put back a "
                "copy from backups/."
            )
        checks = self.memory.checks_folder
        return replace(settings, checks_folder=Path(checks) if checks else None)

    def with_seed(self, settings: Settings) -> Settings:
        has_seed = (self.root / "seed.json").exists()
        return replace(settings, seed=kept_seed(self.root, None) if has_seed else None)

    def settings_last_used(self) -> dict[str, str] | None:
        """As `facts_of` gives them, whatever has since been done to settings/."""
        with suppress(BadInput):
            return self.memory.settings or facts_of(self.with_seed(self.settings(self.course())))
        return None

    def settings_to_go_on_with(self, course: Course) -> Settings:
        """The same, but with the extra checks as they are now, if they are still there."""
        settings = self.settings(course)
        if self.memory.checks_folder and Path(self.memory.checks_folder).is_dir():
            return replace(settings, extra_checks=read_checks(Path(self.memory.checks_folder)))
        return settings

    def remembering(self, settings: Settings) -> Iterator[FileChange]:
        """The files to write, or to remove."""
        root = settings.course.root
        is_ours = root == BUILT_IN or root.parent == BUILT_IN / "courses"
        self.memory.course = "" if root == BUILT_IN else root.name if is_ours else str(root)
        self.memory.checks_folder = str(settings.extra_checks and settings.checks_folder or "")
        self.memory.home = str(self.root.resolve())
        files = {self.root / "settings" / name: data for name, data in settings.files().items()}
        old = (path for path in self.root.glob("settings/extra_checks/**/*") if path.is_file())
        yield from ((path, None) for path in old if path not in files)
        yield from files.items()
        yield self.root / "assignment.json", stored.as_json(asdict(self.memory), indent=1)

    def code_files(self, result: SubmissionResult) -> dict[str, Path]:
        home = self.root / "code" / file_name(result.id)
        stems = {label: re.sub(r"\.py$", "", label) for label in result.code}
        return {label: home / f"{file_name(stem)}.py" for label, stem in stems.items()}

    def with_code(self, result: SubmissionResult) -> SubmissionResult:
        paths = self.code_files(result).items()
        code = {label: p.read_bytes().decode(errors="replace") for label, p in paths if p.exists()}

        def with_their_code(document: Any) -> tuple[Choice, ...]:
            return tuple(one._replace(code=document["code"][one.use]) for one in result.choices)

        try:
            choices = self._read(self.choices_file(result), with_their_code)
        except (FileNotFoundError, BadInput):
            choices = result.choices  # The next grading brings their code back.
        return replace(result, code=code, choices=choices)

    def choices_file(self, result: SubmissionResult) -> Path:
        return self.root / "choices" / f"{file_name(result.id)}.json"

    def code_of_choices(self, result: SubmissionResult) -> FileChange:
        code = {choice.use: choice.code for choice in result.choices}
        document = stored.as_json({"code": code})
        return self.choices_file(result), document if code else None


def file_name(id: str) -> str:
    """A name that is safe on any disk, and distinct even where letter case is not."""
    safe = re.sub(r"[^\w-]+", "_", id)[:50]
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", safe)
    if safe == id == id.lower() and id.isascii() and not reserved:
        return id
    return f"{safe}.{zlib.crc32(ascii(id).encode()):08x}"
