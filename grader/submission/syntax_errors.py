"""Explains why Python cannot read a file, where the cause is how it was copied or saved."""

import re
import unicodedata

PYTHON_2 = (
    "This looks like Python 2. The course uses Python 3, where print is a function, xrange is "
    "range, and dictionaries have items() and `in` instead of iteritems() and has_key()."
)
_BY_FILE = {
    rb"(?m)^<{7} ": "Git has left a merge conflict in it. Open it in a text editor, keep one of "
    "the two versions between <<<<<<< and >>>>>>>, and delete the lines of <<<<<<<, ======= and "
    ">>>>>>>.",
    rb"\A\{\\rtf": "It was saved as rich text. Save it again as plain text.",
    rb"(?i)\A\s*<(!doctype|html)": "This is a web page. Download the file itself, not its page.",
}
_BY_LINE = {
    r"^(print\s+[^\s(=]|except\s+\w+\s*,\s*\w+\s*:)|<>": PYTHON_2,
    r"^```": "A line of ``` belongs to Markdown, not to Python. Delete each such line.",
    r"^(>>>|In \[\d*\]:)": "The prompt was copied with the code. Delete it from each line.",
    r"^\d+[.:|]?\s+(def|import|from|class) ": "Line numbers were copied too. Delete them.",
}
_TO_TYPE = {"“”„«»": '"', "‘’‚′´": "'", "–—−‐‑": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="}


def advice_on_whole(data: bytes) -> str:
    """What has spoilt a whole file or notebook, if that can be told."""
    return next((advice for sign, advice in _BY_FILE.items() if re.search(sign, data)), "")


def advice_on(message: str, line: str, text: str) -> str:
    """What to do about Python's message on this line of the text."""
    found = [advice_on_whole(text.encode(errors="replace"))]
    if character := re.search(r"invalid .*character .*U\+([0-9A-F]{4,6})", message):
        found.append(_retype(chr(int(character[1], 16)), text))
    if "tabs and spaces" in message:
        found.append("Some lines are indented with tabs, and some with spaces. Use spaces only.")
    found += [advice for sign, advice in _BY_LINE.items() if re.search(sign, line)]
    return next(filter(None, found), "Look at this line and the one above.")


def _retype(character: str, text: str) -> str:
    family = next((family for family in _TO_TYPE if character in family), character)
    plain = _TO_TYPE.get(family) or unicodedata.normalize("NFKC", character)
    name = unicodedata.name(character, "control character").lower()
    if plain in "\"'":
        name = "curly quote"
    if plain.isascii() and plain.isprintable():
        remedy = f"Retype it as {'an ordinary space' if plain == ' ' else f'a plain {plain}'}"
    else:
        remedy = "Delete it" if character.isprintable() else "It cannot be seen: retype the line"
    lines = [str(n) for n, line in enumerate(text.split("\n"), 1) if set(line) & set(family)]
    more = " and more" if lines[10:] else ""
    others = f" There is one on each of lines {', '.join(lines[:10])}{more}." if lines[1:] else ""
    return (
        f"This line has a character that Python does not take: {name}. Such characters come with "
        f"code that is copied from a web page, a PDF or a word processor. {remedy}.{others}"
    )
