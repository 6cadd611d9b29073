"""One pytest session that collects the checks once, and runs them on many submissions."""

import re
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from traceback import extract_tb
from typing import Any

import pytest

from grader import plugin, storage
from grader.calls.limits import SPARE_SECONDS, Limits
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.checking.checks import KINDS, Check, Ran, check_prices, checks_by_step
from grader.checking.collecting import (
    CourseChecks,
    DeclaredChecks,
    WrittenChecks,
)
from grader.checking.learner_function import PUBLIC_SEED
from grader.checking.plan import Plan
from grader.checking.review_flags import for_review
from grader.checking.step_result import step_result
from grader.course import BUILT_IN
from grader.engine import build
from grader.engine.call import SECOND
from grader.engine.instance import PROTECTIONS
from grader.errors import BadInput, GraderFault
from grader.results import CheckResult, Cost, Feedback, StepResult, SubmissionResult, total
from grader.steps import Attempt
from grader.steps.course_rules import rules_of
from grader.submission.answers import Submission
from grader.tutor.explaining import Explanation, Tutor

BACKSTOP_SECONDS = 600  # For pytest-timeout. Reaching it is the grader's fault, not a student's.
OWN_TEST_SECONDS = 20
_UNUSED_PLUGINS = """cacheprovider capture debugging doctest faulthandler freeze_support
    junitxml legacypath logging pastebin setuponly setupplan stepwise subtests
    terminalprogress threadexception unittest unraisableexception warnings"""
_IN_A_REPORT = re.compile(r'(?m)^(?:E +File "(.+)", line (\d+)|(\S.*?\.py):(\d+): in )')


class Session:
    """A pytest plugin that takes over pytest's loop, and runs the checks when it is asked to."""

    def __init__(self, plan: Plan, folder: Path, has_backstop: bool = True) -> None:
        """The backstop is pytest-timeout, which needs signals or threads."""
        self.plan = plan
        self._folder, self._has_backstop = folder, has_backstop
        table = plan.course.limits() if plan.limits is None else plan.limits
        spare_work = SPARE_SECONDS * SECOND * plan.time_multiplier if plan.partial_credit else 0
        self._limits = Limits(
            table, plan.time_multiplier, plan.headroom, int(spare_work), plan.runs_all
        )
        self._problems: list[str] = []
        self._errors: list[BaseException] = []
        storage.write_all(folder, plan.check_files())

    def open(self, work: Callable[[], None]) -> None:
        """Collect the checks, then do the work, during which `grade` can be called."""
        self._work = work
        self._failure: Exception | None = GraderFault("pytest ended before it ran any check.")
        pytest.main(self._arguments(), plugins=[plugin, self])
        if self._failure:
            raise self._failure

    def grade(
        self, id: str, files: Mapping[str, bytes], steps: Sequence[str] = ()
    ) -> SubmissionResult:
        try:
            under_test = self.under_test(files)
        except BadInput as problem:
            return self.plan.ungraded(id, "unreadable", str(problem))
        results = tuple(
            step_result(self.plan, step, self._checks[step], under_test, self._run)
            for step in steps or self.plan.steps
        )
        under_test.close()
        most = total(step.max_score for step in results)
        result = SubmissionResult(id, "graded", most, results, under_test.notes(), PROTECTIONS)
        result = replace(result, engine=build.digest())
        return result if self.plan.seed is None else for_review(result, under_test, self.plan.steps)

    def check(self, under_test: SubmissionUnderTest, step: str, kind: str) -> StepResult:
        """Run a step's checks of one kind. Those of a later kind are listed as waiting."""
        checks = [check for check in self._checks[step] if check.kind == kind]
        result = step_result(self.plan, step, checks, under_test, self._run)
        under_test.close()
        later = KINDS[KINDS.index(kind) + 1 :]
        return replace(result, waiting=tuple(c.name for c in self._checks[step] if c.kind in later))

    def failed_calls(
        self, files: Mapping[str, bytes]
    ) -> Iterator[tuple[CheckResult, str, Attempt]]:
        """For each check that fails: the function, and the whole call that failed it."""
        under_test = self.under_test(files)
        for check in (check for step in self.plan.steps for check in self._checks[step]):
            under_test.latest = None
            if not (result := self._run(check, under_test).result).passed and under_test.latest:
                yield result, *under_test.latest

    def first_failure(self, files: Mapping[str, bytes], step: str) -> Explanation | None:
        """Explain the first check that fails, other than for a function that is not written."""
        under_test = self.under_test(files)
        for check in self._checks[step]:
            result, failed = self._run(check, under_test)
            if result.feedback.outcome not in ("passed", "not-attempted"):
                return Tutor(under_test).explain(failed) if failed else Explanation(result.feedback)
        return None

    def under_test(self, files: Mapping[str, bytes]) -> SubmissionUnderTest:
        return SubmissionUnderTest(Submission(self.plan.course, files), self._limits)

    def located(self, error: BaseException) -> str:
        """Give the error, after the last of the author's lines that led to it."""
        course = self.plan.course
        roots = [self._folder, *([course.root] if course.root != BUILT_IN else [])]
        places = [
            f"{path.relative_to(root).as_posix()}, line {frame.lineno}: "
            for frame in extract_tb(error.__traceback__)
            for root in roots
            if (path := Path(frame.filename)).is_relative_to(root)
            and "site-packages" not in path.parts
        ]
        return f"{''.join(places[-1:])}{type(error).__name__}: {error}"

    def _note_the_tested_inputs(self) -> None:
        """Rules without examples of their own take them from a run of the plain public tests."""
        for step in map(self.plan.course.find, () if self.plan.own_tests else self.plan.steps):
            rules = [rules_of(step.module, function.name) for function in step.functions]
            if all(one.has_own_cases for one in rules) or not step.solutions():
                continue
            under_test = self.under_test({step.file: step.solutions()[0].read_bytes()})
            for check in self._checks[step.id]:
                if not check.hidden and check.item.getparent(WrittenChecks):
                    self._run(check, under_test)
            for reference in (one.reference for one in rules):
                cases = under_test.attempts_at(reference.function)
                reference.tested = list({repr(case.args): case.args for case in cases}.values())

    def _run(
        self, check: Check, under_test: SubmissionUnderTest, following: Check | None = None
    ) -> Ran:
        self._errors.clear()
        failed = None
        self._config.stash[plugin.UNDER_TEST] = under_test
        next_item = following and following.item  # pytest keeps the fixtures that it needs.
        self._config.hook.pytest_runtest_protocol(item=check.item, nextitem=next_item)
        # pytest-timeout needs the terminal plugin, which would keep a report of every check.
        vars(self._config.pluginmanager.get_plugin("terminalreporter"))["stats"].clear()
        match self._errors:
            case []:
                feedback = Feedback("passed")
            case [error] if self.plan.own_tests and _is_set_aside(check.item, error):
                check, feedback = replace(check, name=f"{check.name} (skipped)"), Feedback("passed")
            case [CheckFailed() as failure, *_]:  # A fixture may fail too, as it clears up.
                feedback, failed = failure.feedback, failure
            case [AssertionError() | pytest.fail.Exception() as error] if (
                "pytest-timeout" not in str(error)
            ):
                said = str(error) or "The result is not what this check expects."
                feedback = Feedback.of("wrong", said)
            case [BadInput() as problem] if not self.plan.own_tests:
                raise GraderFault(f"The check “{check.name}” cannot be run. {problem}")
            case [error] if self.plan.own_tests:
                feedback = Feedback.of("error", f"Your test raised {type(error).__name__}: {error}")
            case [pytest.FixtureLookupError() as error]:
                file, line, _ = check.item.location
                raise GraderFault(
                    f"{file}, line {(line or 0) + 1}: the test asks for {error.argname}, which is "
                    "no fixture, and nothing that a stub leaves unwritten."
                )
            case _:
                raise GraderFault(
                    f"The check “{check.name}” broke: {self.located(self._errors[0])}"
                )
        result = CheckResult(check.name, check.kind, check.hidden, check.max_score, feedback)
        if check.item.getparent(WrittenChecks):
            file, line, _ = check.item.location
            if self._folder / file == check.item.path:  # Otherwise it was made by the rules.
                result = replace(result, written_at=f"{file}, line {(line or 0) + 1}")
        return Ran(_costed(result, under_test), failed)

    def _arguments(self) -> list[str]:
        backstop = OWN_TEST_SECONDS if self.plan.own_tests else BACKSTOP_SECONDS
        timeout = f"--timeout={backstop * max(1, self.plan.time_multiplier)}"
        # The built-in checks need few of pytest's parts, and start sooner without them.
        is_plain = self.plan.own_tests or self.plan.course.root != BUILT_IN
        unused = set(_UNUSED_PLUGINS.split()) - ({"capture"} if is_plain else set())
        return [
            *(["-s"] if is_plain else []),
            *("-o", "tmp_path_retention_policy=failed", f"--basetemp={self._folder / 'tmp'}"),
            *("-c", str(self._folder / "pytest.ini"), "--confcutdir", str(self._folder)),
            *(
                f"--assert={'rewrite' if is_plain else 'plain'}",
                "--import-mode=importlib",
                "-qq",
                "--no-header",
                "--no-summary",
            ),
            *(["-p", "pytest_timeout", timeout] if self._has_backstop else []),
            *(f"-pno:{name}" for name in sorted(unused)),
            str(self._folder),
        ]

    # pytest calls the rest.

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[plugin.COURSE] = self.plan.course
        config.stash[plugin.EXPLAINS_LATER] = True
        config.stash[plugin.SEED] = self.plan.seed or PUBLIC_SEED
        steps = [self.plan.course.find(step) for step in self.plan.steps]
        config.pluginmanager.register(CourseChecks(config.rootpath, steps, self.plan.folders))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if report.failed and isinstance(collector, DeclaredChecks):
            # It comes first, since a file of tests that imports the rules fails with them.
            self._problems.insert(0, _why_not_loaded(f"rules/{collector.step.file}", report))
        elif report.failed:
            file = report.nodeid.removeprefix("extra/")
            self._problems.append(_why_not_loaded(file, report))
        return report

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self._config = session.config
        try:
            if self._problems:
                raise BadInput(f"A file of checks cannot be loaded. {self._problems[0]}")
            self._checks = checks_by_step(session.items, self.plan)
            self._note_the_tested_inputs()
            check_prices(self.plan)
            self._failure = None
            self._work()
        except (BadInput, GraderFault) as failure:
            self._failure = failure
        except Exception as error:
            self._failure = GraderFault(self.located(error))
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[Any]
    ) -> pytest.TestReport:
        """Keep the exception itself, and spare pytest the work of formatting a traceback."""
        if call.excinfo:
            self._errors.append(call.excinfo.value)
        when: Any = call.when
        outcome: Any = "skipped" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", None, ""), {}, outcome, None, when)


def _is_set_aside(item: pytest.Item, error: BaseException) -> bool:
    by_a_call = isinstance(error, pytest.skip.Exception | pytest.xfail.Exception)
    return by_a_call or item.get_closest_marker("xfail") is not None


def _costed(result: CheckResult, under_test: SubmissionUnderTest) -> CheckResult:
    calls, under_test.costs = tuple(under_test.costs), []
    nearest = max(calls, key=lambda call: call.used / call.limit, default=Cost())
    return replace(result, cost=nearest.used, limit=nearest.limit, calls=calls)


def _why_not_loaded(file: str, report: pytest.CollectReport) -> str:
    """Say in a line why a file of checks cannot be loaded."""
    text = str(report.longrepr)
    errors = [line[1:].strip() for line in text.splitlines() if line.startswith("E ")]
    places = [(a or c, b or d) for a, b, c, d in _IN_A_REPORT.findall(text)]
    lines = [line for path, line in places if Path(path).name == Path(file).name]
    error = (errors or text.splitlines())[-1].removeprefix("grader.errors.BadInput: ")
    return f"{file}, line {lines[-1]}: {error}" if lines else f"{file}: {error}"
