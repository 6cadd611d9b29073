"""A small graph, written out, that serves as a `Neighbours` argument."""


class Graph(dict[str, list[str]]):
    def __call__(self, word: str) -> list[str]:
        return list(self.get(word, ()))
