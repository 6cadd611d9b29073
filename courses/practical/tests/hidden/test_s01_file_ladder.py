from random import Random
from string import ascii_lowercase


def test_a_file_that_nobody_has_seen(file_ladder, tmp_path, seed):
    """A ladder may grow and shrink at either end, in a file saved on Windows"""
    a, b, c, d, e = Random(seed).sample(ascii_lowercase, 5)
    ladder = [a, a + b, c + a + b, c + a + b + d, a + b + d, a + e + d]
    (path := tmp_path / "other.txt").write_bytes("\r\n".join(sorted(ladder)).encode())
    assert file_ladder(a, ladder[-1], str(path)) == [a, a + b, a + b + d, a + e + d]
    assert file_ladder(ladder[2], a, str(path)) == ladder[2::-1]
