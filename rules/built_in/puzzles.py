"""Small word-ladder puzzles, each built to expose one kind of mistake."""

from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_lowercase as LETTERS

from grader.steps import Puzzle, changed, staircase


def puzzle(begin: str, end: str, words: str) -> Puzzle:
    return Puzzle(begin, end, words.split())


def chain(count: int, length: int = 3) -> Puzzle:
    """One ladder of `count` words and nothing else. `begin` is not listed."""
    begin, *rest = staircase(count, length)
    return Puzzle(begin, rest[-1], rest)


def cube(length: int) -> Puzzle:
    """Every word of a and b. The positions may change in any order, so ladders abound."""
    words = ["".join(word) for word in product("ab", repeat=length)]
    return Puzzle(words[0], words[-1], words)


def broken_chain(count: int, length: int = 3) -> Puzzle:
    begin, end, words = chain(count, length)
    return Puzzle(begin, end, words[: count // 2 - 1] + words[count // 2 :])


def listing_begin(original: Puzzle) -> Puzzle:
    return original._replace(words=sorted({original.begin, *original.words}))


def backwards(original: Puzzle) -> Puzzle:
    return Puzzle(original.end, original.begin, listing_begin(original).words)


def disguised(original: Puzzle, rng: Random, letters: str = LETTERS) -> Puzzle:
    """The same puzzle with other letters, positions and list order, so ties fall differently."""
    begin, end, words = original
    columns = [sorted(set(column)) for column in zip(begin, end, *words)]
    renamed = [dict(zip(column, rng.sample(letters, len(column)))) for column in columns]
    order = rng.sample(range(len(begin)), len(begin))
    begin, end, *words = ("".join(renamed[i][w[i]] for i in order) for w in (begin, end, *words))
    return Puzzle(begin, end, rng.sample(words, len(words)))


def respelled(original: Puzzle, letters: str, length: int) -> Puzzle:
    """The same puzzle in longer words of another alphabet, which must have letters enough."""
    words = original.begin, original.end, *original.words
    names = [dict(zip(sorted(set(column)), letters)) for column in zip(*words)]
    spelled = ("".join(map(dict.__getitem__, names, word)) for word in words)
    begin, end, *others = (word.ljust(length, letters[0]) for word in spelled)
    return Puzzle(begin, end, others)


def needing_letter(letter: str) -> Puzzle:
    """Whichever end a search starts from, it has to try this letter."""
    one, other = [spare for spare in "eto" if spare != letter][:2]
    return Puzzle(one * 2, other * 2, [letter + one, letter + other, other * 2])


def needing_position(position: int, length: int) -> Puzzle:
    end = changed("e" * length, position, "t")
    return Puzzle("e" * length, end, [end])


def two_routes(changes: int, rng: Random) -> Puzzle:
    """A ladder, another one word longer, and dead ends that upset a search's rhythm."""
    begin, end = "a" * (changes + 1), "b" * changes + "a"
    short = ["b" * i + "a" * (changes + 1 - i) for i in range(1, changes + 1)]
    long = ["a" * (changes - i) + "b" * i + "a" for i in range(1, changes)]
    detour = rng.randrange(changes - 1)
    long.insert(detour, changed(long[detour], changes - 1 - detour, "c"))
    stems = rng.choices([begin, end, *short, *long], k=rng.randrange(4))
    dead_ends = [changed(stem, changes, letter) for stem, letter in zip(stems, "bcd")]
    return Puzzle(begin, end, short + long + dead_ends)


def tangle(rng: Random, size: int = 9, letters: str = "abc") -> Puzzle:
    """Random words, close enough together to have cycles. It may have no ladder."""
    every = ["".join(word) for word in product(letters, repeat=3)]
    begin, end, *words = rng.sample(every, rng.randint(4, size))
    listed = [end] * (rng.random() < 0.9) + [begin] * (rng.random() < 0.5)
    return Puzzle(begin, end, words + listed)


def variations(originals: list[Puzzle], times: int, rng: Random) -> Iterator[Puzzle]:
    for original in originals:
        for turn in range(times):
            yield disguised(backwards(original) if turn % 2 else original, rng)


def easy(rng: Random, letters: str = LETTERS, length: int = 3) -> list[Puzzle]:
    """Two ladders of unequal length that need a detour, and a puzzle that only looks solvable."""
    short, long = sorted(rng.sample(range(length + 2, min(len(letters) - 1, 4) * length + 2), 2))
    shapes = [chain(short, length), broken_chain(short, length), chain(long, length)]
    return [disguised(shape, rng, letters) for shape in shapes]


HIT_TO_COG = puzzle("hit", "cog", "hot dot dog lot log cog")
EXAMPLES = [
    puzzle("cat", "cot", "cot"),
    puzzle("cat", "dog", "cot cog dog"),
    puzzle("cat", "dog", "cat cot dog dig"),
    puzzle("cat", "cog", "cot"),
    HIT_TO_COG,
]
CHAINS = [chain(count) for count in range(2, 8)]
# Dead ends and no cycle. Whichever arm a search takes first, one of these needs the other.
FORKS = [puzzle("aa", end, "ba bb ac cc") for end in ("bb", "cc")] + [
    puzzle("aaaa", end, "aaab baaa baac bbaa bbab bbba bbbc cbba cbbb") for end in ("bbba", "cbba")
]
# Three words one way round, and seven the other.
RINGS = [
    puzzle("aa", end, words)
    for end in ("bb", "dd")
    for words in ("ba bb cb cc dc dd ad", "ad dd dc cc cb bb ba")
]
# The smallest puzzles with a longer way round.
PENTAGONS = [
    puzzle("aa", "bb", "ab ac bb bc"),
    puzzle("aa", "bc", "ac ab bc bb"),
    puzzle("aa", "bb", "ab bb ca cb"),
    puzzle("aa", "bb", "ac bc ba bb"),
    puzzle("aa", "cb", "ba bb ab cb"),
]
LONELY = [puzzle("aa", "cc", "cc")]
LOOPS = [
    puzzle("aa", "cc", "aa ab bb cc cd dd"),
    puzzle("aaa", "ccc", "aaa aab abb aba ccc ccd cdd"),
]
CYCLE = puzzle("aaa", "ddd", "aaa aab aac ddd ddc ddb")
UNLISTED_ENDS = [
    puzzle("a", "b", "a"),
    puzzle("aa", "bb", "aa ba"),
    puzzle("aaa", "bbb", "baa bba"),
]
LOOK_ALIKES = [
    puzzle("abc", "cad", "cad"),
    puzzle("abc", "bca", "bca"),
    puzzle("aaa", "aab", "aab"),
    puzzle("aab", "abb", "abb"),
    puzzle("aab", "aba", "aba"),
    puzzle("ab", "bc", "bc"),
]
# A search that takes one word a turn from each end meets on the longer route.
HALF_LEVEL_TRAPS = [puzzle("aaa", "ccb", "ccb cab baa bab aab")]
# A* reaches the narrow place by the longer route first.
CLOSING_TRAPS = [
    puzzle("aaaa", "caab", "caab aacb aabb aaba cacb aaca"),  # When a tie falls that way.
    puzzle("aaaa", "bbbb", "abaa bbaa acaa bcaa bcba bcbb bbbb"),  # However ties fall.
]
# For a guess that is given too much or too little weight, from one end or from both.
WEIGHT_TRAPS = [
    puzzle(
        "aaaaaa",
        "abbbbb",
        "abaaba abbbbb abcaba acaaaa acaaba accaba baaaaa "
        "bacaaa bacaba bbcaba bbcbba cbbbbb cbcbba cbcbbb",
    ),
    puzzle(
        "aaaaaaa",
        "abbbbbb",
        "aaaacaa aaacbaa aabacaa aabcbaa aabcbba aabdbaa aabdcaa abbabba "
        "abbabbb abbbbbb abbcbba baaacaa bbaabaa bbaacaa bbbabaa bbbabba",
    ),
    puzzle(
        "aaaaaaa",
        "abbbbbb",
        "aabaaaa aabacaa aabcbaa aabcbba aabdaaa aabdbaa aaccbba abbabba "
        "abbabbb abbbbbb abbcbba baaaaaa bbaaaaa bbaabaa bbbabaa bbbabba",
    ),
]


def near_misses(rng: Random, times: int, costly_times: int = 2) -> list[Puzzle]:
    """Puzzles whose second-best ladder is one word longer, and tempting."""
    routes = [two_routes(changes, rng) for changes in (2, 3, 4, 5) for _ in range(times // 2)]
    traps = [*variations(HALF_LEVEL_TRAPS + CLOSING_TRAPS, times, rng)]
    traps += variations(WEIGHT_TRAPS, costly_times, rng)
    return [*traps, *variations(routes, 1, rng)]
