"""The table of marks that `ladder grade` prints."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from grader.classroom.reports.review import is_right_to_left, review_items
from grader.course import Step
from grader.results import SubmissionResult
from grader.text import clip, one_line


def print_marks(results: Sequence[SubmissionResult], steps: Sequence[Step]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("submission", overflow="fold")
    for step in steps:
        table.add_column(str(step.number), justify="right", no_wrap=True)
    table.add_column("total", justify="right", no_wrap=True)
    table.add_column("remarks", overflow="fold")
    for result in results:
        marks = [str(s.score) if s.attempted else "-" for s in result.steps] or [""] * len(steps)
        total = "none" if result.score is None else f"{result.score}/{result.max_score}"
        name = one_line(result.id)
        if is_right_to_left(name):  # Isolated, or a terminal would reverse the marks after it.
            name = f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
        # Text, so that a name such as [bold] is not taken for markup.
        table.add_row(Text(name), *marks, total, Text(_remarks(result)))
    Console().print(table)


def _remarks(result: SubmissionResult) -> str:
    if result.status != "graded":
        return f"{result.status}: {clip(' '.join(result.notes), 200)}"
    if not any(step.attempted for step in result.steps):
        return "not attempted"
    remarks: dict[str, object] = {"needs a look": review_items(result), "late": result.student.late}
    remarks["adjusted"] = result.score != result.automatic_score
    return ", ".join([*(name for name, holds in remarks.items() if holds), *result.mistakes])
