"""Ordinary tests of many kinds, with right and wrong answers to them."""

RIGHT = """
import csv, os
from collections import Counter, defaultdict, deque, namedtuple
from fractions import Fraction
from pathlib import Path
from helper import twice

Point = namedtuple("Point", "x y")
LOADED = {}

class Empty(IndexError):
    pass

class Stack:
    limit = 3
    def __init__(self, items=()): self.items = list(items)
    def push(self, item): self.items.append(item)
    def pop(self):
        if not self.items: raise Empty("nothing to pop", 0)
        return self.items.pop()
    def __len__(self): return len(self.items)
    def __iter__(self): return iter(self.items[::-1])
    def __contains__(self, item): return item in self.items
    def __eq__(self, other): return self.items == other.items
    def __add__(self, other): return Stack(self.items + other.items)
    def __repr__(self): return f"Stack({self.items})"
    @classmethod
    def of(cls, *items): return cls(items)

def drain(stack): return [stack.pop() for _ in range(len(stack))]
def board(n): return [[0] * n for _ in range(n)]
def ranked(items, key=None): return sorted(items, key=key)
def fill(rows, value):
    for row in rows: row.append(value)
def first(items): return items[0]
def countdown(n):
    while n: yield n; n -= 1
def visit(graph, start, on_visit):
    queue, seen = deque([start]), {start}
    while queue:
        on_visit(node := queue.popleft())
        queue += [n for n in graph(node) if n not in seen and not seen.add(n)]
def adder(n): return lambda m: n + m
def tally(items): return Counter(items)
def groups(words):
    found = defaultdict(list)
    for word in words: found[word[0]].append(word)
    return found
def middle(a, b): return Point(Fraction(a[0] + b[0], 2), (a[1] + b[1]) / 2)
def oldest(animals): return max(animals, key=lambda one: one.age)
def age(text):
    if int(text) < 0: raise ValueError("negative")
    return int(text)
def lookup(table, key): return table[key]
def greet(name, *, mark="!"): print(f"Hello, {name}{mark}")
def doubled(n): return twice(n)
def words_in(path="words.txt"):
    with open(path) as file: return file.read().split()
def total(folder):
    paths = [p for p in Path(folder).glob("*.csv") if os.path.isfile(p)]
    return sum(int(row["n"]) for p in paths for row in csv.DictReader(p.open(newline="")))
def save(path, lines): Path(path).write_text("\\n".join(lines))
def log(path, line):
    if path not in LOADED: LOADED[path] = open(path, "w")
    print(line, file=LOADED[path], flush=True)
def file_away(folder, count):
    os.makedirs(folder / "later")
    for n in range(count): (folder / f"{n}.txt").write_text("")
def load(pairs): LOADED.update(pairs)
def loaded(key): return LOADED.get(key)
def nested(n): return [nested(n - 1)] if n else []
"""
# Each of these replaces a piece of the right answer, and should fail some test.
WRONG = [
    ("self.items = list(items)", "self.items = items or []"),
    ("self.items[::-1]", "self.items"),
    ('Empty("nothing to pop", 0)', 'KeyError("nothing to pop")'),
    ("return self.items == other.items", "return True"),
    ("[stack.pop() for _ in range(len(stack))]", "list(stack)"),
    ("[[0] * n for _ in range(n)]", "[[0] * n] * n"),
    ("return sorted(items, key=key)", "items.sort(key=key); return items"),
    ("row.append(value)", "row = row + [value]"),
    ("return items[0]", "import copy; return copy.copy(items[0])"),
    ("while n: yield n; n -= 1", "return list(range(n, 0, -1))"),
    ("queue.popleft()", "queue.pop()"),
    ("lambda m: n + m", "lambda m: n * m"),
    ("Counter(items)", "dict(Counter(items))"),
    ("Point(Fraction(a[0] + b[0], 2), (a[1] + b[1]) / 2)", "[(a[0] + b[0]) / 2, 1]"),
    ("return max(animals", "return min(animals"),
    ('ValueError("negative")', 'ValueError("below 0")'),
    ("table[key]", "table.get(key)"),
    ('print(f"Hello, {name}{mark}")', 'return f"Hello, {name}{mark}"'),
    ("open(path)", 'open("words.txt")'),
    ('glob("*.csv")', 'glob("a*.csv")'),
    ('"\\n".join(lines)', '" ".join(lines)'),
    (", flush=True", ""),
    ('os.makedirs(folder / "later")', "pass"),
    ("LOADED.update(pairs)", "LOADED = dict(pairs)"),
]
GIVEN = {"words.txt": "cat\ncot\n", "helper.py": "def twice(n):\n    return 2 * n\n"}
TESTS = """
import errno
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
import pytest

SHARED = [3, 1, 2]

@dataclass
class Animal:
    age: int

@pytest.fixture
def stack(Stack):
    yield Stack([1, 2])
    with pytest.raises(IndexError):
        Stack().pop()

def test_methods(stack):
    stack.push(3)
    assert (stack.pop(), len(stack), list(stack), 2 in stack) == (3, 2, [2, 1], True)
def test_attributes(Stack, stack):
    items = stack.items
    stack.push(3)
    items.append(4)
    assert items == [1, 2, 3, 4] and stack.pop() == 4 and not hasattr(stack, "size")
    stack.items = []
    assert not stack and isinstance(stack, Stack) and Stack.limit == 3
def test_operators(Stack):
    assert Stack.of(1) + Stack([2]) == Stack([1, 2]) != Stack([2])
    assert repr(Stack([1])) == "Stack([1])"
def test_it_copies(Stack):
    Stack(items := [1]).push(2)
    assert items == [1]
def test_its_own_exception(Stack, Empty):
    with pytest.raises(Empty):
        Stack().pop()
    with pytest.raises(IndexError, match="nothing") as caught:
        Stack().pop()
    assert caught.value.args == ("nothing to pop", 0) and caught.type.__name__ == "Empty"
def test_an_object_as_an_argument(stack, drain):
    assert drain(stack) == [2, 1] and len(stack) == 0
def test_rows(board):
    rows = board(2)
    rows[0][0] = 7
    assert rows == [[7, 0], [0, 0]]
def test_a_new_list(ranked):
    items = [1, 2]
    assert ranked(items) is not items
def test_left_alone(ranked):
    assert ranked(SHARED) == [1, 2, 3] and SHARED == [3, 1, 2]
def test_a_key(ranked):
    assert ranked(["bb", "c"], key=len) == ["c", "bb"]
def test_in_place(fill):
    row = []
    assert fill(deque([row, row]), 0) is None and row == [0, 0]
@pytest.mark.parametrize("item", [[1], {1: 2}, (1, [2]), {3}])
def test_the_very_item(first, item):
    assert first([item]) is item
def test_lazy(countdown):
    numbers = countdown(3)
    assert isinstance(numbers, Iterator) and next(numbers) == 3 and list(numbers) == [2, 1]
def test_callbacks(visit):
    graph, order = {0: [(1, 1), 2], (1, 1): [3], 2: [], 3: []}, []
    visit(lambda node: graph[node], 0, order.append)
    assert order == [0, (1, 1), 2, 3]
def test_a_callback_raises(visit):
    def stop(node):
        raise error
    error = RuntimeError("enough")
    with pytest.raises(RuntimeError) as caught:
        visit({0: []}.get, 0, stop)
    assert caught.value is error
def test_a_closure(adder):
    assert adder(2)(3) == 5
def test_a_counter(tally):
    assert tally("aab").most_common(1) == [("a", 2)] and tally(iter("a"))["z"] == 0
def test_a_default(groups):
    assert groups(["ab"])["z"] == [] and groups(["ab", "ac"]) == {"a": ["ab", "ac"]}
def test_a_named_tuple(middle):
    point = middle((0, 0.1), (1, 0.2))
    assert point.x == Fraction(1, 2) and point == pytest.approx((0.5, 0.15))
def test_the_tests_objects(oldest):
    animals = [Animal(1), Animal(5)]
    assert oldest(animals) is animals[1]
def test_a_message(age):
    with pytest.raises(ValueError) as caught:
        age("-1")
    assert caught.type is ValueError and str(caught.value) == "negative"
def test_a_missing_key(lookup):
    with pytest.raises(KeyError) as caught:
        lookup({}, "x")
    assert caught.value.args == ("x",)
def test_prints(greet, capsys):
    greet("cat", mark="?")
    assert capsys.readouterr().out == "Hello, cat?\\n"
def test_a_starter_module(doubled):
    assert doubled(4) == 8
def test_a_data_file(words_in):
    assert words_in() == words_in("words.txt") == ["cat", "cot"]
def test_a_file_that_changes(words_in, tmp_path):
    for text in ("ox", "ax"):
        (tmp_path / "w.txt").write_text(text)
        assert words_in(tmp_path / "w.txt") == [text]
def test_a_file_beside_the_test(words_in):
    assert words_in(str(Path(__file__).with_name("beside.txt"))) == ["owl"]
def test_no_such_file(words_in):
    with pytest.raises(FileNotFoundError) as caught:
        words_in("absent.txt")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOENT, "absent.txt")
def test_a_folder(total, tmp_path, monkeypatch):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("n\\n2\\n")
    monkeypatch.chdir(tmp_path)
    assert total(".") == 4
def test_writing(save, tmp_path):
    save(str(tmp_path / "out.txt"), ["a", "b"])
    assert (tmp_path / "out.txt").read_text() == "a\\nb"
def test_a_file_that_stays_open(log, tmp_path):
    for line in "ab":
        log(tmp_path / "log", line)
    assert (tmp_path / "log").read_text() == "a\\nb\\n"
def test_many_files_and_an_empty_folder(file_away, tmp_path):
    file_away(tmp_path, 150)
    assert len(list(tmp_path.glob("*.txt"))) == 150 and (tmp_path / "later").is_dir()
def test_shared_variables(load, loaded):
    load({"a": 1})
    assert loaded("a") == 1
def test_depth(nested):
    assert repr(nested(20)) == "[" * 21 + "]" * 21
"""
# Plain pytest passes each of these. The kit cannot, so `verify` must refuse it, with these words.
REFUSED = {
    "def test_a(first):\n    import re\n    assert first([re.compile('a')])": "line 3: a Pattern",
    "def test_b(Stack):\n    assert Stack() != 0 or 1": "line 5: a Stack cannot be compared",
    "def test_c(ranked, Stack):\n    ranked([Stack(), Stack()], key=len)": "line 7: a callback",
    "def test_d(Stack):\n    assert type(Stack()) is Stack": "test_s01_sundry.py, line 8",
    "def test_e(file_away, tmp_path):\n    file_away(tmp_path, 201)": "line 11: one call may",
}
