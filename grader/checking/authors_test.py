"""Follows one plain test of an author's step: what it does to the learner's code, in order."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from grader.calls import describe
from grader.calls.files_of_a_test import FilesOfATest
from grader.calls.limits import Origin
from grader.calls.link_to_code import LinkToCode, Use, as_plain
from grader.calls.under_test import CheckFailed, SubmissionUnderTest, fail
from grader.engine.call import SECOND, Limit, Reply
from grader.engine.guest.link import Remote
from grader.results import Cost
from grader.steps import Attempt, Case, spell
from grader.text import clip, one_line

Story = list[tuple[str, str]]  # Each thing that a test did, and what came of it.

MAX_USES, USES_SECONDS = 50_000, 4  # Of the learner's objects, in one test.
_LINES_SHOWN = 12
_SIGNS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+"}
_SIGNS |= {"sub": "-", "mul": "*", "truediv": "/"}
_FORMS = {
    "getattr": "{0}.{2}",
    "setattr": "{0}.{2} = …",
    "call": "{0}({1})",
    "contains": "{1} in {0}",
}
_FORMS |= {"getitem": "{0}[{1}]", "setitem": "{0}[…] = …", "delitem": "del {0}[{1}]"}
_FORMS |= {action: f"{{0}} {sign} {{1}}" for action, sign in _SIGNS.items()}


class AuthorsTest:
    """A call that could be made by itself becomes a `Case`, which the tutor can run again.

    Anything else, such as the use of an object or a callback, is told as a list of what was done.
    """

    def __init__(
        self, under_test: SubmissionUnderTest, origin: Origin, files: Callable[[], FilesOfATest]
    ) -> None:
        self._under_test, self._origin, self._files = under_test, origin, files
        self._links: dict[object, LinkToCode] = {}  # By the file that answers.
        self._used: set[str] = set()  # The functions.
        self._names: dict[int, str] = {}  # What the story calls each object, by its id.
        self._classes = Counter[str]()
        self._story: Story = []
        self._unsaid: Story = []  # An `iter`, until its result is used.
        self._last: tuple[str, Attempt] | None = None  # With its function.
        self._uses, self._work = 0, USES_SECONDS * SECOND * under_test.limits.multiplier
        self.is_simple = True  # It has made nothing but calls that stand by themselves.
        self.raised: list[tuple[Exception, Callable[[], NoReturn]]] = []  # With how to fail for it.
        self._is_secret = origin in ("hidden", "extra")
        self.shows_prints = not self._is_secret

    def close(self) -> None:
        for link in self._links.values():
            link.undoing.close()

    def use(self, function: str, action: str, args: list[Any], named: dict[str, Any]) -> Use:
        """Describe something that is done to one of the learner's functions or classes."""
        self._under_test.require(function)
        answer = self._under_test.submission.answers[function]
        is_apart = answer.definitions[-1].is_method
        if (key := function if is_apart else answer.source) not in self._links:
            self._links[key] = self._link(function)
        link = self._links[key]
        link.files.add_those_named([*args, *named.values()])
        self._used.add(function)
        is_a_class = any(one.is_class for one in answer.definitions)
        self.is_simple &= not (is_a_class or link.files.are_any or self._used - {function})
        target = "" if function == link.function else answer.definitions[-1].name
        return Use(link, action, target, args, named)

    def attempt(self, function: str, use: Use, case: Case) -> Attempt:
        """Make a call that stands by itself."""
        use.is_exact, line = case.is_exact, self._line(function, use)
        attempt = self._under_test.attempt(function, case, self._origin, use)
        reject = partial(self._under_test.reject, function, attempt, self._is_secret)
        self._note(function, use, line, attempt, reject)
        return attempt

    def do(self, function: str, use: Use, limit: Limit) -> Reply:
        """Do something that only makes sense within this test."""
        self.is_simple = False
        line, blank = self._line(function, use), self._under_test.rules(function).case()
        reply = self._under_test.run(function, blank, limit, use)
        if isinstance(use.target, str):
            self._under_test.costs.append(Cost(reply.cost, limit.instructions, 0, function))
        attempt, before = Attempt(blank, reply), len(self._story)
        reject = partial(self._fail, function, attempt, before, [*self._unsaid, (line, "")])
        self._note(function, use, line, attempt, reject)
        return reply

    def explain(self, error: BaseException) -> None:
        """Fail the check with what the test did, and what it then said."""
        if self._last:
            function, attempt = self._last
            call = "" if self.is_simple else _told(self._story)
            raise CheckFailed(describe.failed_test(function, attempt, error, self._is_secret, call))

    def _link(self, function: str) -> LinkToCode:
        step = self._under_test.submission.course.functions[function]
        classes = [name for one in step.functions if one.unwritten for name in one.names]
        return LinkToCode(
            function,
            classes,
            self._files(),
            self._on_an_object,
            self._under_test.limits.is_thorough,
        )

    def _on_an_object(self, use: Use) -> Any:
        self._uses += 1
        if self._uses > MAX_USES:
            text = f"It was stopped after {MAX_USES:,} uses of its objects. Does each loop end?"
            fail("timeout", text, function=use.function)
        reply = self.do(use.function, use, Limit(max(1, int(self._work)), 0))
        self._work -= reply.cost
        return reply.live

    def _note(
        self, function: str, use: Use, line: str, attempt: Attempt, reject: Callable[[], NoReturn]
    ) -> None:
        """Add it to the story, and raise whatever it raised."""
        reply, interruption = attempt.reply, use.link.interruption
        use.link.interruption = None
        if interruption:
            raise interruption
        if self.shows_prints:
            print(reply.printed, end="")
        if isinstance(reply.live, Remote) and id(reply.live) not in self._names:
            line = self._naming(reply.live, use, line)
        if not _is_only_a_look(use, reply):
            self._story += [*self._unsaid, (line, _what_came(reply))]
            self._unsaid, self._last = [], (function, attempt)
        if describe.outcome(attempt) == "error" and isinstance(reply.live, Exception):
            self.raised.append((reply.live, reject))
            raise reply.live
        if not attempt.returned:
            reject()

    def _naming(self, new: Remote, use: Use, line: str) -> str:
        """Name an object that the story has not met, and give the line that made it."""
        if use.action not in ("call", "iter", "reversed"):
            return self._names.setdefault(id(new), line)
        line = f"{self._spelt(new, use)} = {line}"
        self._unsaid = [(line, "")] if use.action == "iter" else self._unsaid
        return line

    def _fail(self, function: str, attempt: Attempt, before: int, last: Story) -> NoReturn:
        call, cells = _told([*self._story[:before], *last]), self._under_test.submission.cells
        raise CheckFailed(describe.feedback(function, attempt, self._is_secret, cells, call=call))

    def _line(self, function: str, use: Use) -> str:
        target = function if isinstance(use.target, str) else self._spelt(use.target, use)
        given = [self._spelt(arg, use) for arg in use.args]
        given += [f"{name}={self._spelt(arg, use)}" for name, arg in use.named.items()]
        form = _FORMS.get(use.action, f"{use.action}({{0}})")
        return clip(form.format(target, ", ".join(given), *use.args[:1]), 300)

    def _spelt(self, value: Any, use: Use) -> str:
        if isinstance(value, Remote):
            if id(value) not in self._names:
                self._names[id(value)] = self._new_name(value)
            return self._names[id(value)]
        if isinstance(value, str | Path):
            return spell(use.link.files.shortened(str(value)))
        if callable(value):
            return getattr(value, "__name__", "a function").replace("<lambda>", "<a function>")
        return spell(as_plain(value, exact=True))

    def _new_name(self, value: Remote) -> str:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", one_line(type(value).__name__)).lower()
        self._classes[name] += 1
        return name if self._classes[name] == 1 else f"{name}_{self._classes[name]}"


def _is_only_a_look(use: Use, reply: Reply) -> bool:
    """pytest looks into whatever it reports on, and finding a method is not yet calling it."""
    if use.action == "getattr":
        return isinstance(reply.live, Remote | AttributeError)
    return use.action in ("repr", "iter") and reply.ending == "returned"


def _what_came(reply: Reply) -> str:
    if reply.error:
        return f"raises {reply.error.type}"
    return "" if isinstance(reply.live, Remote | None) else f"gives {spell(reply.value)}"


def _told(story: Story) -> str:
    *before, (last, _) = story
    shown = [f"{line}  # {gave}" if gave else line for line, gave in before]
    if len(shown) > _LINES_SHOWN + 2:
        shown[1:-_LINES_SHOWN] = [f"… {len(shown) - _LINES_SHOWN - 1:,} more"]
    return "\n".join([*shown, last])
