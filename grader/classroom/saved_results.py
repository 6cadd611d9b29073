"""What the output folder remembers between runs: the seed, and each result as it is finished."""

import hashlib
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from grader import storage, stored
from grader.checking.plan import Plan
from grader.classroom.results_file import result_from_json, result_to_json
from grader.course import BUILT_IN, PACKAGE
from grader.course.files import TO_GRADE, files_in
from grader.errors import BadInput
from grader.results import SubmissionResult
from grader.storage import digest_of


def kept_seed(out: Path, given: str | None) -> str:
    """The given seed, or else the last one used here, or else a new one."""
    path = out / "seed.json"
    if given is None and path.exists():
        remedy = "Give the seed with --seed."
        return stored.read(path, path.read_bytes(), _seed_in, remedy)
    if not given:
        given = secrets.token_hex(16)
        storage.write_keeping_copy(path, seed_document(given), out / "backups")
    return given


def _seed_in(document: Any) -> str:
    if not document["seed"]:
        raise ValueError
    return str(document["seed"])


def seed_document(seed: str) -> str:
    return stored.as_json({"seed": seed})


@cache
def kit_digest() -> str:
    """Changes whenever the grader, the built-in course or one of its checks does."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    code = {name: path.read_bytes() for name, path in paths.items() if "course_data/" not in name}
    return _text_digest(
        code | files_in(PACKAGE, ["course/words/english.txt"]) | files_in(BUILT_IN, TO_GRADE)
    )


def _text_digest(files: Mapping[str, bytes]) -> str:
    return digest_of({name: data.replace(b"\r\n", b"\n") for name, data in files.items()})


class SavedResults:
    """Results, filed under a digest of everything that they depend on."""

    def __init__(self, out: Path, plan: Plan) -> None:
        self._folder, self._most = out / "saved", plan.max_score
        # Not the engine's build, or installing the kit again would regrade everything.
        course = _text_digest(files_in(plan.course.root, TO_GRADE))
        worth = {s: sorted((k, float(n)) for k, n in plan.points(s).items()) for s in plan.steps}
        settings = worth, plan.seed, float(plan.time_multiplier), digest_of(plan.extra_checks)
        marking = plan.partial_credit, sorted(plan.prices.items())
        context = ascii((kit_digest(), course, settings, marking))
        self._context = hashlib.sha256(context.encode()).hexdigest()

    def place_for(self, files: Mapping[str, bytes]) -> Path:
        return self._folder / f"{digest_of({**files, '': self._context.encode()})[:40]}.json"

    def load(self, place: Path) -> SubmissionResult | None:
        def if_sound(entry: Any) -> SubmissionResult | None:
            result = replace(result_from_json(entry), code=dict(entry["texts"]))
            is_sound = (entry["score"], result.max_score) == (result.score, self._most)
            return result if is_sound else None

        with suppress(FileNotFoundError, BadInput):  # It is simply graded again.
            return stored.read(place, place.read_bytes(), if_sound)
        return None

    def save(self, place: Path, result: SubmissionResult) -> None:
        storage.write(place, stored.as_json({**result_to_json(result), "texts": result.code}))
