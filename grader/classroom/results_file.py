"""A result as results.json has it. docs/formats.md describes the fields."""

from dataclasses import asdict
from typing import Any

import msgspec

from grader import upgrades
from grader.results import Adjustment, CheckResult, Flag, StepResult, SubmissionResult

_OF_A_CHECK = "name kind hidden score max_score slips withheld_for cost limit"
_OF_ITS_FEEDBACK = "outcome summary message happened advice mistake place function cause"
_OF_A_RESULT = """id status score automatic_score max_score notes penalty automatic_penalty
    without_use basis mend reviewed unused handin used shapes engine protections"""


def result_to_json(result: SubmissionResult) -> dict[str, Any]:
    options = [
        {"id": result.id, **option.row.cells(), "score": option.score, "about": option.about}
        for option in result.options
    ]
    return {
        **_fields(result, _OF_A_RESULT),
        **asdict(result.student),
        "doubts": [flag.cause for flag in result.flags],
        "flags": [flag._asdict() for flag in result.flags],
        "adjustment": result.adjustment._asdict(),
        "choices": [choice._replace(code={}) for choice in result.choices],
        **({"options": options} if options else {}),
        "code": list(result.code),
        "steps": list(map(_step_to_json, result.steps)),
    }


def result_from_json(entry: dict[str, Any]) -> SubmissionResult:
    """The code's text is kept apart, so here it is empty. Options are always made anew."""
    entry = upgrades.result(entry)
    nested = {
        "student": entry,
        "flags": [Flag(**flag) for flag in entry["flags"]],
        "adjustment": Adjustment(**entry["adjustment"]),
        "options": (),
        "code": dict.fromkeys(entry.get("code", ()), ""),
        "steps": list(map(_nested_step, entry["steps"])),
    }
    return msgspec.convert(entry | nested, SubmissionResult)


def _fields(value: object, names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names.split()}


def _step_to_json(step: StepResult) -> dict[str, Any]:
    def flat(check: CheckResult) -> dict[str, Any]:
        return _fields(check, _OF_A_CHECK) | _fields(check.feedback, _OF_ITS_FEEDBACK)

    lists = {"checks": list(map(flat, step.checks)), "rubric": list(map(flat, step.rubric))}
    return _fields(step, "step score max_score") | lists


def _nested_step(step: dict[str, Any]) -> dict[str, Any]:
    checks, rubric = (list(map(_nested_check, step[name])) for name in ("checks", "rubric"))
    if not rubric and any(check["awarded"] and not check.get("slips") for check in checks):
        raise ValueError("a check has part of its points, with no slip and no rubric")
    return step | {"checks": checks, "rubric": rubric}


def _nested_check(check: dict[str, Any]) -> dict[str, Any]:
    score, most = check["score"], check["max_score"]
    if not 0 <= score <= most:
        raise ValueError(f"a check cannot score {score} of {most}")
    seen = check["message"].removeprefix(check["happened"]).removesuffix(check["advice"])
    is_usual = score == (most if check["outcome"] == "passed" else 0)
    feedback = check | {"seen": seen.removeprefix("\n\n").removesuffix("\n\n")}
    return check | {"feedback": feedback, "awarded": None if is_usual else score}
