"""Results as JUnit XML: a suite a submission, and a test case a check."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.results import SubmissionResult
from grader.text import one_line, printable

_TAGS = {"not-attempted": "skipped", "not-run": "skipped", "error": "error", "crashed": "error"}


def junit_xml(graded: Sequence[SubmissionResult]) -> str:
    root = Element("testsuites")
    for result in graded:
        id = one_line(result.id)
        suite = SubElement(root, "testsuite", name=id)
        facts = {"score": result.score, "automatic_score": result.automatic_score}
        properties = SubElement(suite, "properties")
        for name, value in {**facts, "comment": result.adjustment.comment}.items():
            SubElement(properties, "property", name=name, value=one_line(str(value)))
        if result.status != "graded":
            case = SubElement(suite, "testcase", classname=id, name=f"{id}: {result.status}")
            SubElement(case, "error", message=one_line(" ".join(result.notes)))
        for step in result.steps:
            for check in step.checks:
                # GitLab keeps only the first of tests that share a name.
                name = one_line(f"{id}: {step.step}: {check.name}")
                case = SubElement(suite, "testcase", classname=f"{id}.{step.step}", name=name)
                if not check.passed:
                    tag = _TAGS.get(check.feedback.outcome, "failure")
                    detail = SubElement(case, tag, message=one_line(check.feedback.summary))
                    detail.text = printable(check.feedback.message)
        suite.set("tests", str(len(suite.findall("testcase"))))
        for name, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            suite.set(name, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'
