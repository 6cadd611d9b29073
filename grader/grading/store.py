"""What the output folder remembers between runs: the seed, and each result as it is finished."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from grader import results, storage
from grader.course import BUILT_IN, PACKAGE
from grader.course_copy import TO_GRADE, files_in
from grader.errors import BadInput
from grader.grading.plan import Plan
from grader.results import SubmissionResult

SEED_FORMAT = 1


def kept_seed(out: Path, given: str | None) -> str:
    """The given seed, or else the last one used here, or else a new one."""
    path = out / "seed.json"
    if given is None and path.exists():
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] == SEED_FORMAT and stored["seed"]:
                return str(stored["seed"])
        except (ValueError, KeyError, TypeError):
            pass
        raise BadInput(f"{path} is damaged or from a newer release. Give the seed with --seed.")
    return given or keep_seed(out, secrets.token_hex(16))


def keep_seed(out: Path, seed: str) -> str:
    storage.write_keeping_copy(out / "seed.json", seed_document(seed), out / "backups")
    return seed


def seed_document(seed: str) -> str:
    return json.dumps({"format": SEED_FORMAT, "seed": seed})


@cache
def kit_digest() -> str:
    """Changes whenever the grader, the built-in course or one of its checks does."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    code = {name: path.read_bytes() for name, path in paths.items() if "course_data/" not in name}
    return _text_digest(
        code | files_in(PACKAGE, ["words/english.txt"]) | files_in(BUILT_IN, TO_GRADE)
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
        try:
            stored = json.loads(place.read_bytes())
            result = replace(SubmissionResult.from_json(stored), code=dict(stored["texts"]))
            is_sound = stored["format"] == results.FORMAT and stored["score"] == result.score
            return result if is_sound and result.max_score == self._most else None
        except (FileNotFoundError, ValueError, LookupError, TypeError, RecursionError):
            return None  # It is simply graded again.

    def save(self, place: Path, result: SubmissionResult) -> None:
        storage.write(
            place, json.dumps({"format": results.FORMAT, **result.to_json(), "texts": result.code})
        )


def digest_of(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()
