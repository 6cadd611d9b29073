"""Small graphs, drawn on squared paper, and what it takes to write one as words."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Square = tuple[int, int]  # Across, and down.


class Puzzle(NamedTuple):
    """The two ends of a ladder, and the words that may be used."""

    begin: str
    end: str
    words: list[str]


def changed(word: str, position: int, letter: str) -> str:
    return word[:position] + letter + word[position + 1 :]


def staircase(count: int, length: int, letters: str = ascii_lowercase) -> list[str]:
    """aaa, baa, bba, bbb, cbb, ...: each word is one apart from the next, and from no other."""
    words = [letters[0] * length]
    for step in range(count - 1):
        words.append(changed(words[-1], step % length, letters[step // length + 1]))
    return words


def shorter(items: Sequence[Item]) -> Iterator[list[Item]]:
    """The items without a half, then without a quarter, and so on down to single ones."""
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield [*items[:start], *items[start + size :]]
        size //= 2


class Sketch(NamedTuple):
    """Squares that share a side are joined. The start is (0, 0), and the goal is on its row.

    That row is empty before the start and after the goal, so a way in and out can be added.
    """

    squares: tuple[Square, ...]  # The start and the goal among them.
    goal: Square

    @classmethod
    def drawn(cls, picture: str) -> "Sketch":
        """From a picture such as "... S#G": a space ends a row, and # is no square."""
        marks = {
            (x, y): mark for y, row in enumerate(picture.split()) for x, mark in enumerate(row)
        }
        (left, top), (right, _) = (next(s for s in marks if marks[s] == mark) for mark in "SG")
        squares = tuple((x - left, y - top) for (x, y), mark in marks.items() if mark != "#")
        return cls(squares, (right - left, 0))

    @classmethod
    def field(cls, width: int, height: int) -> "Sketch":
        """Open ground, where routes multiply."""
        rows = range(-(height // 2), height - height // 2)
        return cls(tuple(product(range(width), rows)), (width - 1, 0))

    @classmethod
    def maze(cls, rng: Random) -> "Sketch":
        """A dozen squares, which may have rings, dead ends, or no way through."""
        squares, goal = cls.field(rng.randint(3, 4), 4)
        kept = rng.sample(squares, rng.randint(8, 11))
        return cls(tuple(dict.fromkeys([(0, 0), goal, *kept])), goal)

    @classmethod
    def winding(cls, rng: Random, bends: int) -> "Sketch":
        """One path, which goes up and down on its way across."""
        heights = [0, *(rng.choice([-2, -1, 1, 2]) * (i % 2 == 0) for i in range(bends)), 0]
        squares = []
        for i, (came, goes) in enumerate(zip(heights, heights[1:])):
            way = 1 if goes >= came else -1
            squares += [(2 * i, y) for y in range(came, goes + way, way)] + [(2 * i + 1, goes)]
        return cls(tuple(squares[:-1]), squares[-2])

    def without_column(self, x: int) -> "Sketch":
        return self._replace(squares=tuple(s for s in self.squares if s[0] != x))

    def mirrored(self) -> "Sketch":
        return self._replace(squares=tuple((x, -y) for x, y in self.squares))

    def smaller(self) -> Iterator["Sketch"]:
        ends = (0, 0), self.goal
        for kept in shorter([square for square in self.squares if square not in ends]):
            yield self._replace(squares=(*ends, *kept))

    def as_words(self, rng: Random, letters: str = ascii_lowercase) -> Puzzle:
        """A word for each square. Two are one apart exactly when their squares are joined."""
        halves = []
        for axis in zip(*self.squares):
            places = range(min(axis), max(axis) + 1)
            length = max(min(2, len(places) - 1), -((1 - len(places)) // (len(letters) - 1)))
            order = "".join(rng.sample(letters, len(letters)))
            halves.append(dict(zip(places, staircase(len(places), length, order))))
        words = {(x, y): halves[0][x] + halves[1][y] for x, y in self.squares}
        begin = words.pop((0, 0))
        return Puzzle(begin, words[self.goal], rng.sample(list(words.values()), len(words)))


def both_ways_up(*pictures: str) -> list[Sketch]:
    sketches = list(map(Sketch.drawn, pictures))
    return [*sketches, *(sketch.mirrored() for sketch in sketches)]


CHAINS = [Sketch.drawn(f"S{'.' * size}G") for size in range(4)]
# Whichever arm a search takes first, one of these needs the other.
FORKS = both_ways_up("... S#G .## ..#", ".## .## S.G .## .##")
RINGS = both_ways_up("... S#G .#. .#. ...", "#... S.#G #.#. #.#. #...")
LONELY = [Sketch.drawn("S##G")]
LOOPS = [Sketch.drawn("..##.. S.##.G")]
DEAD_PATHS = [Sketch.drawn("S..##..G")]
STRAIGHT = [Sketch.drawn("S.G")] * 3  # A step may write each in another direction.
DETOURS = both_ways_up("... .#. S#G")
