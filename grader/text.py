"""Small helpers for the words that we show."""

from collections.abc import Iterable


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot steer a terminal or break XML."""
    return "".join(
        char if char.isprintable() or char in "\n\xa0\u200c\u200d\u3000" else ascii(char)[1:-1]
        for char in text.expandtabs(4)
    )


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def times(ratio: float) -> str:
    return f"{ratio:.1f} times" if ratio < 10 else f"{ratio:,.0f} times"


def arrows(nodes: Iterable[object]) -> str:
    """A route as `cat → cot → dot`, without the middle of a long one."""
    names = [str(node) for node in nodes]
    return " → ".join(names if len(names) <= 14 else [*names[:6], "…", *names[-6:]])


def paragraphs(*texts: str) -> str:
    """Join the texts that are not empty, with an empty line between them."""
    return "\n\n".join(filter(None, texts))
