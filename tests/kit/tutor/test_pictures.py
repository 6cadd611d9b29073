"""`show`, `walk`, `try` and `cost`: in the terminal, and in a real browser."""

import pytest

from grader.authoring.catalogue import samples
from grader.errors import BadInput
from grader.learn.actions import replay_of
from grader.learn.cost import charts
from grader.learn.trying import try_input
from grader.tutor.replay.views import as_table
from grader.tutor.replay.views import page as as_page
from helpers import COURSE, encoded, flat, ladder, solution, write_files


def files_of(number, sample=None):
    step = COURSE.find(number)
    code = {s.name: s.code for s in samples(step)}[sample] if sample else solution(number)
    return encoded({f"exercises/{step.file}": code})


@pytest.fixture
def draw(public_worker, open_page, tmp_path):
    def drawn(number, sample=None, *typed):
        replay = public_worker.call(replay_of, COURSE.find(number), files_of(number, sample), typed)
        return open_page(write_files(tmp_path, {"p.html": as_page(replay)}) / "p.html")

    return drawn


def held_by(page, variable):
    nodes = page.locator(f".node[data-held-by~={variable}]").all()
    return {node.get_attribute("data-node") for node in nodes}


def test_source_variables_and_graph_move_together(draw):
    page = draw(3)
    assert (
        "which is right" in page.text_content(".verdict") and not page.locator(".finding").count()
    )
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.click("[data-do=step]")
    assert (held_by(page, "queue"), held_by(page, "word")) == ({"dot", "lot"}, {"hot"})
    assert 'queue = deque(["dot", "lot"])' in page.text_content(".variables")
    page.select_option("select", "line")
    page.click("[data-do=step]")
    assert "popleft" in page.text_content(".now") and held_by(page, "queue") == {"lot"}

    page.keyboard.press("Space")  # On a button, it presses that one.
    assert page.text_content("[data-do=play]") == "Play" and "popleft" not in page.text_content(
        ".now"
    )
    page.focus(".replay")
    page.keyboard.press("Space")
    assert page.text_content("[data-do=play]") == "Pause"
    page.locator(".status", has_text="Turn 4").wait_for()


@pytest.mark.parametrize(
    ("step", "sample", "sentence", "running", "at_fault"),
    [
        (3, "no-visited in pairs", "a second time", "queue.append", None),
        (4, "depth-first in pairs", "is still waiting in queue", "queue.pop()", "queue.pop()"),
        (5, "half-level in queues", "turns to the other side", "popleft", None),
        (10, "missing-move in leetcode", "does not join q", "popleft", None),
        (11, "wraps-round in leetcode", "is outside the grid", "for i, j, d in q", None),
    ],
)
def test_it_opens_at_the_first_wrong_move(draw, step, sample, sentence, running, at_fault):
    page = draw(step, sample)
    assert sentence in page.text_content(".finding") and running in page.text_content(".now")
    marked = page.locator(".at-fault").all_text_contents()
    assert [at_fault in line for line in marked] == ([True] if at_fault else [])
    assert page.text_content(".diagnosis") and page.locator(".blamed").count()
    assert page.locator(".cut").count() or not sample.startswith("no-visited")


def test_the_arrow_keys_still_step_after_a_choice_of_stride(draw):
    page = draw(3)
    page.focus("select")
    page.select_option("select", "line")
    before = int(page.input_value("input"))
    page.keyboard.press("ArrowLeft")
    assert (page.input_value("select"), int(page.input_value("input"))) == ("line", before - 1)


def test_it_fits_a_phone_in_both_themes(draw):
    page, colours = draw(5), set()
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    buttons, variables = (page.locator(part).bounding_box() for part in (".controls", ".variables"))
    assert variables["y"] - buttons["y"] < 300
    assert page.locator(".node text").first.bounding_box()["height"] >= 12
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.querySelector('.replay')).color"))
    assert len(colours) == 2


def test_code_and_words_stay_text(public_worker, open_page, tmp_path):
    code = "def levels(start, neighbours):\n    x = '</script><img src=x onerror=alert(1)>'"
    replay = public_worker.call(replay_of, COURSE.find(2), encoded({"a.py": code}), ())
    page = open_page(write_files(tmp_path, {"p.html": as_page(replay), "w": "<b>\n<i>"}) / "p.html")
    assert "<img" in page.text_content(".variables") and not page.locator("img").count()
    told = ladder("solve", "<a>", "<i>", "--words", "w", "--show", "page.html", cwd=tmp_path)
    assert "page.html" in told and "<b>" in held_by(open_page(tmp_path / "page.html"), "seen")


def test_the_commands(workspace):
    write_files(workspace, files_of(4, "depth-first in pairs") | files_of(5))
    assert "3 ✗" in ladder("walk", "4", cwd=workspace)
    shown = ladder("show", "5", "--between", "COLD", "WARM", cwd=workspace)
    assert "Your search expands" in shown and (workspace / "pictures").is_dir()
    tried = ladder("try", "4", "aa", "bb", "ab,ac,bb,bc", cwd=workspace, expect=1)
    assert "Yours:  4\nRight:  3" in tried
    assert "the reference, about N." in flat(ladder("cost", "4", cwd=workspace))


def test_a_row_ends_where_its_turn_does(public_worker):
    code = """def levels(start, neighbours):
    level, found = [start], []
    while level:
        found.append(level)
        below = []
        for word in level:
            below += neighbours(word)
        level = below
    return found"""
    first = (
        public_worker.call(replay_of, COURSE.find(2), encoded({"a.py": code}), ()).turns[0].values
    )
    assert (first["word"], first["level"], first["below"]) == ('"hit"', '["hit"]', '["hot", "bit"]')


def test_a_stub_gets_the_reference_search_under_that_name(public_worker):
    step = COURSE.find(6)
    table = as_table(public_worker.call(replay_of, step, {step.file: step.stub.read_bytes()}, ()))
    assert "The reference search, not yours" in table and '["dot", "lot"]' in table


def test_the_reference_search_of_a_tree_needs_no_queue_and_no_visited_set(public_worker):
    for number, names in {2: {"level"}, 3: {"takes", "new", "queue", "seen"}}.items():
        step = COURSE.find(number)
        replay = public_worker.call(replay_of, step, {step.file: step.stub.read_bytes()}, ())
        assert set(replay.turns[0].values) == names


@pytest.mark.parametrize(
    ("step", "typed", "right"),
    [
        (1, "cat cot,bat", '["bat", "cot"]'),
        (1, "one_apart CAT cot", "True"),
        (2, "a a-b-c,a-d", '[["a"], ["b", "d"], ["c"]]'),
        (3, "cat cot dot", '{"cat": 0, "cot": 1, "dot": 2}'),
        (4, '"cat" "cog" ["cot","cog"]', "3"),
        (4, "cat cog -", "0"),
        (4, "cold warm", "5"),
        (5, "a c a-b-c", "3"),
        (7, "at", '{"*t": ["at"], "a*": ["at"]}'),
        (7, "at it,an", '["an", "it"]'),
        (9, "gattacaa gattacac gattacac", "1"),
        (10, "0001 0002", "4"),
        (11, "01,10", "2"),
        (11, "[[0,1],[1,1]]", "-1"),
    ],
)
def test_typed_input(public_worker, step, typed, right):
    tried = public_worker.call(try_input, COURSE.find(step), files_of(step), typed.split())[-1]
    assert tried.is_right and f"Right:  {right}\n" in tried.text


@pytest.mark.parametrize(
    ("step", "typed", "cause"),
    [
        (2, "a a-b-a", "In a tree"),
        (4, "cat", "Give 3 arguments"),
        (4, "cat cart cart", "one length"),
        (4, "cat cat cot", "must differ"),
        (10, "- 12", "four digits"),
        (11, "01,1", "square"),
    ],
)
def test_typed_input_outside_the_task(public_worker, step, typed, cause):
    with pytest.raises(BadInput, match=f"{cause}.*For example"):
        public_worker.call(try_input, COURSE.find(step), files_of(step), typed.split())


@pytest.mark.parametrize("step", COURSE.steps, ids=lambda step: step.id)
def test_every_reference_can_be_measured(public_worker, step):
    for chart in public_worker.call(charts, step, files_of(step.number)):
        assert len(chart.curves[0].costs) == 4 and "²" not in chart.summary


def test_cost_shows_the_growth_and_the_line(public_worker):
    [chart] = public_worker.call(charts, COURSE.find(4), files_of(4, "all-pairs in scans"))
    assert "about N²" in chart.summary and "the reference, about N." in chart.summary
    assert "zip(a, b)" in chart.lines
