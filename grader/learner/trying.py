"""`ladder try`: the learner's function on an input of their own, beside the right answer."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grader.checks.bench import Bench
    from grader.checks.cases import Case
    from grader.grading.session import Session


class Tried(NamedTuple):
    text: str
    is_right: bool


@dataclass(frozen=True)
class Try:
    files: Mapping[str, bytes]
    step: str
    typed: Sequence[str]

    def serve(self, session: "Session") -> list[Tried]:
        from grader.checks.typed_input import typed_cases

        bench = session.bench(self.files)
        cases = typed_cases(session.plan.course.find(self.step), self.typed)
        return [_tried(bench, function, case) for function, case in cases]


@dataclass(frozen=True)
class Examples:
    """For each function, the input that `ladder try` gives as its example, as it is typed."""

    step: str

    def serve(self, session: "Session") -> dict[str, str]:
        from grader.checks.course_rules import rules_of
        from grader.checks.typed_input import as_typed

        step = session.plan.course.find(self.step)
        firsts = {f.name: rules_of(step.module, f.name).examples[:1] for f in step.functions}
        return {name: as_typed(case) for name, cases in firsts.items() for case in cases}


def words_of(line: str) -> list[str]:
    """Splits it as a shell would, less any comment. A # that is a cell of a grid stays."""
    line = re.sub(r"\s#+(\s.*|[^\s.,#01].*|$)", "", line)
    try:
        return shlex.split(line)
    except ValueError:
        return line.split()


def _tried(bench: "Bench", function: str, case: "Case") -> Tried:
    from grader.checks import describe
    from grader.checks.bench import CheckFailed
    from grader.checks.cases import NoAnswer
    from grader.checks.spelling import spell, spell_call

    call = f"{function}, on {case.about}" if case.about else spell_call(function, case.args)
    expected = case.expected
    right = f"{'Reference' if case.is_exact else 'Right'}:  {spell(expected)}"
    if isinstance(expected, NoAnswer):
        right = f"Reference:  {expected.happened or 'not known, since this pack has no solutions'}"
    try:
        attempt = bench.attempt(function, case, "public")
    except CheckFailed as failure:
        return Tried(f"{call}\n\n{right}\n\n{failure.feedback.message}", False)
    finally:
        bench.end_check()
    happened = "" if attempt.right else describe.what_happened(attempt, secret=False)
    yours = f"Yours:  {spell(attempt.answer) if attempt.returned else happened}"
    verdict = "✓ Yours is the same." if case.is_exact else "✓ Yours is right."
    verdict = f"✗ It {happened}" if happened else verdict
    verdict = verdict if attempt.returned and not isinstance(expected, NoAnswer) else ""
    is_right = attempt.right
    if isinstance(expected, NoAnswer) and expected.happened.startswith("raises"):
        error = attempt.reply.error
        kinds = [error.type, *error.kinds] if error else []
        is_right = expected.happened.removeprefix("raises ") in kinds
        verdict = "✓ Yours raises that too." if is_right else ""
    details = describe.where(attempt, bench.submission.cells), describe.prints(attempt)
    return Tried(
        "\n\n".join(filter(None, [call, f"{yours}\n{right}", *details, verdict])), is_right
    )
