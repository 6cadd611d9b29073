"""Steps as an instructor might write them, one for each level."""

JUGS = {
    "exercises": "def fewest_pours(a, b, target):\n    raise NotImplementedError\n",
    "solutions": """from collections import deque

def fewest_pours(a, b, target):
    seen = {(0, 0)}
    queue = deque([(0, 0, 0)])
    while queue:
        x, y, pours = queue.popleft()
        if target in (x, y):
            return pours
        p, q = min(x, b - y), min(y, a - x)
        for jugs in [(a, y), (x, b), (0, y), (x, 0), (x - p, y + p), (x + q, y - q)]:
            if jugs not in seen:
                seen.add(jugs)
                queue.append((*jugs, pours + 1))
    return -1
""",
    "tests": """def test_classic(fewest_pours):
    assert fewest_pours(3, 5, 4) == 6
    assert fewest_pours(2, 4, 3) == -1
""",
    "rules": """from grader.steps import Problem, SearchRules

class Jugs(SearchRules):
    unit, counts_start, nothing = "moves", False, -1
    large_size = 1500

    def inputs(self, rng, size):
        a, b = rng.randint(1, size), rng.randint(1, size)
        return a, b, rng.randint(0, max(a, b))

    def problem(self, a, b, target):
        def moves(jugs):
            x, y = jugs
            p, q = min(x, b - y), min(y, a - x)
            return [(a, y), (x, b), (0, y), (x, 0), (x - p, y + p), (x + q, y - q)]

        return Problem([(0, 0)], lambda jugs: target in jugs, moves)

FEWEST_POURS = Jugs()
""",
}

GROUPS = {
    "exercises": "def count_groups(n, links):\n    raise NotImplementedError\n",
    "solutions": """def count_groups(n, links):
    near = {node: [] for node in range(n)}
    for a, b in links:
        near[a].append(b)
        near[b].append(a)
    seen, groups = set(), 0
    for start in range(n):
        if start not in seen:
            groups += 1
            seen.add(start)
            waiting = [start]
            while waiting:
                for other in near[waiting.pop()]:
                    if other not in seen:
                        seen.add(other)
                        waiting.append(other)
    return groups
""",
    "tests": "def test_two(count_groups):\n    assert count_groups(3, [(0, 1)]) == 2\n",
    "rules": """from grader.steps import Rules

class Groups(Rules):
    def inputs(self, rng, size):
        return size, [tuple(rng.sample(range(size), 2)) for _ in range(rng.randint(0, size))]

COUNT_GROUPS = Groups()
""",
}

# It uses as much of pytest, and as many kinds of value, as it can.
TALLY = {
    "exercises": """def tally(items, scale=1):
    raise NotImplementedError

def tidy(items):
    raise NotImplementedError
""",
    "solutions": """class Empty(ValueError):
    pass

def tally(items, scale=1):
    if not items:
        raise Empty("no items")
    counts = {}
    for item in items:
        counts[item] = counts.get(item, 0) + scale
    return counts, set(items)

def tidy(items):
    print("tidying")
    items.sort()
""",
    "tests": """import pytest

@pytest.mark.parametrize("item", [1, "A b", (0, 1), None, 10**30])
def test_one(tally, item):
    assert tally([item, item]) == ({item: 2}, {item})

def test_scale(tally, fruit):
    assert tally(fruit, scale=0.1)[0] == pytest.approx({"fig": 0.3, "pear": 0.1})

def test_empty(tally):
    with pytest.raises(ValueError, match="no items"):
        tally([])

@pytest.mark.skip
def test_later(tally):
    assert tally([1]) is None

class TestTidy:
    def test_in_place(self, tidy, fruit, capsys):
        assert tidy(fruit) is None
        assert fruit == ["fig", "fig", "fig", "pear"]
        assert capsys.readouterr().out == "tidying\\n"
""",
}
CONFTEST = """import pytest

@pytest.fixture
def fruit():
    return ["fig", "pear", "fig", "fig"]
"""

STEPS = {"s01_tally": TALLY, "s02_groups": GROUPS, "s03_jugs": JUGS}


def course_files():
    files = {"course.toml": "", "tests/conftest.py": CONFTEST}
    for module, parts in STEPS.items():
        files["course.toml"] += (
            f'[[step]]\nid = "{module[4:]}"\ntitle = "T"\nfile = "{module}.py"\n'
        )
        for folder, text in parts.items():
            name = f"tests/public/test_{module}" if folder == "tests" else f"{folder}/{module}"
            files[f"{name}.py"] = text
    return files
