from concurrent.futures import ThreadPoolExecutor

from grader import storage
from helpers import posix_only


@posix_only  # Windows refuses to replace a file that another thread is replacing.
def test_writers_of_one_file_do_not_meet(tmp_path):
    texts = [letter * 100_000 for letter in "abcd"]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda text: storage.write(tmp_path / "file", text), texts * 100))
    assert [path.read_text() in texts for path in tmp_path.iterdir()] == [True]
