"""Starts children on POSIX: a clean, warm interpreter keeps one ready for each request.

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
from typing import NamedTuple, NoReturn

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


class _Child(NamedTuple):
    pid: int
    line: int
    dumps: int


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
    ready = _fork(control, sandbox, user)
    try:
        _say(control, sandbox.protections + (["user"] if user else []))
        while control.recv(1):
            # The next child isolates itself while this one works.
            working, ready = _hand_over(ready, control), _fork(control, sandbox, user)
            _say(control, _supervise(working, control, scratch))
    finally:
        _end(ready.pid)
        shutil.rmtree(scratch, ignore_errors=True)


def _fork(control: socket.socket, sandbox: Sandbox, user: pwd.struct_passwd | None) -> _Child:
    line, own_line = (end.detach() for end in socket.socketpair())
    dumps, own_dumps = os.pipe()
    pid = os.fork()
    if pid == 0:
        control.close()
        os.close(line)
        os.close(dumps)
        _become_child(own_line, own_dumps, sandbox, user)
    os.close(own_line)
    os.close(own_dumps)
    return _Child(pid, line, dumps)


def _hand_over(child: _Child, control: socket.socket) -> int:
    """Give the grader our ends of the child's lines, so that no later child inherits them."""
    _say(control, child.pid, child.line, child.dumps)
    os.close(child.line)
    os.close(child.dumps)
    return child.pid


def _supervise(pid: int, control: socket.socket, scratch: Path) -> int:
    """Wait until the grader has done with the child, or has died, and then clear up."""
    try:
        control.recv(1)
    finally:
        code = _end(pid)
    for path in scratch.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
    return code


def _end(pid: int) -> int:
    for kill in (os.kill, os.killpg):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _become_child(
    line: int, stack_dumps: int, sandbox: Sandbox, user: pwd.struct_passwd | None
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


def _say(control: socket.socket, value: object, *descriptors: int) -> None:
    socket.send_fds(control, [json.dumps(value).encode()], descriptors)
