"""The files of a course that learners get: those that its steps list, and the expected answers."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from grader import stored
from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course import BUILT_IN, PACK_MARKER, PACKAGE, Course, Step, read_limits
from grader.course.files import TO_GRADE, files_in
from grader.course.lessons import Code, parts_of
from grader.course.loading import load_course
from grader.engine import build
from grader.engine.cache import cache_folder
from grader.errors import BadInput
from grader.steps.course_rules import rules_of
from grader.steps.rules import GROWTH_SIZES
from grader.storage import digest_of, read_text, read_toml, write, zipped
from grader.submission.files import ZIP_ERRORS
from grader.tutor.evidence import public_cases

_NOTE = b"This copy of the course has no hidden checks, and no solutions unless it is a site's.\n"
_FOLDERS = "exercises/", "lessons/", "rules/", "tests/", "solutions/"
_BACKUP = re.compile(r"(?i)(~|#|\.(bak|orig|old|swp|tmp))$| copy\b|\(\d+\)")
if TYPE_CHECKING:
    from grader.checking.session import Session


def listed_files(root: Path, steps: Sequence[Step], with_solutions: bool) -> dict[str, bytes]:
    """What this folder has of these steps, by name."""
    paths = [path for s in steps for path in (s.stub, s.lesson, s.rules, s.tests("public"))]
    paths += [path for step in steps if with_solutions for path in step.solutions()]
    paths += [path for step in steps for path in step.given.values()]
    paths += [root / "tests/conftest.py", root / "tests/public/conftest.py"]
    if root == BUILT_IN:  # An author's rules may build on any of the kit's own.
        paths += [step.rules for step in load_course().steps]
    own = (path for path in paths if path.is_file() and path.is_relative_to(root))
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in own}
    files = {name: data for name, data in files.items() if name.startswith(_FOLDERS)}
    files = _with_their_helpers(files, files_in(root, ["rules", "tests/public"]))
    functions = [function.name for step in steps for function in step.functions]
    limits = {name: table for name, table in read_limits(root).items() if name in functions}
    files["limits.toml"] = stored.as_toml({"limits": limits}).encode()
    return files | {"course.toml": (root / "course.toml").read_bytes(), PACK_MARKER: _NOTE}


def built_on(course: Course, step: Step) -> list[Step]:
    """Find the earlier steps that a step's stub or lesson imports, or that its cells wait for."""
    text = "".join(read_text(path, 1) for path in (step.stub, step.lesson) if path.exists())
    awaited = {name for part in parts_of(step) if isinstance(part, Code) for name in part.after}
    earlier = course.steps[: course.steps.index(step)]
    return [one for one in earlier if one.module in text or awaited & {str(one.number), one.id}]


def course_file(root: Path, steps: Sequence[Step] | None, files: dict[str, bytes]) -> bytes:
    """course.toml without its comments. With `steps`, each other step keeps only its place."""
    table = read_toml(root / "course.toml")
    if steps is not None:
        ids = {step.id for step in steps}
        included = {step.id for step in load_course(root).steps if step.home}
        entries = (e for e in table.get("step", []) if e["id"] in ids or e["id"] not in included)
        table["step"] = [entry if entry["id"] in ids else {} for entry in entries]
        table.pop("afterwards", None)
    if steps is not None and root != BUILT_IN:
        text, known = b"".join(files.values()), load_course().mistake_hints
        hints = table.get("mistake-hints", {}).items()
        table["mistake-hints"] = {id: h for id, h in hints if id in known or id.encode() in text}
    return stored.as_toml(table).encode()


def _with_their_helpers(listed: dict[str, bytes], beside: dict[str, bytes]) -> dict[str, bytes]:
    """Adds the modules that the listed files import, and the files and folders that they name."""
    files, names = dict(listed), [name for name in listed if name.startswith(("rules/", "tests/"))]
    for name in names:  # It grows as more are met.
        wanted = list(_mentioned(files[name])) if name.endswith(".py") else []
        for other in (other for other in beside if other not in files):
            if any(_is_meant(other, word, is_import) for word, is_import in wanted):
                files[other] = beside[other]
                names.append(other)
    return files


def _mentioned(code: bytes) -> Iterator[tuple[str, bool]]:
    """Each module that the code may import, and each text in it that could name a file."""
    nodes: list[Any] = []
    with suppress(SyntaxError, ValueError):  # `verify` reports it.
        nodes = list(ast.walk(ast.parse(code)))
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.name, True) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                (f"{node.module or ''}.{alias.name}".strip("."), True) for alias in node.names
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value.strip("/"), False


def _is_meant(name: str, word: str, is_import: bool) -> bool:
    path = PurePosixPath(re.sub("^(rules|tests/public)/", "", name))
    if is_import:
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        is_relative = f"{word}.".startswith(f"{path.stem}.")  # As in `from .beside import name`.
        return path.suffix == ".py" and (f".{module}." in f".{word}." or is_relative)
    if path.suffix == ".py" or _BACKUP.search(path.name):
        return False
    return f"/{word}/" in f"/{path}/"


def expected_files(course: Course, steps: tuple[Step, ...]) -> dict[str, bytes]:
    """Work out the solutions' answers. For the kit's own courses that is done once, and kept."""
    ids, kept = tuple(step.id for step in steps), None
    if course.root.parent == BUILT_IN / "courses":
        sources = files_in(course.root, TO_GRADE) | files_in(PACKAGE, ["steps", "__init__.py"])
        digest = digest_of(sources | {build.digest(): " ".join(ids).encode()})
        kept = cache_folder() / "expected" / f"{digest[:24]}.zip"
        with suppress(OSError, *ZIP_ERRORS), ZipFile(kept) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    with Worker(Plan(course, ids, explain=False)) as worker:
        files = {name: data for s in steps for name, data in worker.call(_expected, s).items()}
    if kept:
        with suppress(OSError):
            write(kept, zipped(files))
    return files


def _expected(session: "Session", step: Step) -> dict[str, bytes]:
    files = {}
    every = [rules_of(step.module, function.name) for function in step.functions]
    needy = [rules for rules in every if rules.uses_the_solution or not rules.has_own_cases]
    if needy and not step.solutions():
        raise BadInput(f"solutions/{step.file} is missing, and the pack needs its answers.")
    for path in step.solutions()[:1] if needy else ():
        [result] = session.grade("", {step.file: path.read_bytes()}, [step.id]).steps
        for check in result.failures[:1]:
            raise BadInput(f"{path} fails “{check.name}”. `ladder verify` says more.")
    for rules in needy:
        # The tutor and `ladder cost` use these.
        for case in filter(
            None, [*public_cases(rules), *map(rules.sized, [30, 60, 90, *GROWTH_SIZES])]
        ):
            _ = case.expected
        files[rules.reference.file] = rules.reference.as_stored().encode()
    return files
