"""What in a submission's files should make an instructor look before its mark stands."""

from collections.abc import Iterable, Iterator

from grader.results import StepResult
from grader.submission.answers import Submission
from grader.submission.lms import recognise


def review_flags(submission: Submission, results: Iterable[StepResult]) -> Iterator[str]:
    tops = sorted({source.name.partition("/")[0] for source in submission.sources})
    if len({label.id for label in recognise(tops).values()}) > 1:
        yield "It seems to hold several students' work. Give a whole download to --class."
    for step in (submission.course.find(result.step) for result in results if not result.passed):
        if others := submission.passed_over(step):
            yield f"{step.id}: another answer was not graded, in {', '.join(others[:5])}."
