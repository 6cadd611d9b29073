"""A small slip costs less than a wrong idea, and no shortcut earns anything from a model."""

import pytest

from grader.authoring.catalogue import samples
from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.errors import BadInput
from helpers import COURSE, FURTHER, encoded, read_back, solution, thorough_only

STEP_4 = {sample.name: sample.code for sample in samples(COURSE.find(4))}
ONE_OVER = solution(3).replace("{start: 0}", "{start: 1}")


def graded(code, step, course=COURSE, **settings):
    with Worker(Plan(course, (course.find(step).id,), "credit", **settings)) as worker:
        return worker.grade("", encoded({"a.py": code})).steps[0]


def test_a_check_keeps_its_outcome_and_the_rubric_says_what_the_slip_cost(grade):
    result, _ = grade(STEP_4["counts-changes in pairs"])
    first, slip = result.checks[0], result.rubric[-1]
    assert (first.feedback.outcome, first.slips) == ("wrong", ("counts-changes",))
    assert (slip.name, slip.max_score) == ("Has no slip, which costs 20%", 4)
    assert "The code is one short" in slip.feedback.message
    assert result.score == 16 and result.mistakes == ["counts-changes"]
    assert read_back(result) == result


def test_a_second_slip_costs_less(grade):
    result, _ = grade(STEP_4["one short, and -1 in pairs"])
    lost = {row.slips: row.max_score for row in result.rubric if not row.passed}
    assert (result.score, lost) == (14, {("counts-changes",): 4, ("impossible-value",): 2})


def test_with_three_slips_it_is_marked_by_its_parts(grade):
    code = STEP_4["one short, and -1 in pairs"].replace("def ladder_length", "def ladder_lenght")
    assert grade(code)[0].score == 9.6


def test_a_slip_can_be_priced_and_credit_can_be_turned_off():
    assert graded(ONE_OVER, 3, prices={"one-too-many": 0.1}).score == 18
    assert graded(ONE_OVER, 3, partial_credit=False).score == 0
    free = graded(ONE_OVER, 3, prices={"one-too-many": 0})
    assert free.score == 20 and read_back(free) == free


def test_a_price_for_no_known_cause_is_refused():
    with pytest.raises(BadInput, match="cannot price deep. It can price .*depth-first"):
        graded(ONE_OVER, 3, prices={"deep": 0.1})


@thorough_only
@pytest.mark.parametrize("slip", [("return level + 1", "return level"), ('"z"', '"y"')])
def test_a_slip_never_raises_the_mark_of_slow_code(grade, slip):
    slipped = STEP_4["list-lookup in leetcode"].replace(*slip)
    assert 10 < grade(slipped)[0].score < 14


def test_an_instructors_own_check_gives_the_same_credit():
    check = b"""
def test_mine(distances):
    assert distances("a", {"a": ["b"], "b": ["a"]}.get)["b"] == 1, "See the lecture."
"""
    result = graded(ONE_OVER, 3, extra_checks={"test_mine.py": check})
    [mine] = [one for one in result.checks if one.name == "test_mine"]
    assert mine.slips == ("one-too-many",) and "See the lecture." in mine.feedback.message


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (4, "def ladder_lenght(begin, end, words): return 0"),
        (4, "def ladder_length(b, e, w): return sum(map(str.__ne__, b, e)) if e in w else 0"),
        (4, "def ladder_length(b, e, w): return len(w)"),
        (10, "def open_lock(d, t): return sum(min(int(x), 10 - int(x)) for x in t)"),
        (11, "def shortest_clear_path(grid): return -1 if grid[-1][-1] else min(2, len(grid))"),
        (2, "def levels(start, neighbours): return [[start]]"),
    ],
)
def test_a_formula_matches_no_model(grade, step, code):
    assert grade(code, step)[0].score == 0


@pytest.mark.parametrize("step", FURTHER.steps, ids=lambda step: step.id)
def test_a_constant_matches_no_pair_of_models(step):
    with Worker(Plan(FURTHER, (step.id,), "credit", explain=False)) as worker:
        for constant in ("-1", "0", "1", "None"):
            code = f"def {step.functions[0].name}(*args): return {constant}"
            assert worker.grade("", encoded({"a.py": code})).score == 0, constant


DEEPENING = """
def all_ladders(begin, end, word_list):
    def near(word):
        made = (word[:i] + chr(c) + word[i + 1:] for i in range(len(word)) for c in range(97, 123))
        return [other for other in made if other != word and other in word_list]

    def ladders(path, room):
        if path[-1] == end:
            return [path]
        onwards = [word for word in near(path[-1]) if word not in path] if room else []
        return [found for word in onwards for found in ladders(path + [word], room - 1)]

    for room in range(len(word_list) + 1):
        if found := ladders([begin], room):
            return found
    return []
"""


def test_code_that_is_right_and_very_slow_loses_only_speed_points():
    assert graded(DEEPENING, 8, explain=False).score == 14


def test_a_misspelt_function_that_earns_points_is_not_called_unused():
    code = solution(2).replace("def levels", "def levles")
    with Worker(Plan(COURSE, ("levels",), "credit")) as worker:
        result = worker.grade("", encoded({"a.py": code}))
    assert (result.score, result.used, result.unused) == (16, ("a.py",), ())
    assert [flag.value for flag in result.flags] == ["a.py:levles as levels"]


@pytest.mark.parametrize(
    ("step", "style", "old", "new"),
    [(2, "two-levels", "else 0", "else -1"), (3, "dijkstra", "range(len(", "range(1, len(")],
)
def test_an_authors_search_gets_the_models_without_asking(step, style, old, new):
    [program] = [one for one in samples(FURTHER.find(step)) if one.name == style]
    result = graded(program.code.replace(old, new), step, FURTHER)
    assert 0.75 <= result.score / result.max_score < 1
