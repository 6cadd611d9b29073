from functools import cache
from pathlib import Path
from random import Random

from grader.steps import Args, Problem, SearchRules

EXERCISES = Path(__file__).parents[1] / "exercises"


@cache
def links_in(name: str) -> dict[str, list[str]]:
    """Two words are joined if they are alike but for one place, where one may have nothing."""
    words = (EXERCISES / name).read_text("utf-8").split()
    alike: dict[tuple[str, str], set[str]] = {}
    for word in words:
        for i in range(len(word) + 1):
            for rest in {word[i:], word[i + 1 :]}:
                alike.setdefault((word[:i], rest), set()).add(word)
    links: dict[str, set[str]] = {word: set() for word in words}
    for group in alike.values():
        for word in group:
            links[word] |= group - {word}
    return {word: sorted(others) for word, others in links.items()}


class FileLadder(SearchRules):
    returns, noun = "route", "ladder"

    def inputs(self, rng: Random, size: int) -> Args:
        name = "few.txt" if size < 50 else "words.txt"
        return *rng.choices(list(links_in(name)), k=2), name

    def problem(self, begin: str, end: str, path: str) -> Problem[str]:
        return Problem([begin], [end], links_in(path).__getitem__)

    def is_valid(self, *args: str) -> bool:
        begin, end, path = args
        return path in ("few.txt", "words.txt") and {begin, end} <= links_in(path).keys()

    def why_illegal(self, name: str, *args: str) -> str:
        return "" if name in links_in(args[2]) else "is not in the file"

    def sized(self, size: int) -> None:
        """The files come in only two sizes, so there is no growth to chart."""


FILE_LADDER = FileLadder()
