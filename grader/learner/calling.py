"""The learner's functions, to call from a lesson. They run in the engine, so none can hang it."""

import ast
import marshal
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from grader.course import Step
from grader.errors import BadInput
from grader.learner.progress import Progress
from grader.workspace import Workspace

SECONDS = 0.4
MAX_EXPANSIONS = 50_000


class CallFailed(BadInput):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this, and none of the kit's own lines."""
        return str(self).split("\n")


def functions_of(workspace: Workspace) -> Iterator[tuple[str, "Function"]]:
    for name, step in workspace.course.functions.items():
        yield name, Function(workspace, step, name)


def still_to_pass(workspace: Workspace, names: Iterable[str]) -> str:
    solved = Progress(workspace).solved()
    try:
        steps = [f"step {s.number}" for s in map(workspace.course.find, names) if s not in solved]
    except BadInput:
        return "This needs a step that your course leaves out."
    return f"This will run once you have solved {' and '.join(steps)}." if steps else ""


class Function:
    """It calls whatever the workspace's files hold at that moment."""

    def __init__(self, workspace: Workspace, step: Step, name: str) -> None:
        self._workspace, self._step, self.__name__ = workspace, step, name

    def __repr__(self) -> str:
        return f"<your {self.__name__}, from exercises/{self._step.file}>"

    def __call__(self, *args: Any, **named: Any) -> Any:
        from grader.checks import course_rules, describe
        from grader.checks.bench import Bench, CheckFailed
        from grader.checks.limits import Limits
        from grader.submission.answers import Submission

        course, raised = self._workspace.course, list[Exception]()
        given = [_sendable(arg, raised) for arg in [*args, *self._in_order(len(args), named)]]
        course_rules.install(course)
        bench = Bench(Submission(course, self._workspace.code()), Limits({}))
        case = bench.rules(self.__name__).case(*given, seconds=SECONDS, expansions=MAX_EXPANSIONS)
        try:
            attempt = bench.attempt(self.__name__, case, "own")
        except CheckFailed as failure:
            raise CallFailed(failure.feedback.message) from None
        finally:
            bench.end_check()
        print(attempt.reply.printed, end="")
        if raised:
            raise raised[0]
        if not attempt.returned:
            happened = f"{self.__name__} {describe.what_happened(attempt, secret=False)}"
            where = describe.where(attempt, bench.submission.cells)
            raise CallFailed("\n\n".join(filter(None, [happened, where])))
        return _with_sets(attempt.answer)

    def _in_order(self, given: int, named: dict[str, Any]) -> list[Any]:
        stubs = ast.parse(self._step.stub.read_bytes()).body if named else []
        own = (s for s in stubs if isinstance(s, ast.FunctionDef) and s.name == self.__name__)
        wanted = [argument.arg for stub in own for argument in stub.args.args][given:]
        if named.keys() != set(wanted):
            raise CallFailed(f"{self.__name__} takes {', '.join(wanted) or 'nothing more'} there.")
        return [named[name] for name in wanted]


def _sendable(value: Any, raised: list[Exception]) -> Any:
    if callable(value):
        return _guarded(value, raised)
    try:
        marshal.dumps(value)
    except ValueError:
        raise CallFailed(
            f"Your code runs apart from the notebook, and a {type(value).__name__} cannot be sent "
            "to it. Give strings, numbers, lists, tuples, sets, dicts or a function."
        ) from None
    return value


def _guarded(function: Callable[[str], Any], raised: list[Exception]) -> Callable[[str], Any]:
    def neighbours(word: str) -> list[Any]:
        try:
            return list(function(word))
        except Exception as error:
            raised.append(error)
            raise ValueError from None  # The engine ends the call.

    return neighbours


def _with_sets(value: Any) -> Any:
    from grader.engine.guest.plain import Unordered

    if isinstance(value, dict):
        return {key: _with_sets(item) for key, item in value.items()}
    if isinstance(value, Unordered) and not any(isinstance(item, list) for item in value):
        return set(value)
    return list(map(_with_sets, value)) if isinstance(value, list) else value
