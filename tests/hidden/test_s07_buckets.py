from string import ascii_lowercase

import pytest

from grader.engine.call import Each
from rules.s07_buckets import ALPHABETS


def word_lists(rng):
    lists = []
    for alphabet in [*ALPHABETS, ascii_lowercase] * 4:
        letters, length = rng.sample(alphabet, 3), rng.choice([1, 2, 3, 3, 9])
        words = ("".join(rng.choices(letters, k=length + (i > 8))) for i in range(11))
        lists.append(list(dict.fromkeys(words)))
    return lists


def random_lists(rules, rng):
    return map(rules.case, word_lists(rng))


def random_questions(rules, rng):
    return [rules.among(words[0], words[skip:]) for words in word_lists(rng) for skip in (0, 1)]


@pytest.mark.weight(2)
def test_random_buckets(build_buckets):
    """Random words in several alphabets are sorted into the right buckets"""
    build_buckets.passes(random_lists)


@pytest.mark.weight(2)
def test_random_neighbours(bucket_neighbours):
    """Neighbours are right in several alphabets, whether or not the word is listed"""
    bucket_neighbours.passes(random_questions)


def huge_alphabet(rules, rng):
    words = {
        chr(0x4E00 + rng.randrange(20_000)) + chr(0x4E00 + rng.randrange(20_000))
        for _ in range(5000)
    }
    about = "500 words, one call each, in an alphabet of 20,000 characters"
    return [rules.among(Each(rng.sample(sorted(words), 500)), words, about=about)]


@pytest.mark.speed
def test_huge_alphabet(bucket_neighbours):
    """Finding neighbours stays quick in an alphabet of thousands of characters"""
    bucket_neighbours.passes(huge_alphabet)
