"""Compiles an answer, and the files that it imports, into statements that a child can run."""

import __future__

import ast
import warnings
from pathlib import Path
from types import CodeType

from grader import course
from grader.runner.call import Place
from grader.runner.child.loader import Module, Statement
from grader.submission.answers import Answer, Submission
from grader.submission.definitions import LEETCODE_CLASS, is_stub
from grader.submission.imports import importable
from grader.submission.source import Source

_DEFINING = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Program:
    def __init__(self, submission: Submission, answer: Answer, folder: Path | None = None) -> None:
        """With a folder, the code carries its real paths, as a debugger needs."""
        self.labels = submission.cells.keys()
        self.places: list[Place] = []
        self.uncompiled: dict[Place, str] = {}
        self._nodes: list[ast.stmt] = []
        self._folder = folder
        defines = {d.statement: (d.name, d.is_method) for d in answer.definitions}
        self._entry = self._compile(answer.source, defines)
        self._modules = {
            name: self._compile(source, {})
            for name, source in importable(submission, answer.source).items()
        }

    def without(self, skipped: set[Place]) -> tuple[Module, dict[str, Module]]:
        def kept(module: Module) -> Module:
            return module[0], [s for s in module[1] if self.places[s[0]] not in skipped]

        return kept(self._entry), {name: kept(module) for name, module in self._modules.items()}

    def actions(self) -> set[Place]:
        """The statements that do more than define a function, a class or a constant."""
        return {place for place, node in zip(self.places, self._nodes) if not _only_defines(node)}

    def _compile(self, source: Source, defines: dict[ast.stmt, tuple[str, bool]]) -> Module:
        statements: list[Statement] = []
        written: set[str] = set()
        for cell in source.cells:
            for node in cell.statements:
                if isinstance(node, ast.FunctionDef):
                    if is_stub(node) and node.name in written:
                        continue
                    written.add(node.name)
                place = Place(cell.label, node.lineno)
                if code := self._code(node, place):
                    statements.append((len(self.places), code, defines.get(node)))
                    self.places.append(place)
                    self._nodes.append(node)
        return _written_for_leetcode(source), statements

    def _code(self, node: ast.stmt, place: Place) -> CodeType | None:
        path = str(self._folder / place.label) if self._folder else place.label
        # Annotations are not evaluated, so one that names an unimported type does no harm.
        flags = __future__.annotations.compiler_flag
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                code: CodeType = compile(ast.Module([node], []), path, "exec", flags, True)
                return code
        except (SyntaxError, ValueError, RecursionError) as error:
            self.uncompiled[place] = f"raised {type(error).__name__}: {error}"
            return None


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        called = (n.func for n in ast.walk(node) if isinstance(n, ast.Call))
        return all(isinstance(f, ast.Name) and f.id in ("set", "list", "dict") for f in called)
    return isinstance(node, _DEFINING)


def _written_for_leetcode(source: Source) -> bool:
    names = {function.leetcode for step in course.steps() for function in step.functions}
    return any(
        isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in {*names, LEETCODE_CLASS}
        for node in source.statements
    )
