"""The record of every upload that a folder has seen, and what counts in it.

A run only adds a download to `record.json`, and the files to `handins/`. Who is in the class, and
which of their uploads are graded, is worked out from the whole record each time.
"""

import json
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader import storage, stored
from grader.classroom.downloads.students import StudentUploads
from grader.classroom.downloads.uploads import OpenedUploads, Upload, read_uploads
from grader.errors import BadInput
from grader.results import Student
from grader.storage import digest_of, zipped
from grader.submission.files import ZIP_ERRORS, UploadContents

_ABSENT = "It is not in the latest download, so the earlier files stand."


@dataclass(frozen=True)
class Sighting:
    """One student's part of one download."""

    id: str
    student: Student
    files: str  # The name of their zip in handins/. It is empty if they were not kept.
    newest: tuple[str, int] = ("", 0)  # The time and the number of the last upload, if known.
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Download:
    name: str = field(compare=False)
    sightings: tuple[Sighting, ...]
    by_instructor: bool = False  # These are paths that were given one by one.

    @property
    def newest(self) -> tuple[str, int]:
        return max(sighting.newest for sighting in self.sightings)


@dataclass
class Member:
    """One student of the class, and each sighting of them in the order of the runs."""

    seen: list[tuple[Download, Sighting]]
    is_absent: bool = False

    @property
    def _latest(self) -> Sighting:
        return max((sighting for _, sighting in reversed(self.seen)), key=lambda one: one.newest)

    @property
    def id(self) -> str:
        """A download of one student on Blackboard may cut their user name short."""
        ids = [sighting.id for _, sighting in self.seen]
        return max(ids, key=len) if self._latest.student.lms == "blackboard" else self._latest.id

    @property
    def student(self) -> Student:
        former = sorted({sighting.id for _, sighting in self.seen} - {self.id})
        named = [one for _, one in self.seen if one.id == self.id and one is not self._latest]
        own = (self._latest if self._latest.id == self.id else named[-1]).student
        return replace(own, entries=self._latest.student.entries, former_ids=tuple(former))

    @property
    def doubts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._latest.doubts, *[_ABSENT] * self.is_absent]))

    @property
    def is_from_a_download(self) -> bool:
        return not all(download.by_instructor for download, _ in self.seen)


class Record:
    def __init__(self, root: Path, downloads: Sequence[Download]) -> None:
        self._root, self.downloads = root, list(downloads)

    def add(
        self, name: str, handins: Iterable[StudentUploads], by_instructor: bool = False
    ) -> bool:
        """Keeps the files at once. Returns whether the download is new, or the same as the last."""
        download = Download(name, tuple(map(self._kept, handins)), by_instructor)
        old, new = (_platforms(some) for some in (self.downloads, [download]))
        if old and new and old != new:
            raise BadInput(
                f"{self._root} holds another platform's class. Give a new folder to --out."
            )
        if by_instructor:  # What is given by hand counts, even if it has been seen before.
            last = {member.id: member.seen[-1][1] for member in self.members()}
            own = tuple(one for one in download.sightings if last.get(one.id) != one)
            download = replace(download, sightings=own)
        elif download in self.downloads:
            return download == [one for one in self.downloads if not one.by_instructor][-1]
        self.downloads += [download] if download.sightings else []
        return True

    def members(self) -> list[Member]:
        by_account: dict[object, Member] = {}
        found: list[Member] = []
        last: dict[int, tuple[object, ...]] = {}  # The place of each one's latest download.
        for number, download in enumerate(self.downloads):
            for sighting in download.sightings:
                accounts = _accounts(sighting)
                known = filter(None, map(by_account.get, accounts))
                # Where each entry is a whole hand-in, two with one number are still two people.
                is_whole = sighting.student.lms in ("moodle", "gradescope")
                free = (one for one in known if not (is_whole and one.seen[-1][0] is download))
                if not (member := next(free, None)):
                    found.append(member := Member([]))
                member.seen.append((download, sighting))
                by_account |= dict.fromkeys(accounts, member)
                last[id(member)] = max(last.get(id(member), ()), (download.newest, number))
        # A download of a few students says nothing about the others.
        size = max(2, sum(member.is_from_a_download for member in found))
        numbered = enumerate(self.downloads)
        whole = [
            (d.newest, n)
            for n, d in numbered
            if 2 * len(d.sightings) > size and not d.by_instructor
        ]
        for member in found:
            is_left_behind = last[id(member)] < max(whole, default=())
            member.is_absent = is_left_behind if member.is_from_a_download else bool(whole)
        is_a_class = any(member.is_from_a_download for member in found)
        return sorted(found, key=lambda member: member.id) if is_a_class else found

    def versions(self, member: Member) -> tuple[list[OpenedUploads], bool]:
        """The member's work, and whether the last download brought back an earlier version of it.

        Uploads that have a time or a number are all in each version, in that order. The others
        replace one another, so each set of them makes a version. The last one counts.
        """
        placed: dict[tuple[str, int, str, str], tuple[Upload, UploadContents]] = {}
        loose: dict[str, OpenedUploads] = {}
        key = ""
        for download, sighting in (pair for pair in member.seen if pair[1].files):
            opened = self._opened(sighting.files)
            if placed and not sighting.student.lms:
                opened = _after(list(placed.values()), opened)
            for upload, contents in (pair for pair in opened if pair[0].attempt or pair[0].number):
                place = upload.attempt, upload.number, upload.name, digest_of(contents.files)
                # Canvas calls every file late once one is, and none after an extension.
                is_late = upload.late and placed.get(place, (upload,))[0].late
                placed[place] = upload._replace(late=is_late), contents
            if others := [pair for pair in opened if not (pair[0].attempt or pair[0].number)]:
                key = digest(others)
                if download.by_instructor:
                    loose.pop(key, None)
                loose.setdefault(key, others)
        timed = [placed[place] for place in sorted(placed, key=lambda place: place[:3])]
        versions = [[*others, *timed] for others in loose.values()] or [timed] * bool(timed)
        return versions, bool(key) and key != list(loose)[-1]

    def _kept(self, handin: StudentUploads) -> Sighting:
        opened = read_uploads(handin.uploads)
        name = digest(opened)
        try:
            is_sound = digest(self._opened(name)) == name
        except BadInput:
            is_sound = False
        if not is_sound:
            storage.write(self._root / "handins" / f"{name}.zip", _packed(opened))
        newest = max((upload.attempt, upload.number) for upload, _ in opened)
        return Sighting(handin.id, handin.student, name, newest, handin.doubts)

    def _opened(self, name: str) -> OpenedUploads:
        path, opened = self._root / "handins" / f"{Path(name).name}.zip", []
        with (
            suppress(OSError, LookupError, TypeError, *ZIP_ERRORS),
            zipfile.ZipFile(path) as archive,
        ):
            for i, one in enumerate(json.loads(archive.read("index.json"))["uploads"]):
                files = {name: archive.read(f"{i}/{j}") for j, name in enumerate(one["files"])}
                upload = Upload(one["name"], list, one["attempt"], one["number"], one["late"])
                opened.append(
                    (upload, UploadContents(files, one["others"], refusal=one.get("refusal", "")))
                )
            return opened
        sources = (d.name for d in self.downloads if any(s.files == name for s in d.sightings))
        raise BadInput(
            f"{path} is missing or damaged. Grade {next(sources, 'the download')} again."
        )


def _after(earlier: OpenedUploads, plain: OpenedUploads) -> OpenedUploads:
    """Files in a plain folder, for a student of a platform, follow their latest upload so far."""
    last = max((upload for upload, _ in earlier), key=lambda one: (one.attempt, one.number))
    new = (
        pair for pair in plain if all(pair[1].files != contents.files for _, contents in earlier)
    )
    return [
        (last._replace(name=one.name, number=last.number + 1), contents) for one, contents in new
    ]


def digest(opened: OpenedUploads) -> str:
    """Of the files, and of how they were handed in, since equal files may differ in lateness."""
    contents = [digest_of(contents.files) for _, contents in opened]
    return digest_of({"": json.dumps([contents, _listing(opened)]).encode()})[:24]


def _listing(opened: OpenedUploads) -> list[dict[str, object]]:
    return [
        {"name": upload.name, "attempt": upload.attempt, "number": upload.number}
        | {"late": upload.late, "files": list(contents.files), "others": contents.others}
        | ({"refusal": contents.refusal} if contents.refusal else {})
        for upload, contents in opened
    ]


def _packed(opened: OpenedUploads) -> bytes:
    """Files go by numbers, since students' names for them may not suit a zip."""
    numbered = enumerate(enumerate(contents.files.values()) for _, contents in opened)
    files = {f"{i}/{j}": data for i, own in numbered for j, data in own}
    index = stored.as_json({"uploads": _listing(opened)})
    return zipped(files | {"index.json": index.encode()})


def _accounts(sighting: Sighting) -> list[object]:
    """What tells that two sightings are of one student."""
    student = sighting.student
    user = [entry.partition("_attempt_")[0] for entry in student.entries[:1]]
    own = [(student.lms, student.lms_id)] if student.lms_id else []
    return [*((student.lms, u) for u in user if student.lms == "blackboard"), sighting.id, *own]


def _platforms(downloads: Iterable[Download]) -> set[str | None]:
    return {one.student.lms for download in downloads for one in download.sightings} - {None}
