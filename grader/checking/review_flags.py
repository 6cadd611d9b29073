"""What in a submission's files should make an instructor look before its mark stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from grader.calls.under_test import SubmissionUnderTest
from grader.course import Step
from grader.engine.refusals import ENGINE_LIMIT
from grader.results import Flag, StepResult, SubmissionResult
from grader.steps.models import NEAR_NAME
from grader.submission.answers import Submission, shapes_of
from grader.submission.imports import sources_used
from grader.submission.near_misses import candidates, near_miss, unanswered, under_a_near_name
from grader.text import one_line

_MOST_CHOICES = 5  # Of files for one step, and of names for one function.


def for_review(
    result: SubmissionResult, under_test: SubmissionUnderTest, counted: Sequence[str]
) -> SubmissionResult:
    """Add what an instructor needs beside the mark: the code, what was not used, and flags."""
    submission = under_test.submission
    steps = [submission.course.find(step.step) for step in result.steps]
    for step, graded in zip(steps, result.steps):
        if any(NEAR_NAME.id in check.slips for check in graded.rubric):
            for name in (f.name for f in step.functions if f.name not in submission.answers):
                submission = under_a_near_name(submission, name) or submission
    used, unused = sources_used(submission, steps), _unused_code(submission, result.steps)
    shown = [*used, *(source for source in submission.sources if source.name in unused)]
    others = _uncounted(submission, counted)
    notes = (f"{file} answers step {s.number}, which does not count here." for s, file in others)
    refused = under_test.skipped_notes(only_engine_limits=True)
    return replace(
        result,
        notes=(*result.notes, *notes),
        flags=tuple(_flags(submission, result.steps, unused, refused)),
        unused=(*unused, *(f"step {s.number} in {file} (it does not count)" for s, file in others)),
        used=tuple(source.name for source in used),
        code={cell.label: cell.text for source in shown for cell in source.cells},
        shapes=shapes_of(submission, steps),
    )


def _flags(
    submission: Submission, results: Sequence[StepResult], unused: list[str], refused: list[str]
) -> Iterator[Flag]:
    steps = [submission.course.find(result.step) for result in results]
    for step, result in zip(steps, results):
        if result.score < result.max_score:
            for find in (_other_files, _other_names, _newer_names):
                yield from find(submission, step)
            yield from [*_engine_limits(result, refused), *_low_mark(result)]
    if unread := _unread_work(submission, steps, unused):
        yield Flag(f"Handed in but not used: {', '.join(unread[:20])}.")


def _engine_limits(result: StepResult, refused: list[str]) -> list[Flag]:
    """`refused` has a note on each top-level statement that met a limit of the engine."""
    step, failures = result.step, [check.feedback for check in result.failures]
    for failure in (failure for failure in failures if failure.is_engine_limit):
        cause = f"{step} met {ENGINE_LIMIT}, and may be right in ordinary Python"
        return [Flag(f"{cause}: {failure.summary}", step)]
    is_mended = any(row.slips for row in result.rubric)
    raised = any(failure.outcome == "error" for failure in failures) and not is_mended
    return [
        Flag(f"{step} raised an exception, and {one_line(n)}", step) for n in refused[:1] if raised
    ]


def _low_mark(result: StepResult) -> Iterator[Flag]:
    if result.doubt:
        first = result.to_fix_first.feedback.summary
        yield Flag(f"{result.step}: {result.doubt} Its first failure: {first}", result.step)


def _other_files(submission: Submission, step: Step) -> Iterator[Flag]:
    others, answer = submission.passed_over(step), submission.answer_to(step)
    if others and answer and answer.error and not answer.definitions:
        others.insert(0, answer.source.name)  # None was run, if the answer is ambiguous.
    for name in others[:_MOST_CHOICES]:
        cause = f"Another answer to step {step.number} was not graded, in {name}."
        yield Flag(cause, step.id, "use", name)


def _other_names(submission: Submission, step: Step) -> Iterator[Flag]:
    for wanted in unanswered(submission, step):
        found = candidates(submission, wanted)[:_MOST_CHOICES]
        for _, name, file in found:
            cause = f"{wanted} was not found, but {file} has a function called {name}."
            yield Flag(cause, step.id, "use", f"{file}:{name} as {wanted}")
        if not found and (near := near_miss(submission, wanted)):
            yield Flag(near.partition("\n")[0], step.id)


def _newer_names(submission: Submission, step: Step) -> Iterator[Flag]:
    """A later upload may hold the answer under another name, while an earlier one is marked."""
    for wanted in (f.name for f in step.functions if f.name in submission.answers):
        marked = submission.answers[wanted].source.name
        newer = (c for c in candidates(submission, wanted) if submission.is_newer(c.file, marked))
        for _, name, file in islice(newer, _MOST_CHOICES):
            cause = f"{wanted} is from {marked}, but the newer {file} has a function called {name}."
            yield Flag(cause, step.id, "use", f"{file}:{name} as {wanted}")


def _uncounted(submission: Submission, counted: Sequence[str]) -> list[tuple[Step, str]]:
    """Each step that does not count, and has an answer that no other imports; with its file."""
    course = submission.course
    own = [submission.answer_to(course.find(id)) for id in counted]
    used = sources_used(submission, list(map(course.find, counted)))
    imported = [source for source in used if source not in [a.source for a in own if a]]
    answers = (
        (step, submission.answer_to(step)) for step in course.steps if step.id not in counted
    )
    return [
        (step, answer.source.name)
        for step, answer in answers
        if answer and answer.definitions and answer.source not in imported
        if all(function.name in submission.answers for function in step.functions)
    ]


def _unread_work(submission: Submission, steps: Sequence[Step], unused: list[str]) -> list[str]:
    """The unused files that may hold an answer, such as those that Python cannot read."""
    is_missing = any(f.name not in submission.answers for step in steps for f in step.functions)
    likely = [
        source.name
        for source in submission.sources
        if any(cell.error for cell in source.cells)
        or is_missing
        and (not submission.answers or any(s.heading for s in source.statements))
    ]
    likely += [name for name, cause in submission.problems.items() if "is empty" not in cause]
    return [name for name in unused if name in likely]


def _unused_code(submission: Submission, results: Sequence[StepResult]) -> list[str]:
    """Files with work in them that played no part, if marks were lost."""
    course = submission.course
    lost = [course.find(result.step) for result in results if result.score < result.max_score]
    used = sources_used(submission, course.steps)
    lessons = {f"{step.module}.ipynb" for step in course.steps}
    spare = [
        source.name
        for source in submission.sources
        if source not in used
        and source.name.rpartition("/")[2] not in lessons
        and not any(
            step.is_stub(source.cells[0].text.encode(errors="replace"))
            for step in course.steps
            if source.cells
        )
        and not (
            source.statements
            and all(s.is_stub or s.only_defines and not s.heading for s in source.statements)
        )
    ]
    rivals = [name for step in lost for name in submission.passed_over(step)]
    return list(dict.fromkeys([*rivals, *spare, *submission.problems])) if lost else []
