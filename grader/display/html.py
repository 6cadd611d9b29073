"""Fills in the templates. Everything that goes into them is escaped."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.text import arrows, printable

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_NAME = re.compile(rf"[{_RIGHT_TO_LEFT}](?:[{_RIGHT_TO_LEFT}\w\u200c]| (?=[{_RIGHT_TO_LEFT}]))*")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grader.display"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    environment.filters |= {"arrows": arrows, "with_code": _with_code}
    environment.filters |= {"in_order": _in_order, "indentation": _indentation}
    environment.filters |= {"with_emphasis": _with_emphasis}
    return environment


def _shown(value: object) -> object:
    return printable(value) if type(value) is str and not value.isprintable() else value


def _with_code(text: str) -> Markup:
    """Shows what stands between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def _with_emphasis(html: Markup) -> Markup:
    """Show *a word* between stars in italics."""
    return Markup(re.sub(r"(?<!\S)\*(\w[\w ]*\w)\*(?![\w*])", r"<em>\1</em>", str(html)))


def _in_order(text: str) -> Markup:
    """Sets right-to-left names apart, or the `0 → 7` after one would be shown as `7 → 0`."""
    return Markup(_NAME.sub(r"<bdi>\g<0></bdi>", str(escape(printable(text)))))


def _indentation(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)
