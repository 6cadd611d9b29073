"""Works out which of a submission's files its `import` lines mean, even after a renaming."""

import sys
from collections.abc import Iterable
from pathlib import PurePosixPath

from grader.course import Step
from grader.submission.answers import Submission, original_stem
from grader.submission.source import Source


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


def sources_used(submission: Submission, steps: Iterable[Step]) -> list[Source]:
    """The files that hold the steps' answers, and those that they import."""
    names = (function.name for step in steps for function in step.functions)
    own = [submission.answers[name].source for name in names if name in submission.answers]
    return list(
        {s: None for entry in own for s in [entry, *importable(submission, entry).values()]}
    )


def _resolve(name: str, importer: Source, submission: Submission) -> Source | None:
    last = name.rpartition(".")[2]
    for step in submission.course.steps:
        if last == step.module and (answer := submission.answer_to(step)):
            return answer.source
    folder = PurePosixPath(importer.name).parent
    files = [source for source in submission.sources if source.name.endswith(".py")]
    files = [*importer.written, *files, *(w for s in submission.sources for w in s.written)]
    files.sort(key=lambda source: PurePosixPath(source.name).parent != folder)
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
