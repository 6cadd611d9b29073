"""What a picture says is true of the whole graph, and of the call that is replayed."""

from itertools import combinations, pairwise
from random import Random

import networkx
import pytest

from grader.learn import actions
from grader.steps import Graph, NamedProblem
from grader.tutor.replay.emphasis import Emphasis
from grader.tutor.replay.geometry import placed
from grader.tutor.replay.layout import lay_out
from grader.tutor.replay.views import as_picture, as_table, page
from helpers import COURSE, encoded, flat, ladder, solution

BOTH_ENDS = """def meet_in_the_middle(begin, end, neighbours):
    near, far, seen, length = {begin}, {end}, {begin, end}, 1
    while near and far:
        length += 1
        found = {other for word in near for other in neighbours(word)}
        if found & far:
            return length
        near, far = far, found - seen
        seen |= found
    return 0"""
GRID = """def shortest_clear_path(grid):
    n = len(grid)
    todo, seen = [] if grid[0][0] else [(0, 0, 1)], {(0, 0)}
    while todo:
        r, c, length = todo.pop(0)
        if r == c == n - 1:
            return length
        for i in (r - 1, r, r + 1):
            for j in (c - 1, c, c + 1):
                if 0 <= min(i, j) and max(i, j) < n and not grid[i][j] and (i, j) not in seen:
                    seen.add((i, j))
                    todo.append((i, j, length + 1))
    return -1"""


@pytest.fixture
def replay_of(public_worker):
    def replay(number, code, *typed):
        step = COURSE.find(number)
        return public_worker.call(
            actions.replay_of, step, encoded({f"exercises/{step.file}": code}), typed
        )

    return replay


def passes_through(start, end, box):
    """Clips the segment to the inside of the box, one axis at a time."""
    enters, leaves = 0, 1
    for a, b, low, size in zip(start, end, box[:2], box[2:4]):
        low, high = low + 0.5, low + size - 0.5
        if a == b and not low < a < high:
            return False
        if a != b:
            first, last = sorted(((low - a) / (b - a), (high - a) / (b - a)))
            enters, leaves = max(enters, first), min(leaves, last)
    return enters < leaves


def assert_is_clear(layout):
    drawing = placed(layout)
    words = list(drawing.boxes.values())
    words += [
        (x, y, 6 * max(map(len, text)), 12 * len(text)) for x, y, text in drawing.captions if text
    ]
    for line in drawing.lines:
        for segment in pairwise(line.points):
            assert not any(passes_through(*segment, word) for word in words), line
    for (x, y, width, height, *_), other in combinations(words, 2):
        assert not passes_through((x, y), (x + width, y + height), other)


def test_the_geometric_check_can_fail():
    assert passes_through((0, 5), (30, 6), (10, 0, 10, 10))
    assert not passes_through((0, 10), (30, 10), (10, 0, 10, 10))


@pytest.mark.parametrize("seed", range(60))
def test_levels_are_true_and_no_link_passes_behind_a_word(seed):
    rng = Random(seed)
    size, both_ends = rng.choice([5, 12, 30, 200, 2000]), seed % 3 == 0
    links = int(size * rng.choice([0.7, 1.1, 2]))
    graph = networkx.gnm_random_graph(size, links, seed, directed=seed % 3 == 1)
    graph = networkx.relabel_nodes(graph, "w{}".format)
    start, goal, *blamed = rng.sample(sorted(graph), 4)
    problem = NamedProblem(
        [start],
        [goal],
        Graph({node: list(graph[node]) for node in graph}),
        from_both_ends=both_ends,
    )
    route, claimed = problem.route(), [rng.sample(sorted(graph), 5)]
    emphasis = Emphasis(route, blamed=blamed, faults={blamed[0]: "12, not 10"}, claimed=claimed)
    layout = lay_out(problem, emphasis, rng.sample(sorted(graph), size // 2))

    assert_is_clear(layout)
    assert {start, goal, *route, *blamed} <= set(layout.nodes)
    assert len(set(layout.nodes)) == len(layout.nodes) < 100
    assert all(graph.has_edge(a, b) or graph.has_edge(b, a) for a, b in layout.links)
    for row in layout.rows:
        origin = row.label.partition(" from ")[2] or start
        depths = networkx.single_source_shortest_path_length(graph, origin)
        if row.label.startswith("level"):
            level = {node for node in depths if depths[node] == int(row.label.split()[1])}
            assert set(row.nodes) <= level and len(row.nodes) + row.more == len(level)
        elif row.label == "out of reach":
            assert depths.keys().isdisjoint(row.nodes)


def test_a_long_route_is_folded_round_its_fault():
    words = [f"w{i}" for i in range(500)]
    problem = NamedProblem(["w0"], ["w499"], Graph({a: [b] for a, b in pairwise(words)}))
    rows = lay_out(problem, Emphasis(words, blamed=["w250"]), words).rows
    assert len(rows) < 20 and sum(len(row.nodes) + row.more for row in rows) == 500
    assert [row.label for row in rows if "w250" in row.nodes] == ["level 250"]


def test_a_large_search_shows_where_its_sides_meet(replay_of):
    replay = replay_of(5, BOTH_ENDS, "cold", "warm")
    layout, emphasis = replay.layout, replay.layout.emphasis
    assert [row.nodes[0] for row in layout.rows] == emphasis.route
    assert emphasis.meeting == emphasis.route[2] and "sides" in page(replay)
    assert layout.rows[-2].label == "level 1 from warm"
    assert as_table(replay).count("\n") < 40
    assert_is_clear(layout)


def test_solve_draws_the_ladder_that_it_prints(tmp_path):
    told = ladder("solve", "cold", "warm", "--show", "page.html", cwd=tmp_path)
    assert f"A shortest route: {told.splitlines()[-2]}" in told and "out of reach" not in told


def test_a_large_failure_is_replayed_itself(replay_of):
    replay = replay_of(5, BOTH_ENDS.replace("near and far", "near or far"))
    assert "small island" in replay.call and "too slow" in replay.verdict and replay.cut_short
    assert "nothing further" in as_picture(replay) and not replay.aside


def test_another_call_is_replayed_only_with_a_word_about_it(replay_of):
    code = """def distances(start, neighbours, found={}):
    found[start], todo = 0, [start]
    for word in todo:
        for other in neighbours(word):
            if other not in found:
                found[other] = found[word] + 1
                todo.append(other)
    return dict(found)"""
    replay = replay_of(3, code)
    assert "which is right" in replay.verdict and not (replay.sentence or replay.at_fault)
    assert "runs by itself" in flat(as_table(replay)) and "runs by itself" in page(replay)


@pytest.mark.parametrize(
    ("test", "kind", "note"),
    [
        (" and not grid[i][j]", "wall", "blocked"),
        ("0 <= min(i, j) and ", "outside", "outside the grid"),
    ],
)
def test_an_illegal_cell_is_marked(replay_of, test, kind, note):
    replay = replay_of(11, GRID.replace(test, ""))
    layout, [cell] = replay.layout, replay.layout.emphasis.blamed
    assert (layout.closed[cell], " ".join(placed(layout).boxes[cell].note)) == (kind, note)
    assert "The cause may be on another line" in flat(as_table(replay))
    assert_is_clear(layout)


def test_a_route_in_a_grid_keeps_to_the_gaps(replay_of):
    layout = replay_of(11, solution(11), "0010,1010,1101,0000").layout
    assert len(placed(layout).lines) == len(layout.emphasis.route) - 1 > 0
    assert_is_clear(layout)


def test_the_lost_ladder_is_drawn_with_the_link_that_is_dropped(replay_of):
    code = """def all_ladders(begin, end, word_list):
    todo, seen = [[begin]], {begin}
    for path in todo:
        for word in word_list:
            if word not in seen and sum(a != b for a, b in zip(word, path[-1])) == 1:
                seen.add(word)
                todo.append(path + [word])
    return [path for path in todo if path[-1] == end]"""
    layout = replay_of(8, code, "aa", "bb", "ab,ba,bb").layout
    assert layout.emphasis.is_lost and layout.emphasis.route == ["aa", "ba", "bb"]
    assert layout.emphasis.dropped_link == ("ba", "bb") and placed(layout).cross


def test_walk_shows_a_variable_that_goes_wrong_between_turns(replay_of):
    code = """def levels(start, neighbours):
    level, found = [start], [[start]]
    while level:
        below = []
        for word in level:
            below += neighbours(word)
        level = below
        found.append(level)
    return found"""
    headings, *_, end = replay_of(2, code).table()
    assert end[0] == "end" and end[headings.index("found")].endswith(", []]")
