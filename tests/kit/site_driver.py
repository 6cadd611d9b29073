"""Serves a site from a sub-path, and works its page as a learner would."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from helpers import COURSE

KNOWN_TYPES = {".html": "text/html", ".css": "text/css", ".js": "application/javascript"}
PATIENCE = 120_000  # Milliseconds.
ASK = """(request) => new Promise((resolve) => {
  const script = document.querySelector("script[src$='page.js']").src;
  window.own ??= new Worker(new URL("worker.js", script), {type: "module"});
  own.onmessage = (event) => resolve(event.data);
  own.postMessage(request);
})"""


@contextmanager
def served(folder, failing=()):
    """Serve it as a plain host would. Each name in `failing` gets a 503 once, and is taken out."""

    class Host(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            return KNOWN_TYPES.get(Path(path).suffix, "application/octet-stream")

        def do_GET(self):
            if (name := self.path.partition("?")[0].rpartition("/")[2]) in failing:
                failing.remove(name)
                return self.send_error(503)
            with suppress(ConnectionError):
                return super().do_GET()

        def log_message(self, *args):
            pass

    host = partial(Host, directory=folder.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), host) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.parent.name}/{folder.name}/"
        server.shutdown()


class Tab:
    """`trouble` gets each error of the page, and each request that leaves the site."""

    def __init__(self, context, address, trouble):
        self.page = page = context.new_page()
        home = re.split("[#?]", address)[0]
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("request", lambda r: r.url.startswith((home, "blob:")) or trouble.append(r.url))
        page.goto(address)

    @property
    def code(self):
        return "\n".join(self.page.locator("#editor .cm-line").all_text_contents())

    def type(self, code):
        self.page.click("#editor .cm-content")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(code)

    def type_in_cell(self, selector, code):
        self.page.click(f"{selector} >> .cm-content")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(code)

    def check(self, code):
        self.type(code)
        self.page.keyboard.press("Control+Enter")
        return self.result()

    def result(self):
        self.page.wait_for_selector(
            "#result[data-state]:not([data-state=checking], [data-state=right])"
        )
        return self.page.inner_text("#result")

    def shows(self, selector, text):
        expect(self.page.locator(selector).first).to_contain_text(text, timeout=PATIENCE)

    def press(self, label, within="body"):
        self.page.locator(within).get_by_text(label, exact=True).first.click()

    def download(self, path):
        """Returns what the page says of it."""
        with self.page.expect_download() as saved:
            self.press("Download")
        saved.value.save_as(path)
        self.shows("dialog", "count for marks")
        told = self.page.inner_text("dialog")
        self.press("Close")
        return told

    def stored(self, file):
        entries = self.page.evaluate("({...localStorage})")
        [entry] = [value for key, value in entries.items() if key.endswith(f" file {file}")]
        return json.loads(entry)

    def verdicts(self, step, files):
        """Asks a worker of its own, without the page's pauses."""
        request = {"action": "finish", "details": {}, "course": "", "step": step, "progress": ""}
        request["files"] = {one.file: one.stub.read_text("utf-8") for one in COURSE.steps} | files
        reply = self.page.evaluate(ASK, request)
        assert "answer" in reply, reply
        return list(map(tuple, reply["answer"]["verdicts"]))
