"""Reads a course.toml, and says what is wrong with it."""

import os
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from grader import stored
from grader.course import ASSIGNED, BUILT_IN, Course, Function, Step
from grader.course.files import files_listed
from grader.errors import BadInput
from grader.storage import MEGABYTE, read_text, read_toml
from grader.text import count

DEFAULT_POINTS = {"correctness": 14, "speed": 6}
PLAIN_POINTS = {"correctness": 20, "speed": 0}  # For a step without rules, and so without speed.
MAX_FILES, MAX_FILES_MEGABYTES = 200, 20  # For all of a step's `files` together.
RESERVED = {"seed", "request", "cache"}  # pytest would not hand these to a test.

# The type of each key's value. A key that ends in ? may be left out.
_COURSE = {"format?": int, "include?": object, "points?": dict, "afterwards?": str}
_COURSE |= {"lenient_tests?": bool, "step?": list, "mistake-hints?": dict}
_CHANGES: dict[str, Any] = {
    "id": str,
    "title?": str,
    "hints?": list,
    "core?": bool,
    "points?": dict,
    "afterwards?": str,
    "without?": list,
    "files?": list,
    "own_checks?": bool,
}
_STEP = {"id": str, "title": str, "file": str, "functions?": list}
_STEP |= {key: kind for key, kind in _CHANGES.items() if key != "title?"}
_FUNCTION = {"name": str, "arguments": int, "aliases?": list, "leetcode?": str, "hints?": list}
_POINTS = {"correctness": int | float, "speed": int | float}


def load_course(folder: Path | None = None) -> Course:
    """The course in the folder, or the one of that name that comes with the kit."""
    folder = folder or BUILT_IN
    places = [folder, BUILT_IN / "courses" / folder, *[folder.parent] * folder.is_file()]
    root = next((place.resolve() for place in places if (place / "course.toml").is_file()), None)
    if root is None:
        raise BadInput(f"{folder} is not a course: it has no course.toml.")
    table, assigned = read_toml(root / "course.toml"), _assigned(root / ASSIGNED)
    try:
        return _course(root, table, assigned)
    except _BadStep as problem:
        headings = re.finditer(
            r"(?m)^ *\[\[ *step *\]\]", text := read_text(root / "course.toml", 1)
        )
        lines = [text.count("\n", 0, found.start()) + 1 for found in headings]
        place = "".join(f", line {line}" for line in lines[problem.index :][:1])
        raise BadInput(f"{root / 'course.toml'}{place}: {problem}") from None
    except BadInput as problem:
        raise BadInput(f"{root / 'course.toml'}: {problem}") from None


class _BadStep(BadInput):
    index = 0  # Among the file's [[step]] entries.


def _assigned(path: Path) -> list[str] | None:
    if not path.exists():
        return None
    return stored.read(path, read_toml(path), lambda t: list(t["steps"]), "Unzip the pack again.")


def _course(root: Path, table: dict[str, Any], assigned: list[str] | None = None) -> Course:
    _require(table, _COURSE, "the top of the file")
    stored.read("It", {"format": 1} | table, dict, "Its format must be 1.")
    built_in = Course(root, (), {})
    if root != BUILT_IN:
        built_in = _course(BUILT_IN, read_toml(BUILT_IN / "course.toml"))
    steps = tuple(_steps(root, table, built_in, assigned))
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
    return Course(root, steps, hints, "" if assigned else table.get("afterwards", ""))


def _steps(
    root: Path, table: dict[str, Any], built_in: Course, assigned: list[str] | None
) -> list[Step]:
    names = table.get("include", [])
    chosen = built_in.select(names if isinstance(names, list) else [names]) if names else ()
    included, own = {step.id: step._replace(home=root) for step in chosen}, []
    # Included steps keep their numbers, which their stubs and lessons use.
    number = len(built_in.steps) if included else 0
    for index, entry in enumerate(table.get("step", [])):
        try:
            id = str(entry.get("id")) if isinstance(entry, dict) else ""
            if id in included and entry.get("file", included[id].file) == included[id].file:
                is_needed = assigned is None or id in assigned
                included[id] = _changed(included[id], entry, root) if is_needed else included[id]
                continue
            number += 1
            if assigned is None or id in assigned:  # A pack lacks the files of the others.
                step = _step(number, entry, table.get("points"), root)
                own.append(step._replace(is_lenient=table.get("lenient_tests", False)))
        except BadInput as problem:
            fault = _BadStep(str(problem))
            fault.index = index
            raise fault from None
    return [step for step in included.values() if assigned is None or step.id in assigned] + own


def _changed(step: Step, entry: dict[str, Any], root: Path) -> Step:
    """Give an included step what the course changes. With its own checks, little else is left."""
    if entry.get("own_checks") is True:
        kept = {"title": step.title, "file": step.file, "core": step.core}
        return _step(step.number, kept | entry, None, root)._replace(home=root)
    changes = {key: value for key, value in entry.items() if key != "file"}
    _require(changes, _CHANGES, f"step {step.number}, which is included")
    changes.pop("own_checks", None)
    _require(changes.get("points", step.points), _POINTS, f"the points of step {step.number}")
    if "hints" in changes:
        changes["hints"] = tuple(map(str, changes["hints"]))
        changes["functions"] = tuple(function._replace(hints=()) for function in step.functions)
    return step._replace(**changes | _given(entry, root))


def _step(number: int, entry: Any, points: Any, root: Path) -> Step:
    where = f"step {number}"
    _require(entry, _STEP, where)
    if not re.fullmatch(r"[a-zA-Z]\w*\.py", file := entry["file"]):
        raise BadInput(f"The file of {where} needs a name such as s01_knight.py.")
    if not re.fullmatch(r"[a-zA-Z][\w-]*", entry["id"]) or entry["id"] in ("all", "core"):
        raise BadInput(f"The id of {where} must be a word, such as knight-moves.")
    if not (root / "rules" / file).exists():
        points = PLAIN_POINTS | ({"correctness": _whole(points)} if points else {})
    _require(
        points := entry.get("points", points or DEFAULT_POINTS), _POINTS, f"the points of {where}"
    )
    is_listed = (
        root == BUILT_IN or entry.get("functions") and not (root / "exercises" / file).exists()
    )
    stubs = {} if is_listed else {one.name: one for one in functions_in(root / "exercises" / file)}
    listed = [_function(one, where, stubs) for one in entry.get("functions", ())]
    if not (functions := tuple(listed or stubs.values())):
        raise BadInput(f"exercises/{file} needs a function that only raises NotImplementedError.")
    for name in (one.name for one in functions if one.name in RESERVED):
        raise BadInput(f"A function cannot be called {name!r}.")
    core, hints = entry.get("core", False), tuple(map(str, entry.get("hints", ())))
    step = Step(number, entry["id"], entry["title"], file, core, functions, points, hints, root)
    return step._replace(afterwards=entry.get("afterwards", "").strip(), **_given(entry, root))


def _given(entry: dict[str, Any], root: Path) -> dict[str, Any]:
    """Read what a step's code is given, and what it must do without."""
    folder, paths = root / "exercises", list[Path]()
    for name in map(str, entry.get("files", ())):
        path = folder / name.replace("\\", "/")
        if not (path.exists() and path.resolve().is_relative_to(folder) and path != folder):
            raise BadInput(f"`files` names {name}, which is not in exercises/.")
        if path.suffix == ".py" and path.stem in sys.stdlib_module_names:
            raise BadInput(f"Python has a module called {path.stem} already. Rename {name}.")
        paths += [path] if path.is_file() else map(folder.joinpath, files_listed(folder, [name]))
    size = sum(path.stat().st_size for path in paths)
    if len(paths) > MAX_FILES or size > MAX_FILES_MEGABYTES * MEGABYTE:
        raise BadInput(
            f"`files` comes to {count(len(paths), 'file')} and {size / MEGABYTE:.1f} MB. A step's "
            f"limits are {MAX_FILES} files and {MAX_FILES_MEGABYTES} MB."
        )
    files = tuple(Path(os.path.relpath(path, folder)).as_posix() for path in paths)
    return {"files": files, "without": tuple(map(str, entry.get("without", ())))}


def _whole(points: Any) -> int:
    _require(points, _POINTS, "the course's points")
    return sum(points.values())


def _function(entry: Any, where: str, stubs: dict[str, Function]) -> Function:
    _require(entry, _FUNCTION, f"a function of {where}")
    if not entry["name"].isidentifier():
        raise BadInput(f"A function cannot be called {entry['name']!r}.")
    aliases, hints = (tuple(entry.get(key, ())) for key in ("aliases", "hints"))
    unwritten = stubs[entry["name"]].unwritten if entry["name"] in stubs else 0
    return Function(
        entry["name"], entry["arguments"], aliases, entry.get("leetcode"), hints, unwritten
    )


def functions_in(stub: Path) -> list[Function]:
    """Find the functions and the classes that a stub leaves to the learner."""
    from grader.engine.guest.outline import outline

    name = f"exercises/{stub.name}"
    if not stub.exists():
        raise BadInput(f"{name} is missing.")
    found = outline(name, read_text(stub, megabytes=1))
    if "error" in found:
        _, line, why = found["error"] or ("", 1, "it cannot be read")
        raise BadInput(f"{name}, line {line}: {why}")
    defined = (one for statement in found["statements"] for one in statement["definitions"])
    return [
        Function(
            one["name"], one.get("most", one.get("fewest", 0)), unwritten=one.get("unwritten", 0)
        )
        for one in defined
        if one.get("is_stub") or one.get("unwritten")
    ]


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
