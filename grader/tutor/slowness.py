"""Explains why code was stopped on a large case, from a profile and from smaller cases."""

import re
from collections import Counter
from math import inf

from grader.engine.call import Place
from grader.engine.recording import Box, flattened
from grader.steps import Waves
from grader.text import times
from grader.tutor.evidence import Evidence, Finding
from grader.tutor.moves.repeats import ADVICE, why_it_repeats

_PRINTS = re.compile(r"[\w.]*(print|debug|info|stdout\.write)\(")
_COPIES = re.compile(r"\b(set|list|sorted|dict|deepcopy|copy)\(|[\[{]\*")
_LOOKS_IN = re.compile(r"\bin ([\w.]+)|([\w.]+)\.(?:remove|index|count)\(")


def _busiest(evidence: Evidence, share: float = 0.5) -> list[Place]:
    shares = evidence.failure.reply.shares if evidence.too_slow else []
    return [place for place, its in shares if its > share]


def printing(evidence: Evidence) -> Finding | None:
    for place in (place for place in _busiest(evidence) if _PRINTS.match(evidence.line(place))):
        return Finding(
            None, place, "Most of the work goes into printing or logging.", "Take it out."
        )
    return None


def lopsided_search(evidence: Evidence) -> Finding | None:
    """Reads the calls to `neighbours`, where the task is to search from both ends."""
    case, asked = evidence.failure.case, evidence.failure.reply.expanded
    if not (evidence.too_slow and asked and (problem := case.problem()).from_both_ends):
        return None
    ends = {"the first word": problem.start, "the last word": problem.goal}
    for which, end in ends.items():
        if end not in asked:
            seen = f"In {len(asked):,} calls to `neighbours`, it never asks about {which}, {end}."
            advice = (
                "Search from that end too: two searches need only go half as deep. If you keep "
                "two sides already, make them take turns."
            )
            return Finding("one-sided", None, seen, advice)
    for which, end in ends.items():
        side = Waves(problem.moves, [end]).spread_to(50)
        if len(side.depth) < 50 and side.depth.keys() <= set(asked[: len(asked) // 2]):
            seen = f"The side of {which} runs out after {len(side.depth)} words, but it goes on."
            advice = (
                "Then there is no ladder, however much the other side has left to explore. Look at "
                "your loop's test: it must fail as soon as either side is empty."
            )
            return Finding(None, None, seen, advice)
    return None


def repeated_places(evidence: Evidence) -> Finding | None:
    """On a small case with many routes, it searches on from one place again and again."""
    routes = evidence.rules.multiplying_routes
    if not (evidence.failure.case.is_large and evidence.failure.is_endless and routes):
        return None
    attempt = evidence.experiments.measured(routes[1])
    search = evidence.recorded(attempt)
    taken = Counter(take.node for take in search.repeats)
    verb = "takes"
    lines = map(evidence.line, _busiest(evidence, 0.15))
    is_queueing = any("pop(0)" in line or ".append(" in line for line in lines)
    if is_queueing and not taken:  # Only repeats make the work on the queue itself count.
        taken = Counter(node for holder in search.frontiers for _, node in holder.additions)
        taken, verb = taken - Counter(set(taken)), "queues"
    for node, again in taken.most_common(1):
        if again > 1 or len(taken) > 2 or verb == "queues":
            id = why_it_repeats(evidence, search)
            seen = f"On a small input with many routes, it {verb} one place {again + 1} times."
            time = next((take.time for take in search.repeats if take.node == node), None)
            return Finding(id, None, seen, ADVICE[id], time, (node,), seen_in=attempt)
    return None


def repeated_calls(evidence: Evidence) -> Finding | None:
    """Its calls to `neighbours` ask about one word more often than two searches would."""
    asked = evidence.failure.reply.expanded if evidence.too_slow else []
    if (most := max(Counter(asked).values(), default=0)) <= 2:
        return None
    seen = f"In {len(asked):,} calls to `neighbours`, it asks about one word {most:,} times."
    return Finding("late-marking", None, seen, ADVICE["late-marking"])


def list_lookup(evidence: Evidence) -> Finding | None:
    """The busiest line looks for something in what a recording shows to be a list."""
    for place in _busiest(evidence):
        line = re.sub(r"\bfor\b.*?\bin\b", "", evidence.line(place))
        names = [a or b for a, b in _LOOKS_IN.findall(line)]
        search = evidence.recorded(evidence.experiments.measured(evidence.rules.showcase))
        for step in (step for step in search.steps if step.place == place):
            values = dict(flattened({k: v for f in step.stack for k, v in f.variables.items()}))
            for name, value in ((name, values.get(name)) for name in names):
                if isinstance(value, Box) and value.kind in ("list", "deque", "tuple"):
                    seen = f"That line looks in `{name}`, which is a {value.kind}."
                    advice = (
                        f"Looking in a {value.kind} reads through all of it, every time. A set "
                        "answers at once. Make it once, and hand that to any helper too."
                    )
                    return Finding("list-lookup", place, seen, advice)
    return None


def all_pairs(evidence: Evidence) -> Finding | None:
    """The lines that it runs grow with the input faster than the task needs."""
    small = evidence.rules.sized(30) if evidence.too_slow else None
    if not (small and evidence.work(small) < inf):
        return None
    for factor in (3, 2):  # The lines of the largest may be too many to count.
        large = evidence.rules.sized(30 * factor)
        if (growth := evidence.work(large or small) / evidence.work(small)) < inf:
            break
    if not factor ** (evidence.rules.growth + 0.55) < growth < inf:
        return None
    seen = f"With {factor} times the input, it runs {times(growth)} as many lines."
    seen += "" if evidence.rules.growth else " That number need not grow at all."
    advice = (
        "Something goes through the whole input, again and again. Turn it round: make the few "
        "things that you are looking for, and look each one up in a set or a dict."
    )
    return Finding("all-pairs", None, seen, advice)


def dead_ends(evidence: Evidence) -> Finding | None:
    """Where all the routes are wanted, its work grows with those that lead nowhere."""
    rules = evidence.rules
    if not (evidence.too_slow and rules.showcase.problem().every_route):
        return None
    many, few = map(evidence.cost, rules.multiplying_routes)
    if not many > 15 * few:
        return None
    seen = "With 5 times as many forks in its dead ends, it does over 15 times the work."
    advice = (
        "The ways into dead ends double at every fork. Record only each word's parents, and build "
        "ladders back from the end: going backwards, every choice leads to the beginning."
    )
    return Finding("dead-ends", None, seen, advice)


def repeated_work(evidence: Evidence) -> Finding | None:
    """With no cause found, the profile still shows where to look."""
    advice = (
        "Look for work that is repeated, or that grows with the size of the whole input. Even "
        "set(...) or a comprehension reads every item: build what you need once, before the search."
    )
    copying = (place for place in _busiest(evidence) if _COPIES.search(evidence.line(place)))
    return Finding(None, next(copying, None), "", advice) if evidence.too_slow else None
