"""Compiles an answer, and the files that it imports, for the engine."""

from collections.abc import Callable
from typing import Any

from grader.engine.call import Place, Program
from grader.engine.guest.loader import Statement
from grader.engine.runner import Runner
from grader.submission.answers import Answer, Submission
from grader.submission.imports import missing_file, modules_of
from grader.submission.source import Source

Compiler = Callable[[str, str], Any]  # As `engine.guest.outline.compiled`.


def runner_for(
    submission: Submission, function: str, compiler: Compiler | None = None, **options: Any
) -> Runner:
    """Make a runner for one of the submission's functions. The options are the runner's."""
    return Runner(program_of(submission, submission.answers[function], compiler), **options)


def program_of(submission: Submission, answer: Answer, compiler: Compiler | None = None) -> Program:
    program = Program()
    for name, source in {"": answer.source, **modules_of(submission, answer.source)}.items():
        statements = _statements(submission, source, answer, program, compiler)
        program.modules[name] = submission.is_for_leetcode(source), statements
    program.entry = program.modules.pop("")
    for step in (step for step in submission.course.steps if step.files or step.without):
        is_own = any(submission.answers.get(one.name) is answer for one in step.functions)
        program.forbidden += step.without if is_own else ()
        if is_own or step.module in program.modules:
            program.files |= {f"/{name}": path for name, path in step.given.items()}
    return program


def _statements(
    submission: Submission,
    source: Source,
    answer: Answer,
    program: Program,
    compiler: Compiler | None,
) -> list[Statement]:
    statements: list[Statement] = []
    written: set[str] = set()
    for cell in (cell for cell in source.cells if cell.statements):
        program.texts[cell.label] = cell.text
        too_large = [("", "is too large to compile")] * len(cell.statements)
        codes = (compiler(cell.label, cell.text) if compiler else cell.compiled) or too_large
        for statement, (code, problem) in zip(cell.statements, codes):
            if statement.is_stub and statement.heading in written:
                continue
            written.add(statement.heading)
            place = Place(cell.label, statement.line)
            if file := missing_file(submission, source, statement):
                problem = f"needs {file}, and that file is missing: hand it in too"
            if problem:
                program.uncompiled[place] = problem
                continue
            own = [d for d in statement.definitions if d in answer.definitions]
            defines = (own[-1].name, own[-1].is_method) if own else None
            statements.append((len(program.places), code, defines))
            program.places.append(place)
            if not statement.only_defines:
                program.actions.add(place)
    return statements
