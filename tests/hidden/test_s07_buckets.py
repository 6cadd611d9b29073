from functools import cache
from random import Random
from string import ascii_lowercase

import pytest

from grader.engine.call import Each
from rules.s07_buckets import ALPHABETS, BUCKET_NEIGHBOURS, BUILD_BUCKETS, many_buckets, many_words


@cache
def word_lists(seed):
    rng = Random(seed)
    lists = []
    for alphabet in [*ALPHABETS, ascii_lowercase] * 4:
        letters, length = rng.sample(alphabet, 3), rng.choice([1, 2, 3, 3, 9])
        words = ("".join(rng.choices(letters, k=length + (i > 8))) for i in range(11))
        lists.append(list(dict.fromkeys(words)))
    return lists


@pytest.mark.weight(2)
def test_random_buckets(build_buckets, seed):
    """Random words in several alphabets are sorted into the right buckets"""
    build_buckets.passes(map(BUILD_BUCKETS.case, word_lists(seed)))


@pytest.mark.weight(2)
def test_random_neighbours(bucket_neighbours, seed):
    """Neighbours are right in several alphabets, whether or not the word is listed"""
    bucket_neighbours.passes(
        BUCKET_NEIGHBOURS.among(words[0], words[skip:])
        for words in word_lists(seed)
        for skip in (0, 1)
    )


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


@pytest.mark.speed
def test_many_words(build_buckets):
    """Thousands of other words are sorted into buckets in time"""
    build_buckets.passes(many_words)


@pytest.mark.speed
def test_many_buckets(bucket_neighbours):
    """Finding neighbours stays quick among many other buckets"""
    bucket_neighbours.passes(many_buckets)
