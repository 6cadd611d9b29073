"""Has the engine read a learner's code, since it may be in a newer Python than ours."""

import contextlib
from functools import lru_cache
from typing import Any

from grader.engine.call import SECOND
from grader.engine.host import Stopped
from grader.engine.instance import Export, Instance, packed, start

_LIMIT = 4 * SECOND  # The largest file that is allowed takes about a third of this.
_kept: list[Instance] = []  # No learner's code runs in it, so it can serve again.


@lru_cache(maxsize=64)
def read(export: Export, label: str, text: str) -> Any:
    """What `guest/outline.py` or `guest/style_notes.py` makes of a cell; None if it cannot."""
    return read_once(export, label, text)


def read_once(export: Export, label: str, text: str, *options: object) -> Any:
    """As `read`, for a result that is too large to keep."""
    return start(lambda: _read(export, label, text, *options)).result()


def _read(export: Export, label: str, text: str, *options: object) -> Any:
    # What was read before must leave no trace in compiled code, or costs would depend on it.
    reusable = export not in ("compile", "edits") and len(text) < 20_000
    instance = _kept.pop() if _kept and reusable else Instance()
    found = None
    with contextlib.suppress(Stopped):
        found = instance.ask(export, packed((label, text, *options)), _LIMIT, megabytes=64)
    if reusable and found is not None:
        _kept.append(instance)
    else:
        instance.close()
    return found
