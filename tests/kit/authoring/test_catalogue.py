"""Every correct program gets full marks, and every wrong one loses some and is named."""

import re
from collections import Counter
from random import Random

import pytest
from disguise import disguised

from grader.authoring.catalogue import samples
from grader.authoring.margins import MARGIN, thin_margins
from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.steps.course_rules import rules_of
from helpers import COURSE, THOROUGH, stride, stub

SAMPLES = [sample for step in COURSE.steps for sample in samples(step)]


@pytest.fixture(scope="module")
def with_headroom():
    steps = tuple(step.id for step in COURSE.steps)
    with Worker(Plan(COURSE, steps, "margins", headroom=MARGIN, runs_all=True)) as worker:
        yield lambda sample: worker.grade("", sample.files, [sample.step.id]).steps[0]


@pytest.mark.parametrize(
    "sample", SAMPLES if THOROUGH else SAMPLES[1::24], ids=lambda s: f"{s.step.number}-{s.name}"
)
def test_program_is_judged_rightly_with_a_margin_and_whatever_its_names(
    with_headroom, check, sample
):
    """Every program is graded under other names. Some are set beside their originals too."""
    other = sample._replace(code=disguised(sample.code))
    result = with_headroom(other)
    assert sample.misjudged(result) is None
    assert list(thin_margins(sample, result, MARGIN)) == []
    if sample.correct or SAMPLES.index(sample) % stride(8):
        return
    if sample.slow:  # Its marks follow from its counts, and its diagnosis from the public checks.
        result, again = (check(one.code, one.step.id)[0] for one in (sample, other))
    else:
        again = with_headroom(sample)
    assert list(map(verdict, again.checks)) == list(map(verdict, result.checks))


def test_an_entry_must_list_the_mistake_that_it_is_named_for(with_headroom):
    [sample] = [one for one in SAMPLES if one.name == "a stack, and one short in pairs"]
    result = with_headroom(sample)
    assert sample.misjudged(result) is None
    for listed in [(), ("depth-first", "no-visited")]:
        assert sample._replace(mistakes=listed).misjudged(result) == "is named counts-changes"


def verdict(check):
    """The mark and the diagnosis: neither may depend on names, or on helpers that are not used."""
    feedback = check.feedback
    advice = re.sub(r"`.*?`|\d+|(?<=\n  ).*", "", feedback.message.rpartition("\n\n")[2])
    return check.score, feedback.outcome, feedback.mistake, feedback.place, feedback.example, advice


def test_each_mistake_has_two_styles_and_a_hint():
    programs = Counter(sample.mistake for sample in SAMPLES if sample.mistake)
    assert [mistake for mistake, count in programs.items() if count < 2] == []
    assert [mistake for mistake in programs if not COURSE.mistake_hints.get(mistake)] == []


@pytest.mark.parametrize("step", COURSE.steps, ids=lambda step: step.id)
def test_stub_is_not_attempted(grade, step):
    result, notes = grade({step.file: stub(step.id)}, step.id)
    assert {check.feedback.outcome for check in result.checks} == {"not-attempted"}
    assert (result.score, result.max_score, notes) == (0, 20, ())
    assert len(step.hints) >= 3


@pytest.mark.parametrize("step", COURSE.steps, ids=lambda step: step.id)
def test_constants_score_nothing(grade, step):
    for constant in ("0", "-1", "5", "[]", "{}", "True", "False")[: None if THOROUGH else 1]:
        code = "".join(f"def {f.name}(*args): return {constant}\n" for f in step.functions)
        assert grade(code, step.id)[0].score == 0, constant


def test_counting_differences_scores_nothing(grade):
    code = "def ladder_length(b, e, w): return 1 + sum(map(str.__ne__, b, e)) if e in w else 0"
    assert grade(code)[0].score == 0


def test_a_table_of_the_public_answers_scores_nothing(check, grade):
    rules = rules_of("s04_word_ladder", "ladder_length")
    cases = [*rules.small_puzzles(Random()), *rules.letters_and_positions(Random())]
    table = {repr(case.args): case.expected for case in cases}
    code = f"TABLE = {table}\ndef ladder_length(*args): return TABLE.get(repr(args), 0)"
    assert [c.passed for c in check(code)[0].checks if c.kind == "correctness"].count(True) >= 4
    result, _ = grade(code)
    assert result.score == 0 and "one and the same answer" in result.rubric[0].feedback.message
