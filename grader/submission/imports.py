"""Works out which of a submission's files its `import` lines mean, even after a renaming."""

import ast
import sys
from pathlib import PurePosixPath

from grader import course
from grader.submission.answers import Submission, original_stem
from grader.submission.source import Source


def importable(submission: Submission, entry: Source) -> dict[str, Source]:
    """The files that `entry` may import, directly or through others, by module name."""
    found: dict[str, Source] = {}
    waiting = [entry]
    while waiting:
        importer = waiting.pop()
        for name in sorted(_imported_names(importer) - found.keys()):
            if source := _resolve(name, importer, submission):
                found[name] = source
                waiting.append(source)
    return found


def _imported_names(source: Source) -> set[str]:
    names: set[str] = set()
    for statement in source.statements:
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module not in sys.stdlib_module_names:
                # In `from folder import name`, the name may be a file too.
                prefix = f"{node.module}." if node.module else ""
                names.update(prefix + alias.name for alias in node.names)
            if isinstance(node, ast.ImportFrom) and node.module:
                names.add(node.module)
    return names


def _resolve(name: str, importer: Source, submission: Submission) -> Source | None:
    last = name.rpartition(".")[2]
    for step in course.steps():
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
    return next((source for source in renamed if source is not importer), None)
