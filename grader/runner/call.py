"""The names that checks and workspaces of the first release import from here."""

from typing import Any

from grader.engine.call import Call, Each, Place, Raised, Reply

__all__ = ["Call", "Each", "Place", "Raised", "Reply", "Watched", "WatchedList"]


class Watched:
    """It changes nothing: all work is counted."""


class WatchedList(Watched, list[Any]):
    pass
