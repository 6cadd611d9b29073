from string import ascii_lowercase

from grader.steps import Each, check_of
from rules.s07_buckets import ALPHABETS


def word_lists(rng):
    lists = []
    for alphabet in [*ALPHABETS, ascii_lowercase] * 4:
        letters, length = rng.sample(alphabet, 3), rng.choice([1, 2, 3, 3, 9])
        words = ("".join(rng.choices(letters, k=length + (i > 8))) for i in range(11))
        lists.append(list(dict.fromkeys(words)))
    return lists


@check_of("build_buckets", weight=2)
def test_random_buckets(rules, rng):
    """Random words in several alphabets are sorted into the right buckets"""
    return map(rules.case, word_lists(rng))


@check_of("bucket_neighbours", weight=2)
def test_random_neighbours(rules, rng):
    """Neighbours are right in several alphabets, whether or not the word is listed"""
    return [rules.among(words[0], words[skip:]) for words in word_lists(rng) for skip in (0, 1)]


@check_of("bucket_neighbours", speed=True)
def test_huge_alphabet(rules, rng):
    """Finding neighbours stays quick in an alphabet of thousands of characters"""
    words = {
        chr(0x4E00 + rng.randrange(20_000)) + chr(0x4E00 + rng.randrange(20_000))
        for _ in range(5000)
    }
    about = "500 words, one call each, in an alphabet of 20,000 characters"
    return [rules.among(Each(rng.sample(sorted(words), 500)), words, about=about)]
