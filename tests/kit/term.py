"""A class's folder that is graded in the test's own process, so that a run takes little time."""

import csv
import io
import shutil
from datetime import datetime

from grader.checking.worker import LocalPool
from grader.classroom.adjustments import COLUMNS, HEADINGS
from grader.classroom.downloads.students import open_class
from grader.classroom.folder import Folder
from grader.classroom.grading import grade_into
from grader.classroom.mends import take_paths
from grader.classroom.settings import Settings
from grader.storage import zipped
from helpers import COURSE, encoded, write_files

SETTINGS = Settings(
    COURSE, ("levels",), "s", late_penalty=0.5, due=datetime(2027, 3, 4), partial_credit=True
)


class SharedPool(LocalPool):
    """Real workers that outlast a run, and that grade the same files only once."""

    known = {}

    def grade(self, id, files):
        if (key := frozenset(files.items())) not in self.known:
            self.known[key] = super().grade(id, files)
        return self.known[key]

    def close(self):
        pass


class Term:
    def __init__(self, home, pool):
        self.home, self.pool, self.out = home, pool, home / "results"

    def grade(self, download=None, paths=None):
        """As `ladder grade` does, with a download or with files that are given one by one."""
        self.folder = folder = Folder(self.out)
        shutil.rmtree(self.home / "given", ignore_errors=True)
        given = sorted(write_files(self.home / "given", paths or {}).glob("*"))
        take_paths(folder, SETTINGS.plan("s"), given)
        if download:
            write_files(self.home, {"class.zip": zipped(encoded(download))})
            with open_class(COURSE, self.home / "class.zip", None, folder.stored_members) as found:
                folder.record.add("class.zip", found)
        graded = grade_into(folder, SETTINGS, lambda *_: self.pool, 1, lambda done, _: done)
        self.changes = graded.changes
        return {result.id: result for result in graded.results}

    def add_row(self, row, alone=False):
        text = io.StringIO()
        csv.DictWriter(text, COLUMNS, extrasaction="ignore").writerow(row)
        above = HEADINGS if alone else (self.out / "adjustments.csv").read_text("utf-8")
        write_files(self.out, {"adjustments.csv": above + text.getvalue()})

    def copy(self):
        shutil.rmtree(self.home / "copy", ignore_errors=True)
        shutil.copytree(self.out, self.home / "copy/results")
        return Term(self.home / "copy", self.pool)
