"""Makes the record of a folder that was last graded before there was one."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.assignment.record import Download, Record, Sighting
from grader.results import FROM_THE_DOWNLOAD, SubmissionResult

_NAME = "the download"


def earlier_record(root: Path, results: Sequence[SubmissionResult]) -> Record:
    """Its results become one download. Uploads that were marked as replaced come before it."""
    memory = {}
    with suppress(FileNotFoundError):  # The first release kept none.
        memory = json.loads((root / "assignment.json").read_bytes())
    is_class = memory.get("is_class", len(results) > 1 or any(r.student.lms for r in results))
    superseded = memory.get("superseded") or {}
    older = [_sighting(r, files) for r in results for files in superseded.get(r.id, ()) if files]
    downloads = [Download(_NAME, (sighting,)) for sighting in older]
    last = Download(_NAME, tuple(_sighting(r, r.handin) for r in results), not is_class)
    return Record(root, [*downloads, last] if results else [])


def _sighting(result: SubmissionResult, files: str) -> Sighting:
    doubts = tuple(flag.cause for flag in result.flags if flag.step == FROM_THE_DOWNLOAD)
    return Sighting(result.id, replace(result.student, days_late=None), files, doubts=doubts)
