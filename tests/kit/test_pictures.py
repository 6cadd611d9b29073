"""The replay, in the terminal and in a real browser."""

import pytest

from grader.authoring.catalogue import samples
from helpers import COURSE, ladder, solution, write_files


def draw(workspace, number, sample=None, *options):
    step = COURSE.find(number)
    code = {s.name: s.code for s in samples(step)}[sample] if sample else solution(number)
    write_files(workspace, {f"exercises/{step.file}": code})
    text = ladder("show", number, *options, cwd=workspace)
    return text, workspace / "pictures" / f"{step.module}.html"


def words(page, state):
    found = page.locator(f"section >> nth=0 >> .word.{state}").all()
    return {word.get_attribute("data-word") for word in found}


def test_stepping_through_a_right_search(workspace, open_page):
    text, path = draw(workspace, 3)
    assert "level 2: dot(3) lot(4)" in text
    page = open_page(path)
    assert len(words(page, "expanded")) == 7 and not words(page, "odd")
    page.keyboard.press("Home")
    assert (words(page, "expanded"), words(page, "frontier")) == (set(), {"hit"})
    page.keyboard.press("ArrowRight")
    page.click("#step")
    assert (words(page, "expanded"), words(page, "frontier")) == ({"hit", "hot"}, {"dot", "lot"})
    page.keyboard.press("ArrowLeft")
    assert page.text_content("#clock") == "move 1 of 7"

    page.click("h1")
    page.keyboard.press("Space")
    page.locator("#clock", has_not_text="move 1 ").wait_for()
    page.keyboard.press("Space")
    assert page.text_content("#play") == "Play"


@pytest.mark.parametrize(
    ("sample", "verdict", "badge"),
    [
        ("depth-first in pairs", "out of level order", "▼"),
        ("late-marking in pairs", "repeat", "×2"),
        ("no-visited in pairs", "repeats", "×"),
    ],
)
def test_a_wrong_search_looks_wrong(workspace, open_page, sample, verdict, badge):
    text, path = draw(workspace, 3, sample)
    yours, reference = open_page(path).locator("section").all()
    assert verdict in text and verdict in yours.locator(".verdict.wrong").text_content()
    assert badge in "".join(yours.locator(".badge").all_text_contents())
    assert reference.locator(".odd").count() == 0


def test_two_colours_meet(workspace, open_page):
    page = open_page(draw(workspace, 5)[1])
    assert "cog" in words(page, "far") and "hit" not in words(page, "far") and words(page, "met")
    assert page.locator(".rung >> visible=true").count() > 0


def test_a_step_without_a_trace_says_whose_search_it_is(workspace, open_page):
    text, path = draw(workspace, 4, "counts-changes in pairs")
    for shown in (text, open_page(path).text_content("main")):
        assert "The reference search, not yours" in shown and "returned 4, expected 5" in shown


def test_a_large_search_is_summarised(workspace, open_page):
    text, path = draw(workspace, 5, "one-sided in alternating", "--between", "cold", "warm")
    page = open_page(path)
    assert "█" in text and page.locator(".word").count() == 0
    assert page.locator(".summary").count() == 2 and path.stat().st_size < 50_000


def test_solve_draws_words_as_text(tmp_path, open_page):
    write_files(tmp_path, {"words": "<b>\n<i>\n"})
    ladder("solve", "<a>", "<i>", "--words", "words", "--show", "page.html", cwd=tmp_path)
    assert words(open_page(tmp_path / "page.html"), "frontier") == {"<b>", "<i>"}


def test_dark_and_light(workspace, open_page):
    page = open_page(draw(workspace, 2)[1])
    colours = set()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2
