"""A regrade while another program, such as Excel, holds one of the reports open."""

import contextlib
import errno
import os
from pathlib import Path

import pytest

from grader.classroom.folder import Folder
from grader.classroom.publishing import publish
from grader.classroom.settings import Settings
from grader.errors import BadInput
from helpers import COURSE

SETTINGS = Settings(COURSE, ("levels",))


def write(out, ids, note):
    results = [SETTINGS.plan("").ungraded(id, "unreadable", note) for id in ids]
    publish(Folder(out), results, SETTINGS)


def contents(out):
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


@contextlib.contextmanager
def held_open(file):
    """Windows refuses to replace or remove an open file. Elsewhere, that is imitated."""

    def refusing(method):
        def call(*paths, **options):
            if file in paths:
                raise PermissionError(errno.EACCES, "Access is denied", str(file))
            return method(*paths, **options)

        return call

    with file.open(), pytest.MonkeyPatch.context() as patch:
        if os.name != "nt":
            patch.setattr(Path, "replace", refusing(Path.replace))
            patch.setattr(Path, "unlink", refusing(Path.unlink))
        yield


@pytest.mark.parametrize(
    "name", ["grades.csv", "results.json", "feedback/a.html", "feedback/b.html", "report.html"]
)
def test_the_reports_are_all_old_or_all_new(tmp_path, name):
    write(tmp_path, "ab", "old")
    before = contents(tmp_path)
    with held_open(tmp_path / name), pytest.raises(BadInput, match="open in another") as refusal:
        write(tmp_path, "cb", "new")
    assert str(tmp_path / name) in str(refusal.value)
    assert contents(tmp_path) == before
    write(tmp_path, "cb", "new")
    assert contents(tmp_path).get(tmp_path / name) != before[tmp_path / name]


def test_an_open_file_that_would_not_change_is_no_obstacle(tmp_path):
    write(tmp_path, "ab", "old")
    before = contents(tmp_path)
    with held_open(tmp_path / "grades.csv"):
        write(tmp_path, "ab", "old")
    assert contents(tmp_path) == before
