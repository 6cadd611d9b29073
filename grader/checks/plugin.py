"""The pytest plugin. Each of the course's functions is a fixture with the same name."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from grader import course
from grader.checks.bench import Bench
from grader.checks.learner import PUBLIC_SEED, LearnerFunction
from grader.checks.limits import Limits, Origin
from grader.course import Step
from grader.errors import BadInput
from grader.submission.answers import Submission
from grader.submission.files import read_folder

BENCH = pytest.StashKey[Bench]()
SEED = pytest.StashKey[str]()
_ORIGINS: dict[tuple[str, ...], Origin] = {
    ("tests", "public"): "public",
    ("tests", "hidden"): "hidden",
}
_STEP_OF = {function.name: step for step in course.steps() for function in step.functions}


def functions_of(item: pytest.Item) -> list[tuple[Step, str]]:
    """The learner's functions that a test asks for. The first tells which step it checks."""
    return [
        (_STEP_OF[name], name) for name in getattr(item, "fixturenames", ()) if name in _STEP_OF
    ]


def origin_of(item: pytest.Item) -> Origin:
    return _ORIGINS.get(item.path.parent.parts[-2:], "extra")


def seed_of(item: pytest.Item) -> str:
    """A public check has the same cases for everyone."""
    return PUBLIC_SEED if origin_of(item) == "public" else item.config.stash[SEED]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("ladder_answers", "The folder whose code the checks call.", default="exercises")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[SEED] = os.environ.get("LADDER_SEED", PUBLIC_SEED)
    config.addinivalue_line("markers", "speed: the check is of time or work, not of correctness")
    config.addinivalue_line("markers", "weight(n): the check's share of the points; 1 by default")


def pytest_runtest_call(item: pytest.Item) -> None:
    for _, name in functions_of(item):
        item.config.stash[BENCH].require(name)


@pytest.hookimpl(optionalhook=True)
def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    if terminalreporter.config.getini("ladder_answers") == "solutions":
        terminalreporter.section("This run checked solutions/, not your work", yellow=True)
        terminalreporter.line("To check your own answers in exercises/, run `ladder check`.")


@pytest.fixture
def seed(request: pytest.FixtureRequest) -> str:
    """What cases are generated from: the instructor's seed, made particular to this check."""
    return f"{seed_of(request.node)}/{request.node.name}"


@pytest.fixture
def ladder_bench(pytestconfig: pytest.Config) -> Iterator[Bench]:
    if BENCH not in pytestconfig.stash:  # Plain pytest. The grader puts its own there.
        pytestconfig.stash[BENCH] = _bench_for(pytestconfig)
    yield pytestconfig.stash[BENCH]
    pytestconfig.stash[BENCH].end_check()


def _bench_for(config: pytest.Config) -> Bench:
    folder: Path = config.rootpath / config.getini("ladder_answers")
    try:
        submission = Submission(read_folder(folder))
    except BadInput as problem:
        pytest.exit(str(problem), returncode=2)
    return Bench(submission, Limits(course.limits()))


def _fixture_for(step: Step, name: str) -> object:
    def function(request: pytest.FixtureRequest, ladder_bench: Bench) -> LearnerFunction:
        item = request.node
        return LearnerFunction(ladder_bench, step, name, item.name, seed_of(item), origin_of(item))

    return pytest.fixture(function, name=name)


globals().update({name: _fixture_for(step, name) for name, step in _STEP_OF.items()})
