"""Makes a call in the engine look, to a plain test, like a call in the test's own Python."""

import builtins
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from grader.checks.cases import Attempt
from grader.checks.describe import outcome


class RaisedByTheLearner(Exception):
    """Stands for what the learner's code raised, so that `pytest.raises` can catch it."""

    reject: Callable[[], NoReturn]  # Fails the check, if the test did not expect it.

    def __str__(self) -> str:
        return str(self.args[0])


def as_raised_here(attempt: Attempt, reject: Callable[[], NoReturn]) -> Exception | None:
    """An exception of the same name and built-in class, if the call raised an ordinary one."""
    error = attempt.reply.error
    if not error or "Exception" not in error.kinds or outcome(attempt) != "error":
        return None
    kinds = (getattr(builtins, name, None) for name in error.kinds if "Group" not in name)
    kind = next(k for k in kinds if isinstance(k, type) and issubclass(k, Exception))
    name = error.type if error.type.isidentifier() else kind.__name__
    own: Any = type(name, (RaisedByTheLearner, kind), {"__init__": lambda self: None})
    raised: RaisedByTheLearner = own()
    raised.args, raised.reject = (error.text,), reject
    return raised


def change_alike(given: Sequence[Any], changed: Sequence[Any]) -> None:
    """Do to the test's own lists, sets and dicts what the call did to its copies."""
    for original, now in zip(given, changed):
        if type(original) is type(now) and isinstance(original, list | set | dict):
            original.clear()
            (original.extend if isinstance(original, list) else original.update)(now)
