"""An answer, and the files that it imports, as statements that can be run one at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from grader.engine.call import Place
from grader.engine.guest.loader import Module, Statement
from grader.engine.reading import read
from grader.submission.answers import Answer, Submission
from grader.submission.imports import importable
from grader.submission.source import Source

Compiler = Callable[[str, str], Any]  # As `guest.outline.compiled`.
_IN_THE_ENGINE = partial(read, "compile")


class Program:
    def __init__(
        self, submission: Submission, answer: Answer, compiler: Compiler = _IN_THE_ENGINE
    ) -> None:
        self.texts: dict[str, str] = {}
        self.places: list[Place] = []
        self.actions: set[Place] = set()  # They do more than define something.
        self.uncompiled: dict[Place, str] = {}
        self._submission, self._answer, self._compiler = submission, answer, compiler
        self._entry = self._compile(answer.source)
        imported = importable(submission, answer.source)
        self._modules = {name: self._compile(source) for name, source in imported.items()}

    def without(self, skipped: set[Place]) -> tuple[Module, dict[str, Module]]:
        def kept(module: Module) -> Module:
            return module[0], [s for s in module[1] if self.places[s[0]] not in skipped]

        return kept(self._entry), {name: kept(module) for name, module in self._modules.items()}

    def _compile(self, source: Source) -> Module:
        statements: list[Statement] = []
        written: set[str] = set()
        for cell in (cell for cell in source.cells if cell.statements):
            self.texts[cell.label] = cell.text
            too_large = [("", "is too large to compile")] * len(cell.statements)
            codes = self._compiler(cell.label, cell.text) or too_large
            for statement, (code, problem) in zip(cell.statements, codes):
                if statement.is_stub and statement.heading in written:
                    continue
                written.add(statement.heading)
                place = Place(cell.label, statement.line)
                if problem:
                    self.uncompiled[place] = problem
                    continue
                own = [d for d in statement.definitions if d in self._answer.definitions]
                defines = (own[-1].name, own[-1].is_method) if own else None
                statements.append((len(self.places), code, defines))
                self.places.append(place)
                if not statement.only_defines:
                    self.actions.add(place)
        return self._submission.is_for_leetcode(source), statements
