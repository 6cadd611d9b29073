from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from grader.steps import Args, BadInput, Case, Puzzle, changed, check, staircase

from .built_in import puzzles
from .built_in.ladders import WordRules
from .built_in.shrinking import fewer_words

BASES = "ACGT"
LENGTH = 8


def as_genes(given: Puzzle) -> Puzzle:
    """The same puzzle in genes. No position may use more than four letters."""
    return given if given.begin.isupper() else puzzles.respelled(given, BASES, LENGTH)


def shuffled(given: Puzzle, rng: Random) -> Puzzle:
    return puzzles.disguised(as_genes(given), rng, BASES)


def needing(base: str, position: int) -> Puzzle:
    """From either end, the search has to put this base in this position."""
    start = BASES.replace(base, "")[0] * LENGTH
    first = changed(start, position, base)
    second = changed(first, position - 1 if position else 1, BASES.replace(base, "")[1])
    end = changed(second, position, BASES.replace(base, "")[2])
    return Puzzle(start, end, [first, second, end])


class MinMutations(WordRules):
    unit, counts_start, nothing = "changes", False, -1
    noun = "series of mutations"
    spelling = r"[ACGT]{8}", "a gene of eight letters, each A, C, G or T"

    def arguments(self, given: Puzzle) -> Args:
        return tuple(as_genes(given))

    def between(self, begin: str, end: str) -> Case:
        raise BadInput("Give a bank of genes too.")

    def unseen(self, rng: Random) -> Sequence[Case]:
        return self.cases(shuffled(one, rng) for one in puzzles.easy(rng, "abcd"))

    def to_trace(self, rng: Random) -> Case:
        return self.cases([shuffled(puzzles.two_routes(2, rng), rng)])[0]

    def smaller(self, *args: Any) -> Iterator[Args]:
        return fewer_words(*args)

    @property
    def multiplying_routes(self) -> Sequence[Case]:
        return self.probe(puzzles.cube(6), puzzles.cube(5))

    def sized(self, size: int) -> Case:
        genes = ["AAA" + "".join(tail) for tail in product(BASES, repeat=5)][: size - 1]
        return self.case(genes[0], "T" * LENGTH, [*genes, "T" * LENGTH])

    @check(twin=False)
    def every_change(self, rng: Random) -> list[Case]:
        """Any position may change, to any base"""
        return self.cases(needing(base, i) for base in BASES for i in range(LENGTH))

    @check(speed=True)
    def large(self, rng: Random) -> list[Case]:
        """A bank of thousands of genes is searched in time"""
        # A crowd of 1,024 genes round each end: joined by a trail, and then not.
        tails = ["A" + "".join(tail) for tail in product(BASES, repeat=5)]
        trail = ["A" + tail for tail in staircase(rng.randrange(10, 16), 5, BASES)]
        bank = [head + tail for head in ("AA", "CC") for tail in tails]
        bank += ["GA" + trail[0], *("GG" + tail for tail in trail), "CG" + trail[-1]]
        start, end, bank = shuffled(Puzzle("AA" + tails[-1], "CC" + trail[-1], bank), rng)
        gap = self.route(start, end, bank)[10]
        banks = bank, [gene for gene in bank if gene != gap]
        both = (Puzzle(start, end, genes) for genes in banks)
        return self.cases(both, about="a bank of 2,000 genes")


MIN_MUTATIONS: MinMutations = MinMutations()
