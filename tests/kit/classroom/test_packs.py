"""The wheel, the learners' pack and the Gradescope zip, each used away from the repository."""

import json
import keyword
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from grader.engine.cache import cache_folder
from helpers import (
    COURSE,
    LADDER,
    THOROUGH,
    flat,
    ladder,
    posix_only,
    solution,
    thorough_only,
    write_files,
)

pytestmark = posix_only


def run(*command, cwd=None, expect=0, **environment):
    environment = {**os.environ, "PIP_COMPILE": "0", **environment}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment,
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
    )
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout + done.stderr


def unpacked(archive, folder):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
        return {name: opened.read(name) for name in opened.namelist()}


@thorough_only
def test_wheel_holds_one_package_and_works_outside_the_checkout(tmp_path):
    run(
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        tmp_path,
        COURSE.root,
    )
    names = unpacked(next(tmp_path.glob("*.whl")), tmp_path / "site")
    assert {name.partition("/")[0].partition("-")[0] for name in names} == {
        "grader",
        "word_ladder_kit",
    }
    assert not [name for name in names if "course_data/tests/kit" in name]
    installed = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site")}
    assert "course_data" in run(
        sys.executable, "-c", "import grader.course as c; print(c.BUILT_IN)", **installed
    )
    ladder("init", "work", **installed)
    write_files(tmp_path, {"work/exercises/s04_word_ladder.py": solution(4)})
    assert "20/20" in ladder("grade", "work", "--steps", "4", **installed)
    for name in ("practical", "unlabelled"):
        ladder("init", name, "--course", name, **installed)
        [answer] = COURSE.root.glob(f"courses/{name}/solutions/s03_*.py")
        shutil.copy(answer, tmp_path / name / "exercises")
        ladder("check", "3", **installed | {"cwd": tmp_path / name})
    ladder("handout", **installed)
    ladder("handout", "--out", tmp_path / "from_clone.zip")
    assert (tmp_path / "word-ladder.zip").read_bytes() == (tmp_path / "from_clone.zip").read_bytes()


def pieces(code):
    """Each three lines in a row of the bodies of functions, whatever their names."""
    lines = [line.strip() for line in code.splitlines() if line.startswith("    ")]
    shapes = [re.sub(r"(?<![.\w])[a-z_]+\b(?!\()", blank, line) for line in lines]
    return {run for run in zip(shapes, shapes[1:], shapes[2:]) if len("".join(run)) > 55}


def blank(word):
    return word[0] if keyword.iskeyword(word[0]) else "_"


def pieces_of_solutions():
    found = set().union(*(pieces(solution(step.id)) for step in COURSE.steps))
    assert pieces(solution(7).replace("word", "item")) & found
    return found


def test_learners_pack(tmp_path):
    ladder("handout", cwd=tmp_path)
    files = unpacked(tmp_path / "word-ladder.zip", tmp_path)
    assert not [name for name in files if re.search("solutions|hidden|tests/kit", name)]
    handed_out = "".join(data.decode() for n, data in files.items() if n.endswith((".py", ".md")))
    assert not pieces_of_solutions() & pieces(handed_out)

    pack = tmp_path / "word-ladder"
    installed = {"PYTHONPATH": str(pack)}
    if THOROUGH:
        assert "0 of" in run(sys.executable, pack / "start.py")
    else:
        ladder("init", "workspace", cwd=pack, **installed)
    program = [pack / ".venv/bin/ladder"] if THOROUGH else LADDER
    write_files(pack, {"workspace/exercises/s02_levels.py": solution(2).replace("[start]", "[]")})
    for command, (status, expected) in {
        "check 2": (1, "expected [["),
        "hint 2": (0, "Hint 1"),
        "show 2": (0, "Your code"),
        "solution 2 --give-up": (0, "withheld"),
        "grade exercises": (2, "learners' pack"),
    }.items():
        where = {"cwd": pack / "workspace", **({} if THOROUGH else installed)}
        assert expected in flat(run(*program, *command.split(), expect=status, **where))


@thorough_only
def test_gradescope(tmp_path):
    settings = "steps = [2]\nseed = 'кот'\nweights.levels = 10\nlate_penalty_per_day = 0.1"
    write_files(tmp_path, {"s.toml": settings})
    assert "points to 10" in ladder("gradescope", "--config", "s.toml", cwd=tmp_path)
    root = tmp_path / "autograder"
    unpacked(tmp_path / "autograder.zip", root / "source")
    script = zipfile.ZipFile(tmp_path / "autograder.zip").getinfo("run_autograder")
    assert script.external_attr >> 16 & 0o100
    platform = {"AUTOGRADER": str(root), "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin"}
    platform["PYTHONPATH"] = ""  # Only the kit in the zip may be found.
    # The compiled engine is copied only to save time.
    shutil.copytree(cache_folder(), root / "source/cache", ignore=shutil.ignore_patterns("site"))
    run("bash", root / "source" / "setup.sh", **platform)

    def submit(code):
        write_files(root, {"submission/a.py": code})
        run("bash", root / "source" / "run_autograder", **platform)
        return json.loads((root / "results" / "results.json").read_text())

    results = submit(f"open({str(root / 'source/settings.toml')!r})\n" + solution(2))
    assert results["score"] == 10 and "line 1 was skipped" in results["output"]
    shown = [test["visibility"] for test in results["tests"]]
    assert shown == ["visible"] * 3 + ["after_published"] * 2
    assert "a.py is empty" in submit("")["output"]
    told = {
        "created_at": "2027-03-06T08:00:00Z",
        "assignment": {"due_date": "2027-03-05T07:00:00Z"},
    }
    write_files(root, {"submission_metadata.json": json.dumps(told)})
    assert submit(solution(2))["score"] == 8

    [runner] = root.glob("source/venv/lib/*/site-packages/grader/engine/runner.py")
    runner.write_text("broken(")
    assert "not your mark" in submit(solution(2))["output"]
