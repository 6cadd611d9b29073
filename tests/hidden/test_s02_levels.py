from grader.steps import graphs
from grader.steps.dictionaries import random_words


def random_trees(rules, rng):
    return [rules.random(rng, size) for size in range(3, 25)]


def test_random_trees(levels):
    """Random trees are split into the right levels"""
    levels.passes(random_trees)


def deep_and_wide(rules, rng):
    words = random_words(rng, rng.randrange(60, 80), 4)
    shapes = zip(words, words[1:]), ((words[i // 30], word) for i, word in enumerate(words[1:]))
    return [rules.tree(graphs.linked(links, both_ways=False)) for links in shapes]


def test_deep_and_wide(levels):
    """Deep trees and wide trees are split into the right levels"""
    levels.passes(deep_and_wide)
