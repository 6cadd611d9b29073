"""The search in a recording: the nodes that it takes in turn, and where the others wait."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from grader.engine.call import Place
from grader.engine.recording import Box, Recording, flattened, shown
from grader.recording.holders import Holder, holders
from grader.recording.nodes import Entry, Reader
from grader.steps import Atoms, NamedProblem, Waves
from grader.submission.source import Cell

MAX_NODES = 600  # Of the true graph. A recording never gets further.


class Take(NamedTuple):
    """The search turns to a node."""

    time: int
    node: str
    numbers: tuple[float, ...]


class Site(NamedTuple):
    """A line that sets variables to one node after another."""

    place: Place
    event: str
    names: tuple[str, ...]
    takes: list[Take]


class Reading(NamedTuple):
    """What `reading.py` has found out about how one program's recordings must be read."""

    is_mirrored: bool = False  # It writes a cell as (column, row).
    no_turns: frozenset[object] = frozenset()  # The sites, less their takes, that are no search's.
    prepared: frozenset[tuple[str, str]] = frozenset()  # Holders that are filled before the search.


_UNTESTED = Reading()
MIRRORED = "Your code writes a cell as (column, row). Here it is called (row, column)."


class RecordedSearch:
    def __init__(
        self,
        recording: Recording,
        problem: NamedProblem,
        cells: Mapping[str, Cell],
        reading: Reading = _UNTESTED,
    ) -> None:
        self.reading, self._as_given = reading, problem
        if reading.is_mirrored:
            problem = replace(
                problem, read=self._mirrored, legend=f"{problem.legend} {MIRRORED}".strip()
            )
        self.recording, self.steps = recording, recording.steps
        self.problem, self.cells = problem, cells
        self.ends = {*problem.starts, *problem.goals}
        self.reader = Reader(problem, {*self.distances(problem.starts), *self.ends})

    def read_as(self, reading: Reading) -> "RecordedSearch":
        return RecordedSearch(self.recording, self._as_given, self.cells, reading)

    def _mirrored(self, atoms: Atoms) -> str | None:
        return self._as_given.name_of(atoms[1::-1] + atoms[2:])

    def distances(self, roots: Sequence[str]) -> dict[str, int]:
        return Waves(self.problem.moves, roots).spread_to(MAX_NODES).depth

    def line(self, place: Place) -> str:
        return self.cells[place.label].line(place.line).partition("#")[0].strip()

    def name_of(self, place: Place) -> str:
        """A line's number, and its file too if that is not where the call began."""
        is_elsewhere = place.label != self.steps[0].place.label
        return f"line {place.line}" + (f" of {place.label}" if is_elsewhere else "")

    def names_on(self, place: Place | None) -> list[str]:
        """The variables that a line mentions, and their parts such as `self.queue`."""
        return list(_names_in(self.line(place))) if place else []

    def values_at(self, time: int, also: Place | None = None) -> str:
        """The variables that a step's line mentions, ready to be shown."""
        step = self.steps[time]
        names, values = self.names_on(also) + self.names_on(step.place), flattened(step.variables)
        rows = [f"{name} = {shown(value, 100)}" for name, value in values if name in names]
        return "\n  ".join(["At that moment:", *rows[:5]]) if rows else ""

    def last_test(self) -> Place | None:
        """The `if` whose body the function returned from, if it did."""
        last = self.steps[-1]
        own = (s for s in self.steps[-2::-1] if len(s.stack) == len(last.stack))
        before = next((step.place for step in own if step.place != last.place), last.place)
        text = self.cells[last.place.label].text.split("\n")
        margins = [
            len(text[p.line - 1]) - len(text[p.line - 1].lstrip()) for p in (before, last.place)
        ]
        for place in [last.place, before] if margins[0] < margins[1] else [last.place]:
            if re.match(r"(el)?if\b", self.line(place)):
                return place
        return None

    def changed_collections(self) -> Iterator[tuple[int, str, Box]]:
        for time, step in enumerate(self.steps):
            for level, changed in step.changed:
                parts = flattened({changed: step.stack[level].variables[changed]})
                yield from ((time, name, part) for name, part in parts if isinstance(part, Box))

    def enters_a_loop(self, time: int) -> bool:
        """Is the step a loop's first line, followed by its body?"""
        step = self.steps[time]
        loops = self.cells[step.place.label].structure.loops
        ends = [last for first, last in loops if first == step.place.line]
        later = (self.steps[t] for t in range(time + 1, len(self.steps)) if ends)
        following = next((s for s in later if len(s.stack) <= len(step.stack)), step)
        return (
            bool(ends)
            and step.event == "line"
            and step.place.line < following.place.line <= ends[0]
        )

    @property
    def is_hidden(self) -> bool:
        """Whether it goes round a `while` loop in which no turn and no queue can be made out."""
        if self.frontiers or any(take.time for take in self.takes):
            return False
        whiles = (t for t, s in enumerate(self.steps) if self.line(s.place).startswith("while"))
        return sum(map(self.enters_a_loop, whiles)) > 1

    @cached_property
    def holders(self) -> list[Holder]:
        return holders(self.steps, self.reader)

    @cached_property
    def working(self) -> list[Holder]:
        """The collections that are the search's own: not its input, nor a copy of that."""
        given = [holder for holder in self.holders if holder.versions[0].time == 0]
        own = (h for h in self.holders if (h.function, h.name) not in self.reading.prepared)
        made = (holder for holder in own if holder not in given)
        return [holder for holder in made if not any(self._copies(holder, g) for g in given)]

    @cached_property
    def seeded(self) -> list[Holder]:
        return [holder for holder in self.working if holder.first <= self.ends]

    @cached_property
    def sites(self) -> list[Site]:
        """Where nodes are taken: one line, or one for each end."""
        if not self.problem.is_search:
            return []
        possible = (site for site in self.all_sites if site[:3] not in self.reading.no_turns)
        fitting = list(filter(self._is_a_search, [*possible, *self._removals()]))
        if not fitting:
            return []
        first = min(
            fitting, key=lambda s: (self._outside_loops(s), self._prepares(s), s.takes[0].time)
        )
        root = first.takes[0].node
        rooted = [site for site in fitting if site.takes[0].node == root]
        if all(map(self._outside_loops, rooted)):
            rooted = list(map(self._with_later_moves, rooted))
        main = max(rooted, key=self._merit)
        waiting = {node for holder in self.seeded for node in holder.at(main.takes[0].time - 1)}
        unused = (self.ends & waiting) - {take.node for take in main.takes}
        far = (site for site in fitting if site.takes[0].node in unused)
        others = [site for site in far if any(self._draws_on(site, h) for h in self.seeded)]
        return [main, max(others, key=self._merit)] if others else [main]

    @cached_property
    def takes(self) -> list[Take]:
        return sorted(take for site in self.sites for take in site.takes)

    @cached_property
    def repeats(self) -> list[Take]:
        """Nodes that are taken again, and not just dropped."""
        lengths: dict[str, int] = {}
        found = []
        for take, following in zip(self.takes, self.takes[1:]):
            length = following.time - take.time
            depths = [len(self.steps[one.time].stack) for one in (take, following)]
            goes_on = (
                depths[1] > depths[0] if self.recurses else length * 2 > lengths.get(take.node, 0)
            )
            if take.node in lengths and goes_on:
                found.append(take)
            lengths.setdefault(take.node, length)
        return found

    @cached_property
    def recurses(self) -> bool:
        return any(map(self.recurses_at, self.sites))

    @cached_property
    def frontiers(self) -> list[Holder]:
        """The collections that nodes are taken from."""
        if self.recurses or not self.sites:
            return []
        own = {name for site in self.sites for name in site.names}
        likely = [holder for holder in self.seeded if holder.name not in own]
        named = [h for h in likely if any(self._draws_on(site, h) for site in self.sites)]
        taken = {take.node for take in self.takes}
        return [h for h in likely if h.departures and h.first <= taken or h in named]

    def _copies(self, holder: Holder, given: Holder) -> bool:
        starts = set(self.problem.starts)
        if holder.first <= starts or not holder.first >= given.first - starts:
            return False
        made_by = self.names_on(self.steps[holder.versions[0].time].place)
        is_handed_on = self.steps[holder.versions[0].time].event == "call" and not holder.additions
        return not holder.first <= self.ends or given.name in made_by or is_handed_on

    def _draws_on(self, site: Site, holder: Holder) -> bool:
        return holder.name in self.names_on(site.place) and holder.name not in site.names

    def _with_later_moves(self, site: Site) -> Site:
        """A variable may be set to the start before the loop, and be moved on inside it."""
        same = (other for other in self.all_sites if other.names == site.names)
        return site._replace(takes=sorted({*site.takes, *(t for s in same for t in s.takes)}))

    @cached_property
    def all_sites(self) -> list[Site]:
        """Every line that sets variables to nodes, whether or not it is the search's."""
        seen: dict[tuple[Place, str, tuple[str, ...]], list[tuple[int, Atoms]]] = defaultdict(list)
        for time, step in enumerate(self.steps):
            if step.event == "asked":
                seen[Place(step.place.label, 0), "asked", ()].append((time, (step.value,)))
            for names in self._set_by(time):
                values = (step.variables.get(name) for name in names)
                atoms = tuple(atom for value in values for atom in self.reader.atoms(value))
                seen[step.place, step.event, names].append((time, atoms))
        sites = []
        for key, times in seen.items():
            read: dict[Atoms, Entry] = self.reader.entries(atoms for _, atoms in times)
            takes = [Take(time, *read[atoms]) for time, atoms in times if atoms in read]
            if len(takes) == len(times) or takes and key[1] == "asked":
                sites.append(self._once_a_turn(Site(*key, takes)))
        return sites

    def _once_a_turn(self, site: Site) -> Site:
        """A helper that compares one node with many others is called many times in its turn."""
        if site.event != "call" or self.recurses_at(site):
            return site
        runs = groupby(site.takes, key=lambda take: take.node)
        return site._replace(takes=[next(run) for _, run in runs])

    def _removals(self) -> Iterator[Site]:
        """For a node that is used straight from its queue, and never given a name."""
        for holder in (holder for holder in self.seeded if holder.removals):
            takes = [Take(time, *entry) for time, entry in holder.removals]
            yield Site(self.steps[takes[0].time].place, "removed", (), takes)

    def _set_by(self, time: int) -> Iterator[tuple[str, ...]]:
        step = self.steps[time]
        if step.event == "call":
            yield tuple(step.variables)
        targets = self.cells[step.place.label].structure.targets.get(step.place.line, ())
        for names, in_a_for in targets if step.event == "line" else ():
            # A `for` line also runs once more, to find that there is nothing left.
            changed = any(name in names for _, name in step.changed)
            if names and (not in_a_for or changed or self.enters_a_loop(time)):
                yield names

    def _is_a_search(self, site: Site) -> bool:
        first, *later = site.takes
        is_constant = site.event == "call" and later and {t.node for t in later} == {first.node}
        # A recursion from the goal, late in the run, builds the route that a search has found.
        is_the_way_back = first.node not in self.problem.starts and first.time > len(self.steps) / 2
        if (
            first.node not in self.ends
            or (is_constant or is_the_way_back)
            and self.recurses_at(site)
        ):
            return False
        return site.event == "asked" or self.recurses_at(site) or all(map(self._was_waiting, later))

    def _prepares(self, site: Site) -> bool:
        """A loop that builds an index may begin with an end too, but takes it from no queue."""
        ran = {step.place for step in self.steps}
        targets = (self.cells[label].structure.targets.get(line, ()) for label, line in ran)
        of_loops = {name for line in targets for names, loops in line if loops for name in names}
        first = site.takes[0]
        queues = (holder for holder in self.seeded if holder.name not in of_loops)
        return site.event == "line" and not any(first.node in q.at(first.time - 1) for q in queues)

    def _was_waiting(self, take: Take) -> bool:
        """Not in a helper's own list: its candidates may begin with the start too."""
        running = {"", *(frame.function for frame in self.steps[take.time].stack)}
        own = (holder for holder in self.seeded if holder.function in running)
        times = (holder.arrivals.get(take.node, take)[0] for holder in own)
        return any(time < take.time for time in times)

    def recurses_at(self, site: Site) -> bool:
        stack = self.steps[site.takes[min(1, len(site.takes) - 1)].time].stack
        return site.event == "call" and stack[-1].function in [f.function for f in stack[:-1]]

    def _outside_loops(self, site: Site) -> bool:
        loops = self.cells[site.place.label].structure.loops
        inside = any(first <= site.place.line <= last for first, last in loops)
        return len(site.takes) == 1 and not inside and site.event != "asked"

    def _merit(self, site: Site) -> tuple[bool, int, bool, int]:
        """A helper may be called for other purposes too, so its calls come last."""
        nodes = {take.node for take in site.takes}
        is_own = len(nodes) > 1 and (site.event != "call" or self.recurses_at(site))
        return is_own, len(nodes), not self._outside_loops(site), -site.takes[0].time


@lru_cache(maxsize=1024)
def _names_in(line: str) -> tuple[str, ...]:
    code = re.sub(r"\"[^\"]*\"|'[^']*'", "", line)
    dotted = (word.split(".") for word in re.findall(r"[^\W\d][\w.]*", code))
    return tuple(dict.fromkeys(".".join(p[:n]) for p in dotted for n in range(1, len(p) + 1)))
