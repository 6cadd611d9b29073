"""Chooses the call to replay, and joins its recording to what the tutor has found.

The call is the one that `ladder check` prints. Where that one cannot show the failure, another is
replayed, and the replay says so. Whatever is marked in it was seen in the call that is replayed.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from grader.checks import describe
from grader.checks.bench import Bench, CheckFailed
from grader.checks.cases import Attempt, Case, NoAnswer
from grader.checks.rules import Rules
from grader.checks.spelling import spell, spell_call
from grader.course import Step
from grader.engine.recording import Step as RecordedStep
from grader.errors import BadInput
from grader.pictures.emphasis import emphasis_of
from grader.pictures.layout import lay_out
from grader.pictures.moments import moments, turns
from grader.pictures.reference import reference_replay, tally
from grader.pictures.replay import Replay
from grader.text import clip, count
from grader.tutor.detectors import diagnose
from grader.tutor.evidence import Evidence
from grader.tutor.explaining import Explanation, Tutor
from grader.tutor.finding import Finding
from grader.tutor.lab import OutOfTime
from grader.tutor.moves.first import first_wrong_move


def replay_step(step: Step, bench: Bench, told: Explanation | None) -> Replay:
    """Replay the step's first failure, or its example if nothing fails."""
    if told and told.evidence:
        replay = _replay_failure(step, bench, told.evidence, told.finding)
    elif told and told.feedback.example:  # A plain test has failed.
        function, args = told.feedback.example
        replay = replay_case(step, bench, function, bench.rules(function).case(*args))
    else:
        written = [f.name for f in step.functions if f.name in bench.submission.answers]
        function = (written or [step.functions[-1].name])[-1]
        replay = replay_case(step, bench, function, bench.rules(function).showcase)
        if told and replay.sources:
            replay.aside = "This is the step's example, and not the call that fails the check."
    replay.diagnosis = told.feedback.message if told else ""
    return replay


def replay_case(
    step: Step, bench: Bench, function: str, case: Case, explains: bool = True
) -> Replay:
    """Make a call, and replay it with whatever the tutor finds in it."""
    try:
        attempt = bench.attempt(function, case, "public")
    except CheckFailed as failed:
        if not (stage := case.stage()).is_search:
            raise BadInput(f"There is nothing to show yet. {failed.feedback.message}") from None
        replay = reference_replay(stage, step.heading, _call(function, case))
        replay.whose, replay.verdict = "The reference search, not yours", failed.feedback.message
        return replay
    finally:
        bench.end_check()
    evidence = Tutor(bench).evidence(function, attempt)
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
    step: Step, bench: Bench, evidence: Evidence[Rules], finding: Finding | None
) -> Replay:
    function, case = evidence.function, evidence.failure.case
    if finding and finding.seen_in:
        replay = _replay(step, replace(evidence, failure=finding.seen_in), finding)
        aside = f"The check fails on {case.about or 'another input'}. This smaller call shows why."
    elif case.is_several and case.about:
        replay = replay_case(step, bench, function, evidence.rules.showcase)
        aside = f"The check fails on {case.about}. This is only the step's example."
    elif case.is_several:
        first = evidence.rules.case(case.args[0][0], *case.args[1:])
        replay = replay_case(step, bench, function, first)
        aside = "The check fails on several calls in a row. This is only the first of them."
    elif finding and finding.preface:
        replay = replay_case(step, bench, function, case)
        aside = "The check fails when other calls come before this one. Here it runs by itself."
    else:
        return _replay(step, evidence, finding)
    replay.aside = aside
    return replay


def _replay(step: Step, evidence: Evidence[Rules], finding: Finding | None) -> Replay:
    attempt, case = evidence.failure, evidence.failure.case
    search = evidence.recorded(attempt)
    stage, shown = search.stage, moments(search)
    move = _move_to_open_at(evidence, finding)
    place = next((found.place for found in (finding, move) if found and found.place), None)
    emphasis = emphasis_of(stage, attempt, move.nodes if move else ())
    taken = [take.node for take in search.takes]
    claimed = [node for route in stage.claimed for node in route]
    legal = search.distances(stage.all_starts)
    held = [node for holder in search.working for node in holder.arrivals if node in legal]
    files = [*(moment.file for moment in shown), *([place.label] if place else [])]
    rows, ending = turns(search, search.names_on(place))
    replay = Replay(
        step.heading,
        _call(evidence.function, case),
        "Your code",
        lay_out(stage, emphasis, [*stage.faults, *claimed, *taken, *held]),
        shown,
        rows,
        ending,
        verdict=_verdict(attempt),
        sources={file: search.cells[file].text for file in dict.fromkeys(files)},
        opening=move.time or 0 if move else _last_word(search.steps),
        sentence=move.seen if move else "",
        cause=finding.seen if finding and finding is not move else "",
        advice=finding.advice if finding else "",
        at_fault=place,
    )
    if not search.recording.whole:
        replay.cut_short = (
            f"The recording is cut short: it has the first {count(len(shown), 'line')} that ran."
        )
    if case.about and case.neighbours and stage.goal:
        yours = tally(stage, "Your search", attempt.reply.expanded)
        replay.tallies = [yours, tally(stage, "The reference search")]
    return replay


def _move_to_open_at(evidence: Evidence[Rules], finding: Finding | None) -> Finding | None:
    """A model's finding has no moment and no line, but the recording may show a wrong move."""
    if finding and finding.time is not None:
        return finding
    with contextlib.suppress(OutOfTime):
        return first_wrong_move(evidence) if finding and not finding.place else None
    return None


def _call(function: str, case: Case) -> str:
    return f"{function}, on {case.about}" if case.about else spell_call(function, case.args)


def _last_word(steps: Sequence[RecordedStep]) -> int:
    """The end; or where the exception that ended it was raised."""
    time = len(steps) - 1
    while time > 0 and all(step.event == "raised" for step in steps[time - 1 :]):
        time -= 1
    return max(0, time)


def _verdict(attempt: Attempt) -> str:
    if attempt.passed:
        return f"It returned {clip(spell(attempt.answer), 300)}{describe.approval(attempt)}"
    return f"It {describe.what_happened(attempt, secret=False)}"
