"""One parser reads what a learner types: as in Python, or bare."""

import shlex

import pytest

from grader.calls.typed_input import as_typed, typed_cases
from grader.errors import BadInput
from grader.steps import Rules, course_rules
from helpers import COURSE


@pytest.fixture
def rules_for(monkeypatch):
    """Gives the step an author's plain rules, whose one test has this argument."""

    def make(like):
        rules = Rules()
        rules.solve, rules.examples = str, [rules.case(like)]
        monkeypatch.setattr("grader.calls.typed_input.rules_of", lambda *names: rules)
        return rules

    return make


def read(step, *typed):
    course_rules.install(COURSE)
    return typed_cases(COURSE.find(step), typed)[-1][1].args


@pytest.mark.parametrize(
    "value", [-3, 2.5, "A b", "", [1, 1], [], [(0, 1)], [[0, 1]], {"a": {1}}, ["a,b"], None, True]
)
def test_a_value_reads_back_as_it_is_written(rules_for, value):
    rules = rules_for(value)
    assert read(2, *shlex.split(as_typed(rules, rules.case(value)))) == (value,)


def test_a_value_of_another_kind_is_refused(rules_for):
    for typed, like in [("x", 1), ("1.5", 1), ("[1", [1]), ("(" * 5000, [1]), ("1:2:3", (1, 2))]:
        rules_for(like)
        with pytest.raises(BadInput, match="is not a"):
            read(2, typed)


@pytest.mark.parametrize(
    ("step", "bare", "python"),
    [
        (1, "cat cot,dog", ["cat", "{'cot', 'dog'}"]),
        (2, "hall hall-den", ["hall", '{"hall": ["den"]}']),
        (3, "hall hall-den", ["hall", '{"hall": ["den"], "den": ["hall"]}']),
        (4, "cat cog cot,cog", ['"cat"', '"cog"', '["cot", "cog"]']),
        (7, "ab ab", ["ab", '{"*b": ["ab"], "a*": ["ab"]}']),
        (11, "01,00", ["[[0, 1], [0, 0]]"]),
    ],
)
def test_python_means_the_same_as_the_bare_form(step, bare, python):
    assert read(step, *python) == read(step, *bare.split())


@pytest.mark.parametrize(
    ("step", "python", "cause"),
    [
        (3, '{"hall": ["den"]}', "from both of its ends"),
        (3, '{"hall": "den"}', "is not"),
        (3, '{"hall": [1]}', "is not"),
        (7, '{"*b": ["ab"]}', "not the buckets"),
    ],
)
def test_python_that_is_outside_the_task_is_refused(step, python, cause):
    with pytest.raises(BadInput, match=cause):
        read(step, "hall", python)
