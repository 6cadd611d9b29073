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


@pytest.mark.speed
def test_wide_level(distances):
    """Asking "have I been here?" is quick on a wide level"""
    distances.passes([DISTANCES.watched])
