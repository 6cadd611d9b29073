"""The pytest plugin. Each of the course's functions is a fixture with the same name.

Plain `pytest` and the grader's workers both run through it, so they run the same checks.
"""

import os
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType

import pytest

from grader.checks import course_rules
from grader.checks.bench import Bench, CheckFailed
from grader.checks.learner import PUBLIC_SEED, LearnerFunction
from grader.checks.limits import Limits, Origin
from grader.checks.plain_calls import RaisedByTheLearner
from grader.collecting import CourseChecks, is_learners_own
from grader.course import Course
from grader.errors import BadInput, GraderFault
from grader.submission.answers import Submission
from grader.submission.files import read_folder
from grader.tutor.explaining import Tutor
from grader.workspace import Workspace

BENCH = pytest.StashKey[Bench]()
COURSE = pytest.StashKey[Course]()
EXPLAINS_LATER = pytest.StashKey[bool]()
TUTOR = pytest.StashKey[Tutor]()
SEED = pytest.StashKey[str]()
_FIRST_WITH = pytest.StashKey[dict[str, str]]()  # For each message, the test that gave it.
_ORIGINS: dict[str, Origin] = {"public": "public", "hidden": "hidden"}


def functions_of(item: pytest.Item) -> list[str]:
    """The learner's functions that a test asks for. The first tells which step it checks."""
    functions = item.config.stash[COURSE].functions
    return [name for name in getattr(item, "fixturenames", ()) if name in functions]


def origin_of(item: pytest.Item) -> Origin:
    match Path(os.path.relpath(item.path, item.config.rootpath)).parts:
        case ["extra", *_]:
            return "extra"
        case ["tests", folder, _] if folder in _ORIGINS and not is_learners_own(item):
            return _ORIGINS[folder]
    return "own"


def seed_of(item: pytest.Item) -> str:
    """A public check has the same cases for everyone."""
    return PUBLIC_SEED if origin_of(item) == "public" else item.config.stash[SEED]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("ladder_answers", "The folder whose code the checks call.", default="exercises")


def pytest_configure(config: pytest.Config) -> None:
    config.stash.setdefault(SEED, os.environ.get("LADDER_SEED", PUBLIC_SEED))
    config.addinivalue_line("markers", "speed: the check is of time or work, not of correctness")
    config.addinivalue_line("markers", "weight(n): the check's share of the points; 1 by default")
    if COURSE not in config.stash:  # Plain pytest. The grader puts its own there.
        _configure_for_a_workspace(config)
    course_rules.install(config.stash[COURSE])
    fixtures = ModuleType("ladder_fixtures")
    vars(fixtures).update({name: _fixture_for(name) for name in config.stash[COURSE].functions})
    config.pluginmanager.register(fixtures)


def _configure_for_a_workspace(config: pytest.Config) -> None:
    try:
        workspace = Workspace.at(config.rootpath)
    except BadInput as problem:
        raise pytest.UsageError(str(problem)) from None
    config.stash[COURSE] = workspace.course
    # Without a seed, a declared check's hidden twin would only repeat its cases.
    has_twins = workspace.is_clone and config.stash[SEED] != PUBLIC_SEED
    folders = ["public", "hidden"] if has_twins else ["public"]
    config.pluginmanager.register(CourseChecks(workspace.root, workspace.course.steps, folders))
    is_bare = config.args_source == config.ArgsSource.INVOCATION_DIR
    if is_bare and config.invocation_params.dir == workspace.root / "exercises":
        config.args = [str(workspace.root / "tests")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Puts the tutor's explanation in the place of a bare failure."""
    functions = [vars(item)["funcargs"][name] for name in functions_of(item)]
    try:
        for name in functions_of(item):
            item.config.stash[BENCH].require(name)
        yield
    except CheckFailed as failure:
        raise _explained(item, failure) from None
    except RaisedByTheLearner as unexpected:
        _explain(item, [unexpected.reject])
    except (BadInput, GraderFault):
        raise
    except (Exception, pytest.fail.Exception) as error:
        # An instructor's own message stands. Other errors may come from a strange answer.
        is_a_verdict = isinstance(error, AssertionError | pytest.fail.Exception)
        if not (origin_of(item) == "extra" and is_a_verdict or "pytest-timeout" in str(error)):
            _explain(item, [partial(f.explain_a_wrong_answer, error) for f in functions])
        raise
    else:
        if origin_of(item) in _ORIGINS:  # `==` would take 2.0 for 2.
            _explain(item, [function.explain_a_wrong_answer for function in functions])


def _explain(item: pytest.Item, verdicts: list[Callable[[], object]]) -> None:
    __tracebackhide__ = True
    try:
        for verdict in verdicts:
            verdict()
    except CheckFailed as failure:
        raise _explained(item, failure) from None


def _explained(item: pytest.Item, failure: CheckFailed) -> CheckFailed:
    if item.config.stash.get(EXPLAINS_LATER, False):
        return failure
    tutor = item.config.stash.setdefault(TUTOR, Tutor(item.config.stash[BENCH]))
    feedback = tutor.explain(failure).feedback
    first = item.config.stash.setdefault(_FIRST_WITH, {}).setdefault(feedback.message, item.name)
    if first != item.name and "\n" in feedback.message:
        feedback = replace(feedback, message=f"It fails for the same cause as {first}.")
    return CheckFailed(feedback)


@pytest.hookimpl(optionalhook=True)
def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    # The annotation is quoted because pytest exports that name only from 8.4.
    if terminalreporter.config.getini("ladder_answers") == "solutions":
        terminalreporter.section("This run checked solutions/, not your work", yellow=True)
        terminalreporter.line("To check your own answers in exercises/, run `ladder check`.")


@pytest.fixture
def seed(request: pytest.FixtureRequest) -> str:
    """What cases are generated from: the instructor's seed, made particular to this check."""
    return f"{seed_of(request.node)}/{request.node.name}"


@pytest.fixture
def ladder_bench(pytestconfig: pytest.Config) -> Iterator[Bench]:
    if BENCH not in pytestconfig.stash:
        pytestconfig.stash[BENCH] = _bench_for(pytestconfig)
    yield pytestconfig.stash[BENCH]
    pytestconfig.stash[BENCH].end_check()


def _bench_for(config: pytest.Config) -> Bench:
    folder: Path = config.rootpath / config.getini("ladder_answers")
    course = config.stash[COURSE]
    try:
        return Bench(Submission(course, read_folder(folder)), Limits(course.limits()))
    except BadInput as problem:
        pytest.exit(str(problem), returncode=2)


def _fixture_for(name: str) -> object:
    def function(request: pytest.FixtureRequest, ladder_bench: Bench) -> LearnerFunction:
        item = request.node
        return LearnerFunction(ladder_bench, name, item.name, seed_of(item), origin_of(item))

    return pytest.fixture(function, name=name)
