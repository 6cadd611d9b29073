from grader.steps import check_of
from rules.built_in import graphs
from rules.built_in.dictionaries import random_words


@check_of("levels")
def test_random_trees(rules, rng):
    """Random trees are split into the right levels"""
    return [rules.random(rng, size) for size in range(3, 25)]


@check_of("levels")
def test_deep_and_wide(rules, rng):
    """Deep trees and wide trees are split into the right levels"""
    words = random_words(rng, rng.randrange(60, 80), 4)
    shapes = zip(words, words[1:]), ((words[i // 30], word) for i, word in enumerate(words[1:]))
    return [rules.graph(graphs.linked(links, both_ways=False)) for links in shapes]
