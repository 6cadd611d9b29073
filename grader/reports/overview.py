"""The figures and lists in the class report."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from statistics import mean, median
from typing import Any, NamedTuple

from grader.reports.losses import anchor, mistakes_of
from grader.reports.review import doubts_about
from grader.reports.spreadsheets import as_text, csv_of
from grader.results import Adjustment, Option, StepResult, SubmissionResult, points
from grader.text import one_line

MAX_OPTION_CODE = 30_000  # Characters. A whole class's options are on one page.


class Told(NamedTuple):
    """What one student was told of a mistake."""

    call: str
    advice: str


class Mistake(NamedTuple):
    """Everyone who made one mistake in one step."""

    step: str
    id: str
    makers: dict[Told, list[SubmissionResult]]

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


def overview(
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
    to_look_at = [(r, why, _offers(r)) for r in graded if (why := doubts_about(r))]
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
        row = option.row._replace(use=as_text(option.row.use))
        cells = [as_text(id), *map(str, row.cells().values())]
        cells = cells if cells[-1] else cells[:-1]  # A file may not have the last column.
        quoted = [cell and csv_of([[cell]]).removesuffix("\r\n") for cell in cells]
        code = "\n\n".join(f"# {label}\n{text.rstrip()}" for label, text in option.code.items())
        if len(code) > MAX_OPTION_CODE:
            code = f"{code[:MAX_OPTION_CODE]}\n… The rest is too long to show here."
        offers.append(Offer(option, quoted, code))
    return offers


def _mistakes(graded: Sequence[SubmissionResult]) -> list[Mistake]:
    found: dict[tuple[str, str], Mistake] = {}
    for result in graded:
        for step in result.steps:
            for id in dict.fromkeys(id for check in step.checks for id in mistakes_of(check)):
                mistake = found.setdefault((step.step, id), Mistake(step.step, id, {}))
                mistake.makers.setdefault(_told(id, step), []).append(result)
    return sorted(found.values(), key=lambda mistake: -mistake.size)


def _told(id: str, step: StepResult) -> Told:
    """Both are empty for a second slip, when every message tells of the first."""
    for check in (check for check in step.checks if mistakes_of(check)[:1] == [id]):
        call, *rest = check.feedback.message.split("\n\n")
        # In marks that were stored without a rubric, the last paragraph gives a slip's cost.
        rest = rest[:-1] if check.slips and not step.rubric else rest
        return Told(call, rest[-1] if rest else "")
    return Told("", "")


def _alike(graded: Sequence[SubmissionResult], reference_shapes: Collection[str]) -> list[Alike]:
    groups: dict[tuple[str, str], list[SubmissionResult]] = defaultdict(list)
    for result in graded:
        for key in result.shapes.items():
            groups[key].append(result)
    found = (Alike(step, shape in reference_shapes, same) for (step, shape), same in groups.items())
    return [group for group in found if group.is_the_kits or len(group.results) > 1]
