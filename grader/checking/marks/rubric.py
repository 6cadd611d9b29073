"""Gives a step its mark: each function's verdict becomes rows, whose points go to the checks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from grader.calls.under_test import SubmissionUnderTest
from grader.checking.checks import Check, Ran, RunCheck, in_shares
from grader.checking.marks.method import MethodPart
from grader.checking.marks.verdict import Judging, Verdict
from grader.checking.plan import Plan
from grader.results import CheckResult, Feedback, StepResult
from grader.steps import Model, Rules
from grader.steps.models import NEAR_NAME, SMALL_EDIT
from grader.text import paragraphs
from grader.tutor.explaining import Tutor

LOW_SHARE = 0.25  # Of a step. A real attempt gets less only for a reason seen, or with a flag.
# Of a first slip and of a second, as shares of what the function would earn without them.
USUAL_PRICES = 0.2, 0.1
KEPT_BY_TWO_ENDS = 0.5  # Of the speed points, where they are for searching from both ends.

_CUT_SHORT = "A slip cuts the search short here, and on another large case it had to be stopped."


def marked(
    plan: Plan,
    step: str,
    ran: dict[Check, Ran],
    under_test: SubmissionUnderTest,
    run: RunCheck,
    explained: Callable[[], dict[Check, CheckResult]],
) -> StepResult:
    """The tutor comes second, so that it uses up none of the work that a slip's checks need."""
    verdicts = _verdicts(plan, ran, under_test, run)
    results = explained()
    remaining = {c: r.result.feedback for v in verdicts.values() for c, r in v.still_failed.items()}
    if plan.explain or plan.prices:
        results |= _named_by_their_slips(results, verdicts.values())
        remaining |= _explained_once_mended(verdicts.values())
    rubrics, prices = {}, plan.prices if plan.partial_credit else {}
    for function, verdict in verdicts.items():
        own = {check: result for check, result in results.items() if check.functions[0] == function}
        rubrics[function] = Rubric(under_test.rules(function), own, verdict, remaining, prices)
    rows: list[CheckResult] = []
    for function, rubric in rubrics.items() if any(r.is_needed for r in rubrics.values()) else ():
        prefix = f"{function}: " if len(rubrics) > 1 else ""
        rows += [replace(row, name=prefix + row.name) for row in rubric.rows]
        results |= rubric.spread()
    result = StepResult(step, tuple(results.values()), tuple(rows))
    return replace(result, doubt=_doubt(result, verdicts) if plan.partial_credit else "")


def _verdicts(
    plan: Plan, ran: dict[Check, Ran], under_test: SubmissionUnderTest, run: RunCheck
) -> dict[str, Verdict]:
    verdicts = {}
    for function in dict.fromkeys(check.functions[0] for check in ran if check.max_score):
        own = {check: one for check, one in ran.items() if check.functions[0] == function}
        judging = Judging(function, own, run, plan.seed or "")
        judge = judging.with_credit if plan.partial_credit else judging.without_credit
        verdicts[function] = judge(under_test)
    return verdicts


def _doubt(result: StepResult, verdicts: dict[str, Verdict]) -> str:
    for function, working in ((f, v.working) for f, v in verdicts.items() if v.working):
        if working.doubt:
            return f"{function}'s {working.doubt}."
        if not working.is_understood and result.score < LOW_SHARE * result.max_score:
            return f"{function} gets little, and its runs do not show how near it is to right."
    return ""


def _named_by_their_slips(
    results: dict[Check, CheckResult], verdicts: Iterable[Verdict]
) -> dict[Check, CheckResult]:
    """A failure that the tutor has not named goes by the model that explains it."""
    return {
        check: replace(result, feedback=replace(result.feedback, mistake=slip.id))
        for verdict in verdicts
        for check, slips in verdict.excused.items()
        if not (result := results[check]).passed and not result.feedback.mistake
        for slip in [slip for slip in slips if slip.id != SMALL_EDIT.id][:1]
    }


def _explained_once_mended(verdicts: Iterable[Verdict]) -> Iterator[tuple[Check, Feedback]]:
    """A check that fails even without the slips loses its points to that other cause."""
    for mended, failures in ((one.mended, one.still_failed) for one in verdicts if one.mended):
        tutor = Tutor(mended)
        yield from ((c, tutor.explain(r.failed).feedback) for c, r in failures.items() if r.failed)


class Rubric:
    """The rows of one function. Each is earned or lost whole, and they add up to its points."""

    def __init__(
        self,
        rules: Rules,
        results: Mapping[Check, CheckResult],
        verdict: Verdict,
        once_mended: Mapping[Check, Feedback],
        prices: Mapping[str, float],
    ) -> None:
        """`once_mended` tells of the checks that fail even without the function's slips."""
        self._rules, self._results, self._verdict = rules, results, verdict
        self._once_mended, self._prices = once_mended, prices
        self._total = sum(check.max_score for check in results)
        failures = [result for result in results.values() if not result.passed]
        self._failures = [result for result in failures if result.kind != "speed"] or failures

    @property
    def is_needed(self) -> bool:
        """Without it, each check passes or fails whole."""
        verdict = self._verdict
        is_priced = any(one.feedback.mistake in self._prices for one in self._results.values())
        return bool(verdict.slips or verdict.working or verdict.has_two_ends or is_priced)

    @cached_property
    def rows(self) -> list[CheckResult]:
        working = self._verdict.working
        if working and working.is_shortcut:
            [part], failure = working.parts, self._failures[0].feedback
            told = replace(failure, advice=paragraphs(failure.advice, part.shown))
            rows = [_row(part.claim, self._total, told)]
        elif working:
            rows = self._as_priced(self._less_the_slips(self._of_parts(working.parts)))
        else:
            rows = self._less_the_slips(self._of_checks())
        worths = in_shares(self._total, [row.max_score for row in rows])
        rounded = (replace(row, max_score=worth) for row, worth in zip(rows, worths))
        return [row for row in rounded if row.max_score or row.slips]

    def spread(self) -> dict[Check, CheckResult]:
        """The checks that pass get their points first, and the public ones before the hidden."""

        def turn(check: Check) -> int:
            if self._results[check].passed:
                return check.hidden
            return 2 if check in self._verdict.excused or check.kind != "speed" else 3

        spread, left = {}, _earned(self.rows)
        for own in ([check for check in self._results if turn(check) == n] for n in range(4)):
            worths = [check.max_score for check in own]
            given = min(left, sum(worths))
            left -= given
            for check, score in zip(own, in_shares(given, worths)):
                result, score = self._results[check], min(score, check.max_score)
                slips = () if result.passed else self._verdict.excused.get(check, ())
                awarded = None if score == result.score else score
                ids = tuple(slip.id or "" for slip in slips)
                spread[check] = replace(result, awarded=awarded, slips=ids)
        return spread

    def _of_checks(self) -> list[CheckResult]:
        """It is right, slips apart, and loses only the checks that it would still fail."""
        verdict, lost = self._verdict, dict[object, CheckResult]()
        for check, result in self._results.items():
            is_passed = check in verdict.excused if verdict.slips else result.passed
            if is_passed or not check.max_score:
                continue
            feedback = self._without_the_slips(check) if verdict.slips else result.feedback
            if feedback.mistake in self._prices:
                lost[feedback.mistake] = self._priced(feedback)
            elif verdict.has_two_ends and check.kind == "speed":
                name = f"{check.name} (a search from both ends keeps half of its points)"
                lost[check] = _row(name, check.max_score * (1 - KEPT_BY_TWO_ENDS), feedback)
            else:
                lost[check] = _row(check.name, check.max_score, feedback)
        kept = max(0, self._total - sum(row.max_score for row in lost.values()))
        name = "Is right in all else" if lost or verdict.slips else "Is right"
        return [_row(name, kept), *lost.values()]

    def _without_the_slips(self, check: Check) -> Feedback:
        if feedback := self._once_mended.get(check):
            return replace(feedback, happened=f"Apart from any slip:\n{feedback.happened}")
        return Feedback("timeout", _CUT_SHORT, _CUT_SHORT)

    def _of_parts(self, parts: Sequence[MethodPart]) -> list[CheckResult]:
        """Wrong code earns no more than right code would, if that failed every check of speed."""
        speed = sum(check.max_score for check in self._results if check.kind == "speed")
        most = self._total - speed * (1 - KEPT_BY_TWO_ENDS * self._verdict.has_two_ends)
        earned = self._total * sum(part.share for part in parts if part.is_earned)
        scale = most / earned if earned > most else 1
        rows = []
        for claim, share, is_earned, shown in parts:
            summary = shown.rpartition("\n")[2]
            feedback = Feedback("passed" if is_earned else "wrong", summary, shown)
            rows.append(_row(claim, self._total * share * (scale if is_earned else 1), feedback))
        rest = max(0, self._total - sum(row.max_score for row in rows))
        return [*rows, _row("Is right on every input", rest, self._failures[0].feedback)]

    def _less_the_slips(self, rows: list[CheckResult]) -> list[CheckResult]:
        slips, earned = self._verdict.slips, _earned(rows)
        usual, given = iter(USUAL_PRICES), map(self._price_of, slips)
        prices = [next(usual) if price is None else price for price in given]
        kept = max(0, 1 - sum(prices))
        rows = [replace(row, max_score=row.max_score * kept) if row.passed else row for row in rows]
        for number, (slip, price) in enumerate(zip(slips, prices)):
            name = f"Has no {'second ' if number else ''}slip, which costs {price:.0%}"
            row = _row(name, earned * price / max(1, sum(prices)), self._told(slip))
            rows.append(replace(row, slips=(slip.id or "",)))
        return rows

    def _as_priced(self, rows: list[CheckResult]) -> list[CheckResult]:
        """An instructor's price replaces the parts. Beside another fault, it raises no mark."""
        named = self._named()
        priced = [self._priced(feedback) for id, feedback in named.items() if id in self._prices]
        kept = max(0, self._total - sum(row.max_score for row in priced))
        # A modelled slip that did not explain every answer has another fault beside it.
        slips = (model.id for model in self._rules.models if model.is_slip)
        has_another = len(priced) < len(named) or any(id in named for id in slips)
        if not priced or (has_another or self._verdict.slips) and kept >= _earned(rows):
            return rows
        return [_row("All else", kept), *priced]

    def _priced(self, feedback: Feedback) -> CheckResult:
        price = self._prices[feedback.mistake or ""]
        name = f"Has no {feedback.mistake} mistake, which your instructor prices at {price:.0%}"
        return _row(name, self._total * price, feedback)

    def _price_of(self, slip: Model) -> float | None:
        return next((self._prices[id] for id in self._ids_of(slip) if id in self._prices), None)

    def _ids_of(self, slip: Model) -> list[str]:
        """An edit also goes by the name that the tutor gives to what it mends."""
        others = {other.id for other in self._verdict.slips}
        named = [id for id in self._named() if id not in others]
        return [*(named if slip.id == SMALL_EDIT.id else ()), slip.id or ""]

    def _named(self) -> dict[str, Feedback]:
        """The causes of wrong answers. The public checks' are the same under every seed."""
        told = [result for result in self._failures if not result.hidden] or self._failures
        return {id: one.feedback for one in told[::-1] if (id := one.feedback.mistake)}

    def _told(self, slip: Model) -> Feedback:
        """A failure that shows the slip, if one does so by itself."""
        does, ids = f"The code {slip.does}.", self._ids_of(slip)
        is_first = len(self._verdict.slips) == 1 or slip.id in (SMALL_EDIT.id, NEAR_NAME.id)
        own = [result for result in self._failures if result.feedback.mistake in ids]
        for shown in own or self._failures[:is_first]:
            return replace(shown.feedback, advice=paragraphs(shown.feedback.advice, does))
        return Feedback("wrong", does, does, advice=slip.advice, mistake=slip.id)


def _row(name: str, worth: float, feedback: Feedback | None = None) -> CheckResult:
    return CheckResult(name, "method", False, worth, feedback or Feedback("passed"))


def _earned(rows: Sequence[CheckResult]) -> float:
    return sum(row.score for row in rows)
