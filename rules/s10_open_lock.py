import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

from grader.steps import (
    Args,
    Case,
    Model,
    NamedProblem,
    Problem,
    SearchRules,
    Sketch,
    changed,
    check,
    missing_move,
    shorter,
    with_problem,
)

START = "0000"
_BESIDE = {digit: "9012345678"[i] + "1234567890"[i] for i, digit in enumerate("0123456789")}
# A target, and the free codes. The longer way looks the better one to a guided search.
TRAPS = {
    "8820": "0800 0900 8800 8900 8910 8920 9800 9900",
    "8880": "0800 0880 0890 0900 0980 0990 8980 9980",
    "6100": "0100 0900 6000 6900 7900 8000 8100 8900 9100 9900",
    "4990": "0090 0990 4090 5090 6090 7000 7090 7990 8000 8990 9000 9990",
    "5200": "0100 0200 0900 1200 1900 2000 2100 2200 2900 3000 4000 4100 5100",
    # For other guesses and weights. The order matters: it decides which wheels each one gets.
    "0217": "0008 0009 0018 0028 0029 0039 0040 0049 0050 0060 0070 0080 "
    "0090 0140 0220 0227 0228 0229 0230 0240 0918 1028 1049 9028",
    "6716": "0100 6506 6606 6706 7009 7407 7506 7507 7607 7707 7807 7808 "
    "7908 7909 8009 8407 9009 9100 9109 9207 9208 9209 9307 9407",
    "0574": "0080 0090 0180 0270 0279 0280 0379 0466 0467 0468 0469 0476 "
    "0479 0564 0565 0568 0576 0577 0578 0665 0666 0667 0677",
    "3064": "0012 0022 0032 1032 2032 2033 3033 4033 4044 4054 4064 5013 "
    "5023 5033 5043 5044 6013 7013 8013 9000 9010 9011 9012 9013",
    "8720": "0130 1000 1100 1110 1120 1130 8010 8040 8110 8120 8140 "
    "8240 8730 8830 8910 8920 8930 8940 9120 9130 9140",
    "4000": "0100 1100 1200 2200 3100 3200 4100 5000 6000 7000 8000 9000",
    "7018": "0009 6000 7000 7019 7100 7109 7119 8000 8009 8109 9008 9009 9018",
    "9900": "0099 0100 0180 0190 0199 0999 9060 9070 9170 9180 9181 9970 9980 9990 9999",
    "9800": "0008 0009 0909 0999 8008 8098 8099 8700 8800 8801 8890 8990 8999 9008 9999",
    "8031": "0010 0020 1000 2000 3000 4000 5000 6000 6001 6002 7000 "
    "7002 7010 7020 8002 8010 8012 8020 8022 8032 8920 9020",
}


def turns(code: str) -> list[str]:
    return [changed(code, i, other) for i, digit in enumerate(code) for other in _BESIDE[digit]]


def _never(does: str, is_missing: Callable[[int, str], object]) -> Model:
    """A model without some turns. They are told by the wheel, and by its two digits, as "90"."""

    def lacks(code: str, other: str) -> bool:
        return any(a != b and is_missing(i, a + b) for i, (a, b) in enumerate(zip(code, other)))

    advice = "Each of the four wheels turns both ways and wraps round: 0 goes to 9, and 9 to 0."
    return missing_move(f"never {does}", advice, lacks)


def _with_a_free_start(case: Case) -> list[Case]:
    deadends, target = case.args
    return [replace(case, args=([code for code in deadends if code != START], target))]


def _with_no_dead_ends(case: Case) -> list[Case]:
    """The start may have a test of its own. Going straight to the target spares a long search."""
    deadends, target = case.args

    def straight(code: str) -> list[str]:
        wheel = next(i for i in range(4) if code[i] != target[i])
        return [changed(code, wheel, _BESIDE[code[wheel]][target[wheel] <= "5"])]

    free = with_problem(lambda problem: replace(problem, moves=straight))(case)
    return [*free, case] if START in deadends else free


class OpenLock(SearchRules):
    unit, counts_start, nothing = "turns", False, -1
    noun = "way to the target"
    spelling = r"\d{4}", "a code of four digits"

    def own_models(self) -> list[Model]:
        return [
            Model(
                "blocked-start",
                "sets out even when 0000 is a dead end",
                "Then the lock is stuck before the first turn.",
                _with_a_free_start,
            ),
            _never("turns the first wheel", lambda wheel, digits: wheel == 0),
            _never("turns the last wheel", lambda wheel, digits: wheel == 3),
            _never("turns a wheel down", lambda wheel, digits: digits in "09876543210"),
            _never("turns a wheel up", lambda wheel, digits: digits in "01234567890"),
            _never("turns from 0 to 9", lambda wheel, digits: digits == "09"),
            _never("turns from 9 to 0", lambda wheel, digits: digits == "90"),
            _never("turns between 0 and 9", lambda wheel, digits: digits in "090"),
            Model(
                None,
                "takes there to be no dead ends",
                'Is each code looked up among them, as a string such as "0001"?',
                _with_no_dead_ends,
                is_slip=False,
            ),
        ]

    def problem(self, deadends: list[str], target: str) -> Problem[str]:
        dead = set(deadends)
        return Problem([START], [target], lambda c: [x for x in turns(c) if not dead & {c, x}])

    def write(self, sketch: Sketch, rng: Random) -> Args:
        (across, down), way = rng.sample(range(4), 2), rng.choice([1, -1])
        codes = {
            (x, y): changed(changed(START, across, str(way * x % 10)), down, str(y % 10))
            for x, y in sketch.squares
        }
        return self.walled(codes.values(), codes[sketch.goal]).args

    def read(self, atoms: tuple[Any, ...], like: Any) -> str | None:
        code = "".join(map(str, atoms)) if len(atoms) == 4 or [*map(type, atoms)] == [str] else ""
        return code if re.fullmatch(r"[-\d]{4,}", code) else None

    def why_illegal(self, name: str, *args: Any) -> str:
        return (
            "is a dead end" if name in args[0] else "" if len(name) == 4 else "is not four digits"
        )

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        return replace(super().named_problem(case, answer), dial=True)

    def sized(self, size: int) -> Case:
        codes = list(self.problem([], START).distances())[:size]
        return self.walled(codes, codes[-1])

    def why_not(self, *args: Any) -> str:
        return "0000 is a dead end" if START in args[0] else super().why_not()

    def walled(self, codes: Iterable[str], target: str, **options: Any) -> Case:
        """A lock on which only these codes can be reached, so that even a slow search is quick."""
        free = {START, *codes}
        walls = {other for code in free for other in turns(code)} - free - {target}
        return self.case(sorted(walls), target, **options)

    def corridor(self, rng: Random, length: int) -> list[str]:
        """A random walk that never comes next to an earlier code."""
        path = [START]
        while len(path) <= length:
            free = [x for x in turns(path[-1]) if len(set(path) & {x, *turns(x)}) == 1]
            path = [*path, rng.choice(free)] if free else [START]
        return path

    def maze(self, rng: Random) -> Case:
        return self.written([Sketch.maze(rng)], rng)[0]

    @check(weight=2)
    def long_ways_round(self, rng: Random) -> list[Case]:
        """Dead ends are avoided, by the shortest way round"""
        long = self.corridor(rng, 45)
        return [self.showcase, *self.traps(rng), self.walled(long, long[-1])]

    def traps(self, rng: Random) -> list[Case]:
        """Each one several times, on other wheels, so that ties fall every way."""
        cases = []
        for (target, free), _ in product(TRAPS.items(), range(4)):
            order = rng.sample(range(4), 4)
            codes = ["".join(code[i] for i in order) for code in (target, *free.split())]
            cases.append(self.walled(codes, codes[0]))
        return cases

    @check(speed=True)
    def large(self, rng: Random) -> list[Case]:
        """All 10,000 codes are searched in time"""
        far = "".join(rng.choices("456", k=4))
        scattered = {f"{number:04}" for number in rng.sample(range(1, 10_000), 20)} - {far}
        locks = (sorted(scattered | set(walls)) for walls in ([], turns(far)))
        return [self.case(lock, far, about="a lock with nearly every code free") for lock in locks]

    @check(twin=False)
    def every_turn(self, rng: Random) -> list[Case]:
        """Each wheel turns both ways, and wraps between 9 and 0"""
        return [*self.first_turns, self.case([], "9080"), self.up_again]

    @cached_property
    def first_turns(self) -> list[Case]:
        return [self.walled([code], code) for code in turns(START)]

    @cached_property
    def up_again(self) -> Case:
        """Needs a turn from 9 to 0."""
        return self.walled(["0009", "0019", "0029", "0020"], "0020")

    @cached_property
    def examples(self) -> Sequence[Case]:
        given = [([], "0001"), ([], "0090"), (["0001"], "0002"), ([START], "0001"), ([], START)]
        tiny = (self.case(*args) for args in given)
        return [*tiny, *self.probes.loops, self.up_again, *self.traps(Random(0))]

    def unseen(self, rng: Random) -> Sequence[Case]:
        short, long = (self.corridor(rng, length) for length in sorted(rng.sample(range(5, 12), 2)))
        broken = self.walled(short[:2] + short[3:], short[-1])
        return [self.walled(short, short[-1]), broken, self.walled(long, long[-1])]

    def to_trace(self, rng: Random) -> Case:
        """A short way to the target, and one that leads nowhere."""
        path = self.corridor(rng, rng.randint(2, 3))
        return self.walled([*path, rng.choice(turns(START))], path[-1])

    def smaller(self, *args: Any) -> Iterator[Args]:
        deadends, target = args
        if route := self.route(*args):
            yield from ((deadends, nearer) for nearer in route[1:-1])
            yield from ((fewer, target) for fewer in shorter(deadends if len(route) < 9 else []))
        else:  # A hole in the wall would only open up the whole lock.
            walls = (wall for wall in ([START], turns(START)) if target not in wall)
            yield from ((wall, target) for wall in walls if len(wall) < len(deadends))

    @cached_property
    def showcase(self) -> Case:
        return self.walled("0009 0010 0019 0020 0021 0022 0012 0002 0008".split(), "0002")  # noqa: SIM905


OPEN_LOCK: OpenLock = OpenLock()
