"""Works a step's limits out from its catalogue, and checks that they leave a margin each side."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from math import sqrt

from grader.authoring.catalogue import Sample, graded
from grader.calls.limits import LEAST_LIMIT, Table
from grader.checking.plan import Plan
from grader.course import IN_ALL
from grader.engine.call import SECOND
from grader.results import Cost, StepResult

MARGIN = 1.5  # Between a limit and any accepted program, and between some limit and a slow one.

# Where no slow program is near, a limit is generous, for approaches that the catalogue lacks.
_TIMES_THE_REFERENCE = 8
_TIMES_THE_COSTLIEST = 2
_LEAST_IN_ALL, _TIMES_IN_ALL = int(6.4 * SECOND), 1.6
# Times the usual limit, and times the costliest program. Hidden cases vary by seed.
_SMALL_CASES = {"small public cases": (1, _TIMES_THE_COSTLIEST), "small hidden cases": (10, 4)}

Key = tuple[str, str]  # A function, and a kind of case.


def thin_margins(program: Sample, result: StepResult, headroom: float) -> Iterator[str]:
    """A slow program shows its own margin, by losing marks although it is given headroom."""
    for call in (call for check in result.checks for call in check.calls):
        is_small = call.kind in _SMALL_CASES
        share = call.used / call.limit * (1 if is_small else headroom)
        if (program.correct or program.slow and is_small) and share * MARGIN > 1:
            yield f"uses {share:.0%} of the limit on {call.kind or 'a case'}"


def work_out(plan: Plan, programs: Sequence[Sample]) -> Table:
    """The reference solution must come first."""
    plan = replace(plan, explain=False)
    accepted = [program for program in programs if program.correct]
    results = graded(accepted, plan, limits={}, time_multiplier=100)
    reference, costliest = _costliest(results[:1]), _costliest(results)
    limits = {
        key: max(LEAST_LIMIT, _TIMES_THE_REFERENCE * cost, _TIMES_THE_COSTLIEST * costliest[key])
        for key, cost in reference.items()
    }
    small = {key: 10 * SECOND for key in limits if key[1] in _SMALL_CASES}
    slow = [program for program in programs if program.slow]
    slow_results = graded(slow, plan, limits=_table(limits | small, reference), headroom=MARGIN)
    for key, cost in _costliest([*results, *slow_results]).items():
        if key in small:
            usual, times = _SMALL_CASES[key[1]]
            limits[key] = max(
                usual * max(LEAST_LIMIT, _TIMES_THE_REFERENCE * reference[key]), times * cost
            )
    for result in (result for result in slow_results if result.score == result.max_score):
        # It would get away with it, so put one limit half-way between it and the accepted ones.
        costs = {key: cost for key, cost in _costliest([result]).items() if key not in small}
        for key in sorted(costs, key=lambda key: costs[key] / costliest[key])[-1:]:
            if costs[key] > MARGIN**2 * costliest[key]:
                limits[key] = min(limits[key], int(sqrt(costs[key] * costliest[key])))
    public = StepResult("", tuple(check for check in results[0].checks if not check.hidden))
    for function in {function for function, _ in limits}:
        totals = [_total(result, function) for result in results]
        totals += [_total(result, function, _SMALL_CASES) for result in slow_results]
        limits[function, IN_ALL] = max(_LEAST_IN_ALL, int(_TIMES_IN_ALL * max(totals)))
        reference[function, IN_ALL] = totals[0]
    table = _table(limits, reference)
    for function, kinds in table.items():
        kinds[IN_ALL]["public"] = _total(public, function)  # What a learner's work is set beside.
    return table


def as_toml(table: Table) -> str:
    """Write a kind of case a line. tomli-w would give each a table, in three times the room."""
    lines = ["# Counted instructions. `ladder verify` writes this file.", "format = 1"]
    for function, kinds in table.items():
        lines += ["", f"[limits.{function}]"]
        for kind, entry in sorted(kinds.items()):
            figures = ", ".join(f"{name} = {value:_}" for name, value in entry.items())
            lines.append(f"{json.dumps(kind)} = {{ {figures} }}")
    return "\n".join(lines) + "\n"


def _total(result: StepResult, function: str, kinds: Container[str] | None = None) -> int:
    calls = (call for call in result.calls if call.function == function)
    return sum(call.used for call in calls if kinds is None or call.kind in kinds)


def _costliest(results: Iterable[StepResult]) -> dict[Key, int]:
    calls: list[Cost] = [call for r in results for check in r.checks for call in check.calls]
    return {(call.function, call.kind): call.used for call in sorted(calls) if call.kind}


def _table(
    limits: dict[Key, int], reference: dict[Key, int]
) -> dict[str, dict[str, dict[str, int]]]:
    table: dict[str, dict[str, dict[str, int]]] = {}
    for (function, kind), limit in sorted(limits.items()):
        entry = {"limit": limit, "reference": reference[function, kind]}
        table.setdefault(function, {})[kind] = {k: int(float(f"{v:.3g}")) for k, v in entry.items()}
    return table
