"""Answers the page's requests, with the kit's own commands. `web/messages.ts` has their shapes."""

import base64
import gc
import json
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from grader import storage
from grader.checking.plan import Plan
from grader.checking.session import Session
from grader.checking.worker import Answer
from grader.course import Step
from grader.course.lessons import Practice, numbered
from grader.course.loading import load_course
from grader.course.workspace import Workspace
from grader.engine import instance
from grader.errors import BadInput, GraderFault
from grader.learn.actions import WITHHELD, Actions, NotPassing
from grader.learn.game import Game, everyday_pair, rivals_ladder
from grader.learn.practice import check_practice
from grader.learn.standing import finale, in_brief, said_once
from grader.learn.trying import words_of
from grader.results import Feedback, StepResult
from grader.site.in_browser.engine import BrowserHost
from grader.site.in_browser.opening import files_in_upload
from grader.site.pieces import cells_run, piece, replay_piece
from grader.storage import zipped
from grader.text import arrows
from grader.tutor.quiz.question import Question

HOME = Path("/kit")
Said = dict[str, Any]


def serving(engine: Any) -> Callable[[str], str]:
    """The function that the worker calls, with each request as JSON."""
    instance.use(BrowserHost(engine))
    settings = json.loads((HOME / "site.json").read_bytes())
    workspace = Workspace(Path("/work"), load_course(HOME / settings["course"]))
    gc.freeze()
    gc.set_threshold(50_000)  # Generating cases makes many objects and little garbage.
    page = _Page(workspace, settings["points"])
    return lambda request: json.dumps(page.answer(**json.loads(request)))


class _ActionsHere(Actions):
    """The actions with no process of their own, since the page's worker is one already."""

    def _call(
        self, function: Callable[..., Answer], step: Step, *args: Any, **named: Any
    ) -> Answer:
        """pytest cannot wait for the page's next message, so each call has its own run."""
        done: list[Answer] = []
        session = Session(Plan(self.workspace.course, (step.id,)), Path("/checks", step.id), False)
        session.open(lambda: done.append(function(session, step, *args, **named)))
        return done[0]


class _Page:
    """Has a method for each of the page's requests."""

    def __init__(self, workspace: Workspace, points: dict[str, float]) -> None:
        self._workspace, self._points = workspace, points  # Of the steps that count.
        self._step = workspace.course.steps[0]
        self._actions = _ActionsHere(workspace)
        self._questions: dict[str, Sequence[Question]] = {}
        self._game: Game | None = None

    def answer(
        self, action: str, details: Said, step: str, files: dict[str, str], progress: str
    ) -> Said:
        """The page keeps the workspace, and sends it whole each time."""
        root, self._step = self._workspace.root, self._workspace.course.find(step)
        gc.collect()  # The last run of pytest is garbage, and WebAssembly never gives memory back.
        shutil.rmtree(root, ignore_errors=True)
        storage.write_all(root / "exercises", files)
        if progress:
            storage.write(root / ".ladder" / "progress.json", progress)
        try:
            answer = getattr(self, action)(**details)
        except (BadInput, GraderFault) as problem:
            return {"problem": re.sub(r"`(ladder try \d+ )?", "", str(problem))}
        progress = "".join(path.read_text() for path in root.glob(".ladder/progress.json"))
        solved = [step.id for step in self._actions.progress.solved()]
        return {"answer": answer, "progress": progress, "solved": solved}

    def check(self) -> Said:
        workspace, step = self._workspace, self._step
        _, result, notes = self._actions.check(step)
        first = result.to_fix_first.feedback if result.failures else Feedback("passed")
        file = f"exercises/{step.file}"
        label, line = first.place or (file, None)
        has_replay = bool(first.example) and first.answer != "None"
        state, summary = _standing(result)
        shown = said_once(result)
        html = piece(
            "result",
            result=replace(shown, checks=tuple(sorted(shown.checks, key=lambda c: c.passed))),
            has_run=any(check.calls for check in result.checks),
            notes=notes,
            has_replay=has_replay,
            points=self._points.get(step.id),
            ending=finale(workspace, step) if result.passed else "",
            following=self._actions.progress.current(after=step),
        )
        return {
            "html": html,
            "state": state,
            "summary": summary,
            "line": line if label == file else None,
            "hasReplay": has_replay,
            "verdicts": [(c.feedback.outcome, c.feedback.mistake) for c in result.checks],
        }

    def replay(self, typed: str) -> Said:
        replay = self._actions.replay(self._step, words_of(typed))
        return {"html": replay_piece(replay) + piece("table", replay=replay)}

    def example(self) -> Said:
        examples = self._actions.examples(self._step)
        return {"typed": "".join(list(examples.values())[-1:])}

    def try_input(self, typed: str) -> Said:
        if not (words := words_of(typed)):
            raise BadInput("Type an input first.")
        tried = self._actions.try_input(self._step, words)
        return {"html": piece("code", text="\n\n".join(one.text for one in tried))}

    def cost(self) -> Said:
        return {"html": piece("cost", charts=self._actions.cost(self._step))}

    def hint(self) -> Said:
        heading, text, is_last = self._actions.hint(self._step)
        return {"html": piece("hint", heading=heading, text=text), "isLast": is_last}

    def solutions(self, give_up: bool) -> Said:
        try:
            entrants = self._actions.solutions(self._step, give_up)
        except NotPassing:
            text = "They open once your answer passes. `ladder hint` may be all that you need."
            return {"html": piece("text", text=text), "isLocked": True}
        html = piece("compare", entrants=entrants) if entrants else piece("text", text=WITHHELD)
        return {"html": html, "isLocked": False}

    def quiz(self) -> Said:
        quiz = self._actions.quiz(self._step)
        self._questions[self._step.id] = quiz.questions
        asked = [{"html": piece("question", one=one)} for one in quiz.questions]
        return {"html": piece("quiz", quiz=quiz), "questions": asked}

    def judge(self, number: int, typed: str) -> Said:
        if self._step.id not in self._questions:
            raise BadInput("The checker has started again since. Ask for other questions.")
        question = self._questions[self._step.id][number]
        _, text, replay = self._actions.judge(self._step, question, typed)
        return {"html": piece("verdict", text=text) + (replay_piece(replay) if replay else "")}

    def cell(self, cells: list[str]) -> Said:
        return {"html": cells_run(self._workspace, cells)[-1]}

    def practice(self, number: int, code: str) -> Said:
        practice = numbered(self._step, Practice, number)
        return {"html": piece("code", text=check_practice(practice, code).text)}

    def play(self, typed: str | None) -> Said:
        if typed is None or not self._game:
            self._game = game = Game(*everyday_pair(Random()))
            remark = game.introduction
        else:
            remark = (game := self._game).take(typed)
        if is_over := game.ladder[-1] == game.end:
            rival, _ = rivals_ladder(game, self._workspace)
            remark = game.score() + (f" Your code's ladder is {arrows(rival)}." if rival else "")
        return {"ladder": game.ladder, "end": game.end, "remark": remark, "isOver": is_over}

    def pack(self) -> Said:
        workspace, rows = self._workspace, []
        for step in workspace.course.steps:
            is_begun = not step.is_stub(workspace.file(step).read_bytes())
            result = self._actions.check(step).result if is_begun else None
            rows.append((step, result, self._points.get(step.id)))
        html = piece("submission", rows=rows, in_brief=in_brief)
        return {"html": html, "zip": base64.b64encode(zipped(workspace.code())).decode()}

    def unpack(self, name: str, data: str) -> Said:
        return {"files": files_in_upload(self._workspace.course, name, base64.b64decode(data))}


def _standing(result: StepResult) -> tuple[str, str]:
    """A `State` of web/messages.ts, and words for it. Code that is half typed has not failed."""
    if result.passed:
        return "passed", f"✓ {in_brief(result)}"
    if not result.attempted:
        return "untouched", "Ready for your code"
    if not any(check.calls for check in result.checks):
        return "unfinished", "It cannot be run yet"
    if all(check.feedback.outcome == "not-attempted" for check in result.failures):
        return "unfinished", f"○ {in_brief(result)}"
    return "failed", f"✗ {in_brief(result)}"
