"""Works out which of a submission's files its `import` lines mean, even after a renaming."""

import sys
from collections.abc import Iterable
from pathlib import PurePosixPath

from grader.course import Step
from grader.engine.guest.loader import PACKAGE
from grader.submission.answers import Submission, original_stem
from grader.submission.source import Source, Statement, Tier

# Python has these before it looks at any file.
_NEVER_HIDDEN = {"abc", "builtins", "codecs", "gc", "io", "itertools", "os", "site", "sys", "time"}


def importable(submission: Submission, entry: Source) -> dict[str, Source]:
    """The files that `entry` may import, directly or through others, by module name."""
    found: dict[str, Source] = {}
    waiting = [entry]
    while waiting:
        importer = waiting.pop()
        names = {name for cell in importer.cells for name in cell.imports}
        for name in sorted(names - found.keys()):
            if source := _resolve(name, importer, submission):
                found[name] = source
                waiting.append(source)
    return found


def modules_of(submission: Submission, entry: Source) -> dict[str, Source]:
    """The same files, by the names that the engine's loader takes."""
    return {
        f"{PACKAGE}.{name}" if _hides_the_standard(name, source, entry) else name: source
        for name, source in importable(submission, entry).items()
    }


def missing_file(submission: Submission, importer: Source, statement: Statement) -> str | None:
    """The file of the step that an `import` line asks for, if nothing handed in stands for it."""
    asked = {name.rpartition(".")[2] for name in statement.imports}
    file = next((step.file for step in submission.course.steps if step.module in asked), None)
    is_there = file and any(_resolve(name, importer, submission) for name in statement.imports)
    return None if is_there else file


def sources_used(submission: Submission, steps: Iterable[Step]) -> list[Source]:
    """The files that hold the steps' answers, and those that they import."""
    names = (function.name for step in steps for function in step.functions)
    own = [submission.answers[name].source for name in names if name in submission.answers]
    return list(
        {s: None for entry in own for s in [entry, *importable(submission, entry).values()]}
    )


def _hides_the_standard(name: str, source: Source, entry: Source) -> bool:
    """As in Python, a queue.py does so only from the folder of the file that is run."""
    beside = PurePosixPath(entry.name).with_name(f"{name}.py").as_posix()
    is_beside = source.name == beside or source in entry.written and source.name == f"{name}.py"
    is_standard = name in sys.stdlib_module_names and name not in _NEVER_HIDDEN
    return is_standard and is_beside and source is not entry


def _resolve(name: str, importer: Source, submission: Submission) -> Source | None:
    last = name.rpartition(".")[2]
    if any(f"{name.replace('.', '/')}.py" in step.files for step in submission.course.steps):
        return None  # The engine has the course's own copy.
    steps = (step for step in submission.course.steps if last == step.module)
    answer = next(filter(None, map(submission.answer_to, steps)), None)
    if answer and answer.source.tier == Tier.CODE:
        return answer.source
    file = _file_called(name, importer, submission)
    has_work = file and any(s.heading and not s.is_stub for s in file.statements)
    # Code that has its own way without the step must not be given what an essay quotes.
    if answer and not has_work and answer.source.tier <= max(importer.tier, Tier.MISSAVED):
        return answer.source
    return file


def _file_called(name: str, importer: Source, submission: Submission) -> Source | None:
    last = name.rpartition(".")[2]
    folder = PurePosixPath(importer.name).parent
    files = [source for source in submission.sources if source.name.endswith(".py")]
    files = [*importer.written, *files, *(w for s in submission.sources for w in s.written)]
    files.sort(key=lambda source: (source.tier, PurePosixPath(source.name).parent != folder))
    path = name.replace(".", "/")
    for source in files:
        if f"/{source.name}".endswith((f"/{path}.py", f"/{path}/__init__.py")):
            return source
    if name.partition(".")[0] in sys.stdlib_module_names:
        return None
    renamed = (s for s in files if f"_{original_stem(s.stem)}".endswith(f"_{last}"))
    if "." in name:  # Its last part may be a function, so only the very name will do.
        renamed = (source for source in files if original_stem(source.stem) == last)
    return next((source for source in renamed if source is not importer), None)
