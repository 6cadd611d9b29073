"""Which parts of a breadth-first search a function shows, on fixed public inputs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from grader.calls import describe
from grader.checking.marks.trial import Trial
from grader.checking.marks.turns import Turns
from grader.engine.recording import Box, flattened
from grader.recording.search import RecordedSearch
from grader.steps import Attempt, Case, Rules
from grader.steps.spelling import spell_call
from grader.text import arrows
from grader.tutor.evidence import public_cases

SEARCHES, SEARCHES_SHARE = "Searches: takes one place after another", 0.2
_SMALL = 30  # Places.
_MOST_WITH_A_CHOICE = 6  # Of the inputs that call for an order. The second is usually enough.


class MethodPart(NamedTuple):
    claim: str
    share: float  # Of the function's points.
    is_earned: bool
    shown: str  # The call that shows it, and what was seen there.


class Recorded(NamedTuple):
    attempt: Attempt
    search: RecordedSearch
    turns: Turns | None  # If a search can be made out.


class Method:
    """The recordings are made when they are first asked for."""

    def __init__(self, trial: Trial, inputs: "Inputs") -> None:
        self._trial, self.inputs = trial, inputs

    @cached_property
    def searches(self) -> list[Recorded]:
        inputs = self.inputs
        found = list(map(self._recorded, [*inputs.single_routes[:1], *inputs.cycles[:1]]))
        for number, case in enumerate(inputs.with_a_choice, start=1):
            found.append(self._recorded(case))
            turns = [one.turns for one in found if one.turns]
            is_seen = any(one.takes_a_level for one in turns)
            is_seen &= not self._is_two_sided or any(one.has_two_ends for one in turns)
            is_stalled = all(len(one.order) == 1 for one in turns)
            if any(one.dives for one in turns) or number > 1 and (is_seen or is_stalled):
                break
        return found

    @cached_property
    def turns(self) -> list[Turns]:
        return [one.turns for one in self.searches if one.turns]

    def _recorded(self, case: Case) -> Recorded:
        attempt = self._trial.attempt(case)
        cells = self._trial.under_test.submission.cells
        search = RecordedSearch(self._trial.recording(attempt), case.problem(), cells)
        turns = Turns(search, attempt) if search.steps and search.takes else None
        return Recorded(attempt, search, turns if turns and turns.has_a_queue else None)

    @property
    def dives(self) -> bool:
        return any(turns.dives for turns in self.turns)

    @property
    def is_breadth_first(self) -> bool:
        return not self.dives and any(turns.takes_a_level for turns in self.turns)

    @property
    def has_two_ends(self) -> bool:
        has_them = self._is_two_sided and any(turns.has_two_ends for turns in self.turns)
        return has_them and not self.dives

    @property
    def may_be_sound(self) -> bool:
        """Whether it is a search whose order, for all that was seen, finds shortest routes."""
        return self._is_guided or self.is_hidden or self._goes_on and not self.dives

    @property
    def takes_a_wrong_order(self) -> bool:
        """Any edit that mended it would change its order. No small one changes a recursion's."""
        return self.dives and not any(turns.search.recurses for turns in self.turns)

    def may_owe_to_its_order(self, failures: list[Attempt]) -> bool:
        """With a priority, prices or two ends, a route that is too long is a fault of order."""
        problem = self._trial.rules.showcase.problem()
        is_subtle = self._is_guided or problem.has_prices or any(t.has_two_ends for t in self.turns)
        symptoms = {one.returned and self._trial.rules.symptom(one) for one in failures}
        return is_subtle and symptoms == {"too long"}

    @property
    def is_stalled(self) -> bool:
        return not (self._goes_on or self.is_hidden or self.is_a_walk)

    @property
    def _is_guided(self) -> bool:
        return any(turns.graph.is_guided for turns in self.turns)

    @property
    def is_hidden(self) -> bool:
        """Whether it works through a queue in which no place can be made out."""
        is_unread = any(not one.turns and _has_a_queue(one.search) for one in self.searches)
        return is_unread and not (self._goes_on or self.is_a_walk)

    @property
    def is_a_walk(self) -> bool:
        """Whether, with no queue, it only ever adds to one path, even where there is a choice."""
        own = (one.search for one in self.searches if one.attempt.case in self.inputs.with_a_choice)
        walks = [(search, walk) for search in own if (walk := _longest_kept(search))[2:]]
        return bool(walks) and all(search.problem.allows(walk) for search, walk in walks)

    @property
    def function_that_searches(self) -> str:
        turns = max(self.turns, key=lambda turns: len(turns.order))
        return turns.search.steps[turns.search.takes[0].time].stack[-1].function

    @property
    def _goes_on(self) -> bool:
        return any(len(turns.order) > 1 for turns in self.turns)

    @property
    def _is_two_sided(self) -> bool:
        return self._trial.rules.showcase.problem().from_both_ends

    @property
    def _in_order(self) -> bool:
        return self.is_breadth_first and self.has_two_ends == self._is_two_sided

    @cached_property
    def parts(self) -> list[MethodPart]:
        order = "Goes level by level" + (", from both ends" if self._is_two_sided else "")
        if self._trial.rules.showcase.problem().price:
            order = "Goes on from the cheapest place"
        return [
            MethodPart(SEARCHES, SEARCHES_SHARE, *self._searches()),
            MethodPart("Finds the moves", 0.05, *self._unless(t.wrong_move for t in self.turns)),
            MethodPart(order, 0.3, *self._goes_level_by_level()),
            MethodPart("Takes nothing twice", 0.05, *self._unless(t.repeat for t in self.turns)),
            MethodPart("Reads off the answer", 0.05, *self._reads_off_the_answer()),
        ]

    def _searches(self) -> tuple[bool, str]:
        if not self._goes_on and self.is_a_walk:
            attempt, search, _ = max(self.searches, key=lambda one: len(_longest_kept(one.search)))
            return True, self._told(
                attempt, f"It follows one path: {arrows(_longest_kept(search))}"
            )
        if not self.turns:
            return False, self._told(self.searches[-1].attempt, "No search was seen in this call.")
        return True, self._takes(max(self.turns, key=lambda turns: len(turns.order)))

    def _unless(self, faults: Iterable[str]) -> tuple[bool, str]:
        """A part that any search shows, if it gets past its start and has none of these faults."""
        for turns, fault in zip(self.turns, faults):
            if fault:
                return False, self._told(turns.attempt, fault)
        return self._goes_on, self._searches()[1]

    def _goes_level_by_level(self) -> tuple[bool, str]:
        if self.dives or not self._goes_on:
            return False, self._unless(turns.dives for turns in self.turns)[1]
        for turns in (turns for turns in self.turns if turns.takes_a_level):
            if self._in_order:
                return True, self._told(turns.attempt, turns.takes_a_level)
            return False, f"{self._takes(turns)} No search sets out from the other end."
        return False, f"{self._takes(self.turns[-1])} It never takes two places of one level."

    def _reads_off_the_answer(self) -> tuple[bool, str]:
        """Only the calls count in which nothing else went wrong."""
        if not self._goes_on:
            return False, self._searches()[1]
        sound = [t.attempt for t in self.turns if t.attempt.right or not (t.dives or t.wrong_move)]
        ended = [attempt for attempt in sound if not attempt.is_endless]
        for attempt in (attempt for attempt in ended if not attempt.right):
            return False, self._told(attempt)
        for attempt in ended[:1]:
            return True, self._told(attempt, "Its answer is right.")
        return False, self._told(self.turns[0].attempt, "It has gone wrong before it can answer.")

    def _takes(self, turns: Turns) -> str:
        more = ", and more" if len(turns.order) > 8 else ""
        only = "only " if len(turns.order) == 1 else ""
        return self._told(turns.attempt, f"It takes {only}{', '.join(turns.order[:8])}{more}.")

    def _told(self, attempt: Attempt, seen: str = "") -> str:
        lines = [spell_call(self._trial.function, attempt.case.args)]
        lines += [] if attempt.right else [describe.what_happened(attempt, secret=False)]
        return "\n".join(filter(None, [*lines, seen]))


def _has_a_queue(search: RecordedSearch) -> bool:
    """Whether a loop's first line reads a collection that changes while the loop runs."""
    of_whiles: dict[object, set[Box]] = defaultdict(set)
    sizes: dict[object, set[int]] = defaultdict(set)
    for step in (step for time, step in enumerate(search.steps) if search.enters_a_loop(time)):
        line, names = search.line(step.place), search.names_on(step.place)
        boxes = ((n, v) for n, v in flattened(step.variables) if isinstance(v, Box) and v.identity)
        for name, box in (pair for pair in boxes if pair[0] in names or line == "while True:"):
            if line.startswith("for"):  # It may be run again, on another collection.
                sizes[step.place, box.identity].add(box.size)
            else:
                sizes[step.place, name].add(box.size)
                of_whiles[step.place, name].add(box)
    grows = any(len(seen) > 1 for seen in sizes.values())
    return grows or any(len(seen) > 2 for seen in of_whiles.values())


def _longest_kept(search: RecordedSearch) -> list[str]:
    """The places of the fullest collection that began with an end, as they joined it."""
    kept = (sorted(holder.arrivals, key=holder.arrivals.__getitem__) for holder in search.seeded)
    return max(kept, key=len, default=[])


class Inputs(NamedTuple):
    """Small public cases, by what they call for. The simplest of each kind is first."""

    single_routes: list[Case]  # Of at least two moves, with no place beside them.
    cycles: list[Case]  # The whole graph must be searched, and it has a cycle.
    with_a_choice: list[Case]  # Two places of one level each lead further.


def method_of(trial: Trial) -> Method | None:
    """None for a function that is no search."""
    inputs = _inputs_for(trial.rules)
    return inputs and Method(trial, inputs)


@cache
def _inputs_for(rules: Rules) -> Inputs | None:
    if not (rules.examples and rules.showcase.problem().is_search):
        return None
    found = Inputs([], [], [])
    for case in sorted([*public_cases(rules), *rules.dead_ends], key=rules.extent):
        for kind in _kinds_of(case, found):
            kind.append(case)
    # The showcase is typical, where the smallest inputs may use only a few of the moves.
    choices = [rules.showcase, *found.with_a_choice[:: max(1, len(found.with_a_choice) // 12)]]
    # With prices, only an input whose shortest route is too dear calls for the right order.
    choices[1:1] = islice(filter(_rewards_thrift, public_cases(rules)), 1)
    return found._replace(with_a_choice=list(dict.fromkeys(choices))[:_MOST_WITH_A_CHOICE])


def _rewards_thrift(case: Case) -> bool:
    problem = case.problem()
    if not problem.price or len(problem.explored(_SMALL + 1)) > _SMALL:
        return False
    return problem.total(problem.without_prices().route()) > problem.total(problem.route())


def _kinds_of(case: Case, inputs: Inputs) -> Iterator[list[Case]]:
    problem = case.problem()
    search = problem.waves().spread_to(_SMALL + 1)
    depth = search.depth
    if not 2 < len(depth) <= _SMALL:
        return
    far = min((depth[goal] for goal in problem.goals if goal in depth), default=None)
    if len(search.waves) == len(depth) and (far or 0) > 1 or not problem.goals:
        yield inputs.single_routes
    links = {frozenset((node, other)) for node in depth for other in problem.moves(node)}
    if far is None and len(links) >= len(depth):
        yield inputs.cycles
    for level, wave in enumerate(search.waves[1 : None if far is None else max(0, far - 1)], 1):
        if sum(any(depth[other] > level for other in problem.moves(node)) for node in wave) > 1:
            yield inputs.with_a_choice
            return
