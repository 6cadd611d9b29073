"""What an output folder remembers: its settings, its results, and what was handed in."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from grader import results, storage
from grader.course import BUILT_IN, Course
from grader.course_file import load_course
from grader.errors import BadInput
from grader.grading.settings import Settings, read_checks, read_settings
from grader.results import SubmissionResult

FORMAT = 1


@dataclass
class Memory:
    """assignment.json."""

    is_class: bool = False
    course: str = ""  # Its folder, or the name of one that comes with the kit.
    checks_folder: str = ""
    graded_at: str = ""
    changes: list[str] = field(default_factory=list)  # What the last change was, in words.
    reference_shapes: list[str] = field(default_factory=list)
    worksheet: dict[str, dict[str, Any]] = field(default_factory=dict)  # Moodle's times, by id.


class Folder:
    def __init__(self, path: Path) -> None:
        """`path` is the folder, or a results file in it."""
        self.root = path.parent if path.is_file() else path
        self.results_file = path if path.is_file() else path / "results.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.root.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.root / ".lock").acquire(timeout=0)
        except Timeout:
            raise BadInput(f"Another run is using {self.root}. Wait until it has ended.") from None
        with lock:
            yield

    @cached_property
    def memory(self) -> Memory:
        path = self.root / "assignment.json"
        if not path.exists():  # The first release kept none.
            return Memory(
                is_class=len(self.results) > 1 or any(r.student.lms for r in self.results)
            )
        try:
            stored = json.loads(path.read_bytes())
            if stored.pop("format") == FORMAT:
                return Memory(**{k: v for k, v in stored.items() if k in vars(Memory())})
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise BadInput(f"{path} is damaged or from a newer release. Its copies are in backups/.")

    @cached_property
    def results(self) -> list[SubmissionResult]:
        path = self.results_file
        if not path.exists():
            return []
        try:
            document = json.loads(storage.read_text(path, megabytes=2000))
            if document["format"] != results.FORMAT:
                raise BadInput(f"{path} is from a newer release. Upgrade the kit.")
            return [SubmissionResult.from_json(entry) for entry in document["submissions"]]
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise BadInput(f"{path} is not a results file of `ladder grade`: {error!r}") from None

    @property
    def has_settings(self) -> bool:
        return (self.root / "settings" / "settings.toml").exists()

    def course(self) -> Course:
        return load_course(Path(self.memory.course) if self.memory.course else None)

    def settings(self, course: Course) -> Settings:
        """As they were when it was last graded."""
        if self.has_settings:
            settings = read_settings(self.root / "settings" / "settings.toml", course)
            return replace(settings, checks_folder=Path(self.memory.checks_folder))
        return _inferred(course, self.results)

    def settings_to_go_on_with(self, course: Course) -> Settings:
        """The same, but with the extra checks as they are now, if they are still there."""
        settings = self.settings(course)
        if self.memory.checks_folder and Path(self.memory.checks_folder).is_dir():
            return replace(settings, extra_checks=read_checks(Path(self.memory.checks_folder)))
        return settings

    def remembering(self, settings: Settings) -> Iterator[tuple[Path, str | bytes | None]]:
        """The files to write, or to remove."""
        root = settings.course.root
        is_ours = root == BUILT_IN or root.parent == BUILT_IN / "courses"
        self.memory.course = "" if root == BUILT_IN else root.name if is_ours else str(root)
        self.memory.checks_folder = str(settings.checks_folder) if settings.extra_checks else ""
        files = {self.root / "settings" / name: data for name, data in settings.files().items()}
        old = (path for path in self.root.glob("settings/extra_checks/**/*") if path.is_file())
        yield from ((path, None) for path in old if path not in files)
        yield from files.items()
        document = {"format": FORMAT, **asdict(self.memory)}
        yield self.root / "assignment.json", json.dumps(document, indent=1)

    def code_files(self, result: SubmissionResult) -> dict[str, Path]:
        home = self.root / "code" / file_name(result.id)
        stems = {label: re.sub(r"\.py$", "", label) for label in result.code}
        return {label: home / f"{file_name(stem)}.py" for label, stem in stems.items()}

    def with_code(self, result: SubmissionResult) -> SubmissionResult:
        paths = self.code_files(result).items()
        code = {label: p.read_bytes().decode(errors="replace") for label, p in paths if p.exists()}
        return replace(result, code=code)

    def handin_file(self, digest: str) -> Path:
        return self.root / "handins" / f"{file_name(digest)}.zip"


def file_name(id: str) -> str:
    """A name that is safe on any disk, and distinct even where letter case is not."""
    safe = re.sub(r"[^\w-]+", "_", id)[:50]
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", safe)
    if safe == id == id.lower() and id.isascii() and not reserved:
        return id
    return f"{safe}.{zlib.crc32(ascii(id).encode()):08x}"


def _inferred(course: Course, graded: Sequence[SubmissionResult]) -> Settings:
    """What the first release's results tell of the settings that they were made with."""
    steps = next((result.steps for result in graded if result.steps), ())
    if not {step.step for step in steps} <= {step.id for step in course.steps}:
        return Settings(course)
    weights: dict[str, dict[str, float]] = {}
    for step in steps:
        usual = course.find(step.step).points
        own = {k: results.total(c.max_score for c in step.checks if c.kind == k) for k in usual}
        weights |= {step.step: own} if own != usual else {}
    late = max((r for r in graded if r.penalty), key=lambda r: r.earned, default=None)
    share = round(late.penalty / late.earned, 3) if late else 0
    return Settings(course, tuple(step.step for step in steps), weights=weights, late_penalty=share)
