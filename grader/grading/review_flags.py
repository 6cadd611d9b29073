"""What in a submission's files should make an instructor look before its mark stands."""

from collections.abc import Iterator, Sequence
from itertools import islice

from grader.course import Step
from grader.engine.refusals import ENGINE_LIMIT
from grader.results import Flag, StepResult
from grader.submission.answers import Submission
from grader.submission.imports import sources_used
from grader.submission.lms import recognise
from grader.submission.near_misses import candidates, near_miss

_MOST_CHOICES = 5  # Of files for one step, and of names for one function.


def review_flags(submission: Submission, results: Sequence[StepResult]) -> Iterator[Flag]:
    tops = sorted({source.name.partition("/")[0] for source in submission.sources})
    if len({label.id for label in recognise(tops).values()}) > 1:
        yield Flag("It seems to hold several students' work. Give a whole download to --class.")
    steps = [submission.course.find(result.step) for result in results]
    for step, result in zip(steps, results):
        if result.score < result.max_score:
            for find in (_other_files, _other_names, _newer_names):
                yield from find(submission, step)
            yield from [*_engine_limits(result), *_low_mark(result)]
    if unread := _unread_work(submission, steps, unused_code(submission, results)):
        yield Flag(f"Handed in but not used: {', '.join(unread[:20])}.")


def stands_for(submission: Submission, steps: Sequence[Step], file: str, name: str) -> list[str]:
    """The unanswered functions that a function of another name may be meant as."""
    return [
        wanted
        for step in steps
        for wanted in _unanswered(submission, step)
        if any((one.file, one.name) == (file, name) for one in candidates(submission, wanted))
    ]


def _engine_limits(result: StepResult) -> Iterator[Flag]:
    for check in [c for c in result.failures if ENGINE_LIMIT in c.feedback.message][:1]:
        cause = f"{result.step} met {ENGINE_LIMIT}, and may be right in ordinary Python"
        yield Flag(f"{cause}: {check.feedback.summary}", result.step)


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
    for wanted in _unanswered(submission, step):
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


def uncounted(submission: Submission, counted: Sequence[str]) -> list[tuple[Step, str]]:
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


def _unanswered(submission: Submission, step: Step) -> Iterator[str]:
    """Its functions that have no answer under their own names."""
    for function in step.functions:
        answer = submission.answers.get(function.name)
        names = {definition.name for definition in answer.definitions} if answer else set()
        if not answer or names and names.isdisjoint(function.names):
            yield function.name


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


def unused_code(submission: Submission, results: Sequence[StepResult]) -> list[str]:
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
