"""Commands that the kit prints must work when they are pasted into the system's shell."""

import runpy
import sys

import pytest
from click.testing import CliRunner

from grader.cli.learner import lesson
from helpers import COURSE


@pytest.mark.parametrize(("platform", "call"), [("win32", "&"), ("linux", "source")])
def test_activating_the_environment(tmp_path, monkeypatch, capsys, platform, call):
    learn = runpy.run_path(str(COURSE.root / "start.py"))["learn"]
    learn.__globals__.update(install=lambda extras: None, run=lambda *_, **__: 0)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        learn(tmp_path)
    assert f'\n  {call} "{COURSE.root / ".venv"}' in capsys.readouterr().out


@pytest.mark.parametrize(("platform", "call"), [("win32", "& "), ("linux", "")])
def test_installing_jupyterlab(workspace, monkeypatch, platform, call):
    monkeypatch.chdir(workspace)
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        output = CliRunner().invoke(lesson, ["1"]).output
    assert f'\n  {call}"{sys.executable}" -m pip install jupyterlab\n' in output
