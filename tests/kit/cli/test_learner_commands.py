import json
import re
import signal
import subprocess
import time
import zipfile

import pytest

from helpers import (
    COURSE,
    LADDER,
    all_ended,
    descendants,
    flat,
    ladder,
    posix_only,
    solution,
    stub,
    wait_for,
    write_files,
)

FIRST = "exercises/s01_neighbours.py"
SECOND = "exercises/s02_levels.py"
OWN_NEIGHBOUR = solution(1).replace(" and letter != word[i]", "")


def test_from_stub_to_the_next_step(workspace):
    assert "not attempted" in ladder("check", cwd=workspace, expect=1)
    write_files(workspace, {FIRST: solution(1)})
    assert "5 of 5 checks pass" in ladder("check", cwd=workspace / "tests" / "public")
    assert "Next: edit exercises/s02_levels.py" in ladder(cwd=workspace)
    write_files(workspace, {FIRST: OWN_NEIGHBOUR})
    assert "Next: edit exercises/s01_neighbours.py" in ladder(cwd=workspace)


@pytest.mark.parametrize(
    ("code", "cause"),
    [(OWN_NEIGHBOUR, "returned"), (solution(1).replace("return", "return return"), "line")],
)
def test_one_cause_is_one_block(workspace, code, cause):
    write_files(workspace, {FIRST: code})
    output = ladder("check", "neighbours", cwd=workspace, expect=1)
    assert int(re.search(r"(\d) of 5 checks pass", output)[1]) < 4
    assert output.count("✗") == 1 and cause in output and "\x1b" not in output


def test_the_verdict_on_correctness_comes_first_and_wrong_code_is_never_timed(workspace):
    write_files(workspace, {f"exercises/{COURSE.find(4).file}": solution(4)})
    output = flat(ladder("check", "4", cwd=workspace))
    assert output.index("The answers are right") < output.index("checks pass")

    slow_and_wrong = (
        solution(4).replace("set(word_list)", "word_list").replace("return 0", "return")
    )
    write_files(workspace, {f"exercises/{COURSE.find(4).file}": slow_and_wrong})
    output = flat(ladder("check", "4", cwd=workspace, expect=1))
    assert "Speed is checked once the answers are right" in output and "slow" not in output


def test_a_narrow_console_without_unicode(workspace):
    write_files(workspace, {FIRST: OWN_NEIGHBOUR})
    output = ladder("check", cwd=workspace, expect=1, COLUMNS="40", PYTHONIOENCODING="ascii")
    assert output.isascii() and "\\u" not in output
    assert max(map(len, output.splitlines())) <= 40


def test_wrong_calls(workspace, tmp_path):
    assert "no step '99'" in ladder("check", "99", cwd=workspace, expect=2)
    assert "ladder init" in ladder("check", cwd=tmp_path, expect=2)
    assert "ladder init" in ladder(cwd=tmp_path)


def test_a_learners_file_cannot_shadow_the_graders_modules(workspace):
    write_files(workspace, {FIRST: solution(1), "pytest.py": "raise SystemExit(9)"})
    assert "5 of 5" in ladder("check", cwd=workspace, is_cold=True)


def test_init_adds_what_is_missing_and_nothing_else(workspace):
    write_files(workspace, {FIRST: "mine", "pytest.ini": "mine too"})
    (workspace / SECOND).unlink()
    assert "Added 1 file " in ladder("init", workspace)
    assert (workspace / FIRST).read_text() == "mine"
    assert (workspace / "pytest.ini").read_text() == "mine too"
    assert not list(workspace.rglob("*hidden*")) and not (workspace / "solutions").exists()


def test_hints_come_one_at_a_time_and_the_diagnosed_one_first(workspace):
    write_files(workspace, {FIRST: OWN_NEIGHBOUR})
    ladder("check", cwd=workspace, expect=1)
    hints = [flat(ladder("hint", cwd=workspace)) for _ in range(3)]
    expected = [COURSE.mistake_hints.get("own-neighbour"), *COURSE.find(1).hints[:2]]
    assert all(hint.endswith(text) for hint, text in zip(hints, expected))


def test_solutions_come_after_passing_or_giving_up(workspace):
    assert "def " not in ladder("solution", "4", cwd=workspace, expect=1)
    assert ladder("solution", "4", "--give-up", cwd=workspace).count("O(26·N·L²)") == 3
    write_files(workspace, {SECOND: solution(2)})
    ladder("check", "2", cwd=workspace)
    assert "expansions" in ladder("solution", cwd=workspace).partition("Yours:")[2]


def test_reset_keeps_every_version(workspace):
    for work in ("first try", "second try"):
        write_files(workspace, {FIRST: work})
        ladder("reset", "1", cwd=workspace)
    assert (workspace / FIRST).read_text() == stub(1)
    assert {p.read_text() for p in (workspace / "backups").iterdir()} == {"first try", "second try"}


def test_reset_in_a_clone_points_to_git():
    assert "git" in ladder("reset", "1", cwd=COURSE.root, expect=2)


def test_submit(workspace):
    write_files(workspace, {SECOND: solution(2), "exercises/helper.py": "x = 1"})
    output = ladder("submit", cwd=workspace)
    assert "Level by level: answered" in output and "Neighbours: not answered" in output
    assert {SECOND, "exercises/helper.py"} < set(
        zipfile.ZipFile(workspace / "submission.zip").namelist()
    )


def test_debug_stops_at_a_breakpoint(workspace):
    write_files(
        workspace, {SECOND: "def levels(start, neighbours):\n    breakpoint()\n    return 7"}
    )
    output = ladder("debug", "2", cwd=workspace, stdin="p start.upper()\nc\n")
    assert "'CAT'" in output and "It returned 7" in output and str(workspace / SECOND) in output


@pytest.mark.parametrize(
    "damage", ["", "{", "[]", '{"format": 1, "steps": {"levels": {"hints": "x"}}}']
)
def test_damaged_progress_loses_no_work(workspace, damage):
    write_files(workspace, {FIRST: solution(1), ".ladder/progress.json": damage})
    assert "damaged" in ladder(cwd=workspace)
    assert (workspace / FIRST).read_text() == solution(1)
    assert [path.read_text() for path in workspace.glob(".ladder/*.bak")] == [damage]


def test_progress_format_1_still_opens(workspace):
    entry = {"passed": "0480833d", "hints": 1, "mistake": "", "hinted_mistake": ""}
    stored = json.dumps({"format": 1, "steps": {"neighbours": entry}})
    write_files(workspace, {FIRST: "solved\n", ".ladder/progress.json": stored})
    assert "1 of" in ladder(cwd=workspace)
    assert "Hint 2 of" in ladder("hint", "1", cwd=workspace)


@posix_only
@pytest.mark.parametrize("seconds", [0, 0.25, 1.5], ids=["starting", "collecting", "running"])
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_interruption_leaves_nothing(workspace, tmp_path, seconds, how):
    code = "while True: pass\n" + solution(2)
    write_files(workspace, {SECOND: code})
    (tmp_path / "temp").mkdir()
    environment = {"TMPDIR": str(tmp_path / "temp")}
    with subprocess.Popen(
        [*LADDER, "check", "2"], cwd=workspace, env=environment, stderr=subprocess.PIPE
    ) as run:
        family = wait_for(lambda: descendants(run.pid))
        time.sleep(seconds)
        run.send_signal(getattr(signal, how))
        assert b"Traceback" not in run.stderr.read()
    assert all_ended(family)
    assert wait_for(lambda: not list((tmp_path / "temp").iterdir()))
    assert (workspace / SECOND).read_text() == code


def test_a_workspace_with_only_the_core_steps_carries_on(workspace):
    for step in COURSE.steps[5:]:
        for path in list(workspace.rglob(f"*{step.module}.*")):
            path.unlink()
    write_files(workspace, {SECOND: solution(2)})
    assert "3 of 3" in ladder("check", "2", cwd=workspace)
    assert "`ladder init` adds it" in flat(ladder("check", "6", cwd=workspace, expect=1))
    assert "Added 18 files" in ladder("init", ".", cwd=workspace)
    assert "1 of 11" in ladder(cwd=workspace)


OWN_TESTS = """
def test_mine(levels):
    assert levels("a", {"a": []}.get) == [["b"]]

def test_also_mine(levels):
    assert len(levels("a", lambda word: [])) == 1
"""


@pytest.mark.parametrize("file", ["tests/public/test_s02_levels.py", "tests/test_mine.py"])
def test_own_tests_are_checked_and_never_graded(workspace, file):
    write_files(workspace, {SECOND: solution(2)})
    with (workspace / file).open("a") as tests:
        tests.write(OWN_TESTS)
    output = flat(ladder("check", "2", cwd=workspace, expect=1))
    assert (
        "4 of 5 checks pass" in output
        and "Your test: test_mine assert [['a']] == [['b']]" in output
    )
    assert "20/20" in ladder("grade", workspace, "--steps", "2", cwd=workspace.parent)
    write_files(workspace, {file: "def test_levels(:"})
    assert "SyntaxError" in ladder("check", "2", cwd=workspace, expect=1)


def test_a_workspace_is_small_and_answers_nothing(workspace):
    beside = [path for path in workspace.rglob("*.py") if path.parent.name != "exercises"]
    lines = [line for path in beside for line in path.read_text("utf-8").splitlines()]
    assert len(lines) < 900
    assert all(line.startswith("def test_") for line in lines if re.match(r" *(def|class) ", line))


def test_init_alone_takes_only_an_empty_folder(tmp_path):
    write_files(tmp_path, {"busy/notes.txt": "mine"})
    (tmp_path / "empty").mkdir()
    assert "ladder init DIR" in flat(ladder("init", cwd=tmp_path / "busy", expect=2))
    assert "Added" in ladder("init", cwd=tmp_path / "empty")


def test_ordinary_ways_to_write_a_test(workspace):
    mine = """import pytest
@pytest.mark.skip
def test_later(levels): assert False
@pytest.mark.xfail
def test_known(levels): assert levels("a", {"a": []}.get) == []
def test_named(levels): assert levels(neighbours={"a": []}.get, start="a") == [["a"]]"""
    files = {"tests/test_mine.py": mine, "tests/test_slip.py": "def test_a(levles): assert False"}
    write_files(workspace, files | {"exercises/s02_levels.py": solution(2)})
    told = flat(ladder("check", "2", cwd=workspace))
    assert told.count("(skipped)") == 2 and "✓ Your test: test_named" in told
    assert "tests/test_slip.py was not run" in told
