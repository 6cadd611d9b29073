from concurrent.futures import ThreadPoolExecutor

import pytest

from grader import storage
from helpers import posix_only


@posix_only  # Windows refuses to replace a file that another thread is replacing.
def test_writers_of_one_file_do_not_meet(tmp_path):
    texts = [letter * 100_000 for letter in "abcd"]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda text: storage.write(tmp_path / "file", text), texts * 100))
    assert [path.read_text() in texts for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize("text", ["x='²'", "x='€'", "id,comment\n7,\u200b", "# coding is fun é"])
def test_the_shortest_utf_8_is_read_as_utf_8(text):
    assert storage.decoded("a file", text.encode()) == text
