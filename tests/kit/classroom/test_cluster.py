"""Grading on a real Dask scheduler and workers, all on loopback."""

import contextlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from psutil import Process

from classes import RIGHT, WRONG
from grader.checking.plan import Plan
from grader.classroom.cluster import ClusterPool
from grader.course import PACKAGE
from grader.errors import BadInput
from grader.storage import zipped
from helpers import (
    COURSE,
    LADDER,
    all_ended,
    descendants,
    flat,
    ladder,
    posix_only,
    results_in,
    thorough_only,
    wait_for,
    write_files,
)

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, a function that starts a worker, and the scheduler's process."""
    processes = []

    def start(*arguments, folder=tmp_path):
        log = tmp_path / f"{len(processes)}.log"
        with log.open("w") as output:
            path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
            environment = {**os.environ, "PYTHONPATH": path}
            processes.append(
                subprocess.Popen(
                    [*DASK, *arguments, *LOCAL], cwd=folder, env=environment, stderr=output
                )
            )
        wait_for(lambda: any(text in log.read_text() for text in ("Scheduler at", "Registered to")))
        return processes[-1]

    file = tmp_path / "scheduler.json"
    scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
    address = json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
    yield (
        address,
        lambda **options: start("worker", address, "--nthreads", "1", "--no-nanny", **options),
        scheduler,
    )
    for process in processes:
        process.kill()
        process.wait()


@thorough_only
def test_a_worker_is_killed_midway(tmp_path, cluster):
    address, start_worker, _ = cluster
    doomed, _ = start_worker(), start_worker()
    programs = {f"s{i}.py": f"{RIGHT if i % 8 else WRONG}\nx = {i}" for i in range(24)}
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
    address, start_worker, _ = cluster
    shutil.copytree(PACKAGE, tmp_path / "other" / "grader")
    shutil.copy(COURSE.root / "course.toml", tmp_path / "other")
    start_worker(folder=tmp_path / "other")
    write_files(tmp_path, {"a.py": RIGHT})
    assert "has kit" in flat(
        ladder("grade", "a.py", "--scheduler", address, cwd=tmp_path, expect=2)
    )


@contextlib.contextmanager
def run_under_way(home, address):
    """A run that has saved one more result, and has many to go."""
    write_files(home, {f"class/s{i}.py": f"{RIGHT}\nx = {i}" for i in range(100)})
    command = [*LADDER, "grade", "--class", "class", "--steps", "2", "--scheduler", address]
    before = set(home.glob("results/saved/*.json"))
    with subprocess.Popen(command, cwd=home, stderr=subprocess.PIPE, text=True) as run:
        try:
            wait_for(lambda: set(home.glob("results/saved/*.json")) - before)
            yield run
        finally:
            run.kill()


@thorough_only
@posix_only
def test_runs_that_are_cut_short_leave_nothing_on_a_worker(tmp_path, cluster):
    """One cluster serves all three ways, since starting one is the slow part."""
    address, start_worker, scheduler = cluster
    worker = start_worker()
    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        with run_under_way(tmp_path, address) as run:
            assert descendants(worker.pid)
            run.send_signal(stop)
            assert run.wait(20) == status
        # A task that was already on its way may still start a pool.
        time.sleep(1)
        wait_for(lambda: not descendants(worker.pid), seconds=20)

    with run_under_way(tmp_path, address) as run:
        family = descendants(worker.pid)
        scheduler.kill()
        message = flat(run.communicate(timeout=30)[1])
    assert run.returncode == 2 and "Traceback" not in message, message
    assert f"{address} was lost. Finished results are saved. Run this again" in message
    assert family and all_ended(family)
    assert not (tmp_path / "results/results.json").exists()


def test_a_cluster_that_loses_its_last_worker_stops_the_run(cluster, monkeypatch):
    address, start_worker, _ = cluster
    worker = start_worker()
    with contextlib.closing(ClusterPool(Plan(COURSE, ("levels",)), address)) as pool:
        monkeypatch.setattr("grader.classroom.cluster.POLL_SECONDS", 0.1)
        monkeypatch.setattr("grader.classroom.cluster.WAIT_SECONDS", 0.1)
        worker.kill()
        with pytest.raises(BadInput, match="no worker .* Finished results are saved"):
            pool.grade("a", {"a.py": RIGHT.encode()})


@pytest.mark.parametrize("address", ["tcp://192.0.2.1:8786", "cluster.invalid:8786", "tcp://["])
def test_an_address_in_the_clear_is_refused_before_any_connection(address, monkeypatch):
    monkeypatch.setattr("distributed.Client", lambda *args, **named: pytest.fail("It connected."))
    with pytest.raises(BadInput, match="neither a tls:// address nor a loopback one"):
        ClusterPool(Plan(COURSE, ("levels",)), address)


@posix_only
def test_the_manuals_commands_grade_under_tls(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    manual = (COURSE.root / "docs/cluster.md").read_text("utf-8").replace("10.0.0.1", "127.0.0.1")
    make, exports, run = re.findall(r"(?s)```sh\n(.*?)```", manual.replace("8786", str(port)))
    *servers, grade = run.replace("--nthreads 8", "--nthreads 1").splitlines()
    write_files(tmp_path, {"submissions.zip": zipped({"a.py": RIGHT.encode()})})
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    where = {"cwd": tmp_path, "env": {**os.environ, "PATH": path}, "text": True}

    def shell(command):
        return subprocess.run(["bash", "-c", command], capture_output=True, **where)

    assert shell(make).returncode == 0
    commands = (["bash", "-c", f"{exports}exec {server}"] for server in servers)
    started = [subprocess.Popen(one, start_new_session=True, **where) for one in commands]
    try:
        wait_for(
            lambda: any(c.laddr.port == port for c in Process(started[0].pid).net_connections())
        )
        done = shell(f"{exports}{grade} --steps 2")
        assert done.returncode == 0, done.stderr
        assert results_in(tmp_path / "results")["a"]["score"] == 20
        without_the_key = shell(f"{grade} --steps 3")
        assert without_the_key.returncode == 2 and "certificates" in flat(without_the_key.stderr)
    finally:
        for process in started:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
