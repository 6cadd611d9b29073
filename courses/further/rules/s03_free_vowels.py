from random import Random

from grader.steps import Case, Evidence, Mistake, Problem, SearchRules, Sketch, WordGraph, check

CONSONANTS = "bcdfghjklmnpqrstvwxyz"


def is_free(word: str, other: str) -> bool:
    return all(a == b or {a, b} <= set("aeiou") for a, b in zip(word, other))


def ignores_prices(evidence: Evidence["CheapestLadder"]) -> bool:
    rules = evidence.rules
    too_dear = (rules.excess(evidence.failure) or 0) > 0
    return too_dear and evidence.right(rules.examples)


class CheapestLadder(SearchRules):
    unit, counts_start, nothing, noun = "paid changes", False, -1, "ladder"
    own_mistakes = [
        Mistake(
            "ignores-prices",
            ignores_prices,
            "It is right when every change costs 1, and too dear when some are free. The first "
            "way to a word need not be the cheapest: a cheaper one must count, and go first.",
        )
    ]

    def problem(self, begin: str, end: str, words: list[str]) -> Problem[str]:
        return Problem([begin], [end], WordGraph([begin, *words]), is_free)

    def write(self, sketch: Sketch, rng: Random) -> tuple[str, str, list[str]]:
        return sketch.as_words(rng, CONSONANTS)

    @check(weight=3)
    def vowels(self, rng: Random) -> list[Case]:
        """The cheapest ladder wins, even if it is longer"""
        # A word that is queued at one price turns out to have a lower one.
        cases = [self.case("ace", "cec", "cec eec abe ebe eee eac ebc aac acc".split())]  # noqa: SIM905
        for _ in range(150):
            letters = [*rng.sample("aeiou", 3), *rng.sample(CONSONANTS, 2)]
            begin, *words = rng.sample([a + b for a in letters for b in letters], 12)
            cases.append(self.case(begin, words[0], sorted(words)))
        return cases


CHEAPEST_LADDER = CheapestLadder()
