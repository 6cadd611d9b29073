"""Chooses the case to show, and records the learner's function on it."""

from collections.abc import Sequence

from grader.checks import describe
from grader.checks.bench import Bench, CheckFailed
from grader.checks.cases import Attempt, Case
from grader.checks.spelling import spell, spell_call
from grader.course import Step
from grader.engine.call import Each
from grader.engine.recording import Step as RecordedStep
from grader.errors import BadInput
from grader.pictures.layout import lay_out
from grader.pictures.moments import moments, turns
from grader.pictures.reference import reference_replay, shortest, tally
from grader.pictures.replay import Replay
from grader.results import Feedback
from grader.text import clip, count
from grader.tutor.explaining import Tutor
from grader.tutor.moves.first import first_wrong_move

_REPEATING = ("late-marking", "tries-every-path", "dead-ends")


def failing_case(step: Step, bench: Bench, failure: Feedback | None) -> tuple[str, Case]:
    """The small case that fails. For code that is only slow, one that shows its repeats."""
    if failure and failure.example:
        function, args = failure.example
        if isinstance(args[0], Each):
            args = args[0][0], *args[1:]
        return function, bench.rules(function).case(*args)
    written = [f.name for f in step.functions if f.name in bench.submission.answers]
    function = (written or [step.functions[-1].name])[-1]
    rules = bench.rules(function)
    if failure and failure.mistake in _REPEATING and rules.multiplying_routes:
        return function, rules.multiplying_routes[1]
    return function, rules.showcase


def replay_of(
    step: Step, bench: Bench, function: str, case: Case, failure: Feedback | None
) -> Replay:
    call = spell_call(function, case.args) if not case.about else f"{function}, on {case.about}"
    try:
        attempt = bench.attempt(function, case, "public")
    except CheckFailed as failed:
        if not (stage := case.rules.stage(case, None)).is_search:
            raise BadInput(f"There is nothing to show yet. {failed.feedback.message}") from None
        replay = reference_replay(stage, step.heading, call)
        replay.whose, replay.verdict = "The reference search, not yours", failed.feedback.message
        return replay
    finally:
        bench.end_check()
    evidence = Tutor(bench).evidence(function, attempt)
    search = evidence.recorded(attempt)
    stage, finding = search.stage, None
    if not attempt.right or failure and (failure.mistake in _REPEATING or attempt.repeats):
        finding = first_wrong_move(evidence)
    blamed: Sequence[str] = getattr(finding, "nodes", ())
    route, shown = shortest(stage), moments(search)
    held = (node for holder in search.working for node in holder.arrivals)
    claimed = (node for route in stage.claimed for node in route)
    wanted = [*blamed, *route, *claimed, *(take.node for take in search.takes)]
    legal = search.distances(stage.all_starts)
    replay = Replay(
        step.heading,
        call,
        "Your code",
        lay_out(stage, [*wanted, *(node for node in held if node in legal)]),
        shown,
        turns(search),
        _verdict(attempt),
        attempt.right,
        failure.message if failure else "",
        {moment.file: search.cells[moment.file].text for moment in shown},
        finding.time or 0 if finding else _last_word(search.steps),
        finding.seen if finding else "",
        blamed,
        stage.faults,
        route,
        stage.claimed,
    )
    if not search.recording.whole:
        replay.cut_short = (
            f"The recording is cut short: it has the first {count(len(shown), 'line')} that ran."
        )
    if case.about and case.neighbours:
        yours = tally(stage, "Your search", attempt.reply.expanded)
        replay.tallies = [yours, tally(stage, "The reference search")]
    return replay


def _last_word(steps: Sequence[RecordedStep]) -> int:
    """The end; or where the exception that ended it was raised."""
    time = len(steps) - 1
    while time > 0 and all(step.event == "raised" for step in steps[time - 1 :]):
        time -= 1
    return max(0, time)


def _verdict(attempt: Attempt) -> str:
    if attempt.right:
        return f"It returned {clip(spell(attempt.answer), 300)}, which is right."
    return f"It {describe.what_happened(attempt, secret=False)}"
