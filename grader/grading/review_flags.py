"""What in a submission's files should make an instructor look before its mark stands."""

from collections.abc import Iterator, Sequence

from grader.results import Flag, StepResult
from grader.submission.answers import Submission
from grader.submission.imports import sources_used
from grader.submission.lms import recognise
from grader.submission.near_misses import near_miss


def review_flags(submission: Submission, results: Sequence[StepResult]) -> Iterator[Flag]:
    tops = sorted({source.name.partition("/")[0] for source in submission.sources})
    if len({label.id for label in recognise(tops).values()}) > 1:
        yield Flag("It seems to hold several students' work. Give a whole download to --class.")
    for result in (result for result in results if result.score < result.max_score):
        step = submission.course.find(result.step)
        if others := submission.passed_over(step):
            cause = (
                f"Another answer to step {step.number} was not graded, in {', '.join(others[:5])}."
            )
            yield Flag(cause, step.id, "use", others[0])
        for name in (f.name for f in step.functions if f.name not in submission.answers):
            if near := near_miss(submission, name):
                yield Flag(near.partition("\n")[0], step.id)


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
