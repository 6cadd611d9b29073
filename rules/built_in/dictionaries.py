"""Large dictionaries. A real one cannot tell slow from fast; these are shaped so that they can."""

from itertools import product
from random import Random
from string import ascii_lowercase as LETTERS

from grader.steps import Puzzle, Waves, WordGraph, changed, english, staircase

from .puzzles import disguised

_BYTE_TO_LETTER = (LETTERS * 10)[:256].encode()


def random_words(rng: Random, count: int, length: int) -> list[str]:
    words: dict[str, None] = {}
    while missing := count - len(words):
        text = rng.randbytes(missing * length).translate(_BYTE_TO_LETTER).decode()
        words.update(dict.fromkeys(text[i : i + length] for i in range(0, len(text), length)))
    return list(words)


def patterns(word: str) -> list[str]:
    return [f"{word[:i]}*{word[i + 1 :]}" for i in range(len(word))]


def winding_path(rng: Random, count: int, length: int) -> list[str]:
    """Random words, each one apart from the next and from no other."""
    path = random_words(rng, 1, length)
    taken: set[str] = set()
    behind = patterns(path[0])
    while len(path) < count:
        word = changed(path[-1], rng.randrange(length), rng.choice(LETTERS))
        if word != path[-1] and taken.isdisjoint(ahead := patterns(word)):
            taken.update(behind)
            behind = ahead
            path.append(word)
    return path


def padded(words: list[str], size: int, rng: Random) -> list[str]:
    """The words, shuffled among others that cannot be reached from them."""
    missing = size - len(words)
    others = random_words(rng, missing * 5 // 4, len(words[0]))
    for i in range(len(words[0])):
        taken = {word[:i] + word[i + 1 :] for word in words}
        others = [word for word in others if word[:i] + word[i + 1 :] not in taken]
    everything = words + others[:missing]
    rng.shuffle(everything)
    return everything


def sparse(rng: Random, size: int, rungs: int, length: int) -> list[Puzzle]:
    """One long ladder among unreachable words; then two ends that nothing joins.

    Looking words up in a list, or comparing each word with every other, costs rungs × size.
    """
    path = winding_path(rng, rungs + rng.randrange(rungs // 10) + 6, length)
    ladder, island = path[:-6], path[-3:]
    words = padded(ladder + island, size, rng)
    return [Puzzle(ladder[0], ladder[-1], words), Puzzle(island[0], ladder[-1], words)]


def crowded(rng: Random, width: int, depth: int) -> list[Puzzle]:
    """A crowd of width × depth² words round each end, and one narrow bridge between them.

    Every word has dozens of neighbours, which punishes a visited list and repeats in the queue.
    """
    tags, seconds, thirds, fourths = (rng.sample(LETTERS, 26) for _ in range(4))
    crowds = [
        list(map("".join, product(tag, letters, thirds[:depth], fourths[:depth])))
        for tag, letters in ((tags[0], seconds[:width]), (tags[1], seconds[width : 2 * width]))
    ]
    bridge = [tags[2] + crowds[0][-1][1:]]
    bridge.append(changed(bridge[-1], 1, seconds[-1]))
    for turn in range(min(depth - 1, rng.randrange(3, 9))):
        bridge.append(changed(bridge[-1], 2, thirds[turn]))
        bridge.append(changed(bridge[-1], 0, tags[3 + turn]))
    bridge.append(changed(bridge[-1], 1, seconds[width]))
    island = tags[-1] + seconds[-2] + thirds[-1] + fourths[0]
    words = [*crowds[0], *crowds[1], *bridge, island]
    rng.shuffle(words)
    begin, end = crowds[0][0], tags[1] + bridge[-1][1:]
    return [Puzzle(begin, end, words), Puzzle(island, end, words)]


def packed(rng: Random, width: int) -> Puzzle:
    """Nearly all three-letter words, with `end` beyond them. No queue gets longer than here."""
    firsts, seconds, thirds = (rng.sample(LETTERS, 26) for _ in range(3))
    crowd = list(map("".join, product(firsts[:width], seconds[:width], thirds)))
    trail = [changed(crowd[-1], 0, firsts[-1])]
    # On a shorter trail, a search from both ends would meet before it had crossed the crowd.
    for turn in range(1, max(5, rng.randint(3, 26 - width))):
        trail.append(changed(trail[-1], 1, seconds[-turn]))
        trail.append(changed(trail[-1], 2, thirds[turn]))
    # Out of reach, so that a set of unvisited words never runs dry, which makes `&` slow.
    island = map("".join, product(firsts[width:-1], seconds[width:], thirds[26 - width : -1]))
    words = [*crowd, *trail, *island]
    return Puzzle(crowd[0], trail[-1], rng.sample(words, len(words)))


def other_sides(path: list[str]) -> list[str]:
    """Makes a diamond of every two steps of a path, by taking them in the other order."""
    corners = zip(path[::2], path[1::2], path[2::2])
    return ["".join(z if x == y else x for x, y, z in zip(*corner)) for corner in corners]


def diamonds(rng: Random, count: int) -> Puzzle:
    """A row of diamonds. Each doubles the routes, and so the work of a search that repeats."""
    path = staircase(2 * count + 1, 4)
    return disguised(Puzzle(path[0], path[-1], path[1:] + other_sides(path)), rng)


def real(rng: Random, length: int = 5) -> list[Puzzle]:
    """Real English words: a pair that takes a search of 200 words, and one with no ladder."""
    words = sorted(word for word in english() if len(word) == length)
    graph = WordGraph(words)
    searches = (Waves(graph, [word]).spread_to(200) for word in rng.sample(words, len(words)))
    search = next(search for search in searches if len(search.depth) >= 200)
    begin, end = search.waves[0][0], list(search.depth)[199]
    stranded = next(word for word in rng.sample(words, len(words)) if not graph(word))
    return [Puzzle(begin, end, words), Puzzle(stranded, end, words)]
