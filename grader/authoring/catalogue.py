"""Programs to try a step's checks on: those in a course's `catalogue/`, and mechanical mutants."""

import ast
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

from grader.checking.plan import Plan
from grader.checking.worker import LocalPool, usable_cores
from grader.course import Step
from grader.engine.guest.changes import replacements
from grader.errors import BadInput, GraderFault
from grader.results import CheckResult, StepResult
from grader.storage import read_text, read_toml
from grader.text import clip

# The least and the most of a step's points that each kind of wrong program may get.
SHARES = {"": (0, 1), "slip": (0.75, 1), "two slips": (0.55, 1), "wrong idea": (0, 0.65)}
SHARES |= {"flaw": (0.45, 0.65), "other order": (0.2, 0.4)}


class Sample(NamedTuple):
    """One program of a catalogue, and how it should be judged."""

    step: Step
    name: str
    code: str
    correct: bool
    mistakes: tuple[str, ...] = ()  # Of two, either may be named.
    slow: bool = False  # Its answers are right, so it may lose only speed marks.
    kind: str = ""  # One of SHARES.

    @property
    def mistake(self) -> str | None:
        """Its mistake, if it has just one."""
        return self.mistakes[0] if len(self.mistakes) == 1 else None

    @property
    def files(self) -> dict[str, bytes]:
        return {self.step.file: self.code.encode()}

    def misjudged(self, result: StepResult, named: bool = True) -> str | None:
        """What is wrong with the marks that this program was given, if anything."""
        lost = [check for check in result.failures if check.max_score or self.correct]
        if self.correct:
            return f"fails {_told(lost[0])}" if lost else None
        if result.score == result.max_score:
            return "gets full marks"
        least, most = SHARES[self.kind]
        if not least <= round(share := result.score / result.max_score, 6) <= most:
            return f"gets {share:.0%} of the points, and is listed as: {self.kind}"
        if self.slow and lost and lost[0].kind != "speed":
            return f"is only slow, but fails “{lost[0].name}”: {lost[0].feedback.summary}"
        # A model's name is proved by the runs, so a catalogue need not foresee it.
        slips = {slip for check in result.checks for slip in check.slips}
        unforeseen = set(result.mistakes) - slips - set(self.mistakes)
        is_missed = self.mistakes and set(self.mistakes).isdisjoint(result.mistakes)
        if named and (unforeseen or is_missed):
            return f"is named {', '.join(result.mistakes) or 'nothing'}"
        return None


def _told(check: CheckResult) -> str:
    message = clip(check.feedback.message, 600).replace("\n\n", "\n")
    return f"“{check.name}”{f' ({check.written_at})' if check.written_at else ''}:\n{message}"


def samples(step: Step) -> list[Sample]:
    """The step's reference solutions, and then its catalogue."""
    path = step.catalogue
    table = read_toml(path) if path.exists() else {}
    correct = {p.stem: read_text(p, 1) for p in step.solutions()} | table.get("correct", {})
    found = [Sample(step, name, code, correct=True) for name, code in correct.items()]
    bases = correct | table.get("parts", {})
    for entry in table.get("wrong", []):
        listed, slow = entry.get("mistake", []), entry.get("slow", False)
        mistakes = (listed,) if isinstance(listed, str) else tuple(listed)
        if (kind := entry.get("kind", "")) not in SHARES:
            raise BadInput(f"{path}: kind must be one of {', '.join(filter(None, SHARES))}.")
        for base, edits in entry.get("edit", {}).items():
            if base not in bases:
                raise BadInput(f"{path}: edit.{base} must be one of {', '.join(bases)}.")
            words = [*mistakes, entry.get("name")] if len(mistakes) < 2 else [entry.get("name")]
            label = ", ".join(filter(None, words)) or "unnamed"
            name = f"{label} in {base}"
            code = _edited(bases[base], edits, name)
            found.append(Sample(step, name, code, False, mistakes, slow, kind))
    return found


def graded(programs: Sequence[Sample], plan: Plan, **changes: Any) -> list[StepResult]:
    """Grade programs of one step on every core."""
    pool = LocalPool(replace(plan, runs_all=True, **changes), usable_cores())
    with ThreadPoolExecutor(pool.size) as threads, closing(pool):
        pool.get_ready()  # A file of checks that cannot be loaded shows here.
        results = list(threads.map(lambda one: pool.grade(one.name, one.files), programs))
    for result in (result for result in results if not result.steps):
        raise GraderFault(f"{result.id} could not be graded: {' '.join(result.notes)}")
    return [result.steps[0] for result in results]


def _edited(code: str, edits: list[list[str]], name: str) -> str:
    for old, new in edits:
        if code.count(old) != 1:
            raise BadInput(f"{name}: the text {old!r} must occur exactly once in the program.")
        code = code.replace(old, new)
    return code


class Mutant(NamedTuple):
    change: str
    code: str


def mutants(code: str) -> Iterator[Mutant]:
    for index, node in enumerate(ast.walk(ast.parse(code))):
        for replacement in replacements(node):
            mutated = ast.parse(code)  # It is far quicker than a deep copy.
            target = list(ast.walk(mutated))[index]
            ast.fix_missing_locations(_Swap(target, replacement).visit(mutated))
            change = f"line {vars(node)['lineno']}: {_head(node)} → {_head(replacement)}"
            yield Mutant(change, ast.unparse(mutated))


def _head(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


class _Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self._old, self._new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self._new if node is self._old else self.generic_visit(node)
