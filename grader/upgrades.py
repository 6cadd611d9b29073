"""Brings what earlier releases stored up to today's formats. No other module knows their ways.

It works on files and on plain JSON, so that it can lie below all the code that reads those.
"""

import os
import re
from collections.abc import Iterator, Mapping, Set
from pathlib import Path
from typing import Any

from grader import storage
from grader.results import FROM_THE_DOWNLOAD, total
from grader.storage import checksum, text_checksum

Json = dict[str, Any]

# Workspaces.

_GONE = re.compile(r"(rules|grader)\b")  # What the first release's own tests imported.
_OLD_PLUGIN = b"-p grader.checks.plugin"
# Checksums of the first release's stubs, its public tests, and the cells of its notebooks.
_FIRST_RELEASE = """
b715e041 bfb95b6c c2c95797 6cf38ff4 0ef4ada1 08231199 fde7a28e d6237114 d4c32f9f 5974669f fb8c151b
36e8f47d 81d22ce1 10573efb 5e17cccc e02fe7a3 c9561c32 6ab0308a da897f2d 6217cf57 79bd8b20 5e41baad
0cc2651a bdb706f9 75dda1b0 307998a6 4c6cad90 eff73f4e 9f54d6c8 8f16de6a 30920d5e 4bcc9a42 021371d5
"""
# Stubs of later releases that have been replaced: step 1 of the further course, and steps 1 and 3.
_LATER_STUBS = ["0d3be7ef", "5f0725c9", "7657e574"]


def is_an_earlier_stub(data: bytes) -> bool:
    return is_from_the_first_release(data) or text_checksum(data) in _LATER_STUBS


def is_from_the_first_release(data: bytes) -> bool:
    """Whether it is a file that the first release handed out, unchanged."""
    return text_checksum(data) in _FIRST_RELEASE


def imports_only(file: Path, modules: Set[str]) -> bool:
    """Whether an answer imports no other file beside it. Its progress has no record of imports."""
    code = file.read_bytes().decode(errors="replace")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\s*(?:from|import) .*", code))))
    return named & {path.stem for path in file.parent.glob("*.py")} <= modules


def is_a_first_workspace(folder: Path, stubs: Set[str]) -> bool:
    """Whether it is a workspace of format 1, which has no ladder.toml."""
    signs = ["tests/public/rules", *(f"exercises/{name}" for name in stubs)]
    return any(os.path.exists(folder / sign) for sign in signs)  # noqa: PTH110 (it never raises)


def workspace(root: Path) -> Iterator[str]:
    """Point a workspace's tests at today's kit, keeping copies. Gives what its owner must know."""
    ini, backups = root / "pytest.ini", root / "backups"
    if not ini.is_file() or _OLD_PLUGIN not in (old := ini.read_bytes()):
        return
    for path in sorted(root.glob("tests/public/test_*.py")):
        if not is_from_the_first_release(code := path.read_bytes()):
            kept = _without_the_first_rules(code)
            if copy := storage.write_keeping_copy(path, kept, backups):
                yield f"The tests in {path.name} that used the old `rules` are now only in {copy}."
    storage.write_keeping_copy(ini, old.replace(_OLD_PLUGIN, b"-p grader.plugin"), backups)


def _without_the_first_rules(code: bytes) -> bytes:
    """Leave the tests that a learner has added. The first release's own used what is now gone."""
    import ast

    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError):
        return code
    gone: set[str] = set()
    lines = code.splitlines(keepends=True)
    for statement in statements:
        nodes = list(ast.walk(statement))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        if isinstance(statement, ast.ImportFrom) and _GONE.match(statement.module or ""):
            gone |= {alias.asname or alias.name for alias in statement.names}
        elif gone.isdisjoint(names):
            continue
        elif isinstance(statement, ast.Assign):  # Whatever uses it must go too.
            gone |= {target.id for target in statement.targets if isinstance(target, ast.Name)}
        else:
            gone.add(getattr(statement, "name", ""))
        first = min(getattr(node, "lineno", statement.lineno) for node in nodes)
        for number in range(first, (statement.end_lineno or first) + 1):
            lines[number - 1] = b""
    return b"".join(lines)


# Results.


def result(entry: Json) -> Json:
    """Give an entry of results.json the fields that later releases added."""
    flags = [{"cause": doubt} for doubt in entry["doubts"]]
    entry = {"flags": flags, "adjustment": {}, "automatic_penalty": entry["penalty"]} | entry
    if (earned := entry.get("earned_when_marked")) is not None:
        row = list(entry["adjustment"].values())
        entry["basis"] = row, entry["handin"], earned, entry["max_score"]
    for step in entry["steps"]:
        if not all("cause" in check for check in step["checks"]):
            _take_the_messages_apart(step["checks"], step.setdefault("rubric", []))
            entry["flags"] += _engine_limit_flags(entry, step)
    return entry


def _take_the_messages_apart(checks: list[Json], rubric: list[Json]) -> None:
    """Before 1.4, a failure was stored as prose alone."""
    failures = [check for check in checks if check["outcome"] != "passed"]
    for check in [*checks, *rubric]:
        message = check["message"]
        happened, *rest = message.split("\n\n")
        ends_in_its_cost = check.get("slips") and not rubric
        advice = "\n\n".join(rest[-2:] if ends_in_its_cost else rest[-1:])
        called = re.search(r"function called (\w+)", check["summary"]) or re.match(
            r"(\w+)", message
        )
        skipped = re.search(r"is unknown because (.+)", message)
        check |= {"happened": happened, "advice": advice, "function": called[1] if called else ""}
        check["cause"] = skipped[1] if skipped else ""
        if check["outcome"] == "passed" and not check.get("withheld_for"):
            named = (other["name"] for other in failures if f" {other['name']} " in message)
            check["withheld_for"] = next(named, "")
    for check in failures:
        for row in (row for row in rubric if row["message"].startswith(check["message"])):
            row["cause"] = check["cause"] = check["cause"] or checksum(
                ascii(row["message"]).encode()
            )


def _engine_limit_flags(entry: Json, step: Json) -> list[Json]:
    """Before 1.4, the report found these in the notes."""
    is_flagged = any(flag.get("step") == step["step"] for flag in entry["flags"])
    raised = any(check["outcome"] == "error" for check in step["checks"]) and not is_flagged
    notes = [note for note in entry["notes"] if raised and "a limit of the engine" in note][:1]
    name = step["step"]
    return [{"cause": f"{name} raised an exception, and {note}", "step": name} for note in notes]


# A class's folder.


def assignment(memory: Json) -> Json:
    """Give assignment.json without its empty fields. Partial credit is on unless it says no."""
    memory = {key: value for key, value in memory.items() if value is not None}
    if memory.get("settings"):
        memory["settings"].setdefault("partial_credit", "true")
    return memory


def first_settings(entries: list[Json], usual: Mapping[str, Mapping[str, float]]) -> Json:
    """Work out the settings from the results, for the first release, which stored none.

    `usual` has the points of each of the course's steps, by kind.
    """
    steps: list[Json] = next((entry["steps"] for entry in entries if entry["steps"]), [])
    if not {step["step"] for step in steps} <= usual.keys():
        return {}
    weights: Json = {}
    for step in steps:
        kinds = usual[step["step"]]
        own = {k: total(c["max_score"] for c in step["checks"] if c["kind"] == k) for k in kinds}
        weights |= {step["step"]: own} if own != kinds else {}
    late = [(total(s["score"] for s in e["steps"]), e["penalty"]) for e in entries if e["penalty"]]
    earned, penalty = max(late, default=(1, 0))
    ids = tuple(step["step"] for step in steps)
    return {"steps": ids, "weights": weights, "late_penalty": round(penalty / earned, 3)}


def downloads(entries: list[Json], memory: Json) -> list[Json]:
    """Make the record of a folder that was graded before there was one.

    Its results become one download. Uploads that were marked as replaced come before it.
    """

    def download(pairs: list[tuple[Json, str]], by_instructor: bool = False) -> Json:
        sightings = [
            {"id": entry["id"], "student": entry | {"days_late": None}, "files": files}
            | {"doubts": [f["cause"] for f in entry["flags"] if f["step"] == FROM_THE_DOWNLOAD]}
            for entry, files in pairs
        ]
        return {"name": "the download", "sightings": sightings, "by_instructor": by_instructor}

    is_class = memory.get("is_class", len(entries) > 1 or any(entry["lms"] for entry in entries))
    replaced = memory.get("superseded") or {}
    older = [
        download([(e, files)]) for e in entries for files in replaced.get(e["id"], ()) if files
    ]
    last = download([(entry, entry["handin"]) for entry in entries], not is_class)
    return [*older, last] if entries else []


def explain_scripts(root: Path) -> None:
    """Point the files that `ladder explain` wrote at today's kit."""
    old, new = b"from grader.assignment.disputes ", b"from grader.classroom.disputes "
    for path in root.glob("explain/*/case_*.py"):
        if old in (script := path.read_bytes()):
            storage.write(path, script.replace(old, new, 1))
