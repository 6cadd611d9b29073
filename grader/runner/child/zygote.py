"""Starts children on POSIX: a clean, warm interpreter forks one for each request.

It never receives a submission or a case, so a child inherits nothing from an earlier one.
"""

import contextlib
import faulthandler
import gc
import json
import os
import pwd
import resource
import shutil
import signal
import socket
import sys
from pathlib import Path
from typing import NoReturn

from grader.runner.child.channel import Channel
from grader.runner.child.sandbox import Sandbox
from grader.runner.child.serve import keep_only_standard_library, serve, silence_standard_streams

# Backstops. The grader enforces the real limits on time and memory, the same on every platform.
_RESOURCE_LIMITS = {
    resource.RLIMIT_AS: 2 * 2**30,
    resource.RLIMIT_CPU: 3600,
    resource.RLIMIT_FSIZE: 16 * 2**20,
    resource.RLIMIT_NOFILE: 64,
    resource.RLIMIT_CORE: 0,
}


def main(own_paths: int) -> None:
    settings = json.loads(sys.argv[1])
    control = socket.socket(fileno=os.dup(0))
    scratch = Path.cwd()
    sandbox = Sandbox(settings["guards"], scratch, secrets=sys.path[-own_paths:])
    user = pwd.getpwnam(settings["user"]) if settings["user"] else None
    if user:
        os.chown(scratch, user.pw_uid, user.pw_gid)
    keep_only_standard_library(own_paths)
    silence_standard_streams()
    gc.freeze()  # Or each child's first collection would copy every page.
    try:
        _say(control, sandbox.protections + (["user"] if user else []))
        while descriptors := socket.recv_fds(control, 1, 2)[1]:
            pid = os.fork()
            if pid == 0:
                control.close()
                _become_child(*descriptors, sandbox=sandbox, user=user)
            for descriptor in descriptors:
                os.close(descriptor)
            _say(control, _supervise(pid, control, scratch))
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _supervise(pid: int, control: socket.socket, scratch: Path) -> int:
    """Wait until the grader has done with the child, or has died, and then clear up."""
    try:
        _say(control, pid)
        control.recv(1)
    finally:
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
    for path in scratch.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
    return os.waitstatus_to_exitcode(status)


def _become_child(
    line: int, stack_dumps: int, *, sandbox: Sandbox, user: pwd.struct_passwd | None
) -> NoReturn:
    try:
        os.setsid()
        for kind, limit in _RESOURCE_LIMITS.items():
            with contextlib.suppress(ValueError, OSError):  # macOS refuses some.
                resource.setrlimit(kind, (limit, limit))
        if user:
            resource.setrlimit(resource.RLIMIT_NPROC, (64, 64))
            os.setgroups([])
            os.setgid(user.pw_gid)
            os.setuid(user.pw_uid)
        sandbox.enter()
        faulthandler.register(signal.SIGPROF, stack_dumps, all_threads=True)
        serve(Channel(line, os.dup(line)), stack_dumps)
    finally:
        os._exit(1)


def _say(control: socket.socket, value: object) -> None:
    control.sendall(json.dumps(value).encode() + b"\n")
