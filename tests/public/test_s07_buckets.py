import pytest

from rules.s07_buckets import BUCKET_NEIGHBOURS, BUILD_BUCKETS, many_buckets, many_words

among = BUCKET_NEIGHBOURS.among


def test_buckets(build_buckets):
    """Each word is in the bucket of each of its patterns"""
    others = [BUILD_BUCKETS.case(words) for words in ([], ["a", "at", "cat"])]
    build_buckets.passes([*BUILD_BUCKETS.examples, *others])


def test_neighbours(bucket_neighbours):
    """A word's neighbours are the other words in its buckets"""
    bucket_neighbours.passes([*BUCKET_NEIGHBOURS.examples, among("cat", []), among("a", "abc")])


def test_other_alphabets(bucket_neighbours):
    """Words may be in any alphabet"""
    bucket_neighbours.passes(
        [
            among("νερό", ["γερό", "νερά"]),
            among("père", ["mère", "pire"]),
            among("山水", ["山羊", "雨水"]),
        ]
    )


@pytest.mark.speed
def test_many_words(build_buckets):
    """Thousands of words are sorted into buckets in time"""
    build_buckets.passes(many_words)


@pytest.mark.speed
def test_many_buckets(bucket_neighbours):
    """Finding neighbours stays quick when there are many buckets"""
    bucket_neighbours.passes(many_buckets)
