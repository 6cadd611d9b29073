"""The instructor's commands."""

import sys
from pathlib import Path

import click

from grader import course
from grader.reports.console import tell


@click.command()
@click.argument(
    "paths",
    metavar="SUBMISSION...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), default="results", show_default=True
)
@click.option("--steps", default="core")
@click.option("--seed")
def grade(paths: tuple[Path, ...], out: Path, steps: str, seed: str | None) -> None:
    """Grade submissions with the public and the hidden checks."""
    import contextlib
    import json
    import secrets

    from grader import results, storage
    from grader.errors import BadInput
    from grader.grading.plan import Plan
    from grader.grading.pool import LocalPool
    from grader.reports.table import print_marks
    from grader.submission.files import entries_at, read_entries

    chosen = tuple(step.id for step in course.select_steps(steps.split(",")))
    plan = Plan(chosen, seed or secrets.token_hex(16))
    graded = []
    with contextlib.closing(LocalPool(plan, 1)) as pool:
        for path in paths:
            id = path.resolve().name if path.is_dir() else path.stem
            try:
                graded.append(pool.grade(id, read_entries(entries_at(path))))
            except BadInput as problem:
                graded.append(plan.ungraded(id, "unreadable", str(problem)))
    document = {"format": results.FORMAT, "submissions": [one.to_json() for one in graded]}
    storage.write_keeping_copy(out / "results.json", json.dumps(document, indent=1))
    print_marks(graded, plan.steps)
    tell(f"The results are in {out}.")
    sys.exit(3 if any(one.status == "grader-error" for one in graded) else 0)


COMMANDS = [grade]
