"""Writes a course as a folder of static files, and serves one on this machine."""

import html
import json
import re
import shutil
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

from grader import storage
from grader.archives import zipped
from grader.course import BUILT_IN, PACKAGE, Course
from grader.course_copy import files_in, for_learners
from grader.course_file import load_course
from grader.errors import BadInput
from grader.grading.settings import Settings, step_ids
from grader.grading.store import digest_of
from grader.packs.kit import OWN_COURSE, course_for_learners
from grader.results import total
from grader.site.contents import contents_of
from grader.site.tools import WEB, built_files

_OURS = re.compile(r"index\.html|offline\.js|release-[0-9a-f]+|\..*|CNAME")
_BUILT_IN_COURSE = "grader/course_data"


def write_site(course: Course, settings: Settings | None, out: Path) -> None:
    """All but two files go into a folder named for their contents, so no cache can mix releases."""
    if strays := [path.name for path in sorted(out.glob("*")) if not _OURS.fullmatch(path.name)]:
        raise BadInput(f"{out} holds {strays[0]}, which is no part of a site. Name a new folder.")
    if (out / "index.html").exists() and not any(out.glob("release-*")):
        raise BadInput(f"{out} holds an index.html of its own. Name a new folder.")
    title = "Word Ladder" if course.root == BUILT_IN else course.root.name.capitalize()
    files = built_files() | _course_files(course, settings, title)
    files["replay.js"] = (PACKAGE / "reports" / "templates" / "replay.js").read_bytes()
    offline, release = files.pop("offline.js"), f"release-{digest_of(files)[:12]}"
    storage.write_all(out / release, files)
    names = json.dumps([f"{release}/{name}" for name in sorted(files)])
    storage.write(
        out / "offline.js", f'const RELEASE="{release}",FILES={names};'.encode() + offline
    )
    page = Template((WEB / "index.html").read_text("utf-8"))
    storage.write(out / "index.html", page.substitute(title=html.escape(title), release=release))
    for old in (path for path in out.glob("release-*") if path.name != release):
        shutil.rmtree(old)


def _course_files(course: Course, settings: Settings | None, title: str) -> dict[str, bytes]:
    """What a pack holds. Without an assignment, the solutions too, to be seen after passing."""

    def solutions(root: Path) -> dict[str, bytes]:
        return {} if settings else files_in(root, ["solutions"])

    own = course_for_learners(course, settings) | solutions(course.root)
    home = _BUILT_IN_COURSE if course.root == BUILT_IN else OWN_COURSE
    places = {_BUILT_IN_COURSE: for_learners(BUILT_IN) | solutions(BUILT_IN), home: own}
    files = {
        f"{place}/{name}": data for place, some in places.items() for name, data in some.items()
    }
    with tempfile.TemporaryDirectory() as folder:  # The page shows the course as learners have it.
        storage.write_all(Path(folder), own)
        shown = contents_of(load_course(Path(folder)), title) | {"hasGame": course.is_about_ladders}
    counted = settings and settings.steps or step_ids(course, "core")
    weights = settings.weights if settings else {}
    points = {id: total((weights.get(id) or course.find(id).points).values()) for id in counted}
    files["site.json"] = json.dumps({"course": home, "points": points}).encode()
    files |= files_in(BUILT_IN, ["LICENSE"])
    return {"course.zip": zipped(files), "course.json": json.dumps(shown).encode()}


class _Quiet(SimpleHTTPRequestHandler):
    # Windows' own table may have other types, and a browser then refuses the scripts.
    extensions_map = dict.fromkeys([".js", ".mjs"], "text/javascript") | {
        ".wasm": "application/wasm"
    }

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
