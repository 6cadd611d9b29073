"""`ladder solve`: the puzzle itself, for any two words."""

import json
from pathlib import Path

import click

from grader.checks.stage import Stage
from grader.errors import BadInput
from grader.reports.console import say, tell
from grader.text import count, one_line

MAX_LADDERS = 100_000


@click.command()
@click.argument("begin")
@click.argument("end")
@click.option(
    "--words",
    "file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A UTF-8 file with one word a line, in any alphabet. The default is English.",
)
@click.option("--all", "every", is_flag=True, help="List every shortest ladder.")
@click.option("--json", "as_json", is_flag=True, help='Print {"length": N, "ladders": [[...]]}.')
@click.option(
    "--show",
    "page_file",
    metavar="PAGE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw the search too, and write its replay to this HTML file.",
)
def solve(
    begin: str, end: str, file: Path | None, every: bool, as_json: bool, page_file: Path | None
) -> None:
    """Find a shortest ladder from BEGIN to END."""
    from grader.checks.oracle import Search
    from grader.words import MAX_WORD_LENGTH, WordGraph, english, normal, read_words

    begin, end = normal(begin), normal(end)
    if len(begin) != len(end) or not begin:
        raise BadInput(f"The words must have the same length: {begin!r} and {end!r} do not.")
    if len(begin) > MAX_WORD_LENGTH:
        raise BadInput(f"A word may have at most {MAX_WORD_LENGTH} letters.")
    words = [word for word in (read_words(file) if file else english()) if len(word) == len(begin)]
    graph = WordGraph([begin, *words])
    search = Search(graph, [begin])
    if every and search.count_routes(end) > MAX_LADDERS:
        raise BadInput(f"There are more than {MAX_LADDERS:,} shortest ladders. Leave out --all.")
    ladders = sorted(search.routes(end)) if every else list(filter(None, [search.route(end)]))
    length = len(ladders[0]) if ladders else 0
    if page_file:
        drawing = _draw(Stage(graph, begin, end), ladders[0] if ladders else [], page_file)
        if not as_json:
            say(f"{drawing}\n")
    if as_json:
        say(json.dumps({"length": length, "ladders": ladders}))
    elif ladders:
        tell("\n".join(one_line(" → ".join(ladder)) for ladder in ladders))
        tell(count(length, "word") + (f", {count(len(ladders), 'ladder')}" if every else ""))
    else:
        why = "" if end in words else f": {end} is not in the word list"
        tell(one_line(f"There is no ladder from {begin} to {end}{why}."))


def _draw(stage: Stage, ladder: list[str], page_file: Path) -> str:
    from grader import storage
    from grader.pictures.page import page
    from grader.pictures.reference import reference_replay
    from grader.pictures.text import as_picture

    replay = reference_replay(stage, f"From {stage.start} to {stage.goal}", route=ladder)
    storage.write_keeping_copy(page_file, page(replay))
    return f"{as_picture(replay)}\n\nTo watch it move, open {page_file} in a browser."
