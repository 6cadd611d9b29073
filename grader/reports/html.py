"""Fills in the templates. Everything that goes into them is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.text import arrows, printable


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grader.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["arrows"] = arrows
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)
