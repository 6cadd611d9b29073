def test_each_kind_of_move(file_ladder):
    """A move changes a letter, puts one in, or takes one out"""
    assert file_ladder("cat", "cot", "few.txt") == ["cat", "cot"]
    assert file_ladder("at", "cart", "few.txt") == ["at", "cat", "cart"]
    assert file_ladder("fine", "fig", "few.txt") == ["fine", "fin", "fig"]


def test_the_ends(file_ladder):
    """A word is its own ladder, and with no ladder the answer is []"""
    assert file_ladder("cat", "cat", "few.txt") == ["cat"]
    assert file_ladder("cat", "fig", "few.txt") == []


def test_another_file(file_ladder, tmp_path):
    """The words come from the file that is named"""
    path = tmp_path / "mine.txt"
    path.write_text("ox\n\nfox\nfix")
    assert file_ladder("ox", "fix", str(path)) == ["ox", "fox", "fix"]
