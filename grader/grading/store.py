"""What the output folder remembers between runs: the seed, and each result as it is finished."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from grader import course, results, storage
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
    seed = given or secrets.token_hex(16)
    document = json.dumps({"format": SEED_FORMAT, "seed": seed})
    storage.write_keeping_copy(path, document, out / "backups")
    return seed


@cache
def kit_digest() -> str:
    """Changes whenever the grader, the course or a check does."""
    code = {
        p
        for p in course.PACKAGE.rglob("*.py")
        if "course_data" not in p.parts[len(course.PACKAGE.parts) :]
    }
    code.add(course.PACKAGE / "words" / "english.txt")
    data = {
        course.ROOT / "course.toml",
        course.LIMITS,
        *course.PUBLIC_CHECKS.rglob("*.py"),
        *course.HIDDEN_CHECKS.rglob("*.py"),
    }
    named = {p.relative_to(course.PACKAGE).as_posix(): p for p in code}
    named |= {p.relative_to(course.ROOT).as_posix(): p for p in data}
    return _digest(
        {name: path.read_bytes().replace(b"\r\n", b"\n") for name, path in named.items()}
    )


class SavedResults:
    """Results, filed under a digest of everything that they depend on."""

    def __init__(self, out: Path, plan: Plan) -> None:
        self._folder = out / "saved"
        # Not the engine's build, or installing the kit again would regrade everything.
        self._context = hashlib.sha256(repr((kit_digest(), plan)).encode()).hexdigest()

    def place_for(self, files: Mapping[str, bytes]) -> Path:
        return self._folder / f"{_digest({**files, '': self._context.encode()})[:40]}.json"

    def load(self, place: Path) -> SubmissionResult | None:
        try:
            stored = json.loads(place.read_bytes())
            return (
                SubmissionResult.from_json(stored) if stored["format"] == results.FORMAT else None
            )
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None  # It is simply graded again.

    def save(self, place: Path, result: SubmissionResult) -> None:
        storage.write(place, json.dumps({"format": results.FORMAT, **result.to_json()}))


def _digest(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()
