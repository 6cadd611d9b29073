"""The site's grader, in a real browser, says what `ladder check` says."""

import pytest
from misdeeds import MISDEEDS, misbehaving

from grader.authoring.catalogue import samples
from helpers import COURSE, THOROUGH, flat, solution, stride, thorough_only

GROUPS = [(1, 2, 3), (4,), (5, 6, 7), (8, 9), (10, 11)] if THOROUGH else [(1, 3, 4)]


@pytest.mark.timeout(1500)
@pytest.mark.parametrize("numbers", GROUPS, ids=str)
def test_each_catalogue_program_has_the_same_outcomes_and_mistake(site, open_tab, check, numbers):
    programs = [one for number in numbers for one in samples(COURSE.find(number))]
    tab, differing = open_tab(site), []
    for program in programs[:: stride(3 if THOROUGH else 25)]:
        step, code = program.step, program.code
        result, _ = check({f"exercises/{step.file}": code}, step.id)
        native = [(one.feedback.outcome, one.feedback.mistake) for one in result.checks]
        if (verdicts := tab.verdicts(step.id, {step.file: code})) != native:
            differing.append((step.number, program.name, verdicts, native))
    assert differing == []


@thorough_only
def test_code_that_misbehaves_gets_its_usual_message(site, open_tab):
    through_c = "deep = lambda n: sorted([n], key=lambda n: deep(n + 1))\ndeep(0)"
    deeds = MISDEEDS | {"recursion through C": (through_c, "error", "RecursionError")}
    tab = open_tab(f"{site}#levels")
    for name, (deed, _, words) in deeds.items():
        assert words in flat(tab.check(misbehaving(deed))), name
    assert tab.check(solution(2)).startswith("✓")


@thorough_only
def test_an_endless_cell_is_stopped_and_the_page_goes_on(site, open_tab):
    tab = open_tab(site)
    for code, words in {"while True: pass": "Does each loop end?", "6 * 7": "42"}.items():
        tab.page.click(".cell .cm-content")
        tab.page.keyboard.press("Control+a")
        tab.page.keyboard.insert_text(code)
        tab.press("Run")
        tab.shows(".cell .output", words)
