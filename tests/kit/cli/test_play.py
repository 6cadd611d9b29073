"""The game, and what a learner is told about their progress."""

from random import Random

import pexpect
import pytest

from grader.course.words import WordGraph, everyday
from grader.learn.game import everyday_pair
from grader.steps import Waves
from helpers import COURSE, LADDER, flat, ladder, posix_only, solution, write_files


def solve(workspace, *numbers):
    write_files(workspace, {f"exercises/{COURSE.find(n).file}": solution(n) for n in numbers})
    return flat(ladder("check", ",".join(map(str, numbers)), cwd=workspace))


def test_a_game_through_a_pipe(tmp_path):
    typed = "bold\nundo\n\nWARM\ncxld\n\x1b[2J\nhint\n CORD \r\ncore\ncare\ncard\nward\nwarm\n"
    told = flat(ladder("play", "Cold", "warm", stdin=typed, cwd=tmp_path))
    for sign in ("changes 4 letters", "cxld is not in", "Try cord.", "\\x1b"):
        assert sign in told
    assert "You took 6 changes, with 1 hint. The shortest takes 4" in told


@posix_only
def test_a_game_in_a_terminal_against_ones_own_code(workspace):
    solve(workspace, 6)
    game = pexpect.spawn(LADDER[0], [*LADDER[1:], "play", "cat", "dog"], cwd=workspace)
    for word in ("cot", "cog", "dog"):
        game.expect_exact("(to dog)")
        game.sendline(word)
    game.expect_exact("There is no shorter ladder")
    game.expect_exact("Your code took 3 changes: dog")


@pytest.mark.parametrize(
    ("words", "cause"), [("cat", "two words"), ("cat xyz", "not in"), ("cat ugh", "no ladder")]
)
def test_a_game_that_cannot_be_played(words, cause):
    assert cause in ladder("play", *words.split(), expect=2)


@pytest.mark.parametrize("seed", range(3))
def test_a_pair_needs_only_everyday_words(seed):
    begin, end = everyday_pair(Random(seed))
    assert len(Waves(WordGraph(everyday()), [begin]).route(end)) in (4, 5)


def test_a_pass_lasts_only_while_its_imports_do(workspace):
    code = solution(4).replace("    words =", "    assert one_apart('a', 'b')\n    words =")
    files = {"helper.py": "from s01_neighbours import one_apart"}
    files["s04_word_ladder.py"] = f"from helper import one_apart\n{code}"
    write_files(workspace / "exercises", files)
    solve(workspace, 1)
    ladder("check", "4", cwd=workspace)
    assert "2 of 11" in ladder(cwd=workspace)
    ladder("reset", "1", cwd=workspace)
    assert "0 of 11" in ladder(cwd=workspace)
    assert "Word ladder: answered, and only 0 of" in flat(ladder("submit", cwd=workspace))


def test_a_hint_is_about_what_fails_now(workspace):
    assert "count the columns" in flat(ladder("hint", cwd=workspace))
    half = solution(1).partition("def neighbours")[0]
    write_files(workspace, {"exercises/s01_neighbours.py": half})
    assert "Ask which words could be" in flat(ladder("hint", cwd=workspace))


def test_the_core_ends_with_what_was_built(workspace):
    told = solve(workspace, 1, 2, 3, 4, 5)
    assert "The core is solved" in told and "ladder_length, with 1.0 times the reference's" in told
    assert "`ladder lesson 6`" in told
