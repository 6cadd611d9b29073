"""The pytest plugin. Each of the course's functions is a fixture with the same name.

Plain `pytest` and the grader's workers both run through it, so they run the same checks.
"""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

import pytest

from grader.calls.files_of_a_test import FilesOfATest
from grader.calls.limits import Limits, Origin
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.checking.authors_test import AuthorsTest
from grader.checking.collecting import CourseChecks, is_learners_own
from grader.checking.learner_function import PUBLIC_SEED, LearnerFunction
from grader.course import Course
from grader.course.workspace import Workspace
from grader.engine.guest.link import error_class
from grader.errors import BadInput, GraderFault, Unsupported
from grader.results import Feedback
from grader.steps import course_rules
from grader.submission.answers import Submission
from grader.submission.files import read_folder
from grader.tutor.explaining import Tutor

UNDER_TEST = pytest.StashKey[SubmissionUnderTest]()
COURSE = pytest.StashKey[Course]()
EXPLAINS_LATER = pytest.StashKey[bool]()
TUTOR = pytest.StashKey[Tutor]()
SEED = pytest.StashKey[str]()
_FUNCTIONS = pytest.StashKey[list[LearnerFunction]]()  # Those that a test has been given.
_TEST = pytest.StashKey[AuthorsTest]()
_FIRST_WITH = pytest.StashKey[dict[str, str]]()  # For each cause, the test that gave it.
_ORIGINS: dict[str, Origin] = {"public": "public", "hidden": "hidden"}


def functions_of(item: pytest.Item) -> list[str]:
    """The learner's functions that a test asks for. The first tells which step it checks."""
    functions = item.config.stash[COURSE].functions
    return [name for name in getattr(item, "fixturenames", ()) if name in functions]


def origin_of(item: pytest.Item) -> Origin:
    match Path(os.path.relpath(item.path, item.config.rootpath)).parts:
        case ["extra", *_]:
            return "extra"
        case ["tests", folder, file] if folder in _ORIGINS and not is_learners_own(item):
            is_a_steps = any(file == f"test_{s.file}" for s in item.config.stash[COURSE].steps)
            return _ORIGINS[folder] if is_a_steps else "own"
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
    for name in (name for step in config.stash[COURSE].steps for name in step.exceptions):
        vars(fixtures)[name] = _constant_fixture(name, error_class(name))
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
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    """An author's fixture may call the learner's function too."""
    item.stash[_FUNCTIONS] = []
    with _explaining(item):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    with _explaining(item):
        for name in functions_of(item):
            item.config.stash[UNDER_TEST].require(name)
        yield
    if origin_of(item) in _ORIGINS:  # `==` would take 2.0 for 2.
        _explain(item, [function.explain_a_wrong_answer for function in item.stash[_FUNCTIONS]])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item) -> Generator[None, None, None]:
    with _explaining(item):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(
    fixturedef: "pytest.FixtureDef[object]", request: Any
) -> Generator[None, object, object]:
    """pytest tears a failed fixture down only after an ordinary exception, which ours is not."""
    try:
        return (yield)
    except (CheckFailed, Unsupported):
        fixturedef.cached_result = None, fixturedef.cache_key(request), None
        raise


@contextmanager
def _explaining(item: pytest.Item) -> Iterator[None]:
    """Put the tutor's explanation in the place of a bare failure."""
    try:
        yield
    except CheckFailed as failure:
        raise _explained(item, failure) from None
    except Unsupported as refusal:
        lines = [
            f.lineno for f in extract_tb(refusal.__traceback__) if Path(f.filename) == item.path
        ]
        place = f"{item.path.name}{''.join(f', line {line}' for line in lines[-1:])}"
        text = f"{place}: {refusal}. The code runs apart from its test."
        raise _explained(item, CheckFailed(Feedback.of("error", text))) from None
    except (BadInput, GraderFault):
        raise
    except (Exception, pytest.fail.Exception) as error:
        if not (functions := item.stash.get(_FUNCTIONS, None)) or "pytest-timeout" in str(error):
            raise
        test = item.stash[_TEST]
        _explain(item, [reject for raised, reject in test.raised if raised is error][-1:])
        # An instructor's own message stands. Other errors may come from a strange answer.
        if origin_of(item) != "extra" or not isinstance(
            error, AssertionError | pytest.fail.Exception
        ):
            _explain(
                item, [partial(function.explain_a_wrong_answer, error) for function in functions]
            )
            _explain(item, [partial(test.explain, error)])
        raise


def _explain(item: pytest.Item, verdicts: Sequence[Callable[[], object]]) -> None:
    __tracebackhide__ = True
    try:
        for verdict in verdicts:
            verdict()
    except CheckFailed as failure:
        raise _explained(item, failure) from None


def _explained(item: pytest.Item, failure: CheckFailed) -> BaseException:
    if item.config.stash.get(EXPLAINS_LATER, False):
        return failure
    tutor = item.config.stash.setdefault(TUTOR, Tutor(item.config.stash[UNDER_TEST]))
    feedback = tutor.explain(failure).feedback
    first = item.config.stash.setdefault(_FIRST_WITH, {}).setdefault(feedback.cause, item.name)
    is_told = first != item.name and "\n" in feedback.message
    text = f"It fails for the same cause as {first}." if is_told else feedback.message
    return pytest.fail.Exception(text, pytrace=False)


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
def ladder_under_test(pytestconfig: pytest.Config) -> Iterator[SubmissionUnderTest]:
    if UNDER_TEST not in pytestconfig.stash:
        pytestconfig.stash[UNDER_TEST] = _submission_in(pytestconfig)
    yield pytestconfig.stash[UNDER_TEST]
    pytestconfig.stash[UNDER_TEST].end_check()


def _submission_in(config: pytest.Config) -> SubmissionUnderTest:
    folder: Path = config.rootpath / config.getini("ladder_answers")
    course = config.stash[COURSE]
    try:
        return SubmissionUnderTest(Submission(course, read_folder(folder)), Limits(course.limits()))
    except BadInput as problem:
        pytest.exit(str(problem), returncode=2)


@pytest.fixture
def ladder_test(
    request: pytest.FixtureRequest, ladder_under_test: SubmissionUnderTest
) -> Iterator[AuthorsTest]:
    item = request.node

    def files() -> FilesOfATest:
        # Fixtures that are set up after this one are wanted too.
        given = {n: request.getfixturevalue(n) for n in item.fixturenames if n == "tmp_path"}
        made = [value for value in (item.funcargs | given).values() if isinstance(value, Path)]
        temporary = request.getfixturevalue("tmp_path_factory").getbasetemp() if made else None
        own = [path for path in made if temporary in path.resolve().parents]
        return FilesOfATest(
            [item.path.parent, item.config.rootpath / "exercises"], own, given.get("tmp_path")
        )

    test = item.stash[_TEST] = AuthorsTest(ladder_under_test, origin_of(item), files)
    test.shows_prints |= "capsys" in item.fixturenames
    yield test
    test.close()


def _constant_fixture(name: str, value: object) -> object:
    return pytest.fixture(lambda: value, name=name)


def _fixture_for(name: str) -> object:
    def function(
        request: pytest.FixtureRequest,
        ladder_under_test: SubmissionUnderTest,
        ladder_test: AuthorsTest,
    ) -> LearnerFunction:
        item = request.node
        seed, origin = seed_of(item), origin_of(item)
        made = LearnerFunction(ladder_under_test, name, item.name, seed, origin, ladder_test)
        item.stash[_FUNCTIONS].append(made)
        return made

    return pytest.fixture(function, name=name)
