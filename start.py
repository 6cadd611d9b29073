"""Sets up the kit in an environment of its own. It needs only Python 3.10 or later.

python3 start.py [DIR]          make a workspace (./workspace by default) and start the course
python3 start.py --test [ARGS]  run the kit's own tests, passing ARGS to pytest
"""

import os
import subprocess
import sys
import venv
import zlib
from pathlib import Path

KIT = Path(__file__).resolve().parent
ENVIRONMENT = KIT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Install the kit, unless that has been done since its requirements or engine changed."""
    sources = [KIT / "pyproject.toml", *sorted(KIT.glob("grader/engine/guest/*.*"))]
    requirements = zlib.crc32(b"".join(path.read_bytes() for path in sources))
    done = ENVIRONMENT / f"installed{extras}-{requirements}"
    if done.exists():
        return
    print(f"Installing the kit in {ENVIRONMENT} ...", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if run("python", *pip, "--editable", f".{extras}"):
        sys.exit("The installation failed; pip's message is above.")
    done.touch()


def run(program: str, *arguments: str, folder: Path = KIT) -> int:
    return subprocess.call([str(PROGRAMS / program), *arguments], cwd=folder)


def learn(workspace: Path) -> int:
    install("")
    course = ["--course", str(KIT / "course")] if (KIT / "course").is_dir() else []  # In a pack.
    if status := run("ladder", "init", str(workspace), *course):
        return status
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    try:
        return run("ladder", *["watch"] * interactive, folder=workspace)
    finally:
        # Without &, PowerShell takes a quoted path for text and not for a command.
        activate = f'{"&" if sys.platform == "win32" else "source"} "{PROGRAMS / "activate"}"'
        print(f'\nTo use `ladder` in any terminal:\n  {activate}\n  cd "{workspace}"')


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--test"]:
        install("[dev]")
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        workers = str(min(cores, 8) + 1)  # Many tests wait for a browser or a kernel.
        return run("python", "-m", "pytest", "-n", workers, "--dist=worksteal", *arguments[1:])
    if len(arguments) > 1 or any(argument.startswith("-") for argument in arguments):
        print(__doc__)
        return 0 if arguments[0] in ("-h", "--help") else 2
    return learn(Path(arguments[0]).resolve() if arguments else KIT / "workspace")


if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036 (this script may be run by any Python)
        sys.exit("The kit needs Python 3.10 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
