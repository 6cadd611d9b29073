"""Prints each of the site's targets beside its measure.  python benchmarks/browser.py

Needs Linux, Node and Chromium. The site is served from this machine.
"""

import gzip
import shutil
import threading
import time
from collections.abc import Callable
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, sync_playwright
from speed import COURSE, HOME, TEXTBOOK, WORK, row, saving

from grader.site.build import server_of, write_site

VISITS = 3
CHECKS = 200
RESULT = "#result[data-state]:not([data-state=checking], [data-state=right])"


def seconds_until(page: Page, act: Callable[[], object], *selectors: str) -> list[float]:
    started, seconds = time.perf_counter(), []
    act()
    for selector in selectors:
        page.wait_for_function("s => document.querySelector(s)", arg=selector, polling=10)
        seconds.append(time.perf_counter() - started)
    return seconds


def visits(browser: Browser, address: str) -> list[float]:
    with browser.new_context() as context:
        page = context.new_page()
        seconds = seconds_until(page, lambda: page.goto(address), ".cell .cm-content", RESULT)
        page.wait_for_selector("#offline")
        seconds += seconds_until(page, page.reload, RESULT)
        context.set_offline(True)
        return seconds + seconds_until(page, page.reload, RESULT)


def megabytes() -> float:
    """Of the page's own process, which holds its worker."""
    family = psutil.Process().children(recursive=True)
    pages = (one for one in family if "--type=renderer" in " ".join(one.cmdline()))
    return max(int(one.memory_info().rss) for one in pages) / 10**6


def checks(browser: Browser, address: str) -> None:
    page, seconds, memory = browser.new_page(), [], {}
    page.goto(f"{address}#word-ladder")
    page.wait_for_selector("#offline")
    for number in range(1, CHECKS + 1):
        page.click("#editor .cm-content")
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"{TEXTBOOK}# {number}")
        seconds += seconds_until(page, lambda: page.keyboard.press("Control+Enter"), RESULT)
        assert page.inner_text("#summary").startswith("✓")
        memory[number] = megabytes()
    page.close()
    WORK.fill()
    with saving(4, TEXTBOOK) as save:
        ours, watch = median(seconds), median(save() for _ in range(9))
    row("a check of step 4, against `watch`", ours / watch, 3, "×", f"{ours:.2f} s; {watch:.2f} s")
    earlier = ", ".join(f"{memory[n]:.0f} MB after {n}" for n in (20, 50, 100, 150))
    row(f"memory after {CHECKS} checks", memory[CHECKS], 1000, "MB", earlier)


def main() -> None:
    write_site(COURSE, None, site := HOME / "site", with_solutions=True)
    size = sum(len(gzip.compress(path.read_bytes())) for path in site.rglob("*") if path.is_file())
    print("| work | target | measured | | |\n|---|---|---|---|---|")
    row("download, compressed", size / 10**6, 25, "MB", "every file")
    with server_of(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        targets = {"the first lesson": 1, "ready, first visit": 10, "later": 4, "offline": 4}
        measures = zip(*(visits(browser, address) for _ in range(VISITS)))
        for (name, target), seconds in zip(targets.items(), measures):
            row(name, median(seconds), target, "s", ", ".join(f"{one:.2f}" for one in seconds))
        checks(browser, address)
        server.shutdown()


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(HOME)
