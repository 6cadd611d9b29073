"""Builds the site's parts that need Node. Each is kept in the cache, for as long as it holds."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from filelock import FileLock

from grader import storage
from grader.course import BUILT_IN, PACKAGE
from grader.course.files import files_in
from grader.display.console import warn
from grader.engine.cache import cache_folder, engine_file
from grader.errors import BadInput
from grader.storage import digest_of, zipped

WEB = Path(__file__).with_name("web")
LEAST_NODE = 20
# The libraries that the kit needs in a browser. They are pure Python, and are taken as installed.
LIBRARIES = ["pytest", "pluggy", "iniconfig", "packaging", "pygments", "click", "jinja2"]
LIBRARIES += ["markupsafe", "ftfy", "wcwidth"]
_NOT_IN_A_BROWSER = ("course_data/", "site/web/", "engine/python-")


def built_files() -> dict[str, bytes]:
    """The page's scripts, Pyodide, the kit and the engine, by their names in the site."""
    _require_node()
    home, sources = cache_folder() / "site", files_in(WEB, ["."])
    home.mkdir(parents=True, exist_ok=True)
    tools = {name: data for name, data in sources.items() if name.startswith(("tools/", "package"))}
    for_engine = {name: data for name, data in tools.items() if not name.endswith(".py")}
    python = {"kit.zip": zipped(_kit()), "libraries.zip": zipped(_libraries())}
    with FileLock(home / "lock"):
        made = [
            _part(home, "page", sources, sources),
            _part(home, "engine", sources, for_engine | {engine_file().name: b""}, engine_file()),
            _part(home, "python", sources, tools | python, python),
        ]
        return {name: data for folder in made for name, data in files_in(folder, ["."]).items()}


def _part(
    home: Path,
    name: str,
    sources: Mapping[str, bytes],
    depends_on: Mapping[str, bytes],
    given: Path | Mapping[str, bytes] = WEB,
) -> Path:
    if (kept := home / f"{name}-{digest_of(depends_on)[:16]}").exists():
        return kept
    project = _project(home, sources)
    warn(f"Building the site's {name}, once.")
    with tempfile.TemporaryDirectory(dir=home) as folder:
        source, out = given if isinstance(given, Path) else Path(folder, "in"), Path(folder, "out")
        out.mkdir()
        if not isinstance(given, Path):
            storage.write_all(source, given)
        _run(project, "npm", "run", "--silent", "tools")
        _run(project, "node", "--max-old-space-size=4096", "build.mjs", name, str(source), str(out))
        for old in sorted(home.glob(f"{name}-*"), key=lambda path: path.stat().st_mtime)[:-2]:
            shutil.rmtree(old)
        return out.replace(kept)


def _project(home: Path, sources: Mapping[str, bytes]) -> Path:
    """A copy of web/ with its packages installed, since the kit's own folder may be read-only."""
    project = home / "project"
    done = project / "node_modules" / digest_of({"": sources["package.json"]})
    storage.write_all(project, sources)
    if not done.exists():
        warn("Installing the site's tools with npm, once.")
        options = "--omit=dev --ignore-scripts --no-package-lock --no-audit --no-fund"
        _run(project, "npm", "install", *options.split())
        done.touch()
    return project


def _kit() -> dict[str, bytes]:
    files = files_in(PACKAGE, ["."]).items()
    return {
        f"grader/{name}": data for name, data in files if not name.startswith(_NOT_IN_A_BROWSER)
    }


def python_licences() -> bytes:
    """Give the licences of the kit, of its word list and of its libraries, each under its name."""
    own = {"word-ladder-kit": BUILT_IN / "LICENSE", "words": PACKAGE / "course/words/NOTICE"}
    texts = [(name, path.read_bytes()) for name, path in own.items()]
    for name in LIBRARIES:
        paths = (p for p in metadata.files(name) or () if p.name.upper().startswith("LICEN"))
        texts += [(name, path.read_binary()) for path in paths if path.suffix != ".py"]
    return b"\n\n".join(f"==== {name} ====\n\n".encode() + text for name, text in texts)


def _libraries() -> dict[str, bytes]:
    paths = (path for name in LIBRARIES for path in metadata.files(name) or ())
    wanted = (path for path in paths if path.suffix == ".py")
    return {path.as_posix(): path.read_binary() for path in wanted if ".." not in path.parts}


def _require_node() -> None:
    if missing := [program for program in ("node", "npm") if not shutil.which(program)]:
        raise BadInput(
            f"Building a site needs Node {LEAST_NODE} or later, with npm, and this machine has no "
            f"{' or '.join(missing)}. Nothing else in the kit needs them."
        )
    version = _run(Path(), "node", "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < LEAST_NODE:
        raise BadInput(f"Building a site needs Node {LEAST_NODE} or later, and this is {version}.")


def _run(folder: Path, program: str, *arguments: str) -> str:
    command = [shutil.which(program) or program, *arguments]  # On Windows, npm is npm.cmd.
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BadInput(f"`{program} {' '.join(arguments[:3])}` failed:\n{done.stderr[-2000:]}")
    return done.stdout
