"""Builds the engine whenever the package is built, unless it is up to date."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildEngine(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        engine = self._engine
        return [] if engine["built"]() else [engine["BUILDER"], engine["ASSEMBLER"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        engine = self._engine["built"]() or self._engine["build"]()
        build_data["artifacts"].append(f"grader/engine/{engine.name}")

    @property
    def _engine(self) -> dict[str, Any]:
        return runpy.run_path(str(Path(self.root, "grader", "engine", "build.py")))
