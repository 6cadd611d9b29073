"""Finds a function that was probably meant as an answer, under a name that is not quite right."""

from difflib import SequenceMatcher

from grader.submission.answers import Submission

_ALIKE = 0.75


def near_miss(submission: Submission, wanted: str) -> str | None:
    """A message about it, for a function that has no answer."""
    step = submission.course.functions[wanted]
    [function] = [function for function in step.functions if function.name == wanted]
    taken = {name for s in submission.course.steps for f in s.functions for name in f.names}
    found = [
        (
            max(_likeness(definition.name, name) for name in function.names),
            definition.name,
            source.name,
        )
        for source in submission.sources
        for statement in source.statements
        for definition in statement.definitions
        if not definition.is_stub and definition.name not in taken and definition.fewest
    ]
    for source in (source for source in submission.sources if source.name.endswith(step.file)):
        own = [one for statement in source.statements for one in statement.definitions]
        if wanted not in (definition.name for definition in own):  # Its stub has been renamed.
            fitting = (d for d in own if d.name not in taken and d.takes(function.arguments))
            found += [(_ALIKE, d.name, source.name) for d in fitting if d.fewest]
    likeness, name, file = max(found, default=(0, "", ""))
    if likeness < _ALIKE:
        return None
    return (
        f"{wanted} was not found, but {file} has a function called {name}.\n\n"
        f"The checks look for the exact name. If that is your answer, rename it {wanted}."
    )


def _likeness(name: str, wanted: str) -> float:
    return SequenceMatcher(
        None, name.lower().replace("_", ""), wanted.lower().replace("_", "")
    ).ratio()
