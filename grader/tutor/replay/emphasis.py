"""Chooses what must stand clear in a picture: a route, a meeting place and a fault."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.steps import Attempt, NamedProblem


class Emphasis(NamedTuple):
    route: Sequence[str] = ()  # A shortest one.
    is_lost: bool = False  # The answer should have that route, and lacks it.
    meeting: str = ""  # The first node that both sides of the search reach.
    blamed: Sequence[str] = ()  # The nodes of the wrong move.
    faults: Mapping[str, str] = {}  # A few words on what is wrong with a node.
    claimed: Sequence[Sequence[str]] = ()  # The routes in the answer, the wrong ones first.

    @property
    def nodes(self) -> list[str]:
        """These are drawn however large the graph is."""
        claimed = self.claimed[0][:12] if self.claimed else ()
        named = [*self.route, self.meeting, *self.blamed, *list(self.faults)[:3], *claimed]
        return list(dict.fromkeys(filter(None, named)))

    @property
    def dropped_link(self) -> tuple[str, str] | None:
        """The link of the lost route that the wrong move is about."""
        links = pairwise(self.route if self.is_lost else ())
        return next((link for link in links if set(link) == set(self.blamed)), None)


def emphasis_of(problem: NamedProblem, attempt: Attempt, blamed: Sequence[str]) -> Emphasis:
    route, claimed, lost = problem.route(), list(problem.claimed), []
    if problem.every_route and not attempt.right and (claimed or attempt.answer == []):
        right, given = attempt.case.expected, set(map(tuple, attempt.answer))
        lost = [ladder for ladder in right if tuple(ladder) not in given]
        route = min(lost, key=lambda ladder: not set(blamed) <= set(ladder), default=route)
        claimed.sort(key=lambda ladder: list(ladder) in right)
    elif claimed and problem.is_search and attempt.right:
        route = list(claimed[0])
    meeting, joined = first_meeting(problem, attempt.reply.expanded)
    suspects = [] if attempt.right else [*blamed, *filter(None, problem.starts), *problem.goals]
    illegal = {
        node: why.removeprefix("is ") for node in suspects if (why := problem.why_illegal(node))
    }
    route = joined if len(joined) == len(route) else route
    return Emphasis(route, bool(lost), meeting, blamed, {**illegal, **problem.faults}, claimed)


def first_meeting(problem: NamedProblem, expanded: Iterable[str]) -> tuple[str, list[str]]:
    """Where a search from both ends first touches itself, and the route that this makes."""
    routes = {end: [end] for end in (problem.start, problem.goal) if problem.from_both_ends}
    sides = set()
    for node in filter(routes.__contains__, expanded):
        sides.add(routes[node][0])
        for other in problem.moves(node):
            if routes.setdefault(other, [*routes[node], other])[0] != routes[node][0]:
                route = routes[node] + routes[other][::-1]
                route = route if route[0] == problem.start else route[::-1]
                return (other, route) if len(sides) == 2 else ("", [])
    return "", []
