"""`ladder lesson`, in a real JupyterLab in a real browser."""

import os
import re
import signal
import subprocess

import pytest
from playwright.sync_api import expect

from helpers import LADDER, posix_only, solution, thorough_only, wait_for

pytestmark = posix_only

WRONG = "%%answer 6\n" + solution(6).replace("popleft", "pop")
SETTINGS = """
c.ServerApp.allow_root = c.LabApp.expose_app_in_browser = True
c.ServerApp.open_browser = c.LabApp.open_browser = False
c.ServerApp.ip, c.ServerApp.port = "127.0.0.1", 0
c.LabApp.news_url, c.LabApp.extension_manager = None, "readonly"
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
"""


class Lab:
    def __init__(self, page):
        self.page = page

    def command(self, name, **arguments):
        self.page.evaluate("([n, a]) => void jupyterapp.commands.execute(n, a)", [name, arguments])

    def on_notebook(self, script, value=None):
        notebook = "const panel = jupyterapp.shell.currentWidget, cells = panel.content.widgets;"
        finder = "const cell = t => cells.find(c => c.model.sharedModel.getSource().includes(t));"
        return self.page.evaluate(f"async (value) => {{ {notebook} {finder} {script} }}", value)

    def run(self, containing, source=None):
        """Run the cell, after changing it. Returns the text that it shows."""
        script = """const found = cell(value[0]);
            if (value[1]) found.model.sharedModel.setSource(value[1]);
            panel.content.activeCellIndex = cells.indexOf(found);
            await jupyterapp.commands.execute("notebook:run-cell");
            return JSON.stringify(found.model.outputs.toJSON());"""
        return self.on_notebook(script, [containing, source])

    def run_all(self):
        script = """await jupyterapp.commands.execute("notebook:run-all-cells");
            return JSON.stringify(cell("%%answer 6").model.outputs.toJSON());"""
        return self.on_notebook(script)


@pytest.fixture
def lab(workspace, tmp_path, browser):
    (tmp_path / "jupyter_lab_config.py").write_text(SETTINGS)
    homes = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], str(tmp_path))
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(
            [*LADDER, "lesson", "6"],
            cwd=workspace,
            env=os.environ | homes,
            stderr=log,
            start_new_session=True,
        )
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    try:
        pattern = r"(http://127.0.0.1:[1-9]\d*/lab)\S*(\?token=\w+)"
        found = wait_for(lambda: re.search(pattern, (tmp_path / "log").read_text()))
        page.goto(f"{found[1]}/tree/notebooks/s06_shortest_ladder.ipynb{found[2]}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " == 'idle'",
            timeout=90_000,
        )
        yield Lab(page)
    finally:
        page.close()
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


@thorough_only
def test_no_version_of_the_work_is_replaced_unasked(lab, workspace):
    file = workspace / "exercises" / "s06_shortest_ladder.py"
    assert "dives down one branch" in lab.run("%%answer 6", WRONG)

    lab.run("%ladder hint 6", "%ladder show 6")
    for theme, ink in [("Light", "rgba(0, 0, 0, 0.87)"), ("Dark", "rgb(255, 255, 255)")]:
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(lab.page.locator(".replay")).to_have_css("color", ink, timeout=30_000)
    expect(lab.page.locator(".replay .now")).to_contain_text("queue.pop()")
    is_whole = "(r) => [r, r.parentNode].every((e) => e.scrollHeight <= e.clientHeight + 1)"
    assert lab.page.locator(".replay").evaluate(is_whole)

    file.write_text(solution(6))  # Mended in an editor.
    assert "Nothing was saved" in lab.run_all()
    assert file.read_text() == solution(6)

    lab.on_notebook("await panel.sessionContext.restartKernel();")
    assert "now has the code" in lab.run("%%answer 6", WRONG.replace("6", "6 load", 1))
    assert "queue.pop()" in next(workspace.glob("backups/*cell*")).read_text()
    loaded = lab.on_notebook('return cell("%%answer 6").model.sharedModel.getSource();')
    assert "Saved to" in lab.run("%%answer 6", f"{loaded}\n# in the cell")
    assert "cot" in lab.run("%ladder show 6", "shortest_ladder('cat', 'cot', ['cot'])")

    file.write_text(f"{file.read_text()}# in the editor\n")
    assert "Nothing was saved" in lab.run("%%answer 6", f"{loaded}\n# in the cell again")
    assert file.read_text().endswith("# in the cell\n# in the editor\n")
