"""Makes a course, or adds a step to one: a small one that works, for its author to change."""

import re
from keyword import iskeyword
from pathlib import Path
from string import Template

from grader import storage, stored
from grader.course import BUILT_IN
from grader.course.loading import RESERVED, load_course
from grader.course.workspace import PYTEST_INI
from grader.errors import BadInput

_ENTRY = """
[[step]]
id = "$id"
title = "$title"
file = "$file"
"""
_STUB = '''"""$title

Say here what the task is, and all that the tests rely on.
"""


def $function(word: str) -> int:
    """How many letters of `word` are vowels: a, e, i, o or u.

    $function("ladder")  gives 2
    """
    raise NotImplementedError
'''
_SOLUTION = """def $function(word: str) -> int:
    vowels = 0
    for letter in word:
        if letter in "aeiou":
            vowels += 1
    return vowels
"""
_TESTS = '''import pytest


@pytest.mark.parametrize(("a_word", "its_vowels"), [("ladder", 2), ("queue", 4), ("unicorn", 3)])
def test_counts($function, a_word, its_vowels):
    """Each vowel counts"""
    assert $function(a_word) == its_vowels


def test_none($function):
    """A word may have no vowel"""
    assert $function("rhythm") == 0
    assert $function("") == 0
'''


def add_step(root: Path, id: str | None) -> list[Path]:
    """Returns the files that were written. None of the author's is replaced."""
    index = root / "course.toml"
    if root.resolve() == BUILT_IN:
        raise BadInput(f"{root} is the built-in course. Name a new folder for your own.")
    old = storage.read_text(index, megabytes=1) if index.exists() else stored.as_toml({})
    is_begun = index.exists() and {"step", "include"} & storage.read_toml(index).keys()
    steps = load_course(root).steps if is_begun else ()
    last = len(load_course().steps) if any(step.home for step in steps) else 0
    number = max([last, *(step.number for step in steps)]) + 1
    id = id or f"step-{number}"
    if not re.fullmatch(r"[a-zA-Z][a-zA-Z0-9_-]{0,50}", id) or id.lower() in ("all", "core"):
        raise BadInput(f"{id!r} cannot be a step's id. Give a word such as water-jugs.")
    function = id.lower().replace("-", "_")
    taken = {name for step in steps for f in step.functions for name in (step.id.lower(), *f.names)}
    if {id.lower(), function} & taken:
        raise BadInput(f"The course has a step or a function called {id} already.")
    if iskeyword(function) or function in RESERVED:
        function += "_step"
    file = f"s{number:02}_{function}.py"
    values = {"id": id, "title": function.replace("_", " ").capitalize(), "file": file}
    texts = {f"exercises/{file}": _STUB, f"solutions/{file}": _SOLUTION}
    texts[f"tests/public/test_{file}"] = _TESTS
    for name in (name for name in texts if (root / name).exists()):
        raise BadInput(f"{root / name} is there already. Move it away, or give another id.")
    if not (root / "pytest.ini").exists():
        texts["pytest.ini"] = PYTEST_INI.format(answers="solutions", whose="the solutions")
    for name, text in texts.items():
        storage.write(root / name, Template(text).substitute(values, function=function))
    storage.write(index, f"{old.rstrip()}\n{Template(_ENTRY).substitute(values)}")
    return [index, *(root / name for name in texts)]
