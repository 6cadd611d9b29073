"""`ladder explain`: each case that a student failed, whole, as a file that can be run."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from pprint import pformat
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.calls.describe import what_happened
from grader.calls.limits import Limits
from grader.calls.under_test import SubmissionUnderTest
from grader.checking.worker import Worker
from grader.classroom.adjustments import Ids
from grader.classroom.folder import Folder, file_name
from grader.classroom.journal import change_together
from grader.classroom.mends import files_graded
from grader.classroom.publishing import explained_cases
from grader.classroom.saved_results import kept_seed
from grader.engine.call import SECOND, Each
from grader.errors import BadInput
from grader.results import SubmissionResult
from grader.steps import Attempt, Graph, course_rules
from grader.submission.answers import Submission
from grader.text import clip, one_line

if TYPE_CHECKING:
    from grader.checking.session import Session

_RIGHT = "is right on this input, when that is its only call."
_SCRIPT = """\
# It shows a hidden case, so it is for whoever keeps the seed. Run it with the kit's Python.
from pathlib import Path

from grader.classroom.disputes import Each, Graph, run_again

CHECK = {check!r}
HAPPENED = {happened!r}
RIGHT_ANSWER = {expected}
ARGUMENTS = [
{arguments}
]

if __name__ == "__main__":
    results = Path(__file__).resolve().parents[2]
    run_again(results, {id!r}, {function!r}, ARGUMENTS, {limits})
"""


class Explained(NamedTuple):
    check: str
    happened: str
    script: str


def write_failed_cases(folder: Folder, id: str) -> tuple[SubmissionResult, dict[Path, Explained]]:
    """Give the student's result, and each file that was written."""
    with folder.locked():
        result = folder.by_id[Ids({r.id: r.student for r in folder.results}).find(id)]
        has_code = result.handin or result.mend or result.adjustment.use
        if not (has_code and (folder.root / "seed.json").exists()):
            cause = " ".join(result.notes) if not result.steps else "Grade the download again."
            raise BadInput(f"The folder lacks its seed, or code of {result.id} to run. {cause}")
        plan = folder.settings(folder.course()).plan(kept_seed(folder.root, None))
        files = files_graded(folder, plan, result)
    with Worker(replace(plan, explain=False)) as worker:
        cases = worker.call(_failed_cases, result.id, files)
    home = folder.root / "explain" / file_name(result.id)
    written = {home / f"case_{number}.py": case for number, case in enumerate(cases, start=1)}
    with folder.locked():
        scripts = {path: case.script for path, case in written.items()}
        change_together(folder.root, (dict(explained_cases(folder, result.id)) | scripts).items())
    return result, written


def _failed_cases(session: "Session", id: str, files: Mapping[str, bytes]) -> list[Explained]:
    found = []
    for check, function, attempt in session.failed_calls(files):
        happened, (instructions, expansions, _) = _happened(attempt), attempt.reply.limit
        if happened == _RIGHT:  # An extra check has its own idea of what is right.
            happened = check.feedback.summary
        seconds = instructions / SECOND
        script = _SCRIPT.format(
            check=check.name,
            happened=happened,
            expected=_expected(attempt),
            arguments="\n".join(f"    {_literal(a, attempt)}," for a in attempt.case.args),
            id=id,
            function=function,
            limits=f"seconds={seconds!r}, expansions={expansions}, once={attempt.case.once}",
        )
        found.append(Explained(check.name, happened, script))
    return found


def run_again(results: Path, id: str, function: str, args: list[Any], **limits: Any) -> None:
    """In the engine, as when it was graded: a student's code is never run on this machine."""

    folder = Folder(results)
    [result] = [result for result in folder.results if result.id == id]
    course_rules.install(course := folder.course())
    files = files_graded(folder, folder.settings(course).plan(""), result)
    under_test = SubmissionUnderTest(Submission(course, files), Limits({}))
    case = under_test.rules(function).case(*args, about="this input", **limits)
    attempt = under_test.attempt(function, case, "extra")
    print(f"{function} {_happened(attempt)}".encode("ascii", "backslashreplace").decode())
    raise SystemExit(0 if attempt.passed else 1)


def _happened(attempt: Attempt) -> str:

    with contextlib.suppress(Exception):  # An extra check's input may be outside the task.
        return _RIGHT if attempt.passed else clip(one_line(what_happened(attempt, False)), 300)
    return _RIGHT


def _expected(attempt: Attempt) -> str:
    with contextlib.suppress(Exception):
        return pformat(attempt.case.expected, compact=True, width=100)
    return "None"


def _literal(value: Any, attempt: Attempt) -> str:
    if isinstance(value, Each):
        return f"Each({list(value)!r})"
    if not callable(value):
        return pformat(value, compact=True, width=96, sort_dicts=False).replace("\n", "\n    ")
    # A graph may have millions of words. Those that either search asks about are enough.
    links = dict(value) if isinstance(value, Graph) else {}

    def noting(word: str) -> list[str]:
        return links.setdefault(word, list(value(word)))

    for word in attempt.reply.expanded:
        noting(word)
    with contextlib.suppress(Exception):
        attempt.case.rules.solve(*(noting if arg is value else arg for arg in attempt.case.args))
    return f"Graph({_literal(links, attempt)})"
