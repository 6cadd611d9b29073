"""`ladder play` and `ladder solve`: the puzzle itself, with no code to write."""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from click import style

from grader import storage
from grader.course.words import MAX_WORD_LENGTH, WordGraph, english, normal, read_words
from grader.course.workspace import Workspace
from grader.display.console import say, tell
from grader.errors import BadInput
from grader.learn.game import Game, everyday_pair, rivals_ladder
from grader.learn.progress import Progress
from grader.steps import NamedProblem
from grader.text import arrows, count, one_line
from grader.tutor.replay.reference import reference_replay
from grader.tutor.replay.views import as_picture, page

MAX_LADDERS = 100_000


def play(given: Sequence[str], workspace: Workspace | None) -> None:
    """Play one game, with a word on each line of standard input."""
    begin, end = map(normal, given) if given else everyday_pair(random.Random())
    game = Game(begin, end)
    tell(game.introduction)
    tell("Type a word; or ? for a hint, < to undo, q to quit.")
    rival, remark = rivals_ladder(game, workspace)
    if remark:
        tell(remark)
    while game.ladder[-1] != end:
        say(style(f"\n{arrows(game.ladder)} → ?   (to {end})", bold=True))
        line = sys.stdin.readline(200)
        moves = len(game.ladder)
        if not line or game.is_quitting(line):
            return tell(f"Stopped. A shortest ladder is {arrows(game.way_from(begin))}.")
        if remark := game.take(line):
            tell(remark)
        if rival and len(game.ladder) > moves and game.ladder[-1] != end:
            tell(f"Your code, from the other side: {arrows(rival[: len(game.ladder)])}")
    tell(f"\n{arrows(game.ladder)}\n{game.score()}")
    if rival:
        tell(f"Your code took {count(len(rival) - 1, 'change')}: {arrows(rival)}")
    elif workspace and Progress(workspace).is_new:
        tell("Next, teach the computer to do this: `ladder lesson`.")
    return None


def solve(
    begin: str, end: str, file: Path | None, every: bool, as_json: bool, page_file: Path | None
) -> None:

    begin, end = normal(begin), normal(end)
    if len(begin) != len(end) or not begin:
        raise BadInput(f"The words must have the same length: {begin!r} and {end!r} do not.")
    if len(begin) > MAX_WORD_LENGTH:
        raise BadInput(f"A word may have at most {MAX_WORD_LENGTH} letters.")
    words = [word for word in (read_words(file) if file else english()) if len(word) == len(begin)]
    graph = WordGraph([begin, *words])
    problem = NamedProblem([begin], [end], graph)
    search = problem.waves()
    if every and search.count_routes(end) > MAX_LADDERS:
        raise BadInput(f"There are more than {MAX_LADDERS:,} shortest ladders. Leave out --all.")
    ladders = sorted(problem.routes()) if every else list(filter(None, [search.route(end)]))
    length = len(ladders[0]) if ladders else 0
    if page_file:
        drawing = _draw(problem, ladders[0] if ladders else [], page_file)
        if not as_json:
            say(f"{drawing}\n")
    if as_json:
        say(json.dumps({"length": length, "ladders": ladders}))
    elif ladders:
        tell("\n".join(one_line(" → ".join(ladder)) for ladder in ladders))
        tell(count(length, "word") + (f", {count(len(ladders), 'ladder')}" if every else ""))
    else:
        why = "" if end in words else f": {end} is not in the word list"
        tell(one_line(f"There is no ladder from {begin} to {end}{why}."))


def _draw(problem: NamedProblem, ladder: list[str], page_file: Path) -> str:

    replay = reference_replay(problem, f"From {problem.start} to {problem.goal}", route=ladder)
    storage.write_keeping_copy(page_file, page(replay))
    return f"{as_picture(replay)}\n\nTo watch it move, open {page_file} in a browser."
