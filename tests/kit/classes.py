"""Generates a class, and lays it out as each platform would."""

from typing import NamedTuple

from grader.storage import zipped
from helpers import encoded, notebook, solution

RIGHT = solution(2)
WRONG = RIGHT.replace("return found", "return found[:3]")
WORK = {
    "right": {"ladder.py": RIGHT},
    "wrong": {"ladder.py": WRONG},
    "slow": {
        "ladder.py": solution(1).replace("    found = []", "    found, words = [], list(words)")
    },
    "hanging": {"ladder.py": "def levels(start, neighbours):\n    while True: pass"},
    "notebook": {"Untitled.ipynb": notebook(RIGHT)},
    "two files": {"main.py": "from util import *\n" + RIGHT + "check()", "util.py": "check = int"},
    "nested zips": {"work.zip": zipped({"in.zip": zipped(encoded({"a/b.py": RIGHT}))})},
    "empty": {"ladder.py": ""},
    "pdf": {"report.pdf": "%PDF-1.7"},
}
NAMES = ["Student One", "Student One", "学生", "Студент Два", "طالب"]


class Member(NamedTuple):
    number: int
    name: str
    kind: str
    files: dict


def members(size, work=WORK):
    kinds = list(work)
    return [
        Member(1000 + i, NAMES[i % len(NAMES)], kind, encoded(work[kind]))
        for i in range(size)
        for kind in [kinds[i % len(kinds)]]
    ]


def _canvas(member, file, upload):
    name = member.name.lower().replace(" ", "")
    return f"{name}_{member.number}_{member.number * 10 + upload}_{file}"


LAYOUTS = {
    "plain": lambda m, file, _: f"{m.name} {m.number}/{file}",
    "canvas": _canvas,
    "moodle folders": lambda m, file, _: f"{m.name}_{m.number}_assignsubmission_file/{file}",
    "moodle flat": lambda m, file, _: f"{m.name}_{m.number}_assignsubmission_file_{file}",
    "blackboard": lambda m, file, _: f"Word_Ladder_u{m.number}_attempt_2026-03-04-21-02-38_{file}",
    "brightspace": lambda m, file, _: f"{m.number}-88 - {m.name} - Mar 4, 2026 949 AM - {file}",
}


def laid_out(students, layout):
    return {
        LAYOUTS[layout](member, file, upload): data
        for member in students
        for upload, (file, data) in enumerate(member.files.items())
    }


def marks_by_number(results):
    return {int(id[-4:]): (entry["status"], entry["score"]) for id, entry in results.items()}
