"""Tests how a program's recordings are read, once, against the true graph.

A failure is shown on the smallest input, where a loop that builds a graph looks just like a search,
and a grid just like its mirror image. On a richer input they differ. What fails the test there is
read as no part of the search anywhere, so the tutor says less, and nothing false.
"""

from grader.recording.holders import Holder
from grader.recording.search import Reading, RecordedSearch, Site


def tested_reading(search: RecordedSearch) -> Reading:
    """Work out the reading from a recording of the richer input."""
    if search.problem.places:
        search = min(search, search.read_as(Reading(is_mirrored=True)), key=_takes_off_the_graph)
    no_turns = frozenset(site[:3] for site in search.all_sites if not _has_turns(search, site))
    search = search.read_as(search.reading._replace(no_turns=no_turns))
    prepared = ((h.function, h.name) for h in search.working if _is_prepared(search, h))
    return search.reading._replace(prepared=frozenset(prepared))


def _takes_off_the_graph(search: RecordedSearch) -> int:
    in_reach = search.distances(search.problem.starts)
    return len({take.node for take in search.takes} - in_reach.keys())


def _has_turns(search: RecordedSearch, site: Site) -> bool:
    """A search sets out from an end. It follows the true moves, or at least its own wrong ones."""
    first = site.takes[0]
    if first.node not in search.ends:
        return False
    reached = set(search.ends)
    for take in site.takes:
        arrivals = (h.arrivals[take.node][0] for h in search.seeded if take.node in h.arrivals)
        was_found = any(first.time < time < take.time for time in arrivals)
        if not (take.node in reached or was_found or search.recurses_at(site)):
            return False
        reached.update([take.node, *search.problem.moves(take.node)])
    return True


def _is_prepared(search: RecordedSearch, holder: Holder) -> bool:
    """Whether it holds more than the ends before the first turn, as an index or a graph does."""
    begins = search.takes[0].time if search.takes else 0
    return any(
        time < begins and node not in search.ends for node, (time, _) in holder.arrivals.items()
    )
