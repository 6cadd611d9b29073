"""Genes are nodes, and mutations are edges.

It is step 4 with four letters, a count that starts at 0, and -1 for impossible. Each gene
has 32 candidates, so the time is proportional to the size of the bank.
"""

from collections import deque

Gene = str


def min_mutations(start: Gene, end: Gene, bank: list[Gene]) -> int:
    """The fewest mutations from `start` to `end`, or -1."""
    unvisited = set(bank)
    queue = deque([(start, 0)])
    while queue:
        gene, mutations = queue.popleft()
        if gene == end:
            return mutations
        for i in range(len(gene)):
            for base in "ACGT":
                mutant = gene[:i] + base + gene[i + 1 :]
                if mutant in unvisited:
                    unvisited.remove(mutant)
                    queue.append((mutant, mutations + 1))
    return -1
