"""Random networks of places with short names."""

from itertools import islice, product
from random import Random
from string import ascii_lowercase


def network(rng: Random, size: int) -> tuple[list[str], list[tuple[str, str]]]:
    """Give places and links. The network is long and thin, and a small one may be in pieces."""
    letters = 1 if size <= 26 else 3
    names = list(map("".join, islice(product(ascii_lowercase, repeat=letters), size)))
    rng.shuffle(names)
    links = {
        (names[rng.randrange(max(0, i - 4), i)], names[i]): None
        for i in range(1, size)
        for _ in range(2)
        if size > 26 or rng.random() < 0.7
    }
    return names, [
        link if rng.random() < 0.5 else link[::-1] for link in rng.sample(list(links), len(links))
    ]


def both_ways(links: list[tuple[str, str]]) -> dict[str, list[str]]:
    near: dict[str, list[str]] = {}
    for a, b in links:
        near.setdefault(a, []).append(b)
        near.setdefault(b, []).append(a)
    return near
