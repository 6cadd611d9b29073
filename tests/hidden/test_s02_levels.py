from functools import cache
from random import Random

from rules import graphs
from rules.dictionaries import random_words
from rules.s02_levels import LEVELS


@cache
def random_trees(seed):
    rng = Random(seed)
    return [LEVELS.random(rng, size) for size in range(3, 25)]


def test_random_trees(levels, seed):
    """Random trees are split into the right levels"""
    levels.passes(random_trees(seed))


@cache
def deep_and_wide(seed):
    rng = Random(seed)
    words = random_words(rng, rng.randrange(60, 80), 4)
    shapes = zip(words, words[1:]), ((words[i // 30], word) for i, word in enumerate(words[1:]))
    return [LEVELS.tree(graphs.linked(links, both_ways=False)) for links in shapes]


def test_deep_and_wide(levels, seed):
    """Deep trees and wide trees are split into the right levels"""
    levels.passes(deep_and_wide(seed))
