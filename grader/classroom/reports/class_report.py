"""The class report: its figures, its commonest mistakes, and whom to look at."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import mean, median
from typing import Any, NamedTuple

from grader.classroom.reports.losses import anchor, mistakes_of
from grader.classroom.reports.review import review_items
from grader.classroom.settings import Settings
from grader.classroom.tables import csv_of, not_a_formula
from grader.display.html import render
from grader.results import Adjustment, Option, StepResult, SubmissionResult, points
from grader.text import one_line

MAX_OPTION_CODE = 30_000  # Characters. A whole class's options are on one page.


class Telling(NamedTuple):
    """What one student was told of a mistake."""

    call: str
    advice: str


class CommonMistake(NamedTuple):
    """Everyone who made one mistake in one step."""

    step: str
    id: str
    makers: dict[Telling, list[SubmissionResult]]

    @property
    def size(self) -> int:
        return sum(map(len, self.makers.values()))

    @property
    def anchor(self) -> str:
        return anchor(self.step, self.id)


class Offer(NamedTuple):
    """An option as the report shows it."""

    option: Option
    cells: list[str]  # Of its row in adjustments.csv, each quoted as CSV needs.
    code: str


class Alike(NamedTuple):
    step: str
    is_the_kits: bool
    results: list[SubmissionResult]


def report_page(
    settings: Settings,
    graded: Sequence[SubmissionResult],
    pages: Mapping[str, str],
    graded_at: str,
    changes: Sequence[str],
    reference_shapes: Sequence[str],
) -> str:
    return render(
        "report.html",
        course=settings.course,
        settings=settings,
        graded=graded,
        pages=pages,
        graded_at=graded_at,
        changes=changes,
        **_overview(graded, reference_shapes),
    )


def _overview(
    graded: Sequence[SubmissionResult], reference_shapes: Collection[str]
) -> dict[str, Any]:
    marked = [result for result in graded if result.score is not None]
    scores = [result.score or 0 for result in marked] or [0]
    bands = Counter(min(9, int(10 * (r.score or 0) / (r.max_score or 1))) for r in marked)
    # A check without points is not run for everyone, and tells nothing of the marks.
    passes: dict[str, dict[tuple[str, bool], list[bool]]] = defaultdict(dict)
    for step in (step for result in graded for step in result.steps):
        for check in (check for check in step.checks if check.max_score):
            passes[step.step].setdefault((check.name, check.hidden), []).append(check.passed)
    to_look_at = [(r, why, _offers(r)) for r in graded if (why := review_items(r))]
    doubtful = {result.id for result, _, _ in to_look_at}
    return {
        "marked": len(marked),
        "mean": points(mean(scores)),
        "median": points(median(scores)),
        "bands": [bands[band] for band in range(10)],
        "passes": passes,
        "mistakes": _mistakes(graded),
        "to_look_at": to_look_at,
        "columns": ",".join(["id", *Adjustment._fields]),
        "tags": {result.id: _tags(result, result.id in doubtful) for result in graded},
        "alike": _alike(graded, reference_shapes),
    }


def _tags(result: SubmissionResult, is_doubtful: bool) -> list[str]:
    facts = {
        "needs-a-look": is_doubtful,
        "late": result.lateness.late,
        "adjusted": result.adjustment != Adjustment(),
    }
    ids = (id for step in result.steps for check in step.checks for id in mistakes_of(check))
    return [*(tag for tag, holds in facts.items() if holds), *dict.fromkeys(ids)]


def _offers(result: SubmissionResult) -> list[Offer]:
    # A page spells out control characters, so an id that has one would not be found again.
    id = result.id if one_line(result.id) == result.id else result.student.lms_id or result.id
    offers = []
    for option in result.options:
        row = option.row._replace(use=not_a_formula(option.row.use))
        cells = [not_a_formula(id), *map(str, row.cells().values())]
        cells = cells if cells[-1] else cells[:-1]  # A file may not have the last column.
        quoted = [cell and csv_of([[cell]]).removesuffix("\r\n") for cell in cells]
        code = "\n\n".join(f"# {label}\n{text.rstrip()}" for label, text in option.code.items())
        if len(code) > MAX_OPTION_CODE:
            code = f"{code[:MAX_OPTION_CODE]}\n… The rest is too long to show here."
        offers.append(Offer(option, quoted, code))
    return offers


def _mistakes(graded: Sequence[SubmissionResult]) -> list[CommonMistake]:
    found: dict[tuple[str, str], CommonMistake] = {}
    for result in graded:
        for step in result.steps:
            for id in dict.fromkeys(id for check in step.checks for id in mistakes_of(check)):
                mistake = found.setdefault((step.step, id), CommonMistake(step.step, id, {}))
                mistake.makers.setdefault(_told(id, step), []).append(result)
    return sorted(found.values(), key=lambda mistake: -mistake.size)


def _told(id: str, step: StepResult) -> Telling:
    """Both are empty for a second slip, when every message tells of the first."""
    for check in (check for check in step.checks if mistakes_of(check)[:1] == [id]):
        return Telling(check.feedback.happened, check.feedback.advice)
    return Telling("", "")


def _alike(graded: Sequence[SubmissionResult], reference_shapes: Collection[str]) -> list[Alike]:
    groups: dict[tuple[str, str], list[SubmissionResult]] = defaultdict(list)
    for result in graded:
        for key in result.shapes.items():
            groups[key].append(result)
    found = (Alike(step, shape in reference_shapes, same) for (step, shape), same in groups.items())
    return [group for group in found if group.is_the_kits or len(group.results) > 1]
