"""From a download to one hand-in a student."""

import io
import tarfile
import zipfile
from dataclasses import replace

import pytest

from grader.classroom.downloads.students import open_class
from grader.classroom.downloads.uploads import choose, read_uploads
from grader.errors import BadInput
from grader.storage import zipped
from grader.submission import files
from helpers import COURSE, encoded, posix_only, write_files


def read(path):
    found = {}
    with open_class(COURSE, path) as handins:
        for handin in handins:
            try:
                got = choose(COURSE, read_uploads(handin.uploads))  # While the zip is open.
                code = {name: data.decode() for name, data in got.files.items()}
                found[handin.id] = replace(handin, uploads=got), code
            except BadInput as problem:
                found[handin.id] = handin, str(problem)
    return found


@pytest.fixture(params=["folder", "zip", "zip with a top folder"])
def download(request, tmp_path):
    def make(entries):
        if request.param == "folder":
            return read(write_files(tmp_path, entries))
        top = "class/" * (request.param != "zip" and len({n.split("/")[0] for n in entries}) > 1)
        data = zipped(encoded({top + name: data for name, data in entries.items()}))
        return read(write_files(tmp_path, {"class.zip": data}) / "class.zip")

    return make


def selection(found, id):
    return found[id][0].uploads


def contents(found):
    return {id: code for id, (_, code) in found.items()}


def test_plain_entries_and_clutter(download):
    found = download(
        {
            "a.py": "1",
            "a.ipynb": "2",
            "b/exercises/x.py": "3",
            "b/solutions/x.py": "no",
            "b/tests/public/x.py": "no",
            "b/.git/hooks/x.py": "no",
            "b/.ipynb_checkpoints/x.ipynb": "no",
            "b/myenv/pyvenv.cfg": "",
            "b/myenv/bin/x.py": "no",
            "c/.DS_Store": "",
            "__MACOSX/._a.py": "no",
            "hw_2026_03_d.py": "4",
        }
    )
    assert contents(found) == {
        "a.py": {"a.py": "1"},
        "a.ipynb": {"a.ipynb": "2"},
        "b": {"exercises/x.py": "3"},
        "c": "The submission has no .py or .ipynb file. It is empty.",
        "hw_2026_03_d": {"hw_2026_03_d.py": "4"},
    }


def test_names_that_only_look_like_canvas(download):
    assert list(download({"hw_2026_03_a.py": "1", "hw_2026_03_b.py": "2"})) == [
        "hw_2026_03_a",
        "hw_2026_03_b",
    ]


def test_a_class_that_becomes_one_student_is_doubted(download):
    [(handin, _)] = download({"lab_3_1001_a.py": "1", "lab_3_1002_b.py": "2"}).values()
    assert "taken for one student's" in handin.doubts[0]


def test_canvas(download):
    found = download(
        {
            "one_4021_900_ladder.py": "def levels(old",
            "one_LATE_4021_1001_ladder-1.py": "def levels(new",
            "four_4026_910_ladder.py": "def levels(old",
            "four_4026_911_Ladder-1.py": "def levels(new",
            "two_4022_902_step-1.py": "def one_apart(",
            "two_4022_903_step-2.py": "def levels(",
            "team_7_4023_9040_a.py": "5",
            "team_8_LATE_4024_9050_a.py": "6",
            "LATE_anon_Ab3xZ_906_a.py": "7",
            "three_4025_text.html": "<p>",
        }
    )
    assert contents(found) == {
        "one_4021": {"ladder-1.py": "def levels(new"},
        "four_4026": {"Ladder-1.py": "def levels(new"},
        "two_4022": {"step-1.py": "def one_apart(", "step-2.py": "def levels("},
        "team_7_4023": {"a.py": "5"},
        "team_8_4024": {"a.py": "6"},
        "anon_Ab3xZ": {"a.py": "7"},
        "three_4025": "The submission has no .py or .ipynb file. It holds text.html.",
    }
    late = {id for id, (handin, _) in found.items() if handin.student.late}
    assert late == {"one_4021", "team_8_4024", "anon_Ab3xZ"}
    assert [id for id, (handin, _) in found.items() if handin.doubts] == ["team_7_4023"]


def test_a_late_report_does_not_make_the_code_late(download):
    found = download(
        {"one_4021_900_a.py": "1", "one_LATE_4021_950_notes.pdf": "", "b_2_3_a.py": ""}
    )
    assert not any(upload.late for upload in selection(found, "one_4021").origins.values())


def test_moodle(download):
    found = download(
        {
            "Student One_7301_assignsubmission_file_/sub/a.py": "1",
            "Student One_7301_assignsubmission_onlinetext/onlinetext.html": "",
            "Default group_assignsubmission_file/a.py": "2",
        }
    )
    assert contents(found) == {
        "Student One_7301": {"sub/a.py": "1"},
        "Default group": {"a.py": "2"},
    }


def test_blackboard(download):
    found = download(
        {
            "Lab_3_a_one_attempt_2026-03-04-21-02-38_old.py": "1",
            "Lab_3_a_one_attempt_2026-03-05-09-00-00_new.py": "2",
            "Lab_3_a_one_attempt_2026-03-05-09-00-00.txt": "receipt",
            "Lab_3_two_attempt_2026-03-05-09-00-00.txt": "receipt",
        }
    )
    assert contents(found)["a_one"] == {"new.py": "2"} and "holds Lab_3" in contents(found)["two"]
    assert selection(found, "a_one").replaced == ["2026-03-04T21:02:38/old.py"]


def test_brightspace(download):
    found = download(
        {
            "40211-88 - Student One - Mar 4, 2026 1149 AM - old.py": "1",
            "40211-88 - Student One - Mar 4, 2026 105 PM - new - copy.py": "2",
            "40212-88 - Student Two - Mar 4, 2026 1205 AM/a.py": "3",
            "40213-88 - Student Three - 4 mars 2026 1205 - a.py": "4",
            "index.html": "",
        }
    )
    assert list(contents(found).values()) == [{"new - copy.py": "2"}, {"a.py": "4"}, {"a.py": "3"}]
    assert "cannot be read" in found["Student Three_40213"][0].doubts[0]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"a.py": b"1"})


def tarred(name):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        member = tarfile.TarInfo(name)
        member.size = 1
        tar.addfile(member, io.BytesIO(b"1"))
    return data.getvalue()


def test_tars_texts_and_the_very_limits(tmp_path):
    deep = "d/" * files.MAX_FOLDER_DEPTH
    full = {"a.py": b"1"} | dict.fromkeys(map(str, range(files.MAX_ENTRIES - 1)), b"")
    entries = {"a.tar.gz": tarred("x/a.py"), "b.py.txt": "2", f"c/{deep}a.py": "3"}
    entries |= {f"d/d/{deep}a.py": "4", "e.zip": zipped(full), "f.tgz": tarred("../a.py")}
    found = contents(read(write_files(tmp_path, entries)))
    assert [list(found[id].values()) for id in "abce"] == [["1"], ["2"], ["3"], ["1"]]
    assert "nested deeper" in found["d"] and "escapes" in found["f"]


REFUSED = {
    "escapes": lambda: zipped({"a.py": b"1", "../b.py": b"1"}),
    "nested deeper": lambda: nested(files.MAX_ZIP_DEPTH),
    "larger than": lambda: zipped({"a.py": bytes(101 * 2**20)}),
    "500 code files": lambda: zipped({f"{i}.py": b"" for i in range(501)}),
    "damaged zip": lambda: nested(0)[:-9],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refused_for_that_student_alone(tmp_path, cause):
    found = contents(read(write_files(tmp_path, {"bad.zip": REFUSED[cause](), "good.py": "1"})))
    assert cause in found["bad"] and found["good"] == {"good.py": "1"}


@posix_only
def test_links(tmp_path):
    folder = write_files(tmp_path / "class", {"a/a.py": "1", "b/b.py": "2", "c/c.py": "3"})
    (folder / "a" / "copied.py").symlink_to(folder / "b" / "b.py")
    (folder / "c" / "again.py").symlink_to("c.py")
    (folder / "d").symlink_to("b")
    with zipfile.ZipFile(folder / "e.zip", "w") as archive:
        link = zipfile.ZipInfo("x.py")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "../b/b.py")
    refused = [id for id, code in contents(read(folder)).items() if "link" in code]
    assert refused == ["a", "d", "e"]


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"main.py": "def levels(a, b): ...", "util.py": "x = 1"}, ["late"]),
        ({"s1.py": "def levels(a, b): ...", "s2.py": "def levels(a, b): ..."}, ["s1", "s2"]),
    ],
    ids=["one student", "a class"],
)
def test_a_lone_folder(download, files, ids):
    assert list(download({f"late/{name}": text for name, text in files.items()})) == ids


METADATA = """---
submission_7001:
  :submitters:
  - :name: Student One
    :sid: '007'
    :email: one@example.edu
  - :name: Student Two
    :sid:
    :email: two@example.edu
  :created_at: 2027-03-04 21:02:38.123456000 -08:00
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 3.0
"""


@pytest.mark.parametrize("saved", [METADATA, "\ufeff" + METADATA.replace("\n", "\r\n")])
def test_gradescopes_export(download, saved):
    entries = {"submission_7001/a.py": "1", "submission_7002/a.py": "2"}
    found = download(entries | {"submission_metadata.yml": saved})
    assert list(found) == ["Student One_007", "Student Two_two@example.edu", "submission_7002"]
    one, _, unknown = (handin for handin, _ in found.values())
    assert (one.student.lms_id, one.student.submitted) == ("007", "2027-03-05T05:02:38+00:00")
    assert contents(found)["Student Two_two@example.edu"] == {"a.py": "1"}
    assert "does not say whose" in unknown.doubts[0]


@pytest.mark.parametrize("text", ["a: [", "- 1", "a: b"])
def test_damaged_metadata_is_named(download, text):
    with pytest.raises(BadInput, match="not as Gradescope writes it"):
        download({"submission_1/a.py": "1", "submission_metadata.yml": text})


def test_a_notebook_saved_as_json_with_a_cell_in_one_string(download):
    text = '{"cells": [{"source": "x = 1\\ndef levels(a, b): ..."}]}'
    assert list(contents(download({"a/hw.ipynb.json": text, "b.py": ""}))["a"]) == ["hw.ipynb.json"]
