"""Writes a course as a folder of static files, and serves one on this machine."""

import html
import json
import re
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

from grader import storage
from grader.classroom.handouts.pack import courses_after, courses_for_learners, home_of
from grader.classroom.settings import Settings, step_ids
from grader.course import BUILT_IN, PACKAGE, Course
from grader.course.loading import load_course
from grader.errors import BadInput
from grader.results import total
from grader.site.contents import contents_of
from grader.site.tools import WEB, built_files, python_licences
from grader.storage import digest_of, zipped

_OURS = re.compile(r"index\.html|offline\.js|course\.(zip|json)|release-[0-9a-f]+|\..*|CNAME")
_LIST = re.compile(rb'const RELEASE="release-\w+",FILES=(\[.*?\]);')


def write_site(course: Course, settings: Settings | None, out: Path, with_solutions: bool) -> None:
    """The kit goes into a folder named for the site's contents, so no cache can mix releases.

    The course's two files always have the same names, so a site that is copied over an older one
    leaves nothing of the older course.
    """
    if strays := [path.name for path in sorted(out.glob("*")) if not _OURS.fullmatch(path.name)]:
        raise BadInput(f"{out} holds {strays[0]}, which is no part of a site. Name a new folder.")
    earlier = _written_before(out)
    for name in ("index.html", "offline.js", "course.zip", "course.json"):
        if (out / name).exists() and not earlier:
            raise BadInput(f"{out} holds its own {name}. Name a new folder.")
    title = "Word Ladder" if course.root == BUILT_IN else course.root.name.capitalize()
    kit, own = built_files(), _course_files(course, settings, title, with_solutions)
    kit["replay.js"] = (PACKAGE / "display" / "templates" / "replay.js").read_bytes()
    notices = [kit.pop(name) for name in sorted(kit) if name.startswith("licences-")]
    kit["licences.txt"] = b"\n\n".join([python_licences(), *notices])
    offline, release = kit.pop("offline.js"), f"release-{digest_of(kit | own)[:12]}"
    kit = {f"{release}/{name}": data for name, data in sorted(kit.items())}
    _remove(out, [name for name in earlier if name not in kit])
    names = json.dumps([*kit, *(f"{name}?{release}" for name in own)])
    listing = f'const RELEASE="{release}",FILES={names};'
    page = Template((WEB / "index.html").read_text("utf-8"))
    index = page.substitute(title=html.escape(title), release=release)
    # The list comes first, so that even a run that is stopped leaves none but listed files.
    storage.write_all(
        out, {"offline.js": listing.encode() + offline, **kit, **own, "index.html": index}
    )


def _written_before(out: Path) -> list[str]:
    """The files that the folder's last site lists as its own."""
    script = out / "offline.js"
    found = _LIST.match(script.read_bytes()) if script.is_file() else None
    return list(json.loads(found[1])) if found else []


def _remove(out: Path, names: list[str]) -> None:
    for name in (name for name in names if re.fullmatch(r"release-\w+(/[\w-][\w.-]*)+", name)):
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):  # It has other files still.
            (out / name).parent.rmdir()


def _course_files(
    course: Course, settings: Settings | None, title: str, with_solutions: bool
) -> dict[str, bytes]:
    """Give the files of the course, which has no name, and of those that it leads on to."""
    files = courses_for_learners(course, settings, with_solutions)
    onward = {name: (home, one) for name, home, one in courses_after(course, settings)}
    shown, served = [], {}
    for name, (home, one) in {"": (home_of(course), course), **onward}.items():
        counted = settings and settings.steps or step_ids(one, "core")
        with tempfile.TemporaryDirectory() as folder:  # The page shows it as learners have it.
            storage.write_all(Path(folder), files)
            contents = contents_of(load_course(Path(folder, home)), name, counted)
        shown.append(contents | {"title": name.title() or title, "hasGame": one.is_about_ladders})
        weights = settings.weights if settings else {}
        points = {id: total((weights.get(id) or one.find(id).points).values()) for id in counted}
        served[name] = {"home": home, "points": points}
    files["site.json"] = json.dumps(served).encode()
    return {"course.zip": zipped(files), "course.json": json.dumps(shown).encode()}


class _Quiet(SimpleHTTPRequestHandler):
    # Windows' own table may have other types, and a browser then refuses the scripts.
    extensions_map = {".js": "text/javascript"}

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab that is closed drops what it was fetching.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Nobody needs to read of each request."""


def server_of(folder: Path, port: int) -> ThreadingHTTPServer:
    """It answers this machine only."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Quiet, directory=str(folder)))
    except OSError as error:
        raise BadInput(
            f"Port {port} cannot be used: {error.strerror}. Is the site being served already? "
            "--port names another, where a browser keeps its work apart."
        ) from None
