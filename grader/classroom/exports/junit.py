"""Results as JUnit XML: a suite a submission, and a test case a check."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.classroom.reports.losses import about_its_points, rubric_text
from grader.results import CheckResult, StepResult, SubmissionResult
from grader.text import one_line, printable

_TAGS = {"not-attempted": "skipped", "not-run": "skipped", "error": "error", "crashed": "error"}


def junit_xml(graded: Sequence[SubmissionResult]) -> str:
    root = Element("testsuites")
    for result in graded:
        id = one_line(result.id)
        suite = SubElement(root, "testsuite", name=id)
        facts = {"score": result.score, "automatic_score": result.automatic_score}
        _add_properties(suite, **facts, comment=result.adjustment.comment)
        if result.status != "graded":
            case = SubElement(suite, "testcase", classname=id, name=f"{id}: {result.status}")
            SubElement(case, "error", message=one_line(" ".join(result.notes)))
        for step in result.steps:
            for check in step.checks:
                # GitLab keeps only the first of tests that share a name.
                name = one_line(f"{id}: {step.step}: {check.name}")
                case = SubElement(suite, "testcase", classname=f"{id}.{step.step}", name=name)
                _add_outcome(case, check, step)
        suite.set("tests", str(len(suite.findall("testcase"))))
        for name, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            suite.set(name, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_outcome(case: Element, check: CheckResult, step: StepResult) -> None:
    if not check.passed or check.score < check.max_score:
        feedback, credit = check.feedback, about_its_points(check, step)
        rubric = rubric_text(step) if step.rubric and check is step.to_fix_first else ""
        tag = _TAGS.get(feedback.outcome, "failure")
        detail = SubElement(case, tag, message=one_line(f"{feedback.summary} {credit}".strip()))
        detail.text = printable("\n\n".join(filter(None, [feedback.message, credit, rubric])))
    _add_properties(case, score=check.score, max_score=check.max_score)


def _add_properties(element: Element, **facts: object) -> None:
    properties = SubElement(element, "properties")
    for name, value in facts.items():
        SubElement(properties, "property", name=name, value=one_line(str(value)))
