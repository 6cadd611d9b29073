"""Finds where a failure can be seen: the moment of its recording, and the line that ran then."""

import contextlib
from collections.abc import Sequence

from grader.engine.call import Place
from grader.engine.recording import RecordedStep
from grader.tutor.evidence import Evidence, Finding
from grader.tutor.experiments import OutOfTime
from grader.tutor.moves.first import first_wrong_move


def move_behind(evidence: Evidence, finding: Finding | None) -> Finding | None:
    """Give the finding's moment. A model's has none, but the recording may show a wrong move."""
    if finding and finding.time is not None:
        return finding
    with contextlib.suppress(OutOfTime):
        return first_wrong_move(evidence) if finding and not finding.place else None
    return None


def opening(steps: Sequence[RecordedStep], move: Finding | None) -> int:
    """Give the step of the move; or else the end, or where the last exception was raised."""
    if move:
        return move.time or 0
    time = len(steps) - 1
    while time > 0 and all(step.event == "raised" for step in steps[time - 1 :]):
        time -= 1
    return max(0, time)


def where_it_shows(evidence: Evidence, finding: Finding | None) -> Place | None:
    """Give the line that raised or that did most work, or else the one that the replay opens at."""
    reply = evidence.failure.reply
    if reply.error and reply.error.stack:
        return reply.error.stack[-1]
    if reply.shares:
        return reply.shares[0][0]
    if finding and (finding.preface or finding.seen_in) or not (search := evidence.search):
        return None  # No recording of this call shows it.
    return search.steps[opening(search.steps, move_behind(evidence, finding))].place
