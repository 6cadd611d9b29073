"""The site's grader, in a real browser, says what `ladder check` says."""

import pytest
from misdeeds import MISDEEDS, misbehaving
from playwright.sync_api import expect

from grader.authoring.catalogue import samples
from helpers import COURSE, flat, solution, stride
from site_driver import PATIENCE, Tab

PROGRAMS = [one for step in COURSE.steps for one in samples(step)][:: stride(10)]


@pytest.fixture(scope="module")
def tab(browser, site):
    """These tests share one, since starting its checker is most of what they cost."""
    with browser.new_context() as context:
        yield Tab(context, site, trouble := [])
    assert not trouble


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda one: f"{one.step.number}-{one.name}")
def test_each_catalogue_program_has_the_same_outcomes_and_mistake(tab, check, program):
    step, code = program.step, program.code
    result, _ = check({f"exercises/{step.file}": code}, step.id)
    is_wrong = any(one.kind == "correctness" for one in result.failures)
    run = (one for one in result.checks if one.kind == "correctness" or not is_wrong)
    native = [(one.feedback.outcome, one.feedback.mistake) for one in run]
    assert tab.verdicts(step.id, {step.file: code}) == native


def test_code_that_misbehaves_gets_its_usual_message(tab):
    through_c = "deep = lambda n: sorted([n], key=lambda n: deep(n + 1))\ndeep(0)"
    deeds = MISDEEDS | {"recursion through C": (through_c, "error", "RecursionError")}
    tab.press("2", "#steps")
    tab.shows("#file", COURSE.find(2).file)
    for name, (deed, _, words) in deeds.items():
        assert words in flat(tab.check(misbehaving(deed))), name
    assert tab.check(solution(2)).startswith("✓")


def test_a_cell_that_cannot_finish_is_named_and_the_page_goes_on(tab):
    first, second = ".cell >> nth=0", ".cell >> nth=1"
    tab.press("1", "#steps")
    tab.shows("article", "Step 1")
    tab.type_in_cell(first, "while True: pass")
    tab.press("Run", second)
    tab.shows(f"{second} >> .output", "Example 1, above, ran first and did not finish. Line 1")
    for code, words in {"input()": "cannot ask for input", "sum(range(10**12))": "Stop"}.items():
        tab.type_in_cell(first, code)
        tab.press("Run", first)
        expect(tab.page.get_by_text(words).first).to_be_visible(timeout=PATIENCE)
    tab.press("Stop")
    tab.shows(".cell .output", "You stopped it")
    tab.type_in_cell(first, "6 * 7")
    tab.press("Run", first)
    tab.shows(".cell .output", "42")
