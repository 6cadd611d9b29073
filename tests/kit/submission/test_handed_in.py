"""Code is accepted as people really hand it in."""

from textwrap import indent

import pytest

from helpers import notebook, solution, stub

RIGHT = solution(2)
WRONG = "def levels(start, neighbours):\n    return []\n"
HELPER = "def below(level, neighbours):\n    return [c for w in level for c in neighbours(w)]\n"


def using(import_line, call="below"):
    return f"{import_line}\n" + RIGHT.replace(
        "[child for word in level for child in neighbours(word)]", f"{call}(level, neighbours)"
    )


ACCEPTED = {
    "any file name": {"my homework (1).py": RIGHT},
    "last definition": {"a.py": WRONG + RIGHT},
    "stub after the answer": {"a.py": RIGHT + stub(2)},
    "stub has the step's name": {"s02_levels.py": stub(2), "mine.py": RIGHT},
    "the step's name wins": {"s02_levels.py": RIGHT, "old.py": WRONG, "s02_levels_old.py": WRONG},
    "renamed by an LMS": {"quill_1_2_s02_levels-1.py": RIGHT, "old.py": WRONG},
    "two equal copies": {"a.py": RIGHT, "copy/a.py": RIGHT + "# again\n"},
    "a helper of the same name": {"a.py": RIGHT, "b.py": "def levels(tree): return 1"},
    "another file is broken": {"a.py": RIGHT, "b.py": "def oops(:"},
    "BOM and CRLF": {"a.py": b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode()},
    "old Mac line ends": {"a.py": RIGHT.replace("\n", "\r")},
    "declared encoding": {"a.py": b"# coding: latin-1\n# caf\xe9\n" + RIGHT.encode("latin-1")},
    "an alias": {"a.py": RIGHT.replace("def levels", "def bfs") + "levels = bfs\n"},
    "its result takes its name": {"a.py": RIGHT + "levels = levels('a', lambda word: [])\n"},
    "a main block": {"a.py": RIGHT + "if __name__ == '__main__':\n    while True: pass\n"},
    "unimported annotation": {"a.py": RIGHT.replace("list[list[Word]]", "List[List[str]]")},
    "a dataclass": {
        "a.py": "import dataclasses\n@dataclasses.dataclass\nclass A: x: int\n" + RIGHT
    },
    "a breakpoint": {"a.py": RIGHT.replace("    found = []", "    breakpoint()\n    found = []")},
    "helper": {"a.py": using("from util import below"), "util.py": HELPER},
    "renamed helper": {"a.py": using("import util", "util.below"), "quill_1_2_util-3.py": HELPER},
    "relative helper": {"x/a.py": using("from .util import below"), "x/util.py": HELPER},
    "helper in a folder": {
        "a.py": using("from lib import util", "util.below"),
        "lib/util.py": HELPER,
    },
    "earlier step under another name": {
        "a.py": using("from s01_neighbours import below"),
        "first.py": solution(1) + HELPER,
    },
    "earlier step, by package": {
        "exercises/s02_levels.py": using("from exercises.s01_neighbours import below"),
        "exercises/s01_neighbours.py": solution(1) + HELPER,
    },
    "helper imported in the function": {
        "a.py": using("").replace("    found = []", "    from util import below\n    found = []"),
        "util.py": HELPER,
    },
    "UTF-16": {"a.py": RIGHT.encode("utf-16")},
    "Windows-1252": {"a.py": f"# café, “quoted”\n{RIGHT}".encode("cp1252")},
    "defined under the main block": {"a.py": "if __name__ == '__main__':\n" + indent(RIGHT, "  ")},
    "a shell line from Colab": {"a.py": "!pip install networkx\n" + RIGHT},
    "a timed cell from Colab": {
        "a.py": "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
        + indent(RIGHT, "# ", bool)
    },
    "a timed cell from nbconvert": {"a.py": f"get_ipython().run_cell_magic('time', '', {RIGHT!r})"},
    "a profiled cell": {"a.ipynb": notebook("%%prun\n" + RIGHT)},
    "compiled modules": {"a.py": "import zlib, hashlib, decimal, statistics, array\n" + RIGHT},
}


@pytest.mark.parametrize("files", ACCEPTED.values(), ids=ACCEPTED)
def test_accepted(check, files):
    result, notes = check(files, step=2)
    assert result.passed, result.failures[0].feedback.message
    assert not any("skipped" in note for note in notes)


def test_a_thread_with_a_large_stack(check):
    code = RIGHT.replace("def levels", "def search") + (
        "import threading\n"
        "def levels(start, neighbours):\n"
        "    threading.stack_size(2**26); out = []\n"
        "    thread = threading.Thread(target=lambda: out.append(search(start, neighbours)))\n"
        "    thread.start(); thread.join()\n"
        "    return out[0]\n"
    )
    assert check(code, step=2)[0].passed


def test_leetcode_answer_beside_the_stub(check):
    leetcode = "class Solution:\n    def ladderLength(self, b, e, w): return search(b, e, w)\n"
    code = solution(4).replace("def ladder_length", "def search") + leetcode + stub(4)
    assert check(code)[0].passed


def test_only_leetcode_answers_get_leetcodes_imports(check):
    result, _ = check(solution(4).replace("from collections import deque", ""))
    assert "NameError" in result.failures[0].feedback.message


REFUSED = {
    "two answers": ({"a.py": RIGHT, "b.py": WRONG}, "ambiguous: levels is defined in each of a.py"),
    "syntax error": ({"a.py": WRONG + "if x = 1:"}, "SyntaxError in a.py, line 3"),
    "Python 2 print": ({"a.py": WRONG + "print 'hi'"}, "Python 2"),
    "Python 2 name": ({"a.py": WRONG.replace("[]", "xrange(2)")}, "Python 2"),
    "not text": ({"s02_levels.py": bytes(range(256)), "b.py": "x = 1"}, "not UTF-8"),
    "never defined": ({"a.py": "if False:\n  def levels(a, b): return 1"}, "could not be loaded"),
    "in a class": (
        {"a.py": "class A:\n  def levels(self, a, b): return 1"},
        "a method of that name",
    ),
    "another name": ({"a.py": RIGHT.replace("def levels", "def solve")}, "a function called solve"),
    "nested too deeply": ({"s02_levels.py": "x = " + "(" * 5000}, "s02_levels.py"),
}


@pytest.mark.parametrize(("files", "cause"), REFUSED.values(), ids=REFUSED)
def test_refused_with_the_cause(check, files, cause):
    result, _ = check(files, step=2)
    assert {check.feedback.outcome for check in result.checks} == {"error"}
    assert cause in result.checks[0].feedback.message


def test_half_of_a_step_earns_its_half(check):
    result, _ = check(solution(1).partition("def neighbours")[0], step=1)
    assert [c.feedback.outcome for c in result.checks[1:3]] == ["passed", "not-attempted"]


def test_a_helper_does_not_count_as_another_step(check):
    result, _ = check(solution(4) + "def neighbours(word): return []\n", step=1)
    assert not result.attempted


@pytest.mark.parametrize(
    "names", [("s06_shortest_ladder.py", "s08_all_ladders.py"), ("a.py", "b.py")]
)
@pytest.mark.parametrize("own_file", [{}, {"s01_neighbours.py": stub(1)}])
def test_helpers_in_other_steps_are_no_answer(check, names, own_file):
    helpers = (f"def neighbours(word, words): return {n}\n" for n in (1, 2))
    files = {name: solution(step) + helper for name, step, helper in zip(names, (6, 8), helpers)}
    assert not check(files | own_file, step=1)[0].attempted
