import pytest

from rules import suites
from rules.puzzles import Puzzle
from rules.s09_gene_mutation import BASES, LENGTH, MIN_MUTATIONS, needing


def test_counts_changes(min_mutations):
    """The answer counts mutations, whether or not the start is in the bank"""
    min_mutations.passes(
        [*suites.listed_or_not(MIN_MUTATIONS), *suites.first_ladders(MIN_MUTATIONS)]
    )


def test_impossible(min_mutations):
    """With no way through, or an end that is not in the bank, the answer is -1"""
    empty_bank = MIN_MUTATIONS.cases([Puzzle("AAAAAAAA", "AAAAAAAC", [])])
    min_mutations.passes([*suites.no_ladders(MIN_MUTATIONS), *empty_bank])


def test_bases_and_positions(min_mutations):
    """Any position may change, to any base"""
    min_mutations.passes(MIN_MUTATIONS.cases(needing(x, i) for x in BASES for i in range(LENGTH)))


def test_fewest(min_mutations):
    """Of several series of mutations, the shortest counts"""
    min_mutations.passes(suites.shortest_wins(MIN_MUTATIONS))


@pytest.mark.speed
def test_large_bank(min_mutations):
    """A bank of thousands of genes is searched in time"""
    min_mutations.passes(type(MIN_MUTATIONS).large)
