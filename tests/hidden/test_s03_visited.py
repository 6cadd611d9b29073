from grader.steps import check_of
from rules.built_in import graphs
from rules.built_in.dictionaries import random_words

SHAPES = [(size, extra_links) for size in range(3, 11) for extra_links in (1, 2, 4)]


@check_of("distances")
def test_random_graphs(rules, rng):
    """Distances are right on random graphs"""
    return [rules.graph(graphs.random_graph(rng, *shape)) for shape in SHAPES]


@check_of("distances")
def test_rings(rules, rng):
    """Distances are right both ways round a long cycle"""
    circles = [random_words(rng, size, 4) for size in (7, 12, rng.randrange(30, 40))]
    return [rules.graph(graphs.linked(zip(c, c[1:] + c[:1]))) for c in circles]


@check_of("distances", speed=True)
def test_random_graphs_once(rules, rng):
    """No word is expanded twice on random graphs"""
    return [rules.graph(graphs.random_graph(rng, *shape), once=True) for shape in SHAPES]
