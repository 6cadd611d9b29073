"""Options give the marks that they show, and no decision goes stale in silence."""

from random import Random

import pytest

from classes import RIGHT, WRONG
from grader.classroom.exporting import opened
from grader.classroom.folder import Folder
from grader.classroom.reports.review import review_items, warnings_about
from grader.errors import BadInput
from helpers import (
    THOROUGH,
    ladder,
    notebook,
    results_in,
    solution,
    stride,
    stub,
    write_files,
)

ZERO = "def levels(start, neighbours):\n    return 0\n"
MISNAMED = RIGHT.replace("def levels", "def solve")


def canvas(number, name, is_late=False):
    return f"one{'_LATE' if is_late else ''}_4001_{9000 + number}_{name}"


def brightspace(number, name, is_late=False):
    return f"4001-88 - one - Mar {5 if is_late else 2}, 2027 {number + 1}00 AM - {name}"


def scores(result):
    return sorted(option.score for option in result.options)


@pytest.mark.parametrize("seed", range(0, 24, stride(3 if THOROUGH else 8)))
def test_random_histories(term, seed):
    random, download, is_late, was = Random(seed), {}, False, None
    named = (canvas, brightspace)[seed % 2]
    for turn in range(7):
        is_upload = not was or random.random() < 0.6
        if is_upload:
            is_late = is_late or random.random() < 0.3
            name = named(turn, random.choice(["a.py", "a.py", "b.py"]), is_late)
            download[name] = random.choice([RIGHT, WRONG, ZERO, MISNAMED, stub(2)])
        elif options := results_in(term.out)["one_4001"].get("options"):
            term.add_row(random.choice(options))
        else:
            column, value = random.choice([("add", 5), ("mark", 7), ("extension", "all")])
            term.add_row({"id": "4001", column: value, "comment": turn}, alone=True)
        now = term.grade(download)["one_4001"]
        if was and was.score != now.score:
            [notice] = term.changes
            assert f"{was.score} → {now.score}" in notice and "kit" not in notice
        is_set = now.adjustment.mark is not None or now.adjustment.add
        if is_upload and (
            is_set or was and was.adjustment.use and now.score < max([0, *scores(now)])
        ):
            assert warnings_about([now])
        assert now.score <= 20 or warnings_about([now])
        assert bool(now.options) == bool(review_items(now))
        assert opened(term.out).results[0].options == now.options
        for option in results_in(term.out)["one_4001"].get("options", []):
            (trial := term.copy()).add_row(option, alone=random.random() < 0.3)
            assert trial.grade()["one_4001"].score == option["score"], option
        was = now


@pytest.mark.parametrize("named", [canvas, brightspace])
@pytest.mark.parametrize("names", ["aaa", "abc"])
def test_each_upload_is_an_option(term, named, names):
    uploads = enumerate(zip(names, [RIGHT, ZERO, WRONG]))
    [result] = term.grade({named(n, f"{name}.py"): code for n, (name, code) in uploads}).values()
    assert scores(result) == [0, result.score, 20]
    assert {code for o in result.options for code in o.code.values()} == {RIGHT, ZERO, WRONG}
    term.add_row(results_in(term.out)["one_4001"]["options"][0])
    [confirmed] = term.grade().values()
    assert confirmed.score == result.score and not review_items(confirmed)


@pytest.mark.parametrize("named", [canvas, brightspace])
def test_the_work_that_was_on_time(term, named):
    download = {named(0, "first.py"): RIGHT, named(1, "final.py", True): RIGHT + "# Again."}
    [result] = term.grade(download).values()
    assert scores(result) == [10, 20] and "on time" in result.options[1].about


def test_only_those_with_a_real_choice_are_listed(term):
    download = {"essay/a.py": WRONG, "essay/README.txt": "!", "essay/essay.pdf": "%PDF"}
    download |= {"tests/a.py": WRONG, "tests/mine.py": "print(1)", "stub/a.py": stub(2)}
    download |= {"draft/s02_levels.py": WRONG, "draft/old.py": ZERO, "renamed/a.py": MISNAMED}
    download |= {"twins/a.py": RIGHT, "twins/b.py": ZERO}
    listed = {id: r for id, r in term.grade(download).items() if review_items(r)}
    best = {id: max(r.options, key=lambda option: option.score) for id, r in listed.items()}
    assert {id: (option.row.use, option.score) for id, option in best.items()} == {
        "renamed": ("a.py:solve as levels", 20),
        "twins": ("a.py", 20),
    }
    term.add_row({"id": "renamed", "use": "a.py:solve"})
    assert term.grade()["renamed"].score == 20


@pytest.mark.parametrize("row", [{"add": 18}, {"mark": 3}, {"use": "a.py"}, {"extension": "all"}])
@pytest.mark.parametrize("is_kept", [True, False])
def test_new_work_reopens_a_decision(term, row, is_kept):
    term.grade(first := {canvas(0, "a.py"): ZERO})
    term.add_row({"id": "4001", **row})
    assert not review_items(term.grade()["one_4001"])
    term.grade((first if is_kept else {}) | {canvas(1, "b.py", True): RIGHT})
    assert warnings_about(opened(term.out).results)
    term.add_row(results_in(term.out)["one_4001"]["options"][0])
    assert not review_items(term.grade()["one_4001"])


@pytest.mark.parametrize("way", ["code", "cell", "path", "download"])
def test_a_mend_lasts(term, way):
    own = {"b/a.ipynb": notebook("x = 1", ZERO)} if way == "cell" else {"b/a.py": ZERO}
    term.grade(download := {"a/a.py": RIGHT, "c/a.py": RIGHT, **own})
    if way == "path":
        term.grade(paths={"b.py": RIGHT})
    elif way != "download":
        [path] = [p for p in term.out.glob("code/b/*") if "levels" in p.read_text()]
        path.write_text(RIGHT, "utf-8")
        with pytest.raises(BadInput, match="must be graded"):
            opened(term.out)
    for given in ({"b/a.py": RIGHT} if way == "download" else None, download, None):
        results = term.grade(given).values()
        assert [(result.score, review_items(result)) for result in results] == [(20, [])] * 3
    result = term.grade(download | {"b/more.py": "x = 1"})["b"]
    assert term.changes if way == "download" else result.score == 20 and warnings_about([result])


def test_what_changed_last(term):
    term.grade({"طالب/a.pdf": "%PDF"})
    term.grade({"طالب/a.py": RIGHT})
    said = ["Student طالب, mark: 0 → 20 (different files were handed in)"]
    assert term.changes == said
    term.add_row({"id": "طالب", "comment": "Good"})
    term.grade()
    assert Folder(term.out).memory.changes == said


def test_a_later_readme_that_quotes_the_function_displaces_no_answer(tmp_path):
    quoted = "My answer:\n\n```python\ndef levels(start, neighbours):\n    return ...\n```\n"
    entry = "class/Task_u1_attempt_2026-03-0{}-21-02-38_{}".format
    write_files(tmp_path, {entry(1, "a.py"): solution(2), entry(2, "README.md"): quoted})
    ladder("grade", "--class", "class", "--steps", "2", cwd=tmp_path)
    assert [one["score"] for one in results_in(tmp_path / "results").values()] == [20]
