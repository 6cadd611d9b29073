"""The engine, compiled for this machine. A cache that cannot be used costs only time."""

import contextlib
import os
import sys
import zlib
from pathlib import Path

import platformdirs
import wasmtime
from wasmtime import _ffi
from wasmtime.component import Component

from grader import storage
from grader.engine import build, machine
from grader.storage import MEGABYTE

STACK = 32 * MEGABYTE  # So large that Python's own limit, the same on every machine, comes first.
LOCK_SECONDS = 180  # With another process that is compiling.


def engine_file() -> Path:
    if path := build.built():
        return path
    raise machine.UnfitMachine(
        "The kit's engine is missing or out of date. Install the kit again to build it."
    )


def cache_folder() -> Path:
    return Path(os.environ.get("LADDER_CACHE") or platformdirs.user_cache_dir("word-ladder-kit"))


def compiled() -> tuple[wasmtime.Engine, Component]:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), 2 * STACK)  # It must be the larger.
    if machine.gigabytes_allowed() < machine.AMPLE_GIGABYTES:
        # Slower, with the same counts. It is reserved whole, so no call is refused a part later.
        config.memory_reservation = machine.MEMORY_MEGABYTES * MEGABYTE
        config.memory_may_move = False
        os.environ.setdefault("RAYON_NUM_THREADS", "2")  # Each compiling thread reserves more.
    engine, source = wasmtime.Engine(config), engine_file()
    folder = cache_folder()
    return engine, _cached(engine, folder, source) or _compile(engine, folder, source)


def _cached(engine: wasmtime.Engine, folder: Path, source: Path) -> Component | None:
    with contextlib.suppress(OSError):
        for path in sorted(folder.glob(f"{source.stem}.*.cwasm")):
            # Wasmtime refuses another processor's code, but would run damaged code.
            with contextlib.suppress(wasmtime.WasmtimeError):
                if path.name != f"{source.stem}.{_checksum(path):08x}.cwasm":
                    path.unlink()
                elif os.name == "nt":  # Windows cannot map it everywhere.
                    return Component.deserialize(engine, path.read_bytes())
                else:
                    return Component.deserialize_file(engine, str(path))
    return None


def _checksum(path: Path) -> int:
    total, piece = 0, bytearray(8 * MEGABYTE)
    with path.open("rb", buffering=0) as file:
        while size := file.readinto(piece):
            total = zlib.crc32(memoryview(piece)[:size], total)
    return total


def _compile(engine: wasmtime.Engine, folder: Path, source: Path) -> Component:
    from filelock import FileLock

    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, NotImplementedError):
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "lock", timeout=LOCK_SECONDS))
        if component := _cached(engine, folder, source):
            return component
        print("Preparing the checks for this machine. It takes about 20 s, once.", file=sys.stderr)
        component = Component.from_file(engine, source)
        data = bytes(component.serialize())
        try:
            storage.write(folder / f"{source.stem}.{zlib.crc32(data):08x}.cwasm", data)
            for old in sorted(folder.glob("*.cwasm"), key=os.path.getmtime)[:-5]:
                old.unlink()
        except OSError as error:
            advice = "Set LADDER_CACHE to a folder that you can write to."
            print(f"It cannot be kept in {folder}: {error.strerror}. {advice}", file=sys.stderr)
        return component
