"""What a detector gives: one cause of a failure, and the evidence for it."""

from typing import NamedTuple

from grader.checks.cases import Attempt
from grader.engine.call import Place


class Finding(NamedTuple):
    id: str | None  # As under [mistake-hints] in course.toml. None for a cause that has no name.
    place: Place | None  # The line at fault, if that is known.
    seen: str  # What the runs showed.
    advice: str
    time: int | None = None  # The step of the recording at which it can be seen.
    nodes: tuple[str, ...] = ()  # Those that it is about, for a picture.
    shown: Attempt | None = None  # The call to print, in place of the one that failed.
    seen_in: Attempt | None = None  # The call whose recording shows it, if that is not printed.
    preface: str = ""  # What has to happen before that call.
