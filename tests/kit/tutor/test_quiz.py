"""Questions on a learner's own code: their keys, the answers that people type, and the viva."""

import os
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from grader.authoring.catalogue import samples
from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.engine.call import Place
from grader.engine.reading import read
from grader.errors import BadInput
from grader.learn import actions
from grader.tutor.quiz.judging import is_the_value
from grader.tutor.quiz.question import Change, Question
from helpers import (
    COURSE,
    FURTHER,
    THOROUGH,
    flat,
    ladder,
    solution,
    stride,
    thorough_only,
    write_files,
)

STEPS = [(course, step) for course in (COURSE, FURTHER) for step in course.steps]


def quiz_on(worker, code, step, seed, size=3):
    return worker.call(actions.quiz_on, step, {"answer.py": code.encode()}, seed, size)


@pytest.mark.parametrize(("course", "step"), STEPS, ids=[step.id for _, step in STEPS])
def test_every_correct_program_gets_questions_whose_keys_hold_in_ordinary_python(course, step):
    programs, jobs = [one for one in samples(step) if one.correct], []
    with Worker(Plan(course, (step.id,))) as worker:
        for program in programs if THOROUGH else programs[:1]:
            for seed in range(0, 5, stride(5)):
                questions = quiz_on(worker, program.code, step, str(seed)).questions
                kinds = {question.kind for question in questions}
                # It builds 10,000 nodes first, which leaves little that can be traced by hand.
                least = 2 if (step.id, program.name) == ("open-lock", "whole-graph") else 3
                assert len(questions) >= least and len(kinds) > 1, (program.name, seed, kinds)
                names = {f.name: sorted(f.names) for f in step.functions}
                jobs += [(program.code, names[one.function], one) for one in questions]
    for hash_seed in "12":
        done = subprocess.run(
            [sys.executable, Path(__file__).with_name("native_quiz.py")],
            input=pickle.dumps(jobs),
            capture_output=True,
            env={**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": str(COURSE.root)},
        )
        assert done.stdout.decode().strip() == "[]", done.stderr[-2000:].decode()


def test_a_trace_does_not_ask_for_what_the_call_shows_while_there_is_more_to_ask(public_worker):
    step = COURSE.find("shortest-ladder")
    [code] = [one.code for one in samples(step) if one.name == "whole-graph"]
    asked = [one for seed in "012" for one in quiz_on(public_worker, code, step, seed).questions]
    traced = [one for one in asked if one.kind == "Trace"]
    assert traced and not any(one.value in one.args for one in traced)


def test_nothing_is_asked_that_rests_on_the_order_of_a_set(public_worker):
    code = solution(3).replace("in neighbours(word)", "in set(neighbours(word))")
    for seed in range(5):
        for question in quiz_on(public_worker, code, COURSE.find(3), str(seed), 6).questions:
            assert question.variable != "queue" or len(question.value) < 2 or _is_forced(question)


def _is_forced(question):
    """No word up to that moment has two neighbours that are new."""
    start, graph = question.args
    seen, queue, ties = {start}, [start], 0
    for word in queue[: question.turn]:
        new = set(graph(word)) - seen
        seen, ties = seen | new, ties + len(new & set(question.value[1:])) * (len(new) > 1)
    return not ties


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (
            [("cot", 2), ("bat", 3)],
            ["deque([('cot', 2), ('bat', 3)])", "cot 2, bat 3", "queue = (COT,2) (bat,3)."],
            ["bat 3 cot 2", "cot bat", "cot 2 bat 3 hat 3", ""],
        ),
        ({"cat", "cot"}, ["cot cat", "{“cat”, “cot”}", "cat and cot"], ["cat", "cat cat cot"]),
        ({"a": 0, "b": -1}, ["b: -1, a: 0", "a=0; b=-1"], ["a: -1, b: 0", "a 0 b 1"]),
        (
            [["a"], ["b", "c"]],
            ["[[a],[b,c]]", "a; b c", "a / b, c"],
            ["[[a,b],[c]]", "a b c", "[[a],[b],[c]]"],
        ),
        (["hit", "hot"], ["hit -> hot", "hit-hot", "hit → hot"], ["hot hit"]),
        ([], ["[]", "empty", "nothing", "deque([])", "-"], ["0", "cat", ""]),
        (-1, ["-1", "it returns −1", "-1."], ["1", "-1 0"]),
        (5, ["five", " 5 "], ["50", "4"]),
        (False, ["false", "no"], ["true"]),
        (["h*t", "0001"], ["h*t 0001"], ["h*t 1"]),
    ],
)
def test_an_answer_is_taken_as_people_type_it(value, right, wrong):
    assert [typed for typed in right if not is_the_value(typed, value)] == []
    assert [typed for typed in wrong if is_the_value(typed, value)] == []


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("a, n = queue.popleft()", "a, n = queue.pop()", "on it, `popleft` is changed to `pop`"),
        ("a = queue.pop(0)", "a = queue.pop()", "on it, `0` is taken out"),
        (
            "if a == 1 and b == 1:",
            "if a == 1 and b >= 1:",
            "on it, `b == 1` is changed to `b >= 1`",
        ),
        ("    seen.add(a)", "    pass", "it is changed to `pass`"),
    ],
)
def test_a_change_is_told_in_few_words_that_fit_one_place(old, new, told):
    assert Change(Place("", 1), new).told(old, "it") == told


def test_a_loop_is_named_by_its_place_on_the_line_in_an_inner_function_too():
    code = "def f(a):\n def g():\n  for x in a: pass\n  return [y for x in a for y in x]"
    changes = read("changes", "a.py", code)["changes"]
    assert {text.strip(): words for _, text, words in changes if "[1:]" in text} == {
        text: f"the {name} on {{}} always leaves out its first item"
        for text, name in [
            ("for x in a[1:]: pass", "`for`"),
            ("return [y for x in a[1:] for y in x]", "first `for` from the left"),
            ("return [y for x in a for y in x[1:]]", "second `for` from the left"),
        ]
    }


def test_any_input_that_breaks_it_is_right(public_worker):
    files = {"answer.py": solution(4).encode()}
    [(number, line)] = [p for p in enumerate(solution(4).split("\n"), 1) if ".popleft()" in p[1]]
    change = Change(Place("answer.py", number), line.replace("popleft", "pop"))
    question = Question("Break it", "ladder_length", "", "", change=change)

    def judged(typed):
        return public_worker.call(actions.judgement_of, COURSE.find(4), files, question, typed)

    for typed in ["aa bb ab,ac,bb,bc", 'ladder_length("aa", "bb", ["ab", "ac", "bb", "bc"])']:
        assert judged(typed).is_right
    assert judged("aa, bb, [ab, ac, bb, bc]").is_right
    missed = judged("cat cot cot")
    assert not missed.is_right and "still right" in missed.text and missed.replay.turns
    with pytest.raises(BadInput, match="must differ"):
        judged("cat cat cot")


def test_the_quiz_waits_for_a_pass_and_replays_after_a_wrong_answer(workspace):
    assert "does not yet" in flat(ladder("quiz", "4", cwd=workspace, expect=1))
    write_files(workspace, {"exercises/s04_word_ladder.py": solution(4)})
    blind = ladder("quiz", "4", "--seed", "s", cwd=workspace, stdin="zzz\nzzz\n")
    assert "0 of 2 right" in blind and blind.count("Each row shows the variables") == 2
    keys = "\n".join(re.findall(r"The answer is: (.*)", blind))
    assert "2 of 2 right" in ladder("quiz", "--seed", "s", cwd=workspace, stdin=keys)
    skipped = ladder("quiz", "--seed", "s", cwd=workspace, stdin="\n")
    assert "The answer is" in skipped and "✗" not in skipped and "✗ The answer is" in blind
    assert "1 of 11" in ladder(cwd=workspace)


@thorough_only
def test_viva_pages(tmp_path, open_page):
    markup = solution(4).replace(
        "    seen = ", '    note = "</pre><script>alert(1)</script>"\n    seen = '
    )
    work = {"a.py": solution(4), "b.py": solution(4), "c.py": markup, "d.py": "x = 1"}
    write_files(tmp_path / "class", work)
    ladder("grade", "--class", "class", "--steps", "3,4", cwd=tmp_path)
    assert "reference solution: d." in flat(ladder("viva", "results", cwd=tmp_path))
    files = [tmp_path / "results/viva" / name for name in ("questions.html", "key.html")]
    first = [file.read_bytes() for file in files]
    page = open_page(files[0])
    asked = page.locator("section ol").all_inner_texts()
    assert len(set(asked)) == 4 and "alert(1)" in page.inner_text("body")
    page.pdf(path=tmp_path / "pages.pdf")
    assert len(PdfReader(tmp_path / "pages.pdf").pages) == 4
    assert open_page(files[1]).locator("li").count() == 12
    ladder("viva", "results", cwd=tmp_path)
    assert [file.read_bytes() for file in files] == first
    ladder("viva", "results", "b", cwd=tmp_path)
    assert [file.read_bytes() for file in files] == first  # The others' pages stay.
    shutil.rmtree(tmp_path / "results/viva")
    ladder("viva", "results", "b", cwd=tmp_path)
    [again] = open_page(files[0]).locator("section ol").all_inner_texts()
    assert again in asked


@pytest.mark.parametrize(
    ("value", "typed"), [([["a"], ["b"]], '[["a", "b"]]'), ({"a": 1}, '{1: "a"}'), (["1"], "[1]")]
)
def test_python_means_what_it_does_in_python(value, typed):
    assert is_the_value(repr(value), value) and not is_the_value(typed, value)


def test_a_change_is_told_with_balanced_brackets():
    change = Change(Place("a.py", 1), "queue = deque([begin])", "")
    told = change.told("queue = deque([(begin, 1)])", "it")
    assert all(part.count("(") == part.count(")") for part in told.split("`"))


def test_a_listing_has_no_comment_and_no_trial_run(public_worker):
    code = solution(4).replace("return length", "return length  # The answer is 5.")
    code += "\nprint(ladder_length('a', 'b', ['b']))\n"
    [lines] = quiz_on(public_worker, code, COURSE.find(4), "0").listing.values()
    text = "\n".join(line for _, line in lines)
    assert "return length" in text and "#" not in text and "print" not in text
