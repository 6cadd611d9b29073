from functools import cache
from random import Random

import pytest

from grader.checks.graph import Graph
from rules.s03_visited import DISTANCES

sketch = DISTANCES.sketch


def test_counts_changes(distances):
    """The start is at 0, and each change adds 1"""
    alone = DISTANCES.graph(Graph(cat=[]))
    distances.passes([sketch("cat-cot-dot"), sketch("cat-bat-bad cat-cot-dot"), alone])


def test_cycles(distances):
    """A cycle neither traps the search nor lengthens a distance"""
    distances.passes([*DISTANCES.examples, sketch("a-b-c-d-e-f-g-h-a"), sketch("a-b-c-d a-e-d-f")])


@pytest.mark.speed
def test_no_word_twice(distances):
    """No word is expanded twice"""
    sketches = "cat-cot-cop cat-cap-cop", "cat-bat-hat-cat", "a-b-c-d-e-f-a", "a-b-d-e-g a-c-d-f-g"
    distances.passes(sketch(routes, once=True) for routes in sketches)


@cache
def large(seed):
    return DISTANCES.large(Random(seed), size=1200, hubs=35, seconds=0.5)


@pytest.mark.speed
@pytest.mark.weight(0)  # Too small to be fair to mark. A larger twin is hidden.
def test_wide_level(distances, seed):
    """A thousand words on one level are searched in time"""
    distances.passes([large(seed)])
