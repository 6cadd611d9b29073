from string import ascii_lowercase

from grader.steps import Each, changed, check_of, english
from rules.built_in.dictionaries import random_words


def word_from(rng, letters, length):
    return "".join(rng.choices(letters, k=length))


@check_of("one_apart")
def test_random_pairs(rules, rng):
    """one_apart is right on random pairs of words"""
    pairs = []
    for letter in ascii_lowercase * 2:
        letters = [letter, *rng.sample(ascii_lowercase, 2)]
        word = word_from(rng, letters, rng.randint(1, 12))
        near = changed(word, rng.choice([0, len(word) - 1, rng.randrange(len(word))]), letter)
        far = changed(near, rng.randrange(len(word)), rng.choice(letters))
        shuffled = "".join(rng.sample(word, len(word)))
        pairs += [(word, near), (far, word), (word, shuffled)]
        pairs += [(word + word_from(rng, ascii_lowercase, 2), word + letter * 2)]
        pairs += [(word, near + letter), (letter + word, near)]
    return [rules.case(*pair) for pair in pairs]


@check_of("neighbours", weight=2)
def test_random_dictionaries(rules, rng):
    """neighbours is right on random dictionaries"""
    cases = []
    for _ in range(30):
        letters, length = rng.sample(ascii_lowercase, 3), rng.randint(1, 4)
        words = [word_from(rng, letters, length + rng.choice([0, 0, 0, 1])) for _ in range(12)]
        cases.append(rules.among(word_from(rng, letters, length), words))
    for length in (1, 7, 12):
        [word] = random_words(rng, 1, length)
        near = [changed(word, i % length, x) for i, x in enumerate(rng.sample(ascii_lowercase, 26))]
        cases.append(rules.among(word, near))
    return cases


@check_of("neighbours", speed=True)
def test_largest_dictionaries(rules, rng):
    """neighbours stays quick on 100,000 words, and on real English"""
    # One word of each length, so that no two share a neighbour and every seed costs the same.
    asked = [rng.choice(sorted(w for w in english() if len(w) == size)) for size in range(2, 15)]
    return [
        rules.large(rng, size=10_000, calls=50),
        rules.large(rng, size=100_000, calls=20),
        rules.among(Each(asked), english(), about="real English words"),
    ]
