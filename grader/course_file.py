"""Reads a course.toml, and says what is wrong with it."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from grader.course import BUILT_IN, Course, Function, Step
from grader.errors import BadInput
from grader.storage import read_toml

FORMAT = 1
DEFAULT_POINTS = {"correctness": 14, "speed": 6}
_RESERVED = {"seed", "request", "cache"}  # pytest would not hand these to a test.

# The type of each key's value. A key that ends in ? may be left out.
_COURSE = {"format?": int, "include?": object, "points?": dict, "afterwards?": str}
_COURSE |= {"step?": list, "mistake-hints?": dict}
_STEP: dict[str, Any] = {"id": str, "title": str, "file": str, "functions": list, "hints": list}
_STEP |= {"core?": bool, "points?": dict}
_FUNCTION = {"name": str, "arguments": int, "aliases?": list, "leetcode?": str, "hints?": list}
_POINTS = {"correctness": int | float, "speed": int | float}


def load_course(folder: Path | None = None) -> Course:
    """The course in the folder, or the one of that name that comes with the kit."""
    folder = folder or BUILT_IN
    places = [folder, BUILT_IN / "courses" / folder, *[folder.parent] * folder.is_file()]
    root = next((place.resolve() for place in places if (place / "course.toml").is_file()), None)
    if root is None:
        raise BadInput(f"{folder} is not a course: it has no course.toml.")
    table = read_toml(root / "course.toml")
    try:
        return _course(root, table)
    except BadInput as problem:
        raise BadInput(f"{root / 'course.toml'}: {problem}") from None


def _course(root: Path, table: dict[str, Any]) -> Course:
    _require(table, _COURSE, "the top of the file")
    if table.get("format", FORMAT) != FORMAT:
        raise BadInput(f"This release reads format {FORMAT}.")
    built_in = Course(root, (), {}) if root == BUILT_IN else load_course()
    names = table.get("include", [])
    included = built_in.select(names if isinstance(names, list) else [names]) if names else ()
    # Included steps keep their numbers, which their stubs and lessons use.
    first = len(built_in.steps) + 1 if included else 1
    points = table.get("points", DEFAULT_POINTS)
    own = (_step(n, entry, points, root) for n, entry in enumerate(table.get("step", []), first))
    steps = (*included, *own)
    if not steps:
        raise BadInput("It has no [[step]].")
    for kind, used in {
        "id": [step.id for step in steps],
        "file": [step.file for step in steps],
        "function": [name for step in steps for f in step.functions for name in f.names],
    }.items():
        if twice := [name for name, times in Counter(used).items() if times > 1]:
            why = " An answer is found by its function's name." if kind == "function" else ""
            raise BadInput(f"Two steps have the {kind} {twice[0]}. Rename one.{why}")
    hints = {**built_in.mistake_hints, **table.get("mistake-hints", {})}
    return Course(root, steps, hints, table.get("afterwards", ""))


def _step(number: int, entry: Any, points: Any, root: Path) -> Step:
    where = f"step {number}"
    _require(entry, _STEP, where)
    _require(points := entry.get("points", points), _POINTS, f"the points of {where}")
    for function in entry["functions"]:
        _require(function, _FUNCTION, f"a function of {where}")
        if not function["name"].isidentifier() or function["name"] in _RESERVED:
            raise BadInput(f"A function cannot be called {function['name']!r}.")
    if not re.fullmatch(r"[a-zA-Z]\w*\.py", entry["file"]):
        raise BadInput(f"The file of {where} needs a name such as s01_knight.py.")
    if not re.fullmatch(r"[a-zA-Z][\w-]*", entry["id"]) or entry["id"] in ("all", "core"):
        raise BadInput(f"The id of {where} must be a word, such as knight-moves.")
    if not (entry["functions"] and entry["hints"]):
        raise BadInput(f"Give {where} a function and some hints.")
    functions = tuple(
        Function(
            f["name"],
            f["arguments"],
            tuple(f.get("aliases", ())),
            f.get("leetcode"),
            tuple(f.get("hints", ())),
        )
        for f in entry["functions"]
    )
    core, hints = entry.get("core", False), tuple(map(str, entry["hints"]))
    return Step(
        number, entry["id"], entry["title"], entry["file"], core, functions, points, hints, root
    )


def _require(table: Any, shape: dict[str, Any], where: str) -> None:
    kinds = {key.rstrip("?"): kind for key, kind in shape.items()}
    if not isinstance(table, dict):
        raise BadInput(f"There must be a table for {where}, with {', '.join(kinds)}.")
    for key, value in table.items():
        if key not in kinds:
            raise BadInput(f"{key!r} means nothing in {where}. The keys are {', '.join(kinds)}.")
        if not isinstance(value, kinds[key]):
            raise BadInput(f"{key} cannot be {value!r} in {where}.")
    if missing := [key for key in shape if not key.endswith("?") and key not in table]:
        raise BadInput(f"{missing[0]} is missing from {where}.")
