"""What a step's rules hand over for a picture."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple


class Stage(NamedTuple):
    edges: Callable[[str], Iterable[str]]
    start: str
    goal: str | None = None
    two_sided: bool = False
    every_route: bool = False  # Highlight all the shortest routes, not just one.
    claimed: Sequence[Sequence[str]] = ()  # The routes in the learner's answer.
    places: Mapping[str, tuple[int, int]] = {}  # Column and row. Without them: a column a level.
    walls: Sequence[tuple[int, int]] = ()
