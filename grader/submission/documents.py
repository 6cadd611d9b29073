"""Finds the code in text that was not saved as code: Markdown, a web page or a plain note."""

import re
from html.parser import HTMLParser
from textwrap import dedent

from grader.submission.source import Cell, parse_cell

FENCE = re.compile(r"(?m)^[ \t]*(```|~~~)")
_CODE_LINE = re.compile(
    r"""[\s#@)\]}"']|(def|class|import) |from \S+ import |[\w.]+[(\[]|[\w., ]+(:.+)?[-+|]?="""
    r"|(async|if|elif|else|for|while|try|except|finally|with)\b.*:|.*('''|\"\"\")"
)
_BLOCKS = {"p", "div", "br", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"script", "style", "title"}


def code_blocks(name: str, text: str) -> tuple[Cell, ...]:
    """The fenced or indented blocks, as cells. Text that has none is one cell."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().disable(["inline", "html_block"]).parse(text)
    blocks = [token.content for token in tokens if token.type == "fence"]
    if not any("def " in block for block in blocks):
        is_bare = re.search(r"(?m)^(def|class) ", text)
        blocks = [] if is_bare else [t.content for t in tokens if t.type == "code_block"]
    if len(blocks) < 2:
        return (_without_prose(name, blocks[0] if blocks else text),)
    return tuple(_without_prose(f"{name}, block {n}", block) for n, block in enumerate(blocks, 1))


def _without_prose(label: str, text: str) -> Cell:
    """Lines such as "Here is my answer" become comments, if Python cannot read the whole."""
    cell = parse_cell(label, dedent(text))
    if not cell.error:
        return cell
    lines = cell.text.split("\n")
    kept = (line if not line or _CODE_LINE.match(line) else f"# {line}" for line in lines)
    return parse_cell(label, "\n".join(kept))


def text_of_page(html: str) -> str:
    """What a reader sees of a web page, such as Moodle's online text."""
    page = _Page()
    page.feed(html.replace("<![", "<!"))  # Word writes <![if ...]>, and the parser may refuse it.
    page.close()
    return "".join(page.pieces).replace("\N{NO-BREAK SPACE}", " ")  # How a page keeps an indent.


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_seen = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_seen = tag not in _UNSEEN
        if tag in _BLOCKS:
            # An editor's "indent" button gives a margin, and no spaces.
            margin = re.search(r"-left: *(\d{1,3})", dict(attrs).get("style") or "")
            self._end_line()
            self.pieces += [" " * (int(margin[1]) // 10)] if margin else []

    def handle_endtag(self, tag: str) -> None:
        self._is_seen = True
        if tag in _BLOCKS:
            self._end_line()

    def _end_line(self) -> None:
        if self.pieces and not self.pieces[-1].endswith("\n"):
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self._is_seen:
            self.pieces.append(data)
