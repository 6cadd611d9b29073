"""`ladder site`: what it writes, and a learner's way through it in a real browser."""

import gzip
import io
import json
import os
import re
import subprocess
import urllib.request
import zipfile

import pytest
from playwright.sync_api import expect

from grader.course.loading import load_course
from grader.engine.cache import cache_folder
from helpers import (
    COURSE,
    LADDER,
    flat,
    ladder,
    results_in,
    solution,
    stub,
    write_files,
)
from site_driver import served

FOURTH = COURSE.find(4).file
DEPTH_FIRST = solution(4).replace("popleft", "pop")


def test_from_an_empty_profile_to_a_graded_download(site, open_tab, workspace, tmp_path):
    tab = open_tab(site)
    tab.shows("article", "Step 1")
    tab.press("3", "#steps")
    tab.page.fill(".predict input", "twice")
    tab.press("Look")
    tab.shows(".predict", "it is still waiting")
    tab.shows(".predict", "✓ Right")
    tab.press("Check", ".practice >> nth=0")
    tab.shows(".practice .output", "still has its gap")
    assert tab.check(solution(3)).startswith("✓")

    tab.press("4", "#steps")
    tab.shows("#file", FOURTH)
    tab.type(DEPTH_FIRST)  # A pause is enough.
    tab.shows("#result", "dives down one branch")
    tab.shows("#editor .at-fault", ".pop()")
    tab.shows(".replay .now", ".pop()")
    before = tab.page.inner_text(".replay .status")
    tab.press("Back", ".replay")
    assert tab.page.inner_text(".replay .status") != before
    tab.shows("#editor .replayed", tab.page.inner_text(".replay .now span").split("✗")[0].strip())

    tab.page.wait_for_selector("#offline")
    tab.page.reload()
    assert "dives down" in tab.result() and ".pop()" in tab.code
    open_tab.context.set_offline(True)
    tab.page.reload()
    assert tab.check(solution(4)).startswith("✓")
    tab.shows("#progress", "2 of 11")
    expect(tab.page.locator("#reminder")).to_be_visible()
    told = tab.download(tmp_path / "student.zip")
    expect(tab.page.locator("#reminder")).to_be_hidden()
    tab.page.click("[data-open=map]")
    tab.shows(".map li >> nth=2", "Never twice1 of 3 practices done")

    ladder("grade", "student.zip", cwd=tmp_path)
    [entry] = results_in(tmp_path / "results").values()
    assert entry["score"] == 40 and f"40 of {entry['max_score']} points" in told
    write_files(workspace, {f"exercises/{COURSE.find(n).file}": solution(n) for n in (3, 4)})
    ladder("submit", cwd=workspace)
    assert files_of(tmp_path / "student.zip") == files_of(workspace / "submission.zip")


def files_of(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_every_panel_is_a_click_away(site, open_tab):
    tab = open_tab(f"{site}#word-ladder")
    tab.press("Solutions")
    tab.shows("#panel", "once your answer passes")
    tab.press("Hints")
    tab.press("Give me a hint")
    tab.shows("#panel", "Hint 1 of")
    tab.check(solution(4).replace("    words =", "    print('<b id=mine>')\n    words ="))
    tab.press("Try")
    tab.page.fill("#panel input", "cat cog cot,cog")
    tab.press("Run", "#panel")
    tab.shows("#panel", "Yours is right")
    tab.shows("#panel", "<b id=mine>")
    tab.check(solution(4))
    for label, words in {"Cost": "Your work grows", "Solutions": "Level order"}.items():
        tab.press(label, "#tabs")
        tab.shows("#panel", words)
    tab.press("Quiz", "#tabs")
    tab.page.locator(".question input").first.fill("zzz")
    tab.press("Check", ".question >> nth=0")
    tab.shows(".question .replay", "Your code")
    tab.check(solution(4).replace("candidate", "another"))
    tab.shows("#panel .listing", "another")
    tab.press("Play", "header")
    tab.shows("dialog", "It can be done in")
    tab.press("Hint", "dialog")
    tab.shows("dialog", "will do")


def test_a_new_course_works_and_its_next_release_keeps_the_work(build_site, open_tab, tmp_path):
    ladder("new", "mine", cwd=tmp_path)
    [step] = load_course(tmp_path / "mine").steps
    lesson = f"lessons/{step.module}.md"
    write_files(tmp_path / "mine", {lesson: "```python\nkept = 1\n```\n\n```python\ngone = 1\n```"})
    out, answer = build_site("--course", "mine", cwd=tmp_path), step.solutions()[0].read_text()
    with served(out) as address:
        tab = open_tab(address)
        assert tab.check(answer).startswith("✓")
        tab.page.wait_for_selector("#offline")
        for number, cell in enumerate(tab.page.locator(".cell .cm-content").all()):
            cell.fill(f"mine = {number}")
        write_files(tmp_path / "mine", {lesson: "# A new lesson\n\n```python\nkept = 1\n```"})
        ladder("site", "--course", "mine", "--out", out, cwd=tmp_path)
        tab.page.reload()
        tab.shows("article", "A new lesson")
        tab.shows(".cell", "mine = 0")
        assert tab.page.locator("article details pre").all_text_contents() == ["mine = 1"]
        assert tab.result().startswith("✓") and tab.stored(step.file)["text"] == answer
    assert len(list(out.glob("release-*"))) == 1


def test_an_assignments_site_shows_it_and_holds_no_secret(build_site, open_tab, tmp_path):
    write_files(tmp_path, {"a.toml": 'steps = "3,4"\nseed = "zebra crossing"\nlate_penalty = 0.2'})
    out = build_site("--config", "a.toml", cwd=tmp_path)
    files = {path.name: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    files |= files_of(io.BytesIO(gzip.decompress(files["kit.zip.bin"])))
    files |= files_of(io.BytesIO(files["course.zip"]))
    assert [name for name in files if re.search("solutions/|hidden/|catalogue/", name)] == []
    for secret in ("zebra crossing", solution(4).partition("def ")[2]):
        spellings = secret.encode(), json.dumps(secret)[1:-1].encode()
        assert not any(text in data for data in files.values() for text in spellings)
    with served(out) as address:
        tab = open_tab(address)
        tab.press("3", "#steps")
        tab.shows("article", "Step 3")
        assert tab.page.locator("#steps a").all_inner_texts() == ["1", "3", "4"]
        assert tab.code.startswith(stub(3)[:20]) and tab.check(solution(3)).startswith("✓")
        tab.press("Assignment")
        tab.shows("dialog", "Late work loses 20%")
        tab.press("Close")
        assert "20 of 40 points, before any penalty for lateness" in tab.download(
            tmp_path / "a.zip"
        )


def test_without_node_it_says_so_and_writes_nothing(tmp_path):
    told = ladder("site", "--out", "out", cwd=tmp_path, expect=2, PATH=str(tmp_path))
    assert "needs Node 20 or later" in flat(told) and not (tmp_path / "out").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    write_files(tmp_path, {"out/index.html": "mine"})
    assert "Name a new folder" in flat(ladder("site", "--out", "out", cwd=tmp_path, expect=2))
    assert (tmp_path / "out/index.html").read_text() == "mine"


def test_it_is_served_on_this_machine_only(site, tmp_path):
    command = [*LADDER, "site", "--serve", "--port", "0"]
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "env": os.environ | {"BROWSER": "true"}}
    with subprocess.Popen(command, text=True, **options) as server:
        try:
            address = next(filter(None, (re.search(r"http://\S+", x) for x in server.stdout)))[0]
            assert address.startswith("http://127.0.0.1:")
            assert b"Word Ladder" in urllib.request.urlopen(address).read()
        finally:
            server.kill()


def test_typing_leaves_the_lesson_in_sight_and_steps_out_of_a_finished_block(site, open_tab):
    tab = open_tab(site)
    tab.type("# mine\n")
    tab.page.keyboard.type("def one_apart(a, b):\nif a == b:\nreturn False\nreturn 1 +")
    tab.shows("#summary", "cannot be run yet")
    tab.shows("#editor .at-fault", "return 1 +")
    assert tab.code.endswith("\n        return False\n    return 1 +")
    expect(tab.page.locator("article")).to_be_visible()


def test_on_a_phone_a_step_is_read_and_solved_with_no_sideways_scroll(site, open_tab):
    tab = open_tab(f"{site}#word-ladder")
    tab.page.set_viewport_size({"width": 360, "height": 700})
    expect(tab.page.locator("#editor")).to_be_hidden()
    tab.press("Go to the task")
    tab.shows(".examples", "gives 0: cog is not listed")
    widths = "['html', '#tabs', '#panel'].map(one => document.querySelector(one).scrollWidth)"
    assert tab.page.evaluate(widths) == [360] * 3
    tab.press(f"Write it in {FOURTH}")
    assert "Speed counts" not in tab.code and "def ladder_length" in tab.code
    told = tab.check("print('top level')\n" + solution(4).replace("seen.add(candidate)", "pass"))
    assert all(words in told for words in ("Call", "Result", "Cause", "Next step", "top level"))
    assert "`" not in told and tab.page.locator("#editor [data-label]").count() == 1
    assert tab.check(solution(4)).startswith("✓")


def test_a_step_is_solved_by_keyboard_alone(site, open_tab):
    tab = open_tab(f"{site}#word-ladder")
    keys, focus = tab.page.keyboard, tab.page.locator(":focus")

    def enter(label):
        for _ in range(30):
            keys.press("Tab")
            if focus.count() and focus.text_content().startswith(label):
                return keys.press("Enter")
        return pytest.fail(f"Tab never reaches {label}")

    def answer(code):
        keys.press("Control+a"), keys.insert_text(code), keys.press("Control+Enter")
        tab.result(), keys.press("Escape")

    tab.shows("article", "Step 4")
    enter("Skip to your code")
    answer(DEPTH_FIRST)
    enter("Watch it go wrong")
    tab.page.wait_for_selector(".replay:focus .now")
    enter("Back")
    before = tab.page.inner_text(".replay .status")
    keys.press("Space")
    assert tab.page.inner_text(".replay .status") != before
    assert tab.page.inner_text("[data-do=play]") == "Play"
    enter("Check")
    keys.press("Tab")
    answer(solution(4))
    enter("Next: ")
    tab.shows("#panel:focus", "Step 5")


def test_it_starts_after_a_busy_hosts_refusals(site_folder, open_tab):
    failing = ["course.json", "pyodide.asm.wasm.bin", "worker.js"]
    with served(site_folder, failing) as address:
        assert open_tab(f"{address}#levels").check(solution(2)).startswith("✓")
    assert failing == []


def test_it_carries_its_licences_and_every_package_is_pinned(site_folder):
    [text] = [path.read_text("utf-8") for path in site_folder.glob("*/licences.txt")]
    for name in ("Pyodide", "CPython", "jco-transpile", "codemirror/view", "fflate", "pytest"):
        assert re.search(f"^==== .*{name}", text, re.M), name
    assert "Mozilla Public License Version 2.0" in text and "PYTHON SOFTWARE FOUNDATION" in text
    project = cache_folder() / "site" / "project"
    pins = json.loads((project / "package.json").read_text())["dependencies"]
    paths = [*project.glob("node_modules/*/package.json"), *project.glob("*/@*/*/package.json")]
    packages = (json.loads(path.read_bytes()) for path in paths)
    # A binary for one platform is pinned by the package that it belongs to.
    assert {one["name"]: one["version"] for one in packages if "os" not in one} == pins


def test_the_map_leads_on_to_a_course_with_files_and_a_class(site, open_tab):
    tab = open_tab(site)
    tab.page.click("[data-open=map]")
    tab.press("Practical", "dialog")
    tab.shows(".task", "few.txt")
    for step in load_course(COURSE.root / "courses" / "practical").steps:
        tab.press(str(step.number), "#steps")
        tab.shows("#file", step.file)
        assert tab.check(step.solutions()[0].read_text()).startswith("✓"), tab.result()
    told = tab.result()
    assert "Every step is solved" in told and "ladder init" not in told
