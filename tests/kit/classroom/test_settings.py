"""What a settings file may say, and what a folder or a pack keeps of it."""

import zipfile

import pytest

from grader.classroom.folder import Folder
from grader.classroom.settings import read_settings
from grader.cli.options import chosen_settings
from grader.errors import BadInput
from helpers import COURSE, flat, ladder, posix_only, thorough_only, write_files


def read(folder, text):
    return read_settings(write_files(folder, {"s.toml": text}) / "s.toml", COURSE)


def test_settings_are_stored_whole_and_reach_the_plan(tmp_path):
    text = "steps = [4]\nPartial-Credit = true\ngrace = 5\ntimezone = 'america/new york'\n"
    settings = read(tmp_path, text + "[mistakes]\nCounts_Changes = '10%'\n'a.b' = 0")
    plan = settings.plan("")
    assert plan.partial_credit and plan.prices == {"counts-changes": 0.1, "a.b": 0}
    assert settings.timezone.key == "America/New_York"
    assert read(tmp_path, settings.files()["settings.toml"]) == settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights]\nword-ladder = 40\n4 = 20", "given twice, as 'word-ladder' and as '4'"),
        ("[weights]\n4 = { speed = 1, Speed = 2 }", "speed is given twice"),
        ("late_penalty = 0.1\nLate-Penalty = 0.2", "late_penalty is given twice"),
        ("[mistakes]\ncounts-changes = 0.1\nCOUNTS_CHANGES = 0.2", "given twice"),
        ("[mistakes]\ncounts-changes = 10", "must be a share"),
        ("[mistakes]\nGrace = 1", r"above the \[mistakes\] line"),
        ("mistakes = 0.1", "must be a table"),
        ("late_penalty = 1", 'Write "100%" or "1%"'),
        ("partial_credit = 'perhaps'", "true or false"),
        ("grace = -1", "number of minutes"),
        ("timezone = 'Paris'", "Europe/Paris"),
        ("timezone = 'EST'", "name of a time zone"),
    ],
)
def test_what_is_refused(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("stored", "config", "is_on", "is_told"),
    [
        (None, "", True, False),
        (None, "partial_credit = false", False, False),
        ("format = 1", "", True, False),
        ("format = 1", "partial_credit = true", True, False),
        ("format = 1\npartial_credit = true", "", True, False),
        ("format = 1\npartial_credit = false", "", False, True),
    ],
)
def test_a_folder_keeps_its_marking(tmp_path, capsys, stored, config, is_on, is_told):
    write_files(tmp_path, {"s.toml": config + "\nmistakes.counts-changes = 0.1"})
    write_files(tmp_path, {"out/settings/settings.toml": stored} if stored else {})
    settings = chosen_settings(None, tmp_path / "s.toml", "4", None, Folder(tmp_path / "out"))
    said = capsys.readouterr()
    assert settings.plan("").partial_credit == is_on
    assert ("stays off" in said.out) == is_told and ("no effect" in flat(said.err)) != is_on


@posix_only
@thorough_only
def test_the_machines_zone_is_printed_and_kept(tmp_path):
    write_files(tmp_path, {"s.toml": "steps = 2\ndue = 2027-03-04\ngrace = 10", "a.py": ""})
    for zone in ("Asia/Tokyo", "Europe/Paris"):
        assert "Asia/Tokyo" in ladder("grade", "a.py", "--config", "s.toml", cwd=tmp_path, TZ=zone)
    for command in ("gradescope", "handout"):
        assert "Asia/Tokyo" in ladder(command, "--config", "s.toml", cwd=tmp_path, TZ="Asia/Tokyo")
    kept = read(tmp_path, zipfile.ZipFile(tmp_path / "autograder.zip").read("settings.toml"))
    assert (kept.timezone.key, kept.grace, kept.partial_credit) == ("Asia/Tokyo", 10, True)
    brief = zipfile.ZipFile(tmp_path / "word-ladder.zip").read("word-ladder/README.md").decode()
    assert "2027-03-04 23:59 (Asia/Tokyo)" in brief and "10 minutes" in brief
