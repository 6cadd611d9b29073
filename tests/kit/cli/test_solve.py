import json

import pytest

from grader.course.words import english
from helpers import ladder


def test_english():
    answer = json.loads(ladder("solve", "Cold", "warm", "--json"))
    [rungs] = answer["ladders"]
    assert (answer["length"], rungs[0], rungs[-1]) == (5, "cold", "warm")
    assert 60_000 < len(english()) < 62_000 and "damn" not in english()


@pytest.mark.parametrize(
    "text",
    [
        "кот\nкит\nрот\nрит\n",
        "\ufeffКОТ\r\nКит\r\n\r\nрот\r\n рит \r\n",
        "Мои слова:\r\rкот\rкит\rрот\rрит\rкит",
        '"кот",\n"кит",\n"рот",\n"рит",\n',
    ],
)
def test_any_alphabet_however_saved(tmp_path, text):
    (tmp_path / "words").write_bytes(text.encode())
    answer = json.loads(
        ladder("solve", "кот", "рит", "--words", tmp_path / "words", "--all", "--json")
    )
    assert answer == {"length": 3, "ladders": [["кот", "кит", "рит"], ["кот", "рот", "рит"]]}


def test_accents_count_as_one_letter(tmp_path):
    (tmp_path / "words").write_bytes("pe\u0301re\n".encode())
    assert "2 words" in ladder("solve", "pare", "p\u00e9re", "--words", tmp_path / "words")


def test_no_ladder():
    assert "not in the word list" in ladder("solve", "cat", "zzz")
    assert json.loads(ladder("solve", "cat", "zzz", "--json")) == {"length": 0, "ladders": []}


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no words"), ("cat".encode("utf-16"), "UTF-8"), (b"cat,cot\ndog", "one word a line")],
)
def test_unusable_word_list(tmp_path, data, cause):
    (tmp_path / "words").write_bytes(data)
    output = ladder("solve", "cat", "cot", "--words", tmp_path / "words", expect=2)
    assert cause in " ".join(output.split())


def test_unequal_lengths():
    assert "same length" in ladder("solve", "cat", "warm", expect=2)
