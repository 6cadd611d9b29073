import gc
import os
import shutil
import signal
from functools import partial

import pytest
from forks import use_forks
from term import SETTINGS, SharedPool, Term

from grader.checking.plan import Plan
from grader.checking.worker import LocalPool, Worker
from grader.course.workspace import Workspace
from helpers import COURSE, THOROUGH, encoded, ladder
from site_driver import Tab, served

os.environ["LADDER_TRACEBACK"] = "1"  # Or a fault in the tutor would only make it say less.
use_forks()
# A shell's background job ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)
ALL_STEPS = tuple(step.id for step in COURSE.steps)


def pytest_collection_finish():
    """Python would otherwise search the collected tests for garbage, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def _grading_with(worker):
    def grade(files, step=4):
        """Grade one step of some files, or of one file's code. Returns its result and the notes."""
        files = files if isinstance(files, dict) else {"answer.py": files}
        result = worker.grade("student", encoded(files), [COURSE.find(step).id])
        assert result.status == "graded", result.notes
        return result.steps[0], result.notes

    return grade


@pytest.fixture(scope="session")
def public_worker():
    with Worker(Plan(COURSE, ALL_STEPS)) as worker:
        yield worker


@pytest.fixture(scope="session")
def check(public_worker):
    return _grading_with(public_worker)


@pytest.fixture(scope="session")
def grade():
    with Worker(Plan(COURSE, ALL_STEPS, seed="the kit's secret seed")) as worker:
        yield _grading_with(worker)


@pytest.fixture
def workspace(tmp_path):
    Workspace(tmp_path / "work", COURSE).fill()
    return tmp_path / "work"


@pytest.fixture(scope="module")
def pool():
    yield (shared := SharedPool(SETTINGS.plan("s"), 1))
    LocalPool.close(shared)


@pytest.fixture
def term(tmp_path, pool):
    return Term(tmp_path, pool)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        # A tab lives for seconds, so only its hottest WebAssembly is worth optimising.
        options = ["--disable-gpu", "--js-flags=--wasm-tiering-budget=200000000"]
        yield playwright.chromium.launch(executable_path=chromium, args=options)


@pytest.fixture(scope="session")
def build_site(tmp_path_factory):
    def build(*options, **where):
        if not THOROUGH:
            pytest.skip("needs LADDER_THOROUGH=1")
        if not (shutil.which("npm") or os.environ.get("CI")):
            pytest.skip("needs Node and npm")
        out = tmp_path_factory.mktemp("host") / "sub-path" / "site"
        ladder("site", "--out", out, *options, **where)
        return out

    return build


@pytest.fixture(scope="session")
def site_folder(build_site):
    return build_site("--solutions")


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of the built-in course's site."""
    with served(site_folder) as address:
        yield address


@pytest.fixture
def open_tab(browser):
    """Opens tabs in one empty profile. It fails the test if a page raises, or asks another host."""
    context, trouble = browser.new_context(viewport={"width": 1366, "height": 900}), []
    opener = partial(Tab, context, trouble=trouble)
    opener.context = context
    yield opener
    context.close()
    assert not trouble


@pytest.fixture
def open_page(browser):
    """Opens a file, and fails the test if its page raises, alerts or uses the network."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog) or dialog.dismiss())
    page.on("request", lambda sent: sent.url.startswith("file:") or trouble.append(sent))

    def open_file(path):
        page.goto(path.as_uri())
        return page

    yield open_file
    page.close()
    assert not trouble
