"""Simpler versions of the inputs that several steps share."""

from collections.abc import Iterator
from string import ascii_lowercase as LETTERS

from grader.steps import Graph, Puzzle, Waves, WordGraph, english, shorter


def plainer_words(words: list[str]) -> Iterator[list[str]]:
    """The same words with a position dropped, or spelled with the first letters of the alphabet."""
    if len(words[0]) > 2 and english().issuperset(words):
        return  # Real words are the easiest to read.
    if len(words[0]) > 1:
        for i in range(len(words[0])):
            yield [word[:i] + word[i + 1 :] for word in words]
    if len(set(map(len, words))) == 1:
        for order in (sorted, list):  # Alphabetical order may be what a failure depends on.
            names = [dict(zip(order(dict.fromkeys(column)), LETTERS)) for column in zip(*words)]
            renamed = ["".join(name.get(x, x) for name, x in zip(names, word)) for word in words]
            if renamed != words:
                yield renamed
    text = "".join(words)
    for letter in dict.fromkeys(text):
        spare = next((other for other in LETTERS if other not in text), letter)
        if spare < letter:
            yield [word.replace(letter, spare) for word in words]


def fewer_words(begin: str, end: str, words: list[str]) -> Iterator[Puzzle]:
    """The puzzle cut to the head or tail of its ladder, or without some words."""
    route = Waves(WordGraph([begin, *words]), [begin]).route(end)
    for size in range(2, len(route)):
        for part in (route[:size], route[-size:]):
            yield Puzzle(part[0], part[-1], [w for w in words if w in part or w not in route])
    for kept in shorter(words):
        yield Puzzle(begin, end, kept)
    for other in [] if route else words[:8]:
        if other not in (begin, end):
            yield Puzzle(other, end, [word for word in words if word != other])


def smaller_puzzles(begin: str, end: str, words: list[str]) -> Iterator[Puzzle]:
    yield from (smaller for smaller in fewer_words(begin, end, words) if smaller.words)
    for new_begin, new_end, *new_words in plainer_words([begin, end, *words]):
        if new_begin != new_end and len(set(new_words)) == len(new_words):
            yield Puzzle(new_begin, new_end, new_words)


def smaller_graphs(ends: list[str], graph: Graph) -> Iterator[tuple[list[str], Graph]]:
    """The graph without some words or one link, with an end moved, or with plainer names."""
    for kept in shorter([word for word in graph if word not in ends]):
        yield ends, _restricted(graph, ends, {*ends, *kept})
    for i, end in enumerate(ends):
        for other in (word for word in graph(end) if word not in ends):
            moved = [*ends[:i], other, *ends[i + 1 :]]
            yield moved, _restricted(graph, moved, set(graph) - {end})
    for link in ({word, other} for word in graph for other in graph(word) if word < other):
        cut = Graph({word: [x for x in graph(word) if {word, x} != link] for word in graph})
        yield ends, _restricted(cut, ends, set(graph))
    names = dict(zip(graph, LETTERS))
    is_real = len(ends[0]) > 2 and english().issuperset(graph)
    if len(graph) <= len(LETTERS) and list(names.values()) != list(graph) and not is_real:
        renamed = Graph({names[word]: [names[x] for x in graph(word)] for word in graph})
        yield [names[end] for end in ends], renamed


def _restricted(graph: Graph, ends: list[str], kept: set[str]) -> Graph:
    def edges(word: str) -> list[str]:
        return [other for other in graph(word) if other in kept]

    return Graph({word: edges(word) for word in Waves(edges, ends).spread().depth})
