"""`ladder explain`: each case that a student failed, whole, as a file that can be run."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from pprint import pformat
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.assignment.folder import Folder
from grader.assignment.mends import files_graded
from grader.checks.graph import Graph
from grader.engine.call import SECOND, Each
from grader.text import clip, one_line

if TYPE_CHECKING:
    from grader.checks.cases import Attempt
    from grader.grading.session import Session

_RIGHT = "is right on this input, when that is its only call."
_SCRIPT = """\
# It shows a hidden case, so it is for whoever keeps the seed. Run it with the kit's Python.
from pathlib import Path

from grader.assignment.disputes import Each, Graph, run_again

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


@dataclass(frozen=True)
class Explain:
    id: str
    files: Mapping[str, bytes]

    def serve(self, session: "Session") -> list[Explained]:
        found = []
        for check, function, attempt in session.failed_calls(self.files):
            happened, (instructions, expansions, _) = _happened(attempt), attempt.reply.limit
            if happened == _RIGHT:  # An extra check has its own idea of what is right.
                happened = check.feedback.summary
            seconds = instructions / SECOND
            script = _SCRIPT.format(
                check=check.name,
                happened=happened,
                expected=_expected(attempt),
                arguments="\n".join(f"    {_literal(a, attempt)}," for a in attempt.case.args),
                id=self.id,
                function=function,
                limits=f"seconds={seconds!r}, expansions={expansions}, once={attempt.case.once}",
            )
            found.append(Explained(check.name, happened, script))
        return found


def run_again(results: Path, id: str, function: str, args: list[Any], **limits: Any) -> None:
    """In the engine, as when it was graded: a student's code is never run on this machine."""
    from grader.checks import course_rules
    from grader.checks.bench import Bench
    from grader.checks.limits import Limits
    from grader.submission.answers import Submission

    folder = Folder(results)
    [result] = [result for result in folder.results if result.id == id]
    course_rules.install(course := folder.course())
    files = files_graded(folder, folder.settings(course).plan(""), result)
    bench = Bench(Submission(course, files), Limits({}))
    case = bench.rules(function).case(*args, about="this input", **limits)
    attempt = bench.attempt(function, case, "extra")
    print(f"{function} {_happened(attempt)}".encode("ascii", "backslashreplace").decode())
    raise SystemExit(0 if attempt.passed else 1)


def _happened(attempt: "Attempt") -> str:
    from grader.checks.describe import what_happened

    with contextlib.suppress(Exception):  # An extra check's input may be outside the task.
        return _RIGHT if attempt.passed else clip(one_line(what_happened(attempt, False)), 300)
    return _RIGHT


def _expected(attempt: "Attempt") -> str:
    with contextlib.suppress(Exception):
        return pformat(attempt.case.expected, compact=True, width=100)
    return "None"


def _literal(value: Any, attempt: "Attempt") -> str:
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
