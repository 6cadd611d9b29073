"""The puzzle as a game, which the terminal and the site both play."""

import random

from grader.course.words import WordGraph, english, everyday, normal
from grader.course.workspace import Workspace
from grader.errors import BadInput
from grader.learn.progress import Progress
from grader.steps import Waves
from grader.text import arrows, count, one_line

_KEYS = {"?": "hint", "<": "undo", "q": "quit"}
_RIVAL = "shortest_ladder"


def everyday_pair(rng: random.Random) -> tuple[str, str]:
    """Two common words, with a shortest ladder that needs no rare one."""
    common, every = (
        WordGraph([w for w in words if len(w) == 4]) for words in (everyday(), english())
    )
    starts = sorted(word for word in everyday() if len(word) == 4 and not word.endswith("s"))
    while True:
        begin, changes = rng.choice(starts), rng.choice([3, 4])
        waves = Waves(common, [begin]).spread().waves
        for end in waves[changes] if len(waves) > changes else []:
            if end in starts and len(Waves(every, [begin]).route(end)) == changes + 1:
                return begin, end


class Game:
    def __init__(self, begin: str, end: str) -> None:
        if len(begin) != len(end) or begin == end:
            raise BadInput("Give two different words of the same length.")
        for word in (word for word in (begin, end) if word not in english()):
            raise BadInput(f"{one_line(word)} is not in the word list.")
        self.words = sorted(word for word in english() if len(word) == len(begin))
        self._graph = WordGraph(self.words)
        self._to_go = Waves(self._graph, [end]).spread().depth
        if begin not in self._to_go:
            raise BadInput(f"There is no ladder from {begin} to {end}. Try another pair.")
        self.ladder, self.end, self.best, self._hints = [begin], end, self._to_go[begin], 0

    @property
    def introduction(self) -> str:
        return (
            f"Turn {self.ladder[0]} into {self.end}. Change one letter at a time, with a real word "
            f"at every stop.\nIt can be done in {count(self.best, 'change')}."
        )

    def is_quitting(self, line: str) -> bool:
        typed = normal(line)
        return _KEYS.get(typed, typed) == "quit" and typed not in self._graph(self.ladder[-1])

    def take(self, line: str) -> str:
        """Returns what there is to say of it. "hint" and "undo" are words too, where they fit."""
        here, typed = self.ladder[-1], normal(line)
        action = _KEYS.get(typed, typed)
        if typed in self._graph(here):
            self.ladder.append(typed)
        elif action == "undo":
            self.ladder = self.ladder[:-1] or self.ladder
        elif action == "hint":
            self._hints += 1
            onward = self.way_from(here)
            return f"Try {onward[1]}. From {here}, {count(len(onward) - 1, 'change')} will do."
        elif typed:
            return one_line(_objection(here, typed))
        return ""

    def way_from(self, word: str) -> list[str]:
        """A shortest way, by everyday words where there is a choice."""
        way = [word]
        while left := self._to_go[way[-1]]:
            nearer = (other for other in self._graph(way[-1]) if self._to_go[other] < left)
            way.append(max(nearer, key=everyday().__contains__))
        return way

    def score(self) -> str:
        changes = len(self.ladder) - 1
        helped = f", with {count(self._hints, 'hint')}" if self._hints else ""
        if changes == self.best:
            return f"You took {count(changes, 'change')}{helped}. There is no shorter ladder."
        shortest = arrows(self.way_from(self.ladder[0]))
        return f"You took {changes} changes{helped}. The shortest takes {self.best}: {shortest}"


def _objection(here: str, word: str) -> str:
    if len(word) != len(here):
        return f"{word} does not have {len(here)} letters."
    changed = sum(map(str.__ne__, here, word))
    if changed != 1:
        return f"{word} changes {count(changed, 'letter')} of {here}. Change exactly one."
    return f"{word} is not in the word list."


def rivals_ladder(game: Game, workspace: Workspace | None) -> tuple[list[str], str]:
    """What the learner's own step 6 finds, from the far end, and what there is to say of it."""
    step = workspace.course.functions.get(_RIVAL) if workspace else None
    if not (workspace and step and step in Progress(workspace).solved()):
        return [], ""
    from grader.learn.lesson_code import SavedFunction

    try:
        ladder = SavedFunction(workspace, step, _RIVAL)(game.end, game.ladder[0], game.words)
    except BadInput as problem:
        return [], f"Your step {step.number} cannot play this one: {problem}"
    words = [one_line(str(word)) for word in ladder] if isinstance(ladder, list) else []
    return words, f"Your step {step.number} plays the other side, from {game.end}."
