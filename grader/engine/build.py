"""Builds the engine. The package's build calls this, so it imports nothing of the kit's."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
GUEST = FOLDER / "guest"
BUILDER = "componentize-py==0.25.1"
ASSEMBLER = "wasmtime"  # Any version.
_RUN_BUILDER = "import sys, componentize_py; sys.exit(componentize_py.script())"


def recipe() -> str:
    """A digest of what the engine is made from. No two builds are the same, but this is."""
    sources = sorted([*GUEST.glob("*.py"), *GUEST.glob("*.w[ai]t")], key=lambda path: path.name)
    text = "".join([BUILDER, *(path.read_text("utf-8") for path in sources)])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def built() -> Path | None:
    """The engine that fits the sources. Its name ends in a digest of the build."""
    return min(FOLDER.glob(f"python-{recipe()}-*.wasm"), default=None)


@cache
def digest() -> str:
    return engine.stem.rpartition("-")[2] if (engine := built()) else ""


def build() -> Path:
    from wasmtime import wat2wasm

    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(GUEST, Path(folder, "guest"), ignore=shutil.ignore_patterns("__pycache__"))
        Path(folder, "app.py").write_text("from guest.main import WitWorld\n")
        hash_seed = wat2wasm((GUEST / "hash_seed.wat").read_text("utf-8"))
        Path(folder, "hash_seed.cpython-314-wasm32-wasi.so").write_bytes(hash_seed)
        arguments = ["-q", "-d", "guest/engine.wit", "componentize", "app", "-o", "engine.wasm"]
        subprocess.run([sys.executable, "-c", _RUN_BUILDER, *arguments], cwd=folder, check=True)
        data = Path(folder, "engine.wasm").read_bytes()
    for old in FOLDER.glob("python-*.wasm"):
        old.unlink()
    draft = FOLDER / "python-draft.wasm"
    draft.write_bytes(data)
    return draft.replace(FOLDER / f"python-{recipe()}-{hashlib.sha256(data).hexdigest()[:16]}.wasm")
