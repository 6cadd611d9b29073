from grader.checks.graph import Graph
from rules.s02_levels import LEVELS

sketch = LEVELS.sketch


def test_path(levels):
    """Level 0 is the start, and no level is empty"""
    levels.passes([sketch("cat-cot-dot"), LEVELS.tree(Graph(cat=[]))])


def test_siblings(levels):
    """Children of one word share a level"""
    levels.passes([sketch("cat-bat cat-cot"), sketch("hit-hot-dot hot-lot hot-hop")])


def test_cousins(levels):
    """Children of different words share a level too"""
    levels.passes(
        [sketch("cat-bat-bad-bed cat-cot-dot-dog"), sketch("cat-bat cat-cot-dot cat-cab")]
    )
