"""The one list of detectors. The first that finds something is the one that the learner hears."""

import contextlib

from grader.tutor import answers, by_model, python_errors, python_slips, slowness
from grader.tutor.evidence import Detector, Evidence, Finding
from grader.tutor.experiments import OutOfTime
from grader.tutor.moves.first import first_wrong_move
from grader.tutor.moves.order import one_path_only
from grader.tutor.moves.repeats import asked_twice, level_comes_back


def _authors_mistake(evidence: Evidence) -> Finding | None:
    for id, applies, advice in evidence.rules.mistakes:
        if applies(evidence):
            return Finding(id, None, "", advice if isinstance(advice, str) else advice(evidence))
    return None


DETECTORS: list[Detector] = [
    _authors_mistake,
    # Models, which explain every answer at once.
    by_model.on_every_case,
    # Slips in Python itself, which would make any search go wrong in its wake.
    python_slips.word_taken_apart,
    python_slips.shared_list,
    python_slips.early_return,
    python_slips.item_skipped,
    python_slips.half_a_swap,
    python_slips.sign_for_a_sum,
    python_slips.reset_in_a_loop,
    python_slips.never_emptied,
    python_slips.method_not_called,
    answers.wrong_type,
    python_slips.none_from_a_method,
    python_errors.swapped_arguments,
    python_errors.cause_of_the_error,
    # The search.
    by_model.on_single_paths,
    first_wrong_move,
    one_path_only,
    asked_twice,
    level_comes_back,
    python_slips.endless_loop,
    answers.changed_input,
    answers.wrong_item,
    answers.last_line,
    # Code that is stopped on a large case.
    slowness.printing,
    slowness.lopsided_search,
    slowness.repeated_places,
    slowness.list_lookup,
    slowness.all_pairs,
    slowness.dead_ends,
    slowness.repeated_calls,
    slowness.repeated_work,
]


def diagnose(evidence: Evidence) -> Finding | None:
    for detector in DETECTORS:
        with contextlib.suppress(OutOfTime):  # A later one may need no further run.
            if finding := detector(evidence):
                return finding
    return None
