"""What ordinary Python accepts, the engine accepts, and it counts the same every time."""

import json
import os
import subprocess
import sys
import textwrap

import pytest

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.engine import build
from grader.engine.call import SECOND
from helpers import (
    COURSE,
    encoded,
    ladder,
    posix_only,
    results_in,
    solution,
    write_files,
)

SEARCH = solution(3).replace("def distances", "def search")


def around(body, top=""):
    """Step 3, with this as the function's body. `search` is a correct answer."""
    return f"{SEARCH}{top}\ndef distances(start, neighbours):\n{textwrap.indent(body, '    ')}\n"


def first(statements, top=""):
    return around(f"{statements}\nreturn search(start, neighbours)", top)


WORKER_QUEUE = """\
todo, found = queue.Queue(), {start: 0}
def work():
    while True:
        word = todo.get()
        for other in neighbours(word):
            with lock:
                if other not in found:
                    found[other] = found[word] + 1
                    following.append(other)
        todo.task_done()
lock, following = threading.Lock(), [start]
for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
while following:
    level, following = following, []
    for word in level:
        todo.put(word)
    todo.join()
return found"""
WORKER_WITH_A_MEMORY = """\
asked, told = queue.SimpleQueue(), queue.Queue(maxsize=1)
class Worker(threading.Thread):
    def __init__(self):
        super().__init__()
    def run(self):
        self.count = 0
        for word in iter(asked.get, None):
            self.tell(word)
    def tell(self, word):
        self.count += 1
        told.put(neighbours(word))
(worker := Worker()).start()
found = search(start, lambda word: asked.put(word) or told.get())
asked.put(None)
worker.join()
return found if worker.count == len(found) and not worker.is_alive() else None"""

ACCEPTED = {
    "a thread": around(
        "out = []\nt = threading.Thread(target=lambda: out.append(search(start, neighbours)))\n"
        "t.start(); t.join()\nreturn out[0]",
        "import threading",
    ),
    "a worker queue": around(WORKER_QUEUE, "import queue, threading"),
    "a worker with a memory": around(WORKER_WITH_A_MEMORY, "import queue, threading"),
    "a barrier, a timer and an event": first(
        "gate, done = Barrier(3), Event()\nfor _ in 'ab': Thread(target=gate.wait).start()\n"
        "gate.wait(); Timer(5, done.set).start(); assert done.wait() and not Event().wait(1)",
        "from threading import *",
    ),
    "futures": around(
        "with ThreadPoolExecutor() as pool:\n"
        "    return next(as_completed([pool.submit(search, start, neighbours)])).result()",
        "from concurrent.futures import ThreadPoolExecutor, as_completed",
    ),
    "multiprocessing's threads": first(
        "with Pool(2) as pool:\n    assert pool.map(abs, [-1]) == [*pool.imap(abs, [1])] == [1]\n"
        "    assert pool.starmap(pow, [(2, 3)]) == [pool.apply_async(pow, (2, 3)).get(1)]\n"
        "pool = ThreadPool(); pool.close(); pool.join()",
        "from multiprocessing.dummy import Pool\nfrom multiprocessing.pool import ThreadPool",
    ),
    "asyncio": around(
        "async def go():\n    await asyncio.gather(asyncio.sleep(2), asyncio.sleep(1))\n"
        "    return await asyncio.to_thread(search, start, neighbours)\nreturn asyncio.run(go())",
        "import asyncio",
    ),
    "stdout rewrapped": first(
        "print('é', sys.stdout.encoding, sys.stdout.isatty()); sys.stderr.buffer.write(b'x')",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
    ),
    "other ways to print": first(
        "os.write(1, b'x'); print(1, file=sys.__stdout__); pprint.pp([1]); logging.warning('a')\n"
        "open(sys.stdout.fileno(), 'w', closefd=False).write('x'); sys.stdout.reconfigure()",
        "import logging, os, pprint, sys",
    ),
    "prints captured": first(
        "print('x' * 3000)\nwith contextlib.redirect_stdout(io.StringIO()) as out: print(1)\n"
        "assert out.getvalue() == '1\\n'",
        "import contextlib, io",
    ),
    "a file of notes": first(
        "with open('notes', 'w') as file: file.write('é')\n"
        "assert pathlib.Path('notes').read_text() == 'é'",
        "import pathlib",
    ),
    "new syntax": first(
        'type Word = str\nf"{"a"}", t"{start}", list(itertools.batched("abc", 2))\n'
        "try: pass\nexcept KeyError, IndexError: pass",
        "import itertools\ndef same[T](x: T) -> T: return x",
    ),
    "its own name": first(
        "argparse.ArgumentParser().parse_args(); sys.argv[0]", "import argparse, sys"
    ),
    "submodules": first("import unittest.mock, xml.etree.ElementTree, importlib.resources"),
    "deep recursion": first(
        "sys.setrecursionlimit(10**6); assert plain(20_000) and cached(2000)",
        "import functools, sys\ndef plain(n): return not n or plain(n - 1)\n"
        "@functools.cache\ndef cached(n): return not n or cached(n - 1)",
    ),
    "timing itself": first(
        "t = time.perf_counter(); time.sleep(0.5); 1 / (time.perf_counter() - t)\n"
        "datetime.datetime.now(); uuid.uuid4(); os.urandom(1000)",
        "import datetime, os, time, uuid",
    ),
}


@pytest.mark.parametrize("code", ACCEPTED.values(), ids=ACCEPTED)
def test_accepted(grade, code):
    result, notes = grade(code, 3)
    assert result.passed, result.failures[0].feedback.message
    assert (result.score, notes) == (20, ())


def test_a_lacking_module_is_explained_and_spares_the_others(check):
    result, [note] = check(first("sys.flags", "import resource, sys"), 3)
    assert result.passed and "WebAssembly, which has no resource" in note
    result, _ = check(first("import ctypes"), 3)
    assert "WebAssembly, which has no ctypes" in result.failures[0].feedback.message


def test_chance_and_the_clock_are_the_same_every_time(check):
    code = around("return [random.random(), time.time(), str(uuid.uuid4()), str({object(), 'a'})]",
                  "import random, time, uuid")  # fmt: skip
    assert len({check(code, 3)[0].failures[0].feedback.message for _ in range(3)}) == 1


def test_a_public_check_is_the_same_when_graded(check):
    sorts = solution(3).replace("word = queue.popleft()", "sorted(queue); word = queue.popleft()")
    for code in (sorts, solution(3).replace("popleft", "pop")):
        with Worker(Plan(COURSE, ("visited",), "secret", runs_all=True)) as worker:
            [graded] = worker.grade("", encoded({"answer.py": code})).steps
        public = [c for c in graded.checks if not c.hidden]
        foretold = check(code, 3)[0].checks
        assert [(c.name, c.feedback, c.cost, c.limit) for c in foretold] == [
            (c.name, c.feedback, c.cost, c.limit) for c in public
        ]
        assert all(0 < c.cost <= c.limit for c in public)


def test_copying_the_word_list_changes_no_mark():
    rebuilt = solution(4).replace(
        "        for i in", "        words = set(word_list)\n        for i in"
    )
    copied = rebuilt.replace("    seen =", "    word_list = list(word_list)\n    seen =")
    with Worker(Plan(COURSE, ("word-ladder",), "s", explain=False)) as worker:
        one, other = (worker.grade("", encoded({"a.py": c})).score for c in (rebuilt, copied))
    assert one == other < 20


def test_a_hang_on_the_largest_dictionary_costs_only_that_check():
    code = solution(4).replace("    seen =", "    while len(words) > 50_000: pass\n    seen =")
    limits = {
        "ladder_length": {"a ladder of about 60 words hidden among 100,000": {"limit": 10**9}}
    }
    with Worker(Plan(COURSE, ("word-ladder",), "s", limits=limits)) as worker:
        [failure] = worker.grade("", encoded({"a.py": code})).steps[0].failures
    assert "100,000" in failure.name and failure.cost == failure.limit == 10**9
    assert "on a public input" in failure.feedback.message
    assert "while len(words)" in failure.feedback.message


def grade_with_check(folder, check, code=SEARCH + "distances = search", settings="", **options):
    files = {"s.toml": f"extra_checks = 'x'\n{settings}", "x/test_a.py": check, "a.py": code}
    write_files(folder, files)
    ladder("grade", "a.py", "--steps", "3", "--config", "s.toml", cwd=folder, **options)
    return results_in(folder / "results")["a"]


def test_seconds_and_the_multiplier_have_a_fixed_rate(tmp_path):
    check = "def test_own(distances): assert distances('a', lambda word: [], seconds=3)"
    entry = grade_with_check(tmp_path, check, settings="time_multiplier = 2")
    [own] = [check for check in entry["steps"][0]["checks"] if check["name"] == "test_own"]
    assert own["limit"] == 6 * SECOND
    assert json.loads((tmp_path / "results/results.json").read_text())["engine"] == build.digest()


@pytest.mark.parametrize("method", [pytest.param("signal", marks=posix_only), "thread"])
def test_the_backstop_stops_a_check_and_blames_no_student(tmp_path, method):
    check = f"""import pytest
@pytest.mark.timeout(0.3, method={method!r})
def test_own(distances): distances("forever", lambda word: [], seconds=10_000)"""
    entry = grade_with_check(tmp_path, check, first("while start == 'forever': pass"), expect=3)
    assert (entry["status"], entry["score"]) == ("grader-error", None)


def test_the_folders_above_play_no_part(tmp_path):
    write_files(tmp_path, {"conftest.py": "raise SystemExit(9)", "temp/a.py": solution(2)})
    output = ladder(
        "grade", "a.py", "--steps", "2", cwd=tmp_path / "temp", TMPDIR=str(tmp_path / "temp")
    )
    assert "20/20" in output


def test_a_damaged_contended_or_unwritable_cache_costs_only_time(tmp_path):
    """An empty component stands in for the engine, which takes 20 s to compile."""
    write_files(tmp_path, {"empty.wat": "(component (core module))", "a file": ""})
    script = "from grader.engine import cache as c; c.engine_file = lambda: c.Path('empty.wat'); "

    def prepared(times, cache="cache"):
        command = [sys.executable, "-c", script + "c.compiled()"]
        options = {"cwd": tmp_path, "env": {**os.environ, "LADDER_CACHE": cache}, "text": True}
        runs = [subprocess.Popen(command, stderr=subprocess.PIPE, **options) for _ in range(times)]
        output = "".join(run.communicate()[1] for run in runs)
        assert not any(run.returncode for run in runs), output
        return output.count("Preparing the checks")

    assert (prepared(3), prepared(1)) == (1, 0)
    [compiled] = tmp_path.glob("cache/*.cwasm")
    compiled.write_bytes(compiled.read_bytes()[:-9] + b"123456789")
    assert (prepared(3), prepared(1), prepared(1, "a file/cache")) == (1, 0, 1)
