"""The oracle agrees with networkx, an independent referee."""

from itertools import combinations
from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.words import WordGraph
from grader.steps import Waves
from grader.steps.problem import Problem
from rules.built_in import dictionaries, graphs, puzzles
from rules.s01_neighbours import NEIGHBOURS, ONE_APART
from rules.s02_levels import LEVELS
from rules.s03_visited import DISTANCES
from rules.s04_word_ladder import LADDER_LENGTH
from rules.s05_bidirectional import MEET_IN_THE_MIDDLE
from rules.s06_shortest_ladder import SHORTEST_LADDER
from rules.s07_buckets import BUCKET_NEIGHBOURS, BUILD_BUCKETS
from rules.s08_all_ladders import ALL_LADDERS
from rules.s09_gene_mutation import MIN_MUTATIONS, shuffled
from rules.s10_open_lock import OPEN_LOCK
from rules.s11_binary_matrix import SHORTEST_CLEAR_PATH

seeds = pytest.mark.parametrize("seed", range(5))


def apart(a, b):
    return len(a) == len(b) and sum(x != y for x, y in zip(a, b)) == 1


def word_graph(words):
    graph = nx.Graph(pair for pair in combinations(words, 2) if apart(*pair))
    graph.add_nodes_from(words)
    return graph


def shortest_routes(graph, start, goal):
    if start in graph and goal in graph and nx.has_path(graph, start, goal):
        return sorted(nx.all_shortest_paths(graph, start, goal))
    return []


@seeds
def test_searches_on_random_graphs(seed):
    for size in range(2, 30):
        graph = nx.gnp_random_graph(size, 2.5 / size, seed=seed * 100 + size)
        routes = shortest_routes(graph, 0, 1)
        search = Waves(graph.neighbors, [0])
        assert sorted(Problem([0], [1], graph.neighbors).routes()) == routes
        assert search.count_routes(1) == len(routes)
        assert search.route(1) in (routes or [[]])
        assert DISTANCES.solve(0, graph.neighbors) == nx.shortest_path_length(graph, 0)
        assert MEET_IN_THE_MIDDLE.solve(0, 1, graph.neighbors) == len((routes or [[]])[0])


@seeds
def test_levels(seed):
    tree = graphs.random_graph(Random(seed), 40, both_ways=False)
    root = next(iter(tree))
    layers = nx.bfs_layers(nx.DiGraph(dict(tree)), root)
    assert list(map(sorted, LEVELS.solve(root, tree))) == list(map(sorted, layers))


@seeds
def test_ladders(seed):
    rng = Random(seed)
    for begin, end, words in [
        *(puzzles.tangle(rng, 15) for _ in range(100)),
        *puzzles.near_misses(rng, 4),
    ]:
        routes = shortest_routes(word_graph({begin, *words}), begin, end)
        assert LADDER_LENGTH.solve(begin, end, words) == len((routes or [[]])[0])
        assert len(set(words)) == len(words) and begin != end


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text("abz", min_size=1, max_size=3), st.sets(st.text("abz", min_size=1, max_size=3)))
def test_neighbours(word, words):
    assert NEIGHBOURS.solve(word, words) == sorted(other for other in words if apart(word, other))
    assert all(ONE_APART.solve(word, other) == apart(word, other) for other in words)


def test_a_large_alphabet():
    rng = Random(0)
    words = {chr(0x4E00 + rng.randrange(90)) + chr(0x4E00 + rng.randrange(90)) for _ in range(300)}
    graph, referee = WordGraph(words), word_graph(words)
    assert all(sorted(graph(word)) == sorted(referee[word]) for word in words)
    assert all(graph(word) == WordGraph(words)(word) for word in words)  # Indexed, and not yet.


@pytest.mark.parametrize("seed", range(20))
def test_dictionaries_have_their_shape(seed):
    for solvable, impossible in (
        dictionaries.sparse(Random(seed), 2000, 100, 5),
        dictionaries.crowded(Random(seed), 4, 9),
    ):
        assert len(set(solvable.words)) == len(solvable.words)
        assert LADDER_LENGTH.solve(*solvable) > 10
        assert LADDER_LENGTH.solve(*impossible) == 0 and impossible.end in impossible.words


@pytest.mark.parametrize("seed", range(3))
def test_the_packed_dictionary_must_be_searched_to_its_end(seed):
    begin, end, words = dictionaries.packed(Random(seed), 22)
    search = Waves(WordGraph(words), [begin]).spread(until=end)
    assert end in search.depth and len(words) - 300 < len(search.depth) < len(words) - 200


def test_the_largest_dictionary_has_100_000_words():
    assert len(set(dictionaries.sparse(Random(0), 100_000, 400, 6)[0].words)) == 100_000


@seeds
def test_ladders_themselves_and_genes(seed):
    rng = Random(seed)
    for tangle in (puzzles.tangle(rng, 15) for _ in range(100)):
        routes = shortest_routes(
            word_graph({tangle.begin, *tangle.words}), tangle.begin, tangle.end
        )
        assert ALL_LADDERS.solve(*tangle) == routes
        assert SHORTEST_LADDER.solve(*tangle) in (routes or [[]])
        assert MIN_MUTATIONS.solve(*shuffled(tangle, rng)) == len((routes or [[]])[0]) - 1


@seeds
def test_buckets(seed):
    words = sorted({"".join(Random(seed * 99 + i).choices("aя山", k=3)) for i in range(15)})
    buckets, referee = BUILD_BUCKETS.solve(words), word_graph(words)
    sharing = nx.Graph(pair for bucket in buckets.values() for pair in combinations(bucket, 2))
    assert nx.utils.edges_equal(sharing.edges, referee.edges)
    assert all(BUCKET_NEIGHBOURS.solve(word, buckets) == sorted(referee[word]) for word in words)


def distance(graph, start, goal):
    reachable = start in graph and goal in graph and nx.has_path(graph, start, goal)
    return nx.shortest_path_length(graph, start, goal) if reachable else None


def test_locks():
    rng = Random(0)
    lock = nx.grid_graph([10] * 4, periodic=True)
    lock = nx.relabel_nodes(lock, lambda digits: "".join(map(str, digits)))
    for size in (0, 100, 3000, 6000, 7000, 7500, 8000, 9999):
        target, *deadends = rng.sample(sorted(lock), size + 1)
        turns = distance(nx.restricted_view(lock, deadends, []), "0000", target)
        assert OPEN_LOCK.solve(deadends, target) == (-1 if turns is None else turns)


@seeds
def test_grids(seed):
    rng = Random(seed)
    for size in list(range(1, 9)) * 5:
        grid = [[int(rng.random() < 0.35) for _ in range(size)] for _ in range(size)]
        kings = nx.strong_product(nx.path_graph(size), nx.path_graph(size))
        kings.remove_nodes_from([(r, c) for r, c in kings if grid[r][c]])
        moves = distance(kings, (0, 0), (size - 1, size - 1))
        assert SHORTEST_CLEAR_PATH.solve(grid) == (-1 if moves is None else moves + 1)
