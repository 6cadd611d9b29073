"""A pack or a site holds what the course lists, and the kit deletes only what it wrote."""

import io
import shutil
import zipfile

import pytest
from authored import course_files

from helpers import ladder, run_pytest, solution, write_files

SECRET = "marked-for-the-teacher"
LEFT_ABOUT = """exercises/s01_tally.py~ | exercises/s01_tally copy.py | exercises/s09_draft.py
    | exercises/#s01_tally.py# | lessons/teacher-notes.md | lessons/s01_tally.md.bak | notes.txt
    | rules/s02_groups.py.orig | rules/scratch.py | tests/public/test_draft.py
    | tests/public/key.txt | tests/public/data/cases.txt~ | tests/hidden/answers.txt
    | solutions/old/s01_tally.py | tests/kit/catalogue/notes.md | results/grades.csv
    | expected/old.json"""
HELPED = """
from pathlib import Path
from words import ITEMS

def test_from_a_file(tally):
    text = next((Path(__file__).parent / "data").glob("*.txt")).read_text()
    assert tally([text, *ITEMS])[1] == {"a", "b"}
"""


def text_of(data):
    """With that of every archive inside it."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(name.encode() + text_of(archive.read(name)) for name in archive.namelist())


def all_text(folder):
    return b"".join(text_of(path.read_bytes()) for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = course_files() | {name.strip(): f"# {SECRET}\n" for name in LEFT_ABOUT.split("|")}
    files["course.toml"] = f"# {SECRET}\n" + files["course.toml"].replace("jugs", "later-step", 1)
    files["course.toml"] += 'hints = ["later-step hint"]\n'
    files["solutions/s01_tally.py"] += f"# {SECRET}, the solution\n"
    files["tests/public/test_s01_tally.py"] += HELPED
    files |= {"tests/public/words.py": "ITEMS = ['b']", "tests/public/data/cases.txt": "a"}
    home = write_files(tmp_path_factory.mktemp("author") / "course", files)
    return write_files(home, {"s.toml": f"steps = [1, 2]\nseed = '{SECRET}'"})


@pytest.mark.parametrize("options", [(), ("--config", "s.toml")], ids=["whole", "assigned"])
def test_nothing_that_is_left_about_is_handed_out(course, build_site, tmp_path, options):
    ladder("handout", "--out", tmp_path / "pack.zip", "--course", ".", *options, cwd=course)
    for folder in (tmp_path, build_site("--course", ".", *options, cwd=course)):
        text = all_text(folder)
        assert SECRET.encode() not in text and solution(4).encode() not in text
        assert (b"later-step" in text) == (b"fewest_pours" in text) == (not options)


def test_a_pack_has_what_its_tests_import_and_name(course, tmp_path):
    ladder("handout", "--out", tmp_path / "pack.zip", "--course", ".", cwd=course)
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        pack.extractall(tmp_path, [name for name in pack.namelist() if "/course/" in name])
    ladder("init", "work", "--course", "word-ladder/course", cwd=tmp_path)
    shutil.copy(course / "solutions/s01_tally.py", tmp_path / "work/exercises")
    assert "1 passed" in run_pytest(tmp_path / "work", "-k", "from_a_file")


def test_a_site_copied_over_an_older_one_leaves_none_of_its_course(course, build_site):
    host = build_site("--course", ".", "--solutions", cwd=course)
    assert b"the solution" in all_text(host) and all_text(host).count(SECRET.encode()) == 1
    shutil.copytree(build_site("--course", ".", cwd=course), host, dirs_exist_ok=True)
    assert SECRET.encode() not in all_text(host)


def test_a_site_deletes_only_what_it_wrote(build_site):
    site = build_site("--solutions")
    [first] = site.glob("release-*")
    write_files(site, {"release-1/mine.txt": "Mine", f"{first.name}/mine.txt": "Mine too"})
    ladder("site", "--out", site)
    assert [path.name for path in first.iterdir()] == ["mine.txt"]
    assert (site / "release-1/mine.txt").exists() and solution(4).encode() not in all_text(site)
