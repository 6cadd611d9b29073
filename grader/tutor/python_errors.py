"""Explains the exceptions that beginners meet in these exercises."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from grader.engine.call import Place, Raised
from grader.engine.recording import Box, RecordedStep, shown
from grader.engine.runner import Skipped
from grader.submission.syntax_errors import PYTHON_2
from grader.tutor.evidence import Evidence, Finding

_PYTHON_2 = re.compile(
    r"name '(xrange|raw_input|unicode|unichr|basestring)'|No module named '(Queue|sets)'"
    r"|attribute '(iteritems|iterkeys|itervalues|has_key|lowercase|maxint)'"
)
_MODULES = {
    "collections": "deque defaultdict Counter",
    "string": "ascii_lowercase",
    "heapq": "heappush heappop heapify",
    "itertools": "product pairwise count",
    "functools": "cache lru_cache",
    "math": "inf",
    "queue": "Queue PriorityQueue",
}
_BY_TYPE = {
    "KeyError": "It is not there. Either it was never put in, or it has been taken out already.",
    "EOFError": "Nobody types during a check: use the arguments instead of input().",
    "SystemExit": "Give the answer with `return`, not by exiting.",
}
_BY_TEXT = {
    r"pop from (an )?empty": "There was nothing left to take. Go on only while the queue has "
    "something in it, and give the answer for no route after the loop.",
    r"unhashable type: '(list|set|dict)'": "A set, or a dict's keys, cannot hold a {1}. It can "
    "hold a string, such as ''.join(letters), or a tuple.",
    r"'str' object does not support item assignment": "A string cannot be changed. Make a new one: "
    "word[:i] + letter + word[i + 1:].",
    r"'list' object has no attribute '(popleft|appendleft)'": "Only a deque has {1}, and this is a "
    "list. Make it with collections.deque([...]).",
    r"'(list|collections.deque)' object has no attribute '(add|push)'": "Use append to add to it.",
    r"'set' object has no attribute '(append|extend)'": "A set has add, and update for several.",
    r"'(Queue|PriorityQueue|LifoQueue)' object has no attribute '(\w+)'": "A {1} has no {2}. Its "
    "methods are put, get and empty.",
    r"index out of range": "That position does not exist. Test it before you use it.",
    r"'dict' object has no attribute '(add|append)'": "This is a dict, as {{}} always is. An empty "
    "set is written set().",
    r"neighbours takes one word, not a list": "A whole list has gone in where words belong. "
    "`append` adds a list as one item; `extend` adds each of its items.",
    r"Callable\(\) takes no arguments": "This calls the name of a type, which only describes a "
    "function. Call the parameter itself, which has no capital letter.",
    r"deque.pop\(\) takes no arguments": "A deque gives its oldest item with popleft().",
    r"(append|add)\(\) takes exactly one argument": "To keep several things as one item, give them "
    "brackets of their own: {1}((a, b)).",
    r"(changed size|mutated) during iteration": "A collection cannot change while a loop goes "
    "through it. Gather the changes in another one, or loop over a copy.",
    r"values to unpack|cannot unpack": "The names on the left must match the item's parts, one "
    "for one. Every item must go into the queue in the same shape, the first one too.",
    r"concatenate str \(not \"int|'int' and 'str'|'str' and 'int'|not all arguments converted": (
        "This mixes a string with a number. int(text) and str(number) turn one into the other."
    ),
    r"(min|max)\(\) (iterable )?arg(ument)? is (an )?empty": "There is nothing to choose from. "
    "Deal with that case first, or give {1} a `default=`.",
    r"'<' not supported between instances of '(\w+)' and '\1'": "Two {1} values are compared, as "
    "a heap does when what comes before them is equal. Put a number that differs in front of them.",
    r"can only concatenate list \(not \"str\"\)": "To add one word to a list, write path + [word].",
    r"'(method|builtin_function_or_method|function)' object is not (iterable|subscriptable)": (
        "This is a function, and has to be called: with round brackets, and its arguments."
    ),
}


def cause_of_the_error(evidence: Evidence) -> Finding | None:
    """The cause, if it lies on another line; or else what the error means, and the values."""
    reply = evidence.failure.reply
    if reply.ending == "waiting":
        advice = "A search has nothing to wait for. Remove any sleep, or get() on an empty queue."
        return Finding(None, None, "", advice)
    if not (error := reply.error) or evidence.failure.is_endless:
        return None
    place, time = error.stack[-1] if error.stack else None, _raised_at(evidence)
    finders = _unfinished, _failed_import, _unknown_name, _shadowed, _wrong_arguments, _gave_none
    for cause in filter(None, (next(find(evidence, error), "") for find in finders)):
        return Finding(None, place, "", cause, time)
    values = evidence.search.values_at(time) if evidence.search and time is not None else ""
    is_meant = place and evidence.line(place).startswith("raise ")
    advice = "Your own `raise` was reached. Look at the test above it." if is_meant else ""
    return Finding(None, place, values, advice or _meaning(error), time)


def _meaning(error: Raised) -> str:
    if _PYTHON_2.search(error.text):
        return PYTHON_2
    for pattern, advice in _BY_TEXT.items():
        if found := re.search(pattern, error.text):
            return advice.format(found[0], *found.groups())
    return _BY_TYPE.get(error.type, "")


def _raised_at(evidence: Evidence) -> int | None:
    """The step at which the exception that ended the call was raised."""
    steps = evidence.search.steps if evidence.search and evidence.search.recording.whole else []
    time = len(steps)
    while time and steps[time - 1].event == "raised":
        time -= 1
    return time if time < len(steps) else None


def _last_step(evidence: Evidence) -> RecordedStep | None:
    time = _raised_at(evidence)
    return evidence.search.steps[time] if evidence.search and time is not None else None


def _unfinished(evidence: Evidence, error: Raised) -> Iterator[str]:
    if error.type == "NotImplementedError" and error.stack:
        yield (
            f"The `raise` on line {error.stack[-1].line} came with the stub, and stops the "
            "function there. Delete it, so that the function ends with a `return` of your own."
        )


def skipped_definitions(evidence: Evidence) -> dict[Place, Skipped]:
    """Find the skipped top-level lines that would have defined the name which is missing."""
    error, skipped = evidence.failure.reply.error, evidence.experiments.runner.skipped
    name = error and _missing_name(error)
    gives_it = re.compile(rf"\b{name}\b|import \*").search
    return {place: why for place, why in skipped.items() if name and gives_it(evidence.line(place))}


def _failed_import(evidence: Evidence, error: Raised) -> Iterator[str]:
    name = _missing_name(error)
    for place, (why, *_) in skipped_definitions(evidence).items():
        line = evidence.line(place)
        advice = _near_import(evidence, why)
        yield f"`{name}` is unknown because line {place.line}, `{line}`, {why}. {advice}".strip()
    if error.type in ("ModuleNotFoundError", "ImportError"):
        yield _near_import(evidence, error.text)


def _near_import(evidence: Evidence, problem: str) -> str:
    submission = evidence.submission
    if found := re.search(r"No module named '(?:submission\.)?([\w.]+)'", problem):
        files = {s.stem for s in submission.sources} | {s.module for s in submission.course.steps}
        return _did_you_mean(found[1], files | set(_MODULES), "The name is")
    if found := re.search(r"cannot import name '(\w+)'", problem):
        names = {s.heading for source in submission.sources for s in source.statements}
        return _did_you_mean(found[1], names | set(" ".join(_MODULES.values()).split()), "There is")
    return ""


def _unknown_name(evidence: Evidence, error: Raised) -> Iterator[str]:
    if found := re.search(r"cannot access (?:local|free) variable '(\w+)'", error.text):
        yield (
            f"`{found[1]}` is used before it is given a value. A name that a function assigns "
            "to anywhere is that function's own, and hides any outer one of that name."
        )
    if not (name := _missing_name(error)) or _PYTHON_2.search(error.text):
        return
    step = evidence.submission.course.functions.get(name)
    homes = [module for module, names in _MODULES.items() if name in names.split()]
    homes += [step.module] if step else []
    for line in [f"import {name}"] if name in _MODULES and name != "queue" else []:
        yield f"`{name}` has not been imported. Put `{line}` at the top of the file."
    for home in homes:
        yield f"`{name}` has not been imported. Put `from {home} import {name}` at the top."
    last = _last_step(evidence)
    statements = evidence.submission.answers[evidence.function].source.statements
    known = {*(last.variables if last else ()), *(one.heading for one in statements)}
    near = _did_you_mean(name, known | {"True", "False", "None"}, "There is")
    yield f"Nothing here is called `{name}`. {near}".strip()


def _shadowed(evidence: Evidence, error: Raised) -> Iterator[str]:
    step = _last_step(evidence)
    if step and "object is not callable" in error.text:
        for name in re.findall(r"(?<![.\w])(\w+)\(", evidence.line(step.place)):
            if name in step.variables:
                yield (
                    f"`{name}` is a variable here, and holds {shown(step.variables[name], 60)}, "
                    f"so it cannot be called. If there is a function `{name}`, the variable hides "
                    "it: rename the variable. To look something up, use square brackets."
                )


def _wrong_arguments(evidence: Evidence, error: Raised) -> Iterator[str]:
    if found := re.search(r"(\w+)\(\) (takes \d+|takes from|missing \d+ required)", error.text):
        name, course = found[1], evidence.submission.course
        if name == "_neighbours":
            yield "The `neighbours` that you are handed takes one word, and nothing else."
        line = evidence.line(error.stack[-1]) if error.stack else ""
        if owner := re.search(rf"\b([A-Z]\w*)\.{name}\(", line):
            yield f"A method is called on an object, not on its class: {owner[1]}().{name}(...)."
        counts = re.search(r"takes (\d+) .* but (\d+)", error.text)
        if f".{name}(" in error.text and counts and int(counts[2]) == int(counts[1]) + 1:
            yield f"A method is handed its object first. Does {name} take self?"
        if not error.stack and name in course.functions:
            yield f"The first line of {name} must have the same parameters as the stub's."
        yield f"Compare this call with the line `def {name}(...)`: give a value for each parameter."


def swapped_arguments(evidence: Evidence) -> Finding | None:
    """A helper is given a collection and a word, and takes the collection for the word."""
    steps = evidence.search.steps if evidence.search and not evidence.failure.right else []
    for time, call in ((time, step) for time, step in enumerate(steps) if step.event == "call"):
        many = [name for name, value in call.variables.items() if isinstance(value, Box)]
        one = [name for name, value in call.variables.items() if type(value) is str]
        if not (time and len(many) == len(one) == 1 and len(call.variables[one[0]]) > 1):
            continue
        inside = {s.place for s in steps if s.stack[-1].function == call.stack[-1].function}
        error = evidence.failure.reply.error
        lines = "\n".join(map(evidence.line, [*inside, *(error.stack[-1:] if error else ())]))
        is_sliced = evidence.failure.raised("TypeError") and re.search(rf"\b{many[0]}\[:", lines)
        is_a_list_of_words = all(len(str(word)) > 1 for word in call.variables[many[0]].values)
        if is_a_list_of_words and (is_sliced or _is_the_courses(evidence, call)):
            values = " and ".join(f"`{n}` is {shown(call.variables[n], 60)}" for n in many + one)
            seen = f"The arguments of {call.stack[-1].function} are the wrong way round: {values}."
            return Finding(None, None, seen, "Compare the call with its `def` line.", time)
    return None


def _is_the_courses(evidence: Evidence, call: RecordedStep) -> bool:
    """Whether this is one of the course's functions, and is not given its word first."""
    is_ours = call.stack[-1].function in evidence.submission.course.accepted_names
    return is_ours and isinstance(next(iter(call.variables.values())), Box)


def _gave_none(evidence: Evidence, error: Raised) -> Iterator[str]:
    steps = evidence.search.steps if evidence.search and "None" in error.text else []
    for step, following in reversed(list(zip(steps, steps[1:]))):
        function, line = step.stack[-1].function, evidence.line(following.place)
        is_used = re.search(rf"(=|\bin|\(|,) *[\w.]*\b{function}\(", line)
        if step.event == "return" and step.value is None and is_used:
            yield f"{function} gave None, since it ended on line {step.place.line} with no value."


def _missing_name(error: Raised) -> str:
    found = re.match(r"name '(\w+)' is not defined", error.text)
    return found[1] if found else ""


def _did_you_mean(name: str, known: set[str], opening: str) -> str:
    near = get_close_matches(name, sorted(known - {name}), n=1, cutoff=0.7)
    return f"{opening} `{near[0]}`: is that what you meant?" if near else ""
