"""Runs in Pyodide when a site is built. It compiles the modules that a check is sure to import."""

import gzip
import importlib
import io
import marshal
import shutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

STANDARD = next(path for path in sys.path if path.endswith(".zip"))
# Each archive: where it is now, and where Python imports it from.
ARCHIVES = {
    "python_stdlib.zip": (STANDARD, STANDARD),
    "libraries.zip": ("/source/libraries.zip", "/source/libraries.zip"),
    "kit.zip": ("/source/kit.zip", "/kit"),
}
# Of these, only what has been imported is kept. A learner's answer has the engine's own library.
SELDOM_NEEDED = """pygments/ packaging/ _pyrepl/ multiprocessing/ xml wsgiref/ http/ email/ asyncio/
    unittest/ logging/ pydoc pdb doctest grader/cli/ grader/classroom/ grader/authoring/"""
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # It is not compared with any source.

shutil.unpack_archive(*ARCHIVES["kit.zip"])
sys.path[:0] = ["/kit", "/source/libraries.zip"]
importlib.import_module("grader.site.in_browser.actions")
for plugin in importlib.import_module("_pytest.config").default_plugins:
    importlib.import_module(f"_pytest.{plugin}")
used = {getattr(module, "__file__", None) for module in sys.modules.values()}

for name, (path, home) in ARCHIVES.items():
    whole = io.BytesIO()  # Compressed as one, it is smaller, and quicker to import from.
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(whole, "w") as new:
        for member in old.namelist():
            files, is_used = {member: old.read(member)}, f"{home}/{member}" in used
            if member.startswith(tuple(SELDOM_NEEDED.split())) and not is_used:
                continue
            if is_used and member.endswith(".py"):
                docstrings = 0 if home == "/kit" else 2  # They are dropped at 2.
                code = compile(
                    files[member], member, "exec", dont_inherit=True, optimize=docstrings
                )
                data = MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
                # In a folder it goes beside its source, which is never read.
                in_a_folder = {member: b"", cache_from_source(member): data}
                files = {f"{member}c": data} if path == home else in_a_folder
            for file, data in files.items():
                new.writestr(zipfile.ZipInfo(file), data)
    Path("/out", f"{name}.bin").write_bytes(gzip.compress(whole.getvalue(), mtime=0))
