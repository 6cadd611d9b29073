"""A class's folder forgets nothing, and what counts follows from all that it has seen."""

import json
from random import Random

import pytest
from term import Term

from classes import RIGHT, WRONG
from grader.classroom.exporting import opened
from grader.classroom.folder import Folder
from grader.classroom.reports.feedback import feedback_text
from grader.classroom.reports.review import review_items
from grader.errors import BadInput
from helpers import COURSE, flat, ladder, results_in, solution, stride, thorough_only, write_files

ZERO = "def levels(start, neighbours):\n    return 0\n"
MISNAMED = RIGHT.replace("def levels", "def solve")
PEOPLE = 401, 402, 403


def canvas(name, who, day, file):
    return {f"{name}{'_LATE' * (day > 4)}_{who}_{9000 + 10 * day + who % 10}_{file}": None}


def gradescope(name, who, day, file):
    record = f"submission_{who}{day}:\n  :created_at: 2027-03-0{day} 10:00:00 Z\n  :submitters:\n"
    record += f"  - {{':name': {name}, ':sid': {who}}}\n"
    return {f"submission_{who}{day}/{file}": None, "submission_metadata.yml": record}


# Each gives the entries of one upload. The file itself has None.
TIMED = {
    "canvas": canvas,
    "blackboard": lambda n, who, day, f: {f"Lab_{who}_attempt_2027-03-0{day}-10-00-00_{f}": None},
    "brightspace": lambda n, who, day, f: {f"{who}-88 - {n} - Mar {day}, 2027 900 AM - {f}": None},
    "gradescope": gradescope,
}
LAYOUTS = TIMED | {
    "moodle": lambda name, who, day, file: {f"{name}_{who}_assignsubmission_file/{file}": None},
    "plain": lambda name, who, day, file: {f"{who}/{file}": None},
}


def download(layout, uploads):
    entries = {}
    for *where, code in uploads:
        for name, text in LAYOUTS[layout](*where).items():
            entries[name] = code if text is None else entries.get(name, "") + text
    return entries


def history(random, layout):
    """Downloads in the order of their days, in which names change and anyone may be missing."""
    latest, downloads = {}, []
    for day in range(1, 7):
        for who in random.sample(PEOPLE, random.randint(1, 2)):
            code = f"{random.choice([RIGHT, WRONG, ZERO, MISNAMED])}# {who}, day {day}\n"
            name, file = random.choice(["old", "new"]), random.choice(["a.py", "b.py"])
            latest[who] = name, who, day, file, code
        present = [one for one in latest.values() if one[2] == day or random.random() < 0.7]
        downloads.append(download(layout, present))
    return downloads


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def kept(folder):
    record = Folder(folder).record
    versions = (opened for member in record.members() for opened in record.versions(member)[0])
    uploads = {
        data for opened in versions for _, contents in opened for data in contents.files.values()
    }
    return uploads | {path.read_bytes() for path in folder.glob("[bm]*/**/*.py*")}


@pytest.mark.parametrize("seed", range(0, 4, stride(4)))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_upload_is_lost_and_a_second_run_changes_nothing(term, layout, seed):
    random, given, comments = Random(f"{layout} {seed}"), set(), {}
    downloads = history(random, layout)
    random.shuffle(downloads)
    for turn, entries in enumerate(downloads):
        runs = [{"download": entries}]
        who = random.choice([one for one in PEOPLE if any(str(one) in name for name in entries)])
        lone = {"paths": {f"{random.choice([who, 'guest'])}.py": f"{RIGHT}# Given, {turn}\n"}}
        runs += [lone] * (random.random() < 0.5)
        for run in runs:
            results = term.grade(**run)
            [files] = run.values()
            given |= {code.encode() for name, code in files.items() if name.endswith(".py")}
            before = contents(term.out)
            term.grade(**run)
            assert contents(term.out) == before
        [id] = [id for id in results if str(who) in id]
        term.add_row({"id": id, "add": 1, "comment": f"Turn {turn}."})
        comments.setdefault(who, []).append(f"Turn {turn}.")
    results = term.grade()
    assert given <= kept(term.out)
    for who, own in comments.items():
        [result] = [result for id, result in results.items() if str(who) in id]
        assert result.adjustment.comment.split("\n") == own


@pytest.mark.parametrize("seed", range(0, 4, stride(4)))
@pytest.mark.parametrize("layout", TIMED)
@thorough_only
def test_where_times_are_known_the_order_of_the_runs_does_not_matter(tmp_path, pool, layout, seed):
    random, ends = Random(f"{layout} {seed}"), []
    downloads = history(random, layout)
    for number, order in enumerate([downloads, downloads[::-1], random.sample(downloads, 6)]):
        term = Term(tmp_path / str(number), pool)
        for entries in order:
            results = term.grade(entries)
        ends.append({id: (r.score, r.code, r.student, r.unused) for id, r in results.items()})
    assert ends[0] == ends[1] == ends[2]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_older_download_adds_nothing(term, layout):
    other = "other", 402, 1, "a.py", RIGHT
    old, new = (
        download(layout, [("one", 401, *one), other])
        for one in [(1, "a.py", ZERO), (3, "a.py", RIGHT)]
    )
    for entries in (old, new, old):
        results = term.grade(entries)
    assert [(r.score, review_items(r)) for r in results.values()] == [(20, [])] * 2


def test_without_times_an_earlier_version_is_an_option(term):
    term.grade({"a/a.py": RIGHT, "b/a.py": RIGHT})
    result = term.grade({"a/a.pdf": "%PDF", "b/a.py": RIGHT})["a"]
    assert (result.score, result.status) == (0, "unreadable")
    term.add_row(results_in(term.out)["a"]["options"][-1])
    result = term.grade()["a"]
    assert result.score == 20 and "chose what counts: an earlier upload" in feedback_text(
        COURSE, result
    )


def test_going_back_to_earlier_files_is_told_to_both(term):
    for turn, code in enumerate([WRONG, RIGHT, WRONG]):
        result = term.grade({"a/a.py": code, "b/a.py": f"{RIGHT}# {turn}"})["a"]
    assert result.score == 20 and "an earlier one had too" in review_items(result)[0].flag.cause
    assert "the same as an earlier upload" in flat(feedback_text(COURSE, result))


def test_a_file_that_is_given_again_counts_again(term):
    scores = [term.grade(paths={"a.py": code})["a"].score for code in (RIGHT, ZERO, RIGHT)]
    assert scores == [20, 0, 20]


def test_a_second_file_joins_the_first_under_its_settings(tmp_path):
    write_files(tmp_path, {"a.py": RIGHT, "b.py": RIGHT, "s.toml": "steps = 2\nweights.2 = 30"})
    ladder("grade", "a.py", "--config", "s.toml", cwd=tmp_path)
    ladder("grade", "b.py", cwd=tmp_path)
    assert {id: r["score"] for id, r in results_in(tmp_path / "results").items()} == {
        "a": 30,
        "b": 30,
    }


def test_unchanged_files_make_no_mend(term):
    term.grade({"a/a.py": WRONG, "b/a.py": RIGHT})
    assert not term.grade(paths={"a/a.py": WRONG})["a"].mend
    assert term.grade({"a/a.py": RIGHT, "b/a.py": RIGHT})["a"].score == 20


def test_a_mend_and_its_row_in_one_run_are_not_stale(term):
    term.grade({"a/a.py": ZERO, "b/a.py": RIGHT})
    term.add_row({"id": "a", "add": -2})
    result = term.grade(paths={"a/a.py": RIGHT})["a"]
    assert (result.score, review_items(result)) == (18, [])


def test_a_student_can_be_left_out_and_brought_back(term):
    term.grade({"a/a.py": RIGHT, "b/a.py": RIGHT})
    term.add_row({"id": "a", "use": "None"})
    with pytest.raises(BadInput, match="must be graded"):
        opened(term.out)
    assert list(term.grade()) == ["b"] == [result.id for result in opened(term.out).results]
    assert "Left out of the marks by `use`: a." in term.folder.notices
    term.add_row({"id": "b", "comment": "Good"}, alone=True)
    assert term.grade()["a"].score == 20


@pytest.mark.parametrize("layout", TIMED)
@pytest.mark.parametrize("first", [WRONG, RIGHT], ids=["wrong", "right"])
def test_a_newer_upload_with_a_misnamed_function_is_told_and_offered(term, layout, first):
    uploads = ("one", 401, 1, "a.py", first), ("one", 401, 2, "b.py", MISNAMED)
    [result] = term.grade(download(layout, uploads)).values()
    assert "b.py (it is newer" in flat(feedback_text(COURSE, result))
    assert "b.py (it is newer" in (term.out / "report.html").read_text("utf-8")
    assert max([result.score, *(option.score for option in result.options)]) == 20


def test_an_answer_to_a_step_that_does_not_count_is_told_to_both(term):
    result = term.grade(paths={"a.py": solution(9)})["a"]
    assert result.notes == ("a.py answers step 9, which does not count here.",)
    assert "step 9" in review_items(result)[0].flag.cause


def test_stated_days_late_count_and_can_be_taken_back(term):
    term.grade({"one_401_9001_a.py": RIGHT})
    term.add_row({"id": "401", "days_late": 2})
    [result] = opened(term.out).results
    assert result.score == 10 and "2.0 days late" in feedback_text(COURSE, result)
    term.add_row({"id": "401", "comment": "It was on time"}, alone=True)
    assert opened(term.out).results[0].score == 20


def test_pages_on_a_students_code_do_not_outlive_it(term):
    work = {"a/a.py": RIGHT, "b/a.py": RIGHT.replace("found", "old_name"), "c/a.py": WRONG}
    term.grade(work)
    ladder("viva", "results", cwd=term.home)
    ladder("explain", "results", "c", cwd=term.home)
    assert "3 pages" in ladder("viva", "results", "a", cwd=term.home)
    pages = term.out / "viva/questions.html"
    assert "old_name" in pages.read_text("utf-8") and list(term.out.glob("explain/c/*"))
    term.grade(work | {"b/a.py": RIGHT, "c/a.py": RIGHT})
    assert pages.read_text("utf-8").count("<section>") == 1 and not list(
        term.out.glob("explain/c/*")
    )
    assert "old_name" not in pages.read_text("utf-8")
    assert "run `ladder viva` again for b, c" in " ".join(term.folder.notices)


def test_a_record_from_a_newer_release_is_left_alone(term):
    term.grade(paths={"a.py": RIGHT})
    write_files(term.out, {"record.json": json.dumps({"format": 2})})
    assert "newer release" in flat(ladder("grade", cwd=term.home, expect=2))


@pytest.mark.parametrize("layout", ["canvas", "brightspace"])
def test_a_plain_folder_for_a_student_of_a_platform_is_their_next_upload(term, layout):
    first = download(layout, [("one", 401, 1, "a.py", ZERO), ("two", 402, 1, "a.py", ZERO)])
    term.grade(first)
    term.grade({"one_401/a.py": RIGHT, "one_401/util.py": "x = 1"})
    assert {id: r.score for id, r in term.grade(first).items()} == {"one_401": 20, "two_402": 0}
    assert term.grade(download(layout, [("one", 401, 3, "a.py", ZERO)]))["one_401"].score == 0


def test_two_students_with_one_number_stay_two(term):
    group, one = ("Team", 7, 1, "a.py", RIGHT), ("One", 7, 1, "a.py", ZERO)
    for extra in ([], [("Two", 8, 1, "a.py", ZERO)]):
        results = term.grade(download("moodle", [group, one, *extra]))
        assert (results["Team_7"].score, results["One_7"].score) == (20, 0)
