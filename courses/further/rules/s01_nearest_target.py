from random import Random

from grader.steps import (
    Args,
    Case,
    Evidence,
    Mistake,
    Problem,
    Rules,
    SearchRules,
    Sketch,
    WordGraph,
    check,
)


def searches_per_target(evidence: Evidence["NearestTarget"]) -> bool:
    many, one = (evidence.rules.far_targets(Random(0), 6, count) for count in (6, 1))
    return evidence.too_slow and evidence.work(many) > 3 * evidence.work(one)


class NearestTarget(SearchRules):
    unit, counts_start, nothing, noun = "changes", False, -1, "way to a target"
    own_mistakes = [
        Mistake(
            "search-per-target",
            searches_per_target,
            "Each further target adds as much work as the first. One search can serve them all.",
        )
    ]

    def problem(self, word: str, targets: list[str], words: list[str]) -> Problem[str]:
        return Problem(targets, [word], WordGraph(words))

    def write(self, sketch: Sketch, rng: Random) -> Args:
        begin, end, words = sketch.as_words(rng)
        return end, [begin], [begin, *words]

    def is_valid(self, word: str, targets: list[str], words: list[str]) -> bool:
        return {word, *targets} <= set(words)

    @check(weight=2)
    def several_targets(self, rng: Random) -> list[Case]:
        """Of several targets, the nearest counts"""
        lists = [self.write(Sketch.maze(rng), rng)[2] for _ in range(30)]
        return [self.case(rng.choice(words), rng.sample(words, 3), words) for words in lists]

    @check(speed=True)
    def many_targets(self, rng: Random) -> list[Case]:
        """Many targets cost little more than one"""
        return [self.far_targets(rng, 20, 100, about="100 targets among 400 words")]

    def far_targets(self, rng: Random, size: int, count: int, about: str = "") -> Case:
        word, _, words = self.write(Sketch.field(size, size), rng)
        by_distance = self.problem(word, [word], words).distances()
        return self.case(word, list(by_distance)[-count:], words, about=about)


class NearestFromAll(Rules):
    large_size = 400

    def inputs(self, rng: Random, size: int) -> Args:
        """In a large one the targets lie together, so that most words are far from them all."""
        side = round(size**0.5)
        begin, _, words = (Sketch.maze(rng) if side < 5 else Sketch.field(side, side)).as_words(rng)
        near = Problem([begin], [], WordGraph([begin, *words])).explored(size // 4)
        return rng.sample(words, 2) if side < 5 else near, [begin, *words]


NEAREST_TARGET = NearestTarget()
NEAREST_FROM_ALL = NearestFromAll()
