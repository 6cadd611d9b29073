"""Nothing that is typed into the site is lost, in a real browser."""

import pytest
from playwright.sync_api import expect

from helpers import COURSE, solution, write_files
from site_driver import PATIENCE, served

FOURTH = COURSE.find(4).file
PLACES = ["#editor", ".cell >> nth=0", ".practice >> nth=0"]


def test_two_tabs_that_type_in_one_file_cell_or_practice_lose_nothing(site, open_tab):
    first, second = (open_tab(f"{site}#word-ladder") for _ in range(2))
    for place in PLACES:
        first.type_in_cell(place, "one\ntwo")
        second.shows(place, "onetwo")
        second.page.click(f"{place} >> .cm-content")
        second.page.keyboard.press("Control+Home")
        second.page.keyboard.type("A")
        first.shows(place, "Aonetwo")
        first.page.keyboard.type("B")  # Its cursor has stayed at the end.
        second.shows(place, "AonetwoB")
    second.page.reload()
    for place in PLACES:
        second.shows(place, "AonetwoB")
    second.press("Start again", ".practice >> nth=0")
    second.press("Your work")
    second.shows("dialog details", "A cell in “Word ladder”")
    second.press("Close")


def test_a_file_that_is_opened_replaces_the_work_and_a_copy_is_kept(site, open_tab, tmp_path):
    tab = open_tab(f"{site}#word-ladder")
    tab.type("mine = 1")
    assert tab.stored(FOURTH) == {"format": 1, "text": "mine = 1"}
    as_windows_saves_it = "\N{BYTE ORDER MARK}" + solution(4).replace("\n", "\r\n")
    files = {"answer (2).py": as_windows_saves_it, "two.py": solution(2), "a.zip": "no zip"}
    write_files(tmp_path, files)
    tab.press("Your work")
    tab.page.set_input_files("dialog input", tmp_path / "a.zip")
    tab.shows("dialog .problem", "a.zip")
    tab.page.set_input_files("dialog input", [tmp_path / "answer (2).py", tmp_path / "two.py"])
    tab.shows("dialog", f"{FOURTH} is now as in answer (2).py")
    assert tab.stored(FOURTH)["text"] == solution(4)
    tab.shows("#progress", "2 of 11")  # Step 2 has not been visited.
    tab.press("Close")
    tab.download(tmp_path / "all.zip")

    tab.press("Your work")
    tab.page.click("dialog summary")
    tab.press("Put this back")
    assert tab.code == "mine = 1"
    tab.page.set_input_files("dialog input", tmp_path / "all.zip")
    tab.shows("#editor", "def ladder_length")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})", "not saving"),
        (
            "for (let n = 2**23; n; n >>= 1) try { localStorage[n] = 'x'.repeat(n) } catch {}",
            "full",
        ),
        (f"localStorage['ladder /sub-path/site/ file {FOURTH}'] = '{{\"format\": 2}}'", "newer"),
    ],
    ids=["refused", "full", "from a newer release"],
)
def test_the_page_says_when_work_is_not_being_kept(site, open_tab, script, words):
    open_tab.context.add_init_script(script)
    tab = open_tab(f"{site}#word-ladder")
    tab.type("mine = 1")
    tab.shows("#warning", words)
    assert tab.code == "mine = 1"


def test_download_does_not_wait_for_a_checker_that_never_loads(site_folder, open_tab):
    with served(site_folder, ["worker.js"] * 99) as address:
        tab = open_tab(address)
        tab.type("mine = 1")
        with tab.page.expect_download() as saved:
            tab.press("Download")
        assert saved.value.suggested_filename == "submission.zip"
        tab.shows("#result", "could not be loaded")


def test_work_leaves_a_frame_that_forbids_downloads(site, open_tab, browser):
    framed = open_tab(site)
    framed.page.goto(f"{site}offline.js")  # Any other page of the host will do.
    framed.page.evaluate(
        """() => document.body.replaceChildren(Object.assign(document.createElement("iframe"),
        {sandbox: "allow-scripts allow-same-origin", src: "./#word-ladder",
        width: 1200, height: 800}))"""
    )
    inside = framed.page.frame_locator("iframe")
    inside.locator("#editor .cm-content").fill(solution(4))
    inside.get_by_text("Download", exact=True).click()
    expect(inside.locator("dialog")).to_contain_text("may not let it save files")
    assert inside.get_by_label(FOURTH, exact=True).input_value() == solution(4)

    with browser.new_context() as elsewhere:
        page = elsewhere.new_page()
        page.goto(inside.get_by_label("That link").input_value())
        page.get_by_text("Take the work that came with this link").click()
        expect(page.locator("dialog")).to_contain_text(f"{FOURTH} is now", timeout=PATIENCE)


def test_next_weeks_site_on_the_same_host_takes_up_the_work(site, open_tab):
    entry = {"format": 1, "text": "mine = 1"}
    open_tab.context.add_init_script(
        f"localStorage['ladder /week-1/ file {FOURTH}'] = JSON.stringify({entry})"
    )
    tab = open_tab(f"{site}#word-ladder")
    tab.shows("dialog", f"copied here: {FOURTH}")
    assert tab.code == "mine = 1"
