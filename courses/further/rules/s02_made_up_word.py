from random import Random

from grader.steps import Args, Case, Evidence, Mistake, Problem, SearchRules, Sketch, check

Node = tuple[str, bool]  # A word, and whether the made-up word is spent.

# A made-up word is a short cut at first, but is needed at the end.
TEMPTING = Sketch.drawn("...#### .#.#### S#...#G")


def forgets_the_state(evidence: Evidence["CheatingLadder"]) -> bool:
    rules = evidence.rules
    tempted = evidence.attempts([rules.with_a_choice(TEMPTING, Random(0))])
    return evidence.right(rules.probes.chains) and all(map(rules.gave_up, tempted))


class CheatingLadder(SearchRules):
    noun = "ladder"
    legend = "A * marks a word that is made up, or that comes after the made-up one."
    own_mistakes = [
        Mistake(
            "forgets-the-state",
            forgets_the_state,
            "It finds no ladder when the made-up word must be saved for later. A word that was "
            "first reached with it spent is still worth reaching with it in hand.",
        )
    ]

    def problem(self, begin: str, end: str, words: list[str], letters: str) -> Problem[Node]:
        listed = set(words)

        def moves(node: Node) -> list[Node]:
            word, spent = node
            made = (word[:i] + x + word[i + 1 :] for i in range(len(word)) for x in letters)
            near = (other for other in made if other != word)
            return [(w, spent or w not in listed) for w in near if w in listed or not spent]

        return Problem([(begin, False)], [(end, False), (end, True)], moves)

    def name(self, node: Node) -> str:
        return f"{node[0]}*" if node[1] else node[0]

    def write(self, sketch: Sketch, rng: Random) -> Args:
        """A gap before the start uses the made-up word up, so that the sketch keeps its shape."""
        begin, end, words = sketch.as_words(rng, "abcd")
        listed = [word + "bb" for word in (begin, *words)]
        return begin + "aa", end + "bb", [begin + "aa", *listed], "abcd"

    def with_a_choice(self, sketch: Sketch, rng: Random, about: str = "") -> Case:
        letters = "".join(rng.sample("abcdefgh", 3 if about else 2))
        begin, end, words = sketch.as_words(rng, letters)
        return self.case(begin, end, [begin, *words], letters, about=about)

    def to_trace(self, rng: Random) -> Case:
        x, y = letters = "".join(rng.sample("abcdefgh", 2))
        between = rng.sample([x + x + y, x + y + x, y + x + x, x + y + y, y + y + x], 2)
        return self.case(x * 3, y * 3, [x * 3, *between, y * 3], letters)

    def is_valid(self, begin: str, end: str, words: list[str], letters: str) -> bool:
        return begin in words and end in words

    @check(weight=2)
    def gaps(self, rng: Random) -> list[Case]:
        """The made-up word is used once at most, and where it helps most"""
        drawn = map(Sketch.drawn, ["S#G", "S#.#G", "S.#.G", "... .#. S#G"])
        sketches = [TEMPTING, TEMPTING.mirrored(), *drawn, *(Sketch.maze(rng) for _ in range(20))]
        return [self.with_a_choice(sketch, rng) for sketch in sketches]

    @check(speed=True)
    def large(self, rng: Random) -> list[Case]:
        """Hundreds of words are searched in time"""
        return [self.with_a_choice(Sketch.field(16, 16).without_column(8), rng, "240 words")]


CHEATING_LADDER = CheatingLadder()
