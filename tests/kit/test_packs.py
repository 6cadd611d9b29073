"""The wheel, the learners' pack and the Gradescope zip, each installed in a fresh environment."""

import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from grader import course
from helpers import flat, ladder, posix_only, solution, write_files

pytestmark = posix_only


def run(*command, cwd=None, **environment):
    environment = {**os.environ, **environment}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment,
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
    )
    return done.stdout + done.stderr


def unpacked(archive, folder):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
        return {name: opened.read(name) for name in opened.namelist()}


def test_wheel_holds_one_package_and_works_outside_the_checkout(tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, course.ROOT)
    names = unpacked(next(tmp_path.glob("*.whl")), tmp_path / "site")
    assert {name.partition("/")[0].partition("-")[0] for name in names} == {
        "grader",
        "word_ladder_kit",
    }
    assert not [name for name in names if "tests/kit" in name]
    installed = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site")}
    assert "course_data" in run(
        sys.executable, "-c", "import grader.course as c; print(c.ROOT)", **installed
    )
    ladder("init", "work", **installed)
    write_files(tmp_path, {"work/exercises/s04_word_ladder.py": solution(4)})
    assert "20/20" in ladder("grade", "work", "--steps", "4", **installed)
    ladder("handout", **installed)
    ladder("handout", "--out", tmp_path / "from_clone.zip")
    assert (tmp_path / "word-ladder.zip").read_bytes() == (tmp_path / "from_clone.zip").read_bytes()


def test_learners_pack(tmp_path):
    ladder("handout", cwd=tmp_path)
    files = unpacked(tmp_path / "word-ladder.zip", tmp_path)
    assert not [name for name in files if re.search("solutions|hidden|tests/kit", name)]
    for function in (function for step in course.steps() for function in step.functions):
        holders = [
            name for name, data in files.items() if f"\ndef {function.name}(".encode() in data
        ]
        assert all("exercises/" in name for name in holders)

    pack = tmp_path / "word-ladder"
    assert "0 of" in run(sys.executable, pack / "start.py")
    write_files(pack, {"workspace/exercises/s02_levels.py": solution(2).replace("[start]", "[]")})
    for command, expected in {
        "check 2": "expected [[",
        "hint 2": "Hint 1",
        "show 2": "The reference search",
        "solution 2 --give-up": "withheld",
        "grade exercises": "learners' pack",
    }.items():
        assert expected in flat(
            run(pack / ".venv/bin/ladder", *command.split(), cwd=pack / "workspace")
        )


@pytest.fixture
def open_folder():
    """Unlike tmp_path, other users can reach it, as they can reach Gradescope's /autograder."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


# It changes the system, as Gradescope's image build does, so it runs only where that is expected.
@pytest.mark.skipif(
    not os.environ.get("CI") or os.name != "posix" or os.geteuid(), reason="adds a user"
)
def test_gradescope(open_folder):
    write_files(open_folder, {"s.toml": "steps = [2]\nseed = 'кот'\nweights.levels = 10"})
    assert "points to 10" in ladder("gradescope", "--config", "s.toml", cwd=open_folder)
    root = open_folder / "autograder"
    unpacked(open_folder / "autograder.zip", root / "source")
    assert (
        zipfile.ZipFile(open_folder / "autograder.zip").getinfo("run_autograder").external_attr
        >> 16
        & 0o100
    )
    platform = {"AUTOGRADER": str(root), "PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}
    log = run("bash", root / "source" / "setup.sh", **platform)

    def submit(code):
        write_files(root, {"submission/a.py": code})
        output = run("bash", root / "source" / "run_autograder", **platform)
        return json.loads((root / "results" / "results.json").read_text()) | {"log": log + output}

    results = submit("import os, statistics\nassert os.getuid() != 0\n" + solution(2))
    assert (results["score"], results["output"]) == (10, ""), results
    assert [test["visibility"] for test in results["tests"]] == ["visible"] * 3 + [
        "after_published"
    ] * 2
    assert "user" in results["extra_data"]["protections"]
    assert "a.py is empty" in submit("")["output"]

    # The account alone keeps it out, where the kernel has neither Landlock nor seccomp.
    [launcher] = root.glob("source/venv/lib/*/site-packages/grader/runner/launcher.py")
    launcher.write_text(launcher.read_text().replace('("landlock", "seccomp")', "()"))
    attempts = [
        f"open({str(root / n)!r}, {m!r})"
        for n, m in [("source/settings.toml", "r"), ("results/results.json", "w")]
    ]
    results = submit(
        "\n".join([f"import os; os.listdir({str(open_folder)!r})", *attempts, solution(2)])
    )
    assert results["extra_data"]["protections"] == ["user"]
    assert re.findall(r"line (\d) .* PermissionError", results["output"]) == ["2", "3"]

    launcher.write_text("broken(")
    assert "not your mark" in submit(solution(2))["output"]
