"""Small names that earlier releases published, and that the kit itself no longer uses."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from random import Random
from typing import Any

SMALL_SECONDS = 0.4

pytest_plugins = ["grader.plugin"]  # Older workspaces have `-p grader.checks.plugin`.

rules_in = ladder_rules_in = finding_rules_in = attrgetter("rules")  # Of an `Evidence`.


class Watched:
    """This marked an argument whose use was counted. Now all work is."""


class WatchedList(Watched, list[Any]):
    pass


def taking_a_seed(suite: Callable[..., Any]) -> Callable[..., Any]:
    """The first release's suites took a seed, where today's take a `Random`."""
    return cache(lambda rules, seed="": list(suite(rules, Random(seed))))
