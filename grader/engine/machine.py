"""What the engine needs of the machine. Where that is lacking, nothing is graded at all."""

import sys
from math import inf

from grader.errors import BadInput

MEMORY_MEGABYTES = 512  # For each instance of the engine.
GIGABYTE = 2**30
LEAST_GIGABYTES = 3  # Of address space: a few instances at their limit, and Python itself.
AMPLE_GIGABYTES = 64  # Room for Wasmtime's fastest layout, which takes 4 GB an instance.


class UnfitMachine(BadInput):
    """The engine cannot run here. It is no fault of any submission's."""


def gigabytes_allowed() -> float:
    """The limit that `ulimit -v` or `ulimit -d` puts on a process."""
    if sys.platform == "win32":
        return inf
    import resource

    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min(inf if limit == resource.RLIM_INFINITY else limit / GIGABYTE for limit in limits)


def require_memory() -> None:
    # `ulimit -v 3000000` is meant as 3 GB too.
    if (allowed := gigabytes_allowed()) * GIGABYTE < LEAST_GIGABYTES * 10**9:
        raise UnfitMachine(
            f"The checks need {LEAST_GIGABYTES} GB of address space, though they use little of it, "
            f"and this shell allows {allowed:.1f} GB. Raise `ulimit -v` and `ulimit -d`, or ask "
            "whoever runs this machine to."
        )


def require_wasmtime() -> None:
    try:
        import wasmtime  # noqa: F401
    except (ImportError, OSError, RuntimeError, AttributeError) as error:
        raise UnfitMachine(
            f"The checks run in Wasmtime, which does not load on this machine ({error}). It needs "
            "a 64-bit Python on Linux, macOS or Windows, with an x86-64 or ARM processor. If you "
            "have that, install the kit again."
        ) from None
