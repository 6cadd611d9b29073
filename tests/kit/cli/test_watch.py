"""Drives `ladder watch` through a pseudo-terminal, and reads its screen as a person would."""

import contextlib
import os

import pexpect
import pyte
import pytest

from helpers import LADDER, all_ended, descendants, flat, posix_only, solution, wait_for

pytestmark = posix_only


class Terminal:
    def __init__(self, folder, **environment):
        self.screen = pyte.Screen(80, 24)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        environment = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **environment}
        self.child = pexpect.spawn(
            LADDER[0], [*LADDER[1:], "watch"], cwd=folder, env=environment, dimensions=(24, 80)
        )

    def shows(self, *texts):
        def look():
            with contextlib.suppress(pexpect.TIMEOUT):
                data = self.child.read_nonblocking(10_000, timeout=0.05)
                self.raw += data
                self._stream.feed(data)
            return all(text in flat("\n".join(self.screen.display)) for text in texts)

        return wait_for(look)


def test_the_loop(workspace):
    first = workspace / "exercises" / "s01_neighbours.py"
    terminal = Terminal(workspace, NO_COLOR="")
    assert terminal.shows("Step 1", "not attempted", "s01_neighbours.py", "q quit")

    first.write_text(solution(1).replace(" and letter != word[i]", ""))
    assert terminal.shows("Step 1", "its own neighbours")
    terminal.child.send("h")
    assert terminal.shows("Step 1", "About your last result")

    # Saved by renaming, with the old timestamp: only the contents give it away.
    draft, old = first.with_suffix(".swp"), first.stat()
    draft.write_text(solution(1))
    os.utime(draft, ns=(old.st_atime_ns, old.st_mtime_ns))
    draft.replace(first)
    assert terminal.shows("Neighbours passes", "Step 2", "1 of", "s02_levels.py")

    terminal.child.send("n")
    assert terminal.shows("Step 3", "not attempted")
    (workspace / "exercises" / "s02_levels.py").write_text("def levels(start, neighbours): 1")
    assert terminal.shows("Step 2", "without a value")
    terminal.child.send("w")
    assert terminal.shows("Your code", "It returned None")
    terminal.child.send("l")
    assert terminal.shows("Drop a stone", "Press Enter to go on")
    terminal.child.send("q\n")
    assert terminal.shows("Step 2", "l lesson")
    assert b"\x1b[32m" in terminal.raw
    terminal.child.send("q")
    terminal.child.expect(pexpect.EOF)
    assert terminal.child.wait() == 0


def test_no_line_of_a_lesson_scrolls_away_unread(workspace):
    command = [*LADDER[1:], "lesson", "3", "--text"]
    child = pexpect.spawn(LADDER[0], command, cwd=workspace, dimensions=(24, 80))
    pages = []
    while child.expect([r"([Pp]ress Enter|Enter alone)[^\n]*\n", pexpect.EOF]) == 0:
        pages.append(child.before.lstrip().count(b"\n"))
        child.sendline()
    assert len(pages) > 6 and max(pages) < 24


@pytest.mark.parametrize("key", ["q", "\x03"])
def test_leaving_ends_every_process(workspace, key):
    terminal = Terminal(workspace, NO_COLOR="1")
    assert terminal.shows("not attempted")
    family = descendants(terminal.child.pid)
    terminal.child.send(key)
    terminal.child.expect(pexpect.EOF)
    assert family and all_ended(family)
    assert b"Traceback" not in terminal.child.before and b"\x1b[33m" not in terminal.raw


def test_a_worker_that_is_killed_is_replaced(workspace):
    terminal = Terminal(workspace, NO_COLOR="1")
    assert terminal.shows("not attempted")
    [worker] = descendants(terminal.child.pid)
    worker.kill()
    (workspace / "exercises" / "s01_neighbours.py").write_text(solution(1))
    assert terminal.shows("Neighbours passes", "Step 2")
    terminal.child.send("q")
    terminal.child.expect(pexpect.EOF)
    assert terminal.child.wait() == 0


def test_an_edit_cancels_the_check_under_way(workspace):
    first = workspace / "exercises" / "s01_neighbours.py"
    terminal = Terminal(workspace, NO_COLOR="1")
    assert terminal.shows("not attempted")
    [worker] = descendants(terminal.child.pid)
    idle = worker.cpu_times().user
    first.write_text(f"while True: pass\n{solution(1)}")
    wait_for(lambda: worker.cpu_times().user > idle + 0.3)
    first.write_text(solution(1))
    assert terminal.shows("Neighbours passes") and all_ended([worker])
    assert b"did not end" not in terminal.raw
    terminal.child.send("q")
    terminal.child.expect(pexpect.EOF)
