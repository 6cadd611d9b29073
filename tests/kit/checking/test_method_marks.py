"""Wrong code earns the parts of the method that its runs show, and the student sees why."""

import pytest

from grader.authoring.catalogue import samples
from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.classroom.handouts.gradescope import gradescope_json
from grader.classroom.reports.feedback import feedback_page, feedback_text
from grader.classroom.reports.losses import losses_of
from grader.classroom.reports.review import review_items
from grader.course.lessons import Code, parts_of
from helpers import COURSE, FURTHER, encoded, flat, read_back, solution, thorough_only


def program(step, name, *edits, course=COURSE):
    code = next(one.code for one in samples(course.find(step)) if one.name == name)
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    return code


def pairs(*edits):
    return program(4, "pairs", *edits)


def marked(code, step=4, seed="method", course=COURSE, **settings):
    with Worker(Plan(course, (course.find(step).id,), seed, **settings)) as worker:
        return worker.grade("", encoded({"a.py": code}))


@pytest.fixture(scope="module")
def mark():
    with Worker(Plan(COURSE, tuple(step.id for step in COURSE.steps), "method")) as worker:
        yield lambda code, step=4: worker.grade("", encoded({"a.py": code}), [COURSE.find(step).id])


STACK = "popleft", "pop"
NO_VISITED = " and other not in seen", ""
NO_IMPORT = "from collections import deque\n", ""
EARLY_RETURN = "\n    return 0", "\n        return 0"
GIVES_UP = (
    "        if word == end:",
    "        if length > 12:\n            break\n        if word == end:",
)
NO_MOVES = """
def ladder_length(begin, end, word_list):
    queue = [begin]
    while queue:
        word = queue.pop(0)
    return 0
"""
WALK = """
def ladder_length(begin, end, word_list):
    path = [begin]
    while path[-1] != end:
        near = [w for w in word_list if sum(map(str.__ne__, w, path[-1])) == 1 and w not in path]
        if not near:
            return 0
        path.append(min(near))
    return len(path)
"""
PACKED = """
def shortest_clear_path(grid):
    n = len(grid)
    queue, length = [0] * (not grid[0][0]), 0
    for cell in queue:
        length += 1
        if cell == n * n - 1:
            return length
        for other in range(n * n):
            near = abs(other // n - cell // n) < 2 and abs(other % n - cell % n) < 2
            if near and not grid[other // n][other % n] and other not in queue:
                queue.append(other)
    return -1
"""
SWEEP = """
def shortest_clear_path(grid):
    best = {(-1, -1): 0}
    for r, row in enumerate(grid):
        for c, wall in enumerate(row):
            before = [best[x] for x in [(r - 1, c), (r, c - 1), (r - 1, c - 1)] if x in best]
            if before and not wall:
                best[r, c] = min(before) + 1
    return best.get((len(grid) - 1,) * 2, -1)
"""


def lost(result):
    return [row.name.split()[0] for row in result.steps[0].rubric if not row.passed]


@pytest.mark.parametrize(
    ("code", "score", "rows"),
    [
        (pairs(NO_VISITED), 12, ["Takes", "Is"]),
        (program(4, "counts-per-word in pairs"), 12, ["Reads", "Is"]),
        (pairs(GIVES_UP), 13, ["Is"]),
        (pairs(STACK), 7, ["Goes", "Is"]),
        (pairs(STACK, ("(begin, 1)", "(begin, 0)")), 6, ["Goes", "Reads", "Is"]),
        (WALK, 4, ["Finds", "Goes", "Takes", "Reads", "Is"]),
    ],
    ids=["no visited set", "counts per word", "gives up", "a stack", "and one short", "a walk"],
)
def test_each_part_is_earned_by_being_seen(mark, code, score, rows):
    result = mark(code)
    [step] = result.steps
    assert (result.score, lost(result), review_items(result)) == (score, rows, [])
    assert round(sum(row.score for row in step.rubric), 2) == score
    assert round(sum(row.max_score for row in step.rubric), 2) == 20
    assert all(row.feedback.message.startswith("ladder_length") for row in step.rubric)
    assert read_back(step) == step


@pytest.mark.parametrize(
    ("edits", "score", "told"),
    [
        ([EARLY_RETURN], 16, "line 18 of a.py, the statement is indented less"),
        ([NO_IMPORT], 16, "`from collections import deque` is put first"),
        ([("from collections", "from collection")], 16, "is put first"),
        ([("(begin, 1)", "(begin, 3)")], 16, "`3` becomes `1`"),
        ([("return length", "return length, word")], 16, "`(length, word)` becomes `length`"),
        ([("seen.add(other)", "seen.append(other)")], 16, "becomes `seen.add`"),
        ([NO_IMPORT, ("return 0", "return -1")], 14, "is put first"),
        ([NO_IMPORT, NO_VISITED], 9.6, "is put first"),
    ],
)
def test_one_small_edit_is_a_slip(mark, edits, score, told):
    result = mark(pairs(*edits))
    assert (result.score, review_items(result)) == (score, [])
    assert told in flat(feedback_text(COURSE, result))


def test_an_edit_is_found_in_a_helper_file(grade):
    helper = solution(1) + "\ndef onward(word, words): return neighbours(words, word)"
    code = pairs().split("        for i in")[0] + (
        "        for other in set(onward(word, words)) - seen:\n"
        "            seen.add(other)\n"
        "            queue.append((other, length + 1))\n"
        "    return 0\n"
    )
    files = {"a.py": f"from help import onward\n{code}", "help.py": helper}
    result, _ = grade(files)
    assert result.score == 16 and "of help.py" in result.rubric[-1].feedback.message


def test_an_edit_that_changes_the_order_is_no_slip(mark):
    assert mark(pairs(("deque([(begin, 1)])", "[(begin, 1)]"), ("popleft()", "pop(-1)"))).score == 7
    assert mark(program(4, "half-level in two-queues")).score == 12


def test_a_sweep_is_not_taken_for_a_search_that_lacks_a_move(mark):
    result = mark(SWEEP, 11)
    assert result.score == 0 and review_items(result)
    assert not any(check.slips for check in result.steps[0].checks)


def test_several_missing_moves_are_not_told_as_one(mark):
    code = solution(11).replace("[row - 1, ", "[").replace("[column - 1, ", "[")
    assert code != solution(11)
    result = mark(code, 11)
    assert 9 <= result.score <= 13 and "Finds" in lost(result)


def test_a_search_that_cannot_be_followed_is_marked_by_its_cases_and_listed(mark):
    result = mark(PACKED, 11)
    [doubt] = review_items(result)
    assert 4 < result.score < 13 and "could not be followed" in doubt.flag.cause


def test_a_queue_with_no_moves_gets_little_and_is_listed(mark):
    result = mark(NO_MOVES)
    assert result.score == 4 and review_items(result)


@pytest.mark.parametrize(("step", "name"), [(2, "count_rings"), (4, "floors_on_the_way")])
@thorough_only
def test_a_lessons_example_gets_little(mark, step, name):
    texts = [part.text for part in parts_of(COURSE.find(step)) if isinstance(part, Code)]
    code = "\n".join(text for text in texts if not text.startswith("%%"))
    assert f"def {name}" in code
    code = f"from collections import deque\n{code}"
    assert mark(code.replace(name, COURSE.find(step).functions[0].name), step).score <= 6


def test_a_wrong_search_from_one_end_gets_no_more_than_a_right_one(mark):
    right = program(5, "one-sided in queues")
    assert mark(right, 5).score == 6
    assert 4 <= mark(right.replace("popleft", "pop"), 5).score <= 6


def test_each_function_that_is_no_search_is_marked_by_itself(mark):
    code = solution(1) + (
        "\ndef neighbours(word, words):\n"
        "    made = {word.replace(a, b) for a in word for b in 'abcdefghijklmnopqrstuvwxyz'}\n"
        "    return [other for other in made if other in words and other != word]"
    )
    right, share, _ = mark(code, 1).steps[0].rubric
    assert (right.name, right.score) == ("one_apart: Is right", 6)
    assert (share.name, share.score) == ("neighbours: Is right on 3 of 5 fixed inputs", 4.8)


def test_a_slip_is_charged_only_what_it_costs(mark):
    """The rest is lost to the other fault, which is told apart from it."""
    result = mark(program(5, "one-sided in queues", ("return mine", "return 1 + mine")), 5)
    losses = {loss.feedback.mistake: loss.lost for loss in losses_of(COURSE, result) if loss.lost}
    assert losses == {"one-sided": 14, "one-too-many": 1.2}


def test_the_page_and_gradescope_show_the_rubric(mark, open_page, tmp_path):
    result = mark(pairs(STACK))
    (tmp_path / "page.html").write_text(feedback_page(COURSE, result), "utf-8")
    page = open_page(tmp_path / "page.html")
    assert "0 of 6" in page.locator(".rubric", has_text="✗ Goes level by level").inner_text()
    assert "It takes log before dot" in page.inner_text(".loss:has-text('Goes level by level')")
    assert "ladder_length(" in page.inner_text(".earned:has-text('Searches')")
    assert "4 of 4" in page.locator(".rubric", has_text="✓ Searches").inner_text()
    assert sum(loss.lost for loss in losses_of(COURSE, result)) == 13
    rubric, *tests = gradescope_json(COURSE, result)["tests"]
    assert "✗ Goes level by level: 0 of 6" in rubric["output"]
    assert rubric["visibility"] == "after_published"
    assert round(sum(test["score"] for test in tests), 2) == 7


def test_a_check_gives_no_rubric(check):
    assert check(pairs(STACK))[0].rubric == ()


@pytest.mark.parametrize(
    ("code", "prices", "score"),
    [
        (pairs(EARLY_RETURN), {"early-return": 0.1}, 18),
        (pairs(NO_IMPORT), {"small-edit": 0.05}, 19),
        (pairs(STACK), {"depth-first": 0.5}, 10),
        (program(4, "list-lookup in pairs"), {"list-lookup": 0.05}, 19),
        (pairs(STACK, ("(begin, 1)", "(begin, 0)")), {"counts-changes": 0.05}, 6),
    ],
    ids=["an edit", "any edit", "an idea", "slowness", "beside another fault"],
)
@thorough_only
def test_any_cause_can_be_priced(code, prices, score):
    assert marked(code, prices=prices).score == score


def test_without_partial_credit_a_check_passes_or_fails_whole():
    [step] = marked(pairs(STACK), partial_credit=False).steps
    assert step.rubric == () and 0 < step.score < 20
    assert all(check.score == check.max_score * check.passed for check in step.checks)


def test_code_that_is_seldom_right_is_no_table_under_any_seed():
    """The first hidden inputs of the second seed have no letter from a to z."""
    code = program(7, "missing-letter in sets")
    assert len({marked(code, 7, seed, explain=False).score for seed in ("t0", "t8")}) == 1


@thorough_only
@pytest.mark.parametrize(
    ("course", "step", "code"),
    [
        (COURSE, 4, pairs(GIVES_UP)),
        (COURSE, 4, pairs(STACK)),
        (FURTHER, 3, program(3, "depth-first in s03_free_vowels", course=FURTHER)),
    ],
    ids=["gives up", "a stack", "an author's step"],
)
def test_the_seed_moves_no_mark(course, step, code):
    assert len({marked(code, step, seed, course, explain=False).score for seed in "abc"}) == 1
