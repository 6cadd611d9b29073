"""Whatever the tutor says of a mutated program is true, by a fresh run and by networkx."""

import re
from collections import Counter
from itertools import combinations, product
from random import Random

import networkx
import pytest
from other_styles import OTHER_STYLES

from grader.authoring.catalogue import mutants, samples
from grader.calls.under_test import CheckFailed
from grader.checking.learner_function import LearnerFunction
from grader.steps import spell
from grader.tutor.evidence import public_cases
from grader.tutor.explaining import Tutor
from helpers import COURSE, THOROUGH, solution, stride, under_test_of

STYLES = {
    4: ["pairs", "leetcode", "buckets", "two-sets", "skips-repeats"],
    9: ["s09_gene_mutation", "whole-graph"],
    11: ["s11_binary_matrix", "leetcode"],
}
NODE = r"(\(-?\d+, -?\d+\)|\w+)"


def true_graph(args):
    """The graph, its start and its goal."""
    if len(args) == 1:
        [grid] = args
        free = [(r, c) for r, c in product(range(len(grid)), repeat=2) if not grid[r][c]]
        graph = networkx.empty_graph(map(str, free))
        near = (p for p in combinations(free, 2) if max(abs(x - y) for x, y in zip(*p)) == 1)
        graph.add_edges_from((str(a), str(b)) for a, b in near)
        return graph, "(0, 0)", str((len(grid) - 1,) * 2)
    begin, end, words = args
    graph = networkx.empty_graph([begin, *words])
    graph.add_edges_from(p for p in combinations(graph, 2) if sum(map(str.__ne__, *p)) == 1)
    return graph, begin, end


def distances(graph, root):
    return networkx.shortest_path_length(graph, root) if root in graph else {}


def check_the_graph(message, args, checked):
    graph, start, goal = true_graph(args)
    assert not re.search(rf"from {NODE} to \1\b", message)
    for node in re.findall(rf"(?:takes|reaches) the goal, {NODE},", message):
        assert node == goal
        checked["the goal"] += 1
    for node, moves, root in re.findall(
        rf"{NODE},? (?:which is )?(\d+) moves? from {NODE}", message
    ):
        if node not in ("is", "only", "both"):
            assert distances(graph, root)[node] == int(moves)
            checked["a distance"] += 1
    for node, moves, root in re.findall(rf"{NODE} gets .* it is (\d+) moves? from {NODE}", message):
        assert distances(graph, root)[node] == int(moves)
        checked["a distance"] += 1
    for link in (rf"{NODE}\. {NODE} is one move on", rf"{NODE}, whose neighbour {NODE}"):
        for node, other in re.findall(f"takes {link}", message):
            assert graph.has_edge(node, other)
            checked["a legal move"] += 1
    for node, other in re.findall(rf"goes from {NODE} to {NODE}, but", message):
        assert not graph.has_edge(node, other)
        checked["not a legal move"] += 1
    for node in re.findall(rf"takes {NODE}, which is (?:not listed|blocked|outside)", message):
        assert node not in graph
        checked["not a legal move"] += 1
    for node in re.findall(rf"{NODE} cannot be reached", message):
        assert node not in distances(graph, start)
        checked["out of reach"] += 1


def check_every_answer(message, code, function, checked):
    claim = re.search(r"On each of \d+ (.*), it behaves like code that (.*)\.\n", message)
    amount = claim and {"is one short": -1, "is one over": 1}.get(claim[2].partition(" wh")[0])
    is_about_no_route = claim and claim[2].startswith("gives something other than")
    if not (amount or is_about_no_route) or ", " in claim[2]:
        return
    under_test = under_test_of(code)
    rules = under_test.rules(function)
    for case in public_cases(rules):
        graph, start, goal = true_graph(case.args)
        depth = distances(graph, start)
        if "single path" in claim[1] and len(set(depth.values())) < len(depth):
            continue
        if depth.get(goal) and (attempt := under_test.attempt(function, case, "public")).returned:
            assert attempt.answer == depth[goal] + rules.counts_start + (amount or 0), case.args
    checked["on a single path" if "single path" in claim[1] else "every answer"] += 1


PROGRAMS = {
    (step, one.name): one.code
    for step in STYLES
    for one in samples(COURSE.find(step))
    if one.name in STYLES[step]
} | OTHER_STYLES


@pytest.mark.parametrize(("step", "style"), list(PROGRAMS)[:: 1 if THOROUGH else 3])
def test_no_claim_about_a_mutant_is_false(step, style):
    function, rng, checked = COURSE.find(step).functions[0].name, Random(style), Counter()
    changes = list(mutants(PROGRAMS[step, style]))
    singles = rng.sample(changes, min(len(changes), 36 // stride(5)) if THOROUGH else 2)
    doubles = [rng.choice(list(mutants(single.code))) for single in singles]
    for code in [PROGRAMS[step, style], *(mutant.code for mutant in singles + doubles)]:
        under_test = under_test_of(code)
        try:
            LearnerFunction(under_test, function, "", "", "public", None).passes(
                public_cases(under_test.rules(function))
            )
        except CheckFailed as failed:
            feedback, evidence, _ = Tutor(under_test).explain(failed)
        else:
            continue
        if not evidence or feedback.mistake == "state-between-calls":
            continue
        fresh = under_test_of(code).attempt(function, evidence.failure.case, "public")
        assert not fresh.right, code
        assert not fresh.returned or f"returned {spell(fresh.answer)}," in feedback.message, code
        assert feedback.place or feedback.shows_at, code
        if "gives no answer" in feedback.message:
            assert fresh.answer in (None, evidence.rules.nothing), code
        assert "two sides" not in feedback.message or style == "two-sets", code
        checked["the call"] += 1
        check_the_graph(feedback.message, evidence.failure.case.args, checked)
        check_every_answer(feedback.message, code, function, checked)
    print(dict(checked))
    assert checked["the call"] and (len(checked) > 1 or not THOROUGH)


def test_cells_written_column_first_are_judged_and_named_as_they_are(check):
    code = OTHER_STYLES[11, "column first"].replace("popleft", "pop")
    feedback = check(code, 11)[0].failures[0].feedback
    assert feedback.mistake == "depth-first"
    check_the_graph(feedback.message, feedback.example[1], checked := Counter())
    assert checked["a distance"]


def test_a_right_test_is_not_blamed_for_the_return_under_it(check):
    code = solution(8).replace("def all_ladders(", "def inner(")
    code += "\ndef all_ladders(a, b, words):\n    if b not in words:\n        return [[]]\n"
    feedback = check(f"{code}    return inner(a, b, words)", 8)[0].failures[0].feedback
    assert not feedback.place and "It shows here:" in feedback.message
    assert "return [[]]" in feedback.message
