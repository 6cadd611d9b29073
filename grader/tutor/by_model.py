"""Names a mistake when a model of it reproduces the code's answers."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain

from grader.steps import Attempt, Case, Rules
from grader.steps.models import Fit, needed_for
from grader.tutor.evidence import Evidence, Finding, public_cases

_FEWEST_CASES = 5
_MOST_STOPS = 8


def on_every_case(evidence: Evidence) -> Finding | None:
    return _finding(evidence, fit_of(evidence), "small inputs")


def on_single_paths(evidence: Evidence) -> Finding | None:
    """Order cannot matter where there is no choice, so a slip shows there beside a wrong idea."""
    paths = _single_paths(evidence.rules)
    if not paths or not _is_small_and_wrong(evidence.failure):
        return None
    fit = _fit(evidence, evidence.attempts(paths), 1)
    return _finding(evidence, fit, "inputs with a single path")


@lru_cache(maxsize=1)  # The tutor asks again, to tell one cause from another.
def fit_of(evidence: Evidence) -> Fit | None:
    """The models that agree with the failure and with every public small case, if any do."""
    if not _is_small_and_wrong(evidence.failure):
        return None
    others = evidence.attempts(public_cases(evidence.rules))
    return _fit(evidence, chain([evidence.failure], others), 2)


def _is_small_and_wrong(attempt: Attempt) -> bool:
    return not (attempt.case.is_large or attempt.right or attempt.stopped)


def _fit(evidence: Evidence, attempts: Iterable[Attempt], most: int) -> Fit | None:
    """Calls that do not end are left out, since the code may be slow or endless as well."""
    fit, stops = Fit(evidence.rules.models, most), 0
    for attempt in chain(attempts, evidence.attempts(fit.sharper_cases())):
        stops += attempt.is_endless
        if not attempt.is_endless:
            fit.observe(attempt)
        if fit.models is None or stops == _MOST_STOPS:
            break
    if stops == _MOST_STOPS and any(model.misread for model in fit.models or ()):
        return None  # The cases that would tell one misreading from another were not reached.
    is_sound = len(fit.attempts) >= _FEWEST_CASES and fit.models and fit.has_varied_answers
    return fit if is_sound else None


def _finding(evidence: Evidence, fit: Fit | None, inputs: str) -> Finding | None:
    """With two mistakes, it explains those that the failure's own input shows."""
    if not (fit and fit.models and (models := needed_for(fit.models, [evidence.failure]))):
        return None
    does = ", and ".join(model.does for model in models)
    seen = f"On each of {len(fit.attempts)} {inputs}, it behaves like code that {does}"
    seen += ", with one other mistake." if len(models) < len(fit.models) else "."
    return Finding(models[0].id, None, seen, " ".join(dict.fromkeys(m.advice for m in models)))


@cache
def _single_paths(rules: Rules) -> list[Case]:
    def is_a_path(case: Case) -> bool:
        problem = case.problem()
        search = problem.waves()
        while len(search.waves[-1]) == 1 and search.advance():
            pass
        return len(search.waves[-1]) == 1

    is_search = rules.models and rules.showcase.problem().is_search
    return list(filter(is_a_path, public_cases(rules))) if is_search else []
