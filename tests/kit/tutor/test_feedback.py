"""A failure teaches: a small input, what went wrong, and what to try."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.authoring.catalogue import samples
from grader.results import StepResult
from grader.steps.course_rules import rules_of
from grader.steps.spelling import spell_call
from helpers import COURSE, as_stored, notebook, solution
from rules.s06_shortest_ladder import SHORTEST_LADDER

STEP_4 = {sample.name: sample.code for sample in samples(COURSE.find(4))}


def test_the_whole_message(check):
    result, _ = check(STEP_4["counts-changes in pairs"])
    assert result.failures[0].feedback.message == (
        'ladder_length("cat", "cot", ["cot"])\n'
        "returned 1, expected 2:  cat → cot\n\n"
        "It shows here:\n  answer.py, line 11:  return length\n"
        "On each of 159 small inputs, it behaves like code that is one short whenever there is a "
        "ladder.\n\nYou may be counting changes; count the words, both ends included."
    )


@pytest.mark.parametrize(
    "name", ["depth-first in pairs", "counts-per-word in leetcode", "missing-letter in pairs"]
)
def test_examples_are_small_and_repeatable(grade, name):
    first, second = (grade(STEP_4[name])[0] for _ in range(2))
    assert first == second
    sizes = [len(f.feedback.example[1][2]) for f in first.failures if f.feedback.example]
    assert sizes and max(sizes) <= 6


def test_an_exception_shows_only_the_learners_lines(check):
    code = (
        "def helper(word):\n    return word[99]\ndef levels(start, neighbours):\n    helper(start)"
    )
    message = check(code, step=2)[0].failures[0].feedback.message
    assert "raised IndexError" in message
    assert re.findall(r"(\S+), line (\d)", message) == [("answer.py", "4"), ("answer.py", "2")]


def test_prints_are_shown_as_text(check):
    code = "def levels(start, neighbours):\n    print('at', start, '\\x1b[2J')"
    message = check(code, step=2)[0].failures[0].feedback.message
    assert "Your code printed:\n  at cat \\x1b[2J" in message


def test_too_slow_names_the_line_and_differs_from_endless(check):
    slow = check(STEP_4["list-lookup in leetcode"])[0].failures[0].feedback.message
    assert "too slow" in slow and "if new in left:" in slow and "never ends" not in slow


def test_advice_comes_once_and_costs_nothing(check):
    result, notes = check(STEP_4["empties-the-list"])
    assert result.passed
    assert [("pop(0)" in note, "changes" in note) for note in notes] == [
        (True, False),
        (False, True),
    ]


def test_a_scanned_queue_fails_in_public(check):
    [program] = [one for one in samples(COURSE.find(3)) if "scanned-queue" in one.name]
    result, [note] = check(program.files, 3)
    message = result.to_fix_first.feedback.message
    assert "`in queue` reads through" in note
    assert "times the reference solution's work" in message and "other not in queue" in message


def test_unclear_evidence_gets_an_example_and_no_name(check):
    result, _ = check(solution(4).replace("return length", "return length + (length == 5)"))
    assert result.failures and result.mistakes == []
    assert "returned 6, expected 5" in result.failures[0].feedback.message


@pytest.mark.parametrize(
    "leak",
    [
        "raise ValueError(text)",
        "print(text); return -5",
        "return text",
        "raise type(text, (Exception,), {})",
        "raise KeyError",
    ],
)
def test_hidden_inputs_cannot_be_smuggled_out(grade, leak):
    trap = (
        f"    if len(word_list) > 500:\n        text = 'LEAK' + begin\n        {leak}\n    words ="
    )
    result, notes = grade(solution(4).replace("    words =", trap))
    assert len(result.failures) == 4
    hidden = as_stored(StepResult("", tuple(c for c in result.checks if c.hidden))) + str(notes)
    assert not re.search(r"LEAK|KeyError|line \d", hidden)


def test_hidden_feedback_has_its_own_example(grade):
    result, _ = grade(STEP_4["half-level in two-queues"])
    [failure] = [check for check in result.failures if check.hidden and "order" in check.name]
    begin, end, words = failure.feedback.example[1]
    assert set(begin + end + "".join(words)) <= set("abcd")
    assert "secret" not in as_stored(result)


def test_the_failure_shown_in_full_fits_its_checks_name(check):
    result, _ = check(STEP_4["impossible-value in buckets"])
    assert result.to_fix_first.name.startswith("With no ladder")
    assert "ends without one gives None" in result.to_fix_first.feedback.message


@pytest.mark.parametrize("step", [4, 6, 8])
def test_a_set_rebuilt_for_each_word_fails_in_public(check, step):
    rebuilt = re.sub(
        r"(?m)^( +)for (i|child) in", r"\1again = set(word_list)\n\g<0>", solution(step)
    )
    result, _ = check(rebuilt, step)
    assert {failure.kind for failure in result.failures} == {"speed"}
    assert "again = set(word_list)" in result.to_fix_first.feedback.message
    assert "once, before the search" in result.to_fix_first.feedback.message


@pytest.mark.parametrize(
    ("new", "cause"),
    [("deque((begin, 1))", "deque([(a, b)])"), ("deque(begin)", "put it in a list: `[begin]`")],
)
def test_a_start_that_is_taken_apart_is_pointed_out(check, new, cause):
    result, _ = check(solution(4).replace("deque([(begin, 1)])", new))
    assert cause in result.to_fix_first.feedback.message


def test_a_level_that_is_overwritten(check):
    code = """def levels(start, neighbours):
    found = [[start]]
    while found[-1]:
        for word in found[-1]:
            children = list(neighbours(word))
        found.append(children)
    return found[:-1]"""
    assert "dot is put in `children`, but never" in check(code, 2)[0].to_fix_first.feedback.message


def test_stopping_early_is_not_called_a_lost_branch(check):
    code = solution(2).replace("return found", "return found[:3]")
    message = check(code, 2)[0].to_fix_first.feedback.message
    assert "wrong move" not in message and 'found = [["cat"], ["bat"], ["bad"], ["bed"]]' in message


@pytest.mark.parametrize(
    ("ladder", "objection"),
    [
        (["cat", "cop"], 'has a broken link: no move leads from "cat" to "cop"'),
        (["cat", "cap", "cop"], 'uses "cap", which is not listed'),
        (["cat", "bat", "bot", "cot", "cop"], "expected a shorter ladder:  cat → cot → cop"),
    ],
)
def test_a_bad_ladder_is_explained(ladder, objection):
    case = SHORTEST_LADDER.case("cat", "cop", ["cot", "cop", "bat", "bot"])
    assert not SHORTEST_LADDER.accepts(case, ladder)
    assert objection in SHORTEST_LADDER.objection(case, ladder)


@pytest.mark.parametrize(
    ("step", "sample", "advice"),
    [
        (
            9,
            "one-too-many in s09_gene_mutation",
            "counts changes, so the start by itself counts as 0",
        ),
        (10, "impossible-value in leetcode", "answer for that is -1"),
        (10, "missing-move, no wrapping in leetcode", "wraps round"),
        (10, "gives up after 20 turns in s10_open_lock_generator", "but it gets no turn"),
        (10, "blocked-start in s10_open_lock_generator", "when 0000 is a dead end"),
        (11, "missing-move in leetcode", "diagonal"),
        (11, "blocked-start in a-star", "first cell must be clear"),
    ],
)
def test_new_conventions_are_taught(check, step, sample, advice):
    [program] = [one for one in samples(COURSE.find(step)) if one.name == sample]
    assert advice in check(program.files, step)[0].to_fix_first.feedback.message


SEARCH = solution(4).replace("from string import ascii_lowercase", "import string")
SEARCH = SEARCH.replace("in ascii_lowercase", "in string.ascii_lowercase")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("from collections import deque", "", "Put `from collections import deque`"),
        ("import string", "", "Put `import string`"),
        ("from collections", "from colections", "The name is `collections`"),
        ("seen.add", "sen.add", "There is `seen`"),
        ("    seen = {begin}", "    seen = {begin}\n    len = 3", "`len` is a variable here"),
        (
            "queue.append((candidate, length + 1))",
            "queue = queue.append((candidate, 2))",
            "gives None",
        ),
        ("    words =", "    raise NotImplementedError\n    words =", "came with the stub"),
        ("def ladder_length", "def ladder_len", "has a function called ladder_len"),
        ("def ladder_length", "def ladderlength", "rename it ladder_length"),
        ("while queue:", "while True:", "raises an error when there is no ladder"),
        ("queue.popleft()", "queue[0]", "takes cat a second time"),
        ("length + 1))", "length))", "so it should get 2"),
        ("word == end", "word == [end]", "takes the goal, cot, and then returns 0"),
    ],
)
def test_the_cause_is_stated(check, old, new, cause):
    assert old in SEARCH
    result, _ = check(SEARCH.replace(old, new))
    assert cause in result.to_fix_first.feedback.message and "no-visited" not in result.mistakes


def test_swapped_arguments_and_the_american_spelling(check):
    first = solution(1).replace("def neighbours", "def neighbors")
    assert check(first, 1)[0].passed
    code = "from s01_neighbours import *\ndef ladder_length(b, e, w): return neighbors(set(w), b)"
    result, _ = check({"s01_neighbours.py": first, "s04_word_ladder.py": code})
    assert "the wrong way round" in result.to_fix_first.feedback.message


def test_a_count_of_zero_is_not_taken_for_no_route(check):
    code = (
        solution(11).replace("(0, 0, 1)", "(0, 0, 0)").replace("(0, 0) not in unvisited", "False")
    )
    result, _ = check(code, 11)
    assert "impossible-value" not in result.mistakes


def test_a_grid_is_drawn_as_a_grid():
    assert spell_call("f", ([[0, 1], [1, 0]],)) == "f([\n  [0, 1],\n  [1, 0],\n])"


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 5)
    | st.floats()
    | st.sampled_from(["", "hit", "cog"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner, max_size=2)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(JUNK)
def test_any_answer_can_be_judged_explained_and_placed(answer):
    for step in COURSE.steps:
        for rules in (rules_of(step.module, function.name) for function in step.functions):
            for case in [*rules.examples[:5], rules.showcase]:
                assert rules.accepts(case, answer) or rules.objection(case, answer)
                problem = case.problem(answer)
                assert list(problem.starts) == list(case.problem().starts)
                assert all(type(node) is str for route in problem.claimed for node in route)
                assert all(type(fault) is str for fault in problem.faults.values())


def test_a_later_cell_that_reuses_a_name_is_pointed_out(check):
    code = solution(4).replace("in ascii_lowercase", "in letters") + "letters = ascii_lowercase"
    result, _ = check({"a.ipynb": notebook(code, "letters = 'xyz'")})
    feedback = result.to_fix_first.feedback
    assert "letters" in feedback.message and feedback.place == ("a.ipynb, cell 2", 1)
