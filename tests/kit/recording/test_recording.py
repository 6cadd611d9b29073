"""A recording shows what the code did, and finds no fault with a right search."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from grader.authoring.catalogue import samples
from grader.engine.recording import Box
from grader.recording.true_graph import TrueGraph
from grader.tutor import python_slips
from grader.tutor.detectors import DETECTORS
from grader.tutor.evidence import public_cases
from grader.tutor.explaining import Tutor
from grader.tutor.moves.first import wrong_moves
from helpers import COURSE, THOROUGH, solution, stride, under_test_of


def record(under_test, function, case):
    attempt = under_test.attempt(function, case, "public")
    evidence = Tutor(under_test).evidence(function, attempt)
    return evidence, evidence.recorded(attempt)


def plain(value):
    if not isinstance(value, Box):
        return value
    if value.kind == "dict":
        return {plain(key): plain(item) for key, item in value.items}
    return (frozenset if "set" in value.kind else tuple)(map(plain, value.items or ()))


def natively(jobs, seed):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("native_trace.py")],
        input=pickle.dumps(list(map(pickle.dumps, jobs))),
        env={**os.environ, "PYTHONHASHSEED": seed},
        stdout=subprocess.PIPE,
        check=True,
    )
    return pickle.loads(done.stdout)


@pytest.mark.parametrize("step", COURSE.steps, ids=lambda step: step.id)
def test_variables_agree_with_a_native_trace(step):
    function, programs = step.functions[-1], samples(step)
    programs = [p for p in programs if any(f"def {name}(" in p.code for name in function.names)]
    programs = programs[:: stride(3)] if THOROUGH else programs[:3]
    case = under_test_of(solution(4)).rules(function.name).showcase
    jobs = [(program.code, sorted(function.names), case.args) for program in programs]
    compared = 0
    for program, native, *others in zip(programs, *(natively(jobs, seed) for seed in "123")):
        _, search = record(under_test_of(program.code), function.name, case)
        assert search.steps, program.name
        # Set order plays no part if each seed gives the same.
        if native and others == [native, native] and search.recording.whole:
            for name, expected in native.items():
                values = [
                    plain(s.stack[0].variables[name])
                    for s in search.steps
                    if (0, name) in s.changed
                ]
                changes = [new for old, new in zip([object(), *values], values) if old != new]
                assert changes == expected or "yield" in program.code, (program.name, name)
            compared += 1
    assert compared


SLIPS = [d for d in vars(python_slips).values() if d in DETECTORS]
CORRECT = [program for step in COURSE.steps for program in samples(step) if program.correct]


def accusations(evidence):
    """What would be said of a right search, if its answer were wrong in each possible way."""
    search = evidence.search
    symptoms = ("too long", "other") if search.takes else ()
    moves = [move for s in symptoms for move in wrong_moves(TrueGraph(search, evidence.failure), s)]
    vars(evidence.failure)["right"] = False
    slips = [detect(evidence) for detect in SLIPS if search.recording.whole]
    return [*moves, *filter(None, slips)]


@pytest.mark.parametrize(
    "program", CORRECT[:: 1 if THOROUGH else 4], ids=lambda one: f"{one.step.number}-{one.name}"
)
def test_no_right_program_is_accused(program):
    under_test, function = under_test_of(program.code), program.step.functions[-1].name
    rules = under_test.rules(function)
    for case in [rules.showcase, *(public_cases(rules)[:: stride(80)] if THOROUGH else [])]:
        evidence = Tutor(under_test).evidence(
            function, under_test.attempt(function, case, "public")
        )
        assert evidence.failure.right
        assert not evidence.search or accusations(evidence) == [], case.args


@pytest.mark.parametrize("step", COURSE.steps, ids=lambda step: step.id)
def test_right_searches_are_recognised(step):
    """Otherwise the test above would pass with nothing to accuse."""
    under_test, function = under_test_of(solution(step.id)), step.functions[-1].name
    _, search = record(under_test, function, under_test.rules(function).showcase)
    assert search.takes or not search.problem.is_search


def test_a_helpers_candidates_are_not_taken_for_the_queue():
    under_test = under_test_of(COURSE.find(4).solutions()[2].read_text("utf-8"))
    case = under_test.rules("ladder_length").case("aa", "bb", ["ba", "bb"])
    _, search = record(under_test, "ladder_length", case)
    assert [take.node for take in search.takes] == ["aa", "ba", "bb"]


SEARCH = """
def depths(first, near):
    found, queue = {first: 1}, [first]
    while queue:
        word = queue.pop(0)
        for other in near(word):
            if other not in found:
                found[other] = found[word] + 1
                queue.append(other)
    return found

def apart(a, b): return sum(map(str.__ne__, a, b))
"""
INDEXED = """
def ladder_length(begin, end, word_list):
    index = {}
    for word in word_list:
        index[word] = [other for other in word_list if apart(word, other) == 1]
    index[begin] = [other for other in word_list if apart(begin, other) == 1]
    return depths(begin, index.get).get(end, 0)"""
TWICE = """
def ladder_length(begin, end, word_list):
    near = lambda word: [other for other in word_list if apart(word, other) == 1]
    there, back = depths(begin, near), depths(end, near)
    return there.get(end, 0)"""


@pytest.mark.parametrize(
    ("code", "args"),
    [(INDEXED, ("cat", "cot", ["cot"])), (TWICE, ("cat", "dog", ["cot", "dog", "dig"]))],
)
def test_work_before_and_after_the_search_is_no_wrong_move(code, args):
    under_test = under_test_of(SEARCH + code)
    case = under_test.rules("ladder_length").case(*args)
    evidence, search = record(under_test, "ladder_length", case)
    assert [take.node for take in search.takes][:2] == ["cat", "cot"]
    assert accusations(evidence) == []


def test_recording_changes_no_cost():
    under_test, function = under_test_of(solution(4)), "ladder_length"
    case = under_test.rules(function).showcase
    evidence, _ = record(under_test, function, case)
    assert under_test.attempt(function, case, "public").reply.cost == evidence.failure.reply.cost


def test_helpers_classes_and_generators_are_followed():
    code = """
class Line:
    def __init__(self, first): self.items = [first]
    def __repr__(self): raise SystemError
    def take(self): return self.items.pop(0)

def children(neighbours, word):
    yield from neighbours(word)

def distances(start, neighbours):
    line, found = Line(start), {start: 0}
    while line.items:
        word = line.take()
        for other in children(neighbours, word):
            if other not in found:
                found[other] = found[word] + 1
                line.items.append(other)
    return found"""
    under_test = under_test_of(code)
    _, search = record(under_test, "distances", under_test.rules("distances").showcase)
    assert {step.stack[-1].function for step in search.steps} >= {"__init__", "take", "children"}
    assert [take.node for take in search.takes][:3] == ["hit", "hot", "dot"]
    assert "line.items" in [holder.name for holder in search.frontiers]


@pytest.mark.parametrize(
    "body",
    [
        "while True: start += 'x'",
        "import queue; queue.Queue().get()",
        "import wit_world; wit_world.recorded('[[[[\\n')",
        "import wit_world; wit_world.recorded('[\"call\", 9, 1, 1, 1, [], 1]\\n')",
    ],
)
def test_a_run_that_does_not_end_well_is_not_whole(body):
    under_test = under_test_of(f"def distances(start, neighbours):\n    {body}")
    _, search = record(under_test, "distances", under_test.rules("distances").showcase)
    assert len(search.steps) < 2000 and not search.recording.whole
