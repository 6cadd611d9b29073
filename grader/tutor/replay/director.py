"""Chooses the call to replay, and joins its recording to what the tutor has found.

The call is the one that `ladder check` prints. Where that one cannot show the failure, another is
replayed, and the replay says so. Whatever is marked in it was seen in the call that is replayed.
"""

from dataclasses import replace

from grader.calls import describe
from grader.calls.describe import the_call
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.course import Step
from grader.errors import BadInput
from grader.steps import Attempt, Case, Rules, spell
from grader.steps.cases import NoAnswer
from grader.text import clip, count
from grader.tutor.detectors import diagnose
from grader.tutor.evidence import Evidence, Finding
from grader.tutor.explaining import Explanation, Tutor
from grader.tutor.pointing import move_behind, opening
from grader.tutor.replay.emphasis import emphasis_of
from grader.tutor.replay.layout import lay_out
from grader.tutor.replay.moments import moments, turns
from grader.tutor.replay.reference import reference_replay, tally
from grader.tutor.replay.replay import Replay


def replay_step(step: Step, under_test: SubmissionUnderTest, told: Explanation | None) -> Replay:
    """Replay the step's first failure, or its example if nothing fails."""
    if told and told.evidence:
        replay = _replay_failure(step, under_test, told.evidence, told.finding)
    elif told and told.feedback.example:  # A plain test has failed.
        function, args = told.feedback.example
        replay = replay_case(step, under_test, function, under_test.rules(function).case(*args))
    else:
        written = [f.name for f in step.functions if f.name in under_test.submission.answers]
        function = (written or [step.functions[-1].name])[-1]
        replay = replay_case(step, under_test, function, under_test.rules(function).showcase)
        if told and replay.sources:
            replay.aside = "This is the step's example, and not the call that fails the check."
    replay.diagnosis = told.feedback.message if told else ""
    return replay


def replay_case(
    step: Step, under_test: SubmissionUnderTest, function: str, case: Case, explains: bool = True
) -> Replay:
    """Make a call, and replay it with whatever the tutor finds in it."""
    try:
        attempt = under_test.attempt(function, case, "public")
    except CheckFailed as failed:
        if not (problem := case.problem()).is_search:
            raise BadInput(f"There is nothing to show yet. {failed.feedback.message}") from None
        replay = reference_replay(problem, step.heading, the_call(function, case))
        replay.whose, replay.verdict = "The reference search, not yours", failed.feedback.message
        return replay
    finally:
        under_test.end_check()
    evidence = Tutor(under_test).evidence(function, attempt)
    evidence = replace(evidence, is_recorded_anyway=attempt.returned)
    return _replay(
        step,
        evidence,
        diagnose(evidence) if explains and _is_known_to_fail(attempt, evidence.rules) else None,
    )


def _is_known_to_fail(attempt: Attempt, rules: Rules) -> bool:
    if isinstance(attempt.case.expected, NoAnswer):
        return attempt.stopped
    return not attempt.passed and (rules.can_judge or not attempt.returned)


def _replay_failure(
    step: Step, under_test: SubmissionUnderTest, evidence: Evidence, finding: Finding | None
) -> Replay:
    function, case = evidence.function, evidence.failure.case
    if finding and finding.seen_in:
        replay = _replay(step, replace(evidence, failure=finding.seen_in), finding)
        aside = f"The check fails on {case.about or 'another input'}. This smaller call shows why."
    elif case.is_several and case.is_large:
        replay = replay_case(step, under_test, function, evidence.rules.showcase)
        aside = f"The check fails on {case.about}. This is only the step's example."
    elif case.is_several:
        first = evidence.rules.case(case.args[0][0], *case.args[1:])
        replay = replay_case(step, under_test, function, first)
        aside = "The check fails on several calls in a row. This is only the first of them."
    elif finding and finding.preface:
        replay = replay_case(step, under_test, function, case)
        aside = "The check fails when other calls come before this one. Here it runs by itself."
    else:
        return _replay(step, evidence, finding)
    replay.aside = aside
    return replay


def _replay(step: Step, evidence: Evidence, finding: Finding | None) -> Replay:
    attempt, case = evidence.failure, evidence.failure.case
    search = evidence.recorded(attempt)
    problem, shown = search.problem, moments(search)
    move = move_behind(evidence, finding)
    place = next((found.place for found in (finding, move) if found and found.place), None)
    emphasis = emphasis_of(problem, attempt, move.nodes if move else ())
    taken = [take.node for take in search.takes]
    claimed = [node for route in problem.claimed for node in route]
    legal = search.distances(problem.starts)
    held = [node for holder in search.working for node in holder.arrivals if node in legal]
    files = [*(moment.file for moment in shown), *([place.label] if place else [])]
    rows, ending = turns(search, search.names_on(place))
    replay = Replay(
        step.heading,
        the_call(evidence.function, case),
        "Your code",
        lay_out(problem, emphasis, [*problem.faults, *claimed, *taken, *held]),
        shown,
        rows,
        ending,
        verdict=_verdict(attempt),
        sources={file: search.cells[file].text for file in dict.fromkeys(files)},
        opening=opening(search.steps, move),
        sentence=move.seen if move else "",
        cause=finding.seen if finding and finding is not move else "",
        advice=finding.advice if finding else "",
        at_fault=place,
    )
    if not search.recording.whole:
        replay.cut_short = (
            f"The recording is cut short: it has the first {count(len(shown), 'line')} that ran."
        )
    if case.is_large and case.neighbours and problem.goal:
        yours = tally(problem, "Your search", attempt.reply.expanded)
        replay.tallies = [yours, tally(problem, "The reference search")]
    return replay


def _verdict(attempt: Attempt) -> str:
    if attempt.passed:
        return f"It returned {clip(spell(attempt.answer), 300)}{describe.approval(attempt)}"
    return f"It {describe.what_happened(attempt, secret=False)}"
