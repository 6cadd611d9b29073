"""Members that the kit's classes once had, and that an author's rules may still use.

Each class here is named after the one that gets its members. Imports are late, since this is
loaded together with those classes.
"""

from functools import cached_property
from random import Random
from types import ModuleType
from typing import Any


class SearchRules:
    unlike = ""


class WordRules:
    def is_two_sided(self, evidence: Any) -> bool:
        return bool(evidence.search and evidence.search.stage.two_sided)

    def search(self, begin: str, words: list[str]) -> Any:
        from grader.checks.oracle import Search
        from grader.words import WordGraph

        return Search(WordGraph([begin, *words]), [begin])

    @cached_property
    def watched(self: Any) -> Any:
        return self.packed(Random(0), 10)[0]


class Evidence:
    """The tutor no longer guesses from a file's text, or sorts wrong moves into kinds."""

    is_guided = False
    slip = None

    @property
    def wrong_move(self: Any) -> Any:
        from grader.tutor.moves.first import first_wrong_move

        return first_wrong_move(self)

    def moved(self, *kinds: str) -> bool:
        return False

    @property
    def source(self: Any) -> Any:
        return self.submission.answers[self.function].source

    def share_of(self: Any, text: str) -> float:
        shares = self.failure.reply.shares
        return float(sum(share for place, share in shares if text in self.line(place)))

    @property
    def busiest_line(self: Any) -> str:
        largest = self.failure.reply.shares[:1]
        return next((self.line(place) for place, share in largest if share > 0.5), "")


def restore(module: ModuleType) -> None:
    """Give the module's classes the members that they have lost."""
    for old in (SearchRules, WordRules, Evidence):
        if current := vars(module).get(old.__name__):
            for name, member in vars(old).items():
                if not name.startswith("_") and not hasattr(current, name):
                    setattr(current, name, member)
