"""Linux isolation: Landlock decides which files a child may use, seccomp which system calls."""

import contextlib
import ctypes
import errno
import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Everything else fails: sockets, signals, new processes, chmod, and calls not yet invented.
_ALLOWED_CALLS = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd unlink unlinkat rename renameat
    mmap mprotect munmap mremap madvise brk
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer getitimer alarm
    select pselect6 poll ppoll nanosleep clock_nanosleep pause sched_yield sched_getaffinity
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom
    getpid getppid gettid getuid geteuid getgid getegid
    futex set_robust_list rseq exit exit_group
"""
_CLONE_THREAD = 0x10000
_RLIMIT_STACK = 3
_HARMLESS_FCNTLS = (0, 1, 2, 3, 1030)  # Duplicating, and reading flags. F_SETOWN could signal.
_HARMLESS_IOCTLS = (0x5401, 0x5450, 0x5451)  # isatty, and close-on-exec.


class Sandbox:
    """Prepared once, and entered by each child."""

    def __init__(self, guards: list[str], scratch: Path, secrets: list[str]) -> None:
        self._ruleset = self._filter = None
        self.protections: list[str] = []
        if sys.platform != "linux":
            return
        if "landlock" in guards and (ruleset := _file_rules(scratch, secrets)):
            self._ruleset = ruleset
            self.protections += ["files"]
        if "seccomp" in guards and (call_filter := _call_filter()):
            self._filter = call_filter
            self.protections += ["metadata", "network", "signals", "processes"]

    def enter(self) -> None:
        if self._ruleset:
            ctypes.set_errno(0)  # The library takes a stale errno for a failure.
            self._ruleset.apply()
            os.close(self._ruleset._fd)
        if self._filter:
            self._filter.load()


def _file_rules(scratch: Path, secrets: list[str]) -> Any:
    from landlock import FSAccess, LandlockError, Ruleset

    try:
        ruleset = Ruleset()
    except LandlockError:
        return None
    library = Path(sysconfig.get_path("stdlib")).resolve()
    barred = [Path(secret).resolve() for secret in secrets] + [library / "site-packages"]
    ruleset.allow(library, rules=FSAccess.READ_DIR)
    for place in {library, *_shared_libraries()}:
        for path in _without(place, barred):
            listing = FSAccess.READ_DIR if path.is_dir() else 0
            ruleset.allow(path, rules=FSAccess.READ_FILE | listing)
    ruleset.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    ruleset.allow(scratch)
    return ruleset


def _shared_libraries() -> Iterator[Path]:
    """What the standard library's compiled modules may need when they are imported."""
    yield Path("/etc/ld.so.cache")
    yield from (Path(entry).resolve() for entry in sys.path if entry.endswith("lib-dynload"))
    with contextlib.suppress(OSError):
        for mapping in Path("/proc/self/maps").read_text().splitlines():
            if "/libc.so" in mapping:
                yield Path(mapping[mapping.index("/") :]).parent
    yield from Path(sys.base_prefix, "lib").glob("*.so*")


def _without(path: Path, barred: list[Path]) -> Iterator[Path]:
    """Landlock only grants whole trees, so go round the barred ones."""
    inside = [secret for secret in barred if secret.is_relative_to(path)]
    if not inside and path.exists():
        yield path
    elif path not in inside and path.is_dir():
        for child in path.iterdir():
            if not (child.is_symlink() and child.is_dir()):
                yield from _without(child, inside)


def _call_filter() -> Any:
    import seccompy
    from seccompy import Action, CmpOp, Filter

    try:
        if not seccompy.supported():
            return None
        rules = Filter(default=Action.ERRNO | errno.EPERM)
        rules.errno("clone3", errno.ENOSYS)  # The C library then uses clone, whose flags we see.
    except OSError:  # No seccomp, or a processor that the library does not know.
        return None
    rules.allow("clone", args=[(0, CmpOp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)])
    rules.allow("prlimit64", args={0: 0, 2: 0})
    rules.allow("prlimit64", args={0: 0, 1: _RLIMIT_STACK})
    for call, commands in (("fcntl", _HARMLESS_FCNTLS), ("ioctl", _HARMLESS_IOCTLS)):
        for command in commands:
            rules.allow(call, args={1: command})
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    rules.errno("openat", errno.EPERM, args=[(2, CmpOp.MASKED_EQ, os.O_TRUNC, os.O_TRUNC | 3)])
    for call in ["openat", *_ALLOWED_CALLS.split()]:
        with contextlib.suppress(ValueError):  # Not every processor has every call.
            rules.allow(call)
    return rules if rules.program else None  # Compiled here, once, and not in each child.
