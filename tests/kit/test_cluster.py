"""Grading on a real Dask scheduler and workers, all on loopback."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from classes import RIGHT
from grader import course
from helpers import LADDER, all_ended, descendants, flat, ladder, results_in, wait_for, write_files

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and a function that starts a worker."""
    processes = []

    def start(*arguments, folder=tmp_path):
        log = tmp_path / f"{len(processes)}.log"
        with log.open("w") as output:
            environment = {**os.environ, "PYTHONPATH": str(folder)}
            processes.append(
                subprocess.Popen(
                    [*DASK, *arguments, *LOCAL], cwd=folder, env=environment, stderr=output
                )
            )
        wait_for(lambda: any(text in log.read_text() for text in ("Scheduler at", "Registered to")))
        return processes[-1]

    file = tmp_path / "scheduler.json"
    start("scheduler", "--port", "0", "--scheduler-file", file)
    address = json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
    yield (
        address,
        lambda **options: start("worker", address, "--nthreads", "1", "--no-nanny", **options),
    )
    for process in processes:
        process.kill()
        process.wait()


def test_a_worker_is_killed_midway(tmp_path, cluster):
    address, start_worker = cluster
    doomed, _ = start_worker(), start_worker()
    programs = {
        f"s{i}.py": RIGHT.replace("return found", f"return found[:{i + 1}]") for i in range(24)
    }
    home = write_files(tmp_path / "instructor" / "class", programs).parent
    arguments = ["grade", "--class", "class", "--steps", "2", "--seed", "s", "--out"]
    with subprocess.Popen([*LADDER, *arguments, "remote", "--scheduler", address], cwd=home) as run:
        wait_for(lambda: len(list(home.glob("remote/saved/*.json"))) >= 4)
        family = wait_for(lambda: descendants(doomed.pid))
        doomed.kill()
        assert len(list(home.glob("remote/saved/*.json"))) < 24
    assert run.returncode == 0 and all_ended(family)
    ladder(*arguments, "local", cwd=home)
    assert results_in(home / "remote") == results_in(home / "local")
    assert len(json.loads((home / "remote/results.json").read_text())["submissions"]) == 24


def test_a_worker_with_another_kit_is_refused(tmp_path, cluster):
    address, start_worker = cluster
    shutil.copytree(course.PACKAGE, tmp_path / "other" / "grader")
    shutil.copy(course.ROOT / "course.toml", tmp_path / "other")
    start_worker(folder=tmp_path / "other")
    write_files(tmp_path, {"a.py": RIGHT})
    assert "has kit" in flat(
        ladder("grade", "a.py", "--scheduler", address, cwd=tmp_path, expect=2)
    )
