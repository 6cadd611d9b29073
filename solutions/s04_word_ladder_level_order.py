"""Level order.

One counter serves a whole level, so the queue holds bare words. This is the shape to use
when something must happen between levels, and it is written as LeetCode wants it. `begin`
is left unmarked, so a listed `begin` is expanded once more, which is harmless. Joining
characters is slower than slicing and `pop(0)` shifts the list, but the cost is of the same
order: O(26·N·L²) time and O(N) words of space.
"""

from string import ascii_lowercase

Word = str


class Solution:
    def ladderLength(self, beginWord: Word, endWord: Word, wordList: list[Word]) -> int:
        """The number of words in a shortest ladder from `beginWord` to `endWord`, or 0."""
        if endWord not in wordList:
            return 0
        unvisited = set(wordList)
        queue = [beginWord]
        level = 1
        while queue:
            for _ in range(len(queue)):
                word = queue.pop(0)
                if word == endWord:
                    return level
                for candidate in self.candidates(word):
                    if candidate in unvisited:
                        unvisited.remove(candidate)
                        queue.append(candidate)
            level += 1
        return 0

    def candidates(self, word: Word) -> list[Word]:
        """All 26·L ways to set one position of `word`, the word itself among them."""
        letters = list(word)
        found = []
        for i, original in enumerate(word):
            for letter in ascii_lowercase:
                letters[i] = letter
                found.append("".join(letters))
            letters[i] = original
        return found
