"""The kit's other courses, routes and prices, and a unit of several weeks."""

import zipfile
from random import Random

import networkx
import pytest

from grader.authoring.catalogue import samples
from grader.authoring.verify import problems
from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course.loading import load_course
from grader.steps import Problem
from grader.steps.rules import is_close
from helpers import COURSE, THOROUGH, flat, ladder, solution, thorough_only, write_files

PRACTICAL, UNLABELLED = (
    load_course(COURSE.root / "courses" / n) for n in ("practical", "unlabelled")
)
STEPS = [(course, step) for course in (PRACTICAL, UNLABELLED) for step in course.steps]


@pytest.mark.parametrize(
    ("course", "step"), STEPS if THOROUGH else STEPS[1:2], ids=lambda x: getattr(x, "id", "")
)
def test_each_catalogue_is_judged_rightly(course, step):
    assert {program.correct for program in samples(step)} == {True, False}
    assert list(problems(course, step, "another seed")) == []


def test_no_method_is_named_before_a_pass():
    for step in UNLABELLED.steps:
        texts = [step.title, *step.hints, step.stub.read_text(), step.tests("public").read_text()]
        before = " ".join(texts).lower()
        assert not any(word in before for word in ("breadth", "bfs", "dijkstra", "queue", "search"))
        assert "node" in before and "search" in step.afterwards and not step.lesson.exists()


def test_breadth_first_search_on_prices_is_told_why_it_fails():
    step = UNLABELLED.find("tolls")
    [program] = [one for one in samples(step) if one.mistake == "ignores-prices"]
    with Worker(Plan(UNLABELLED, (step.id,))) as worker:
        message = worker.grade("", program.files).steps[0].failures[0].feedback.message
    assert "a → c (9): 1 move, at a price of 9. But a → b (2) → c (3) costs only 5" in message


@pytest.mark.parametrize("seed", range(20))
def test_the_cheapest_route_is_that_of_networkx(seed):
    rng, graph = Random(seed), networkx.gnm_random_graph(12, 30, seed, directed=True)
    for link in graph.edges.values():
        link["weight"] = rng.choice([0, 0.1, 1, 7])
    problem = Problem([0], [11], graph.__getitem__, price=lambda a, b: graph[a][b]["weight"])
    least = networkx.single_source_dijkstra_path_length(graph, 0).get(11)
    assert problem.length() == (None if least is None else pytest.approx(least))


ROUTE_RULES = """from grader.steps import Problem, SearchRules
class Climb(SearchRules):
    returns, unit = "route", "numbers"
    def inputs(self, rng, size):
        return rng.randint(0, 2), rng.randint(0, size)
    def problem(self, low, high):
        return Problem([low], [high], lambda n: [n + 1] if n < high else [])
CLIMB = Climb()
"""


def test_a_route_with_no_move_is_a_slip_of_its_own(tmp_path):
    code = "def climb(low, high): return list(range(low, high + 1))"
    files = {
        "course.toml": '[[step]]\nid = "climb"\ntitle = "Climb"\nfile = "s01_climb.py"',
        "exercises/s01_climb.py": "def climb(low, high):\n    raise NotImplementedError",
        "solutions/s01_climb.py": code,
        "rules/s01_climb.py": ROUTE_RULES,
        "tests/public/test_s01_climb.py": "def test_stay(climb):\n    assert climb(1, 1) == [1]",
    }
    slips = {
        "[::-1]": {"reversed-ladder"},
        "[1:]": {"missing-end"},
        " * (low != high)": {"start-is-goal"},
        "[::-1] * (low != high)": {"reversed-ladder", "start-is-goal"},
    }
    with Worker(Plan(load_course(write_files(tmp_path, files)), ("climb",), "seed")) as worker:
        for fault, expected in slips.items():
            [step] = worker.grade("", {"s01_climb.py": (code + fault).encode()}).steps
            assert {slip for check in step.checks for slip in check.slips} == expected, fault


def test_floats_have_a_tolerance_at_any_depth():
    assert is_close({"a": [(0.1 + 0.2, {1 / 3 * 3})]}, {"a": [(0.3, {1.0})]})
    for answer in ([0.301], (0.3,), [0.3, 0.3], ["0.3"], [10**400]):
        assert not is_close(answer, [0.3])
    assert not is_close([10.0**15 + 1], [10**15])


def test_a_workspace_gets_the_files_and_is_offered_only_what_there_is(tmp_path):
    assert "ladder lesson" not in ladder("init", "work", "--course", "practical", cwd=tmp_path)
    step, work = PRACTICAL.find("degrees"), tmp_path / "work"
    assert (work / "exercises/menu/uses.csv").exists() and (work / "exercises/kitchen.py").exists()
    assert "lesson" not in ladder("check", "2", cwd=work, expect=1) + ladder(cwd=work)
    write_files(work, {f"exercises/{step.file}": step.solutions()[0].read_text()})
    assert "Note" not in ladder("check", "3", cwd=work)


@thorough_only
def test_next_weeks_pack_has_what_it_builds_on_and_leaves_last_weeks_work_alone(tmp_path):
    for week, steps in {"one": "3,4,6", "two": "10"}.items():
        write_files(tmp_path, {"s.toml": f'steps = "{steps}"'})
        ladder("handout", "--config", "s.toml", "--out", f"{week}.zip", cwd=tmp_path)
        with zipfile.ZipFile(tmp_path / f"{week}.zip") as pack:
            pack.extractall(tmp_path, [name for name in pack.namelist() if "course_data" in name])
        told = ladder("init", "work", "--course", "word-ladder/grader/course_data", cwd=tmp_path)
        if week == "one":
            assert "not marked: Step 1 · Neighbours" in flat(told) and "60 points" in told
            write_files(tmp_path / "work", {"exercises/s01_neighbours.py": solution(1)})
    write_files(tmp_path / "work", {"exercises/s10_open_lock.py": "# Not begun."})
    assert "rename" not in ladder("check", cwd=tmp_path / "work", expect=1)
    assert (tmp_path / "work/exercises/s01_neighbours.py").read_text() == solution(1)


@thorough_only
def test_a_changed_built_in_step_can_replace_its_checks(tmp_path):
    file = COURSE.find(6).file
    files = {
        "course.toml": "include = [6]\n",
        f"solutions/{file}": solution(6).replace("return []", "return None"),
    }
    files["catalogue/s06_shortest_ladder.toml"] = ""
    files[f"exercises/{file}"] = "def shortest_ladder(a, b, c):\n    raise NotImplementedError"
    assert "own_checks = true" in flat(ladder("verify", cwd=write_files(tmp_path, files), expect=1))
    files["course.toml"] += '[[step]]\nid = "shortest-ladder"\nown_checks = true'
    files[f"tests/public/test_{file}"] = (
        "def test_none(shortest_ladder):\n    assert shortest_ladder('a', 'b', []) is None"
    )
    assert "✓ Step 6" in ladder("verify", cwd=write_files(tmp_path, files))
