"""`ladder try`: the learner's function on an input of their own, beside the right answer."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.calls import describe
from grader.calls.typed_input import as_typed, typed_cases
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.course import Step
from grader.steps import Case, spell
from grader.steps.cases import NoAnswer
from grader.steps.course_rules import rules_of
from grader.text import paragraphs

if TYPE_CHECKING:
    from grader.checking.session import Session


class Tried(NamedTuple):
    text: str
    is_right: bool


def try_input(
    session: "Session", step: Step, files: Mapping[str, bytes], typed: Sequence[str]
) -> list[Tried]:
    under_test = session.under_test(files)
    return [_tried(under_test, function, case) for function, case in typed_cases(step, typed)]


def typed_examples(session: "Session", step: Step) -> dict[str, str]:
    """Give the input that `ladder try` shows as its example, for each function."""
    rules = {f.name: rules_of(step.module, f.name) for f in step.functions}
    return {name: as_typed(one, one.examples[0]) for name, one in rules.items() if one.examples}


def words_of(line: str) -> list[str]:
    """Splits it as a shell would, less any comment. A # that is a cell of a grid stays."""
    line = re.sub(r"\s#+(\s.*|[^\s.,#01].*|$)", "", line)
    try:
        return shlex.split(line)
    except ValueError:
        return line.split()


def _tried(under_test: SubmissionUnderTest, function: str, case: Case) -> Tried:
    call = describe.the_call(function, case)
    expected = case.expected
    right = f"{'Reference' if case.is_exact else 'Right'}:  {spell(expected)}"
    if isinstance(expected, NoAnswer):
        right = f"Reference:  {expected.happened or 'not known, since this pack has no solutions'}"
    try:
        attempt = under_test.attempt(function, case, "public")
    except CheckFailed as failure:
        return Tried(f"{call}\n\n{right}\n\n{failure.feedback.message}", False)
    finally:
        under_test.end_check()
    happened = "" if attempt.right else describe.what_happened(attempt, secret=False)
    yours = f"Yours:  {spell(attempt.answer) if attempt.returned else happened}"
    verdict = "✓ Yours is the same." if case.is_exact else "✓ Yours is right."
    verdict = f"✗ It {happened}" if happened else verdict
    verdict = verdict if attempt.returned and not isinstance(expected, NoAnswer) else ""
    is_right = attempt.right
    if isinstance(expected, NoAnswer) and expected.error:
        error = attempt.reply.error
        kinds = [error.type, *error.kinds] if error else []
        is_right = expected.error in kinds
        verdict = "✓ Yours raises that too." if is_right else ""
    details = (
        describe.where(attempt, under_test.submission.cells),
        describe.prints(attempt.reply.printed),
    )
    return Tried(paragraphs(call, f"{yours}\n{right}", *details, verdict), is_right)
