"""Step 9: Gene mutation

A gene is written as eight letters, each one of A, C, G and T. A mutation changes one letter,
and survives only if the new gene is in the *bank* of viable genes.

Before you write any code: what are the nodes of the graph here, and what are its edges? And
read what is counted. It is not what step 4 counted.
"""


def min_mutations(start: str, end: str, bank: list[str]) -> int:
    """The fewest mutations that turn `start` into `end`, or -1 if no series of them does.

    min_mutations("GATTACAA", "GATTACCC", ["GATTACAC", "GATTACCC"])  gives 2
    min_mutations("GATTACAA", "GATTACAC", [])                        gives -1

    `start` may be in the bank or not, and never equals `end`. Speed counts: the bank may
    hold thousands of genes.
    """
    raise NotImplementedError
