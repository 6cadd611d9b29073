"""Answers the page's requests, with the kit's own commands. `web/messages.ts` has their shapes."""

import base64
import gc
import json
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from grader import storage
from grader.checking.plan import Plan
from grader.checking.session import Session
from grader.checking.worker import Answer
from grader.course import Step
from grader.course.lessons import Practice, Predict, numbered
from grader.course.loading import load_course
from grader.course.workspace import Workspace
from grader.engine import instance
from grader.errors import BadInput, GraderFault
from grader.learn.actions import WITHHELD, Actions, Checked, NotPassing
from grader.learn.game import Game, everyday_pair, rivals_ladder
from grader.learn.practice import check_practice, check_prediction
from grader.learn.standing import SPEED_IS_NEXT, SPEED_WAITS, in_brief, milestone, said_once
from grader.learn.trying import words_of
from grader.results import Feedback, StepResult
from grader.site.cells import cells_run
from grader.site.in_browser.engine import BrowserHost
from grader.site.in_browser.opening import files_in_upload
from grader.site.pieces import piece, replay_piece
from grader.text import arrows
from grader.tutor.quiz.question import Question

HOME = Path("/kit")
Said = dict[str, Any]


def serving(engine: Any) -> Callable[[str], str]:
    """The function that the worker calls, with each request as JSON."""
    instance.use(BrowserHost(engine))
    courses = json.loads((HOME / "site.json").read_bytes())

    @cache
    def page_of(name: str) -> _Page:
        course = load_course(HOME / courses[name]["home"])
        return _Page(Workspace(Path("/work"), course), courses[name]["points"])

    def answer(text: str) -> str:
        request = json.loads(text)
        return json.dumps(page_of(request.pop("course")).answer(**request))

    gc.freeze()
    gc.set_threshold(50_000)  # Generating cases makes many objects and little garbage.
    return answer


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
        self._unfinished: dict[str, Iterator[Checked]] = {}  # By step: a check's second half.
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
        stale = [s.id for s in self._begun() if not self._actions.progress.is_checked(s)]
        return {"answer": answer, "progress": progress, "solved": solved, "stale": stale}

    def check(self) -> Said:
        """Give the verdict on correctness. If speed is still to come, `finish` gives that."""
        results = self._actions.checking(self._step)
        if (checked := next(results)).result.awaits_speed:
            self._unfinished[self._step.id] = results
        return self._shown(checked)

    def finish(self) -> Said:
        results = self._unfinished.pop(self._step.id, None) or self._actions.checking(self._step)
        return self._shown(list(results)[-1])

    def _begun(self) -> list[Step]:
        workspace = self._workspace
        return [s for s in workspace.course.steps if not s.is_stub(workspace.file(s).read_bytes())]

    def _shown(self, checked: Checked) -> Said:
        step, result, progress = checked.step, checked.result, self._actions.progress
        first = result.to_fix_first.feedback if result.failures else Feedback("passed")
        file, line = first.place or first.shows_at or ("", None)
        has_replay = bool(first.example) and first.answer != "None"
        state, summary = _standing(step, result)
        html = piece(
            "result",
            checked=checked._replace(result=said_once(result)),
            has_run=any(check.calls for check in result.checks),
            has_replay=has_replay,
            speed_waits=SPEED_WAITS,
            points=self._points.get(step.id),
            course=self._workspace.course,
            solved=progress.solved(),
            milestone=milestone(self._workspace, step) if result.passed else None,
            following=progress.current(after=step),
        )
        is_own = file == f"exercises/{step.file}"
        mark = {
            "line": line if is_own else self._call_into(file, line),
            "kind": "at-fault" if first.place and is_own else "shows-here",
        }
        return {
            "html": html,
            "state": state,
            "summary": summary,
            "mark": mark if mark["line"] else None,
            "hasReplay": has_replay,
            "verdicts": [(c.feedback.outcome, c.feedback.mistake) for c in result.checks],
        }

    def _call_into(self, file: str, line: int | None) -> int | None:
        """Find where the open file calls the function that has this line of another file."""
        files = {name: storage.decoded(name, data) for name, data in self._workspace.code().items()}
        names = re.findall(r"(?m)^def (\w+)", "\n".join(files.get(file, "").split("\n")[:line]))
        lines = enumerate(files[f"exercises/{self._step.file}"].split("\n"), start=1)
        return next((n for n, text in lines if names and f"{names[-1]}(" in text), None)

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
        return {"html": list(cells_run(self._workspace, cells))[-1]}

    def practice(self, number: int, code: str) -> Said:
        is_right, text = check_practice(numbered(self._step, Practice, number), code)
        return {"html": piece("code", text=text), "isRight": is_right}

    def predict(self, number: int, typed: str) -> Said:
        return {"isRight": check_prediction(numbered(self._step, Predict, number), typed)}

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

    def worth(self) -> Said:
        """Say what the work would earn."""
        results = {step.id: self._actions.check(step).result for step in self._begun()}
        course = self._workspace.course
        rows = [(step, results.get(step.id), self._points.get(step.id)) for step in course.steps]
        return {"html": piece("submission", rows=rows, in_brief=in_brief, course=course)}

    def unpack(self, name: str, data: str) -> Said:
        try:
            content = base64.b64decode(data)
        except ValueError:
            raise BadInput("The link is cut short. Copy the whole of it.") from None
        return {"files": files_in_upload(self._workspace.course, name, content)}


def _standing(step: Step, result: StepResult) -> tuple[str, str]:
    """A `State` of web/messages.ts, and words for it. Code that is half typed has not failed."""
    if result.passed:
        return "passed", f"✓ Step {step.number} is solved: {in_brief(result)}"
    if result.awaits_speed:
        return "right", f"✓ {SPEED_IS_NEXT}"
    if not result.attempted:
        return "untouched", "Ready for your code"
    if not any(check.calls for check in result.checks):
        return "unfinished", "It cannot be run yet"
    if all(check.feedback.outcome == "not-attempted" for check in result.failures):
        return "unfinished", f"○ {in_brief(result)}"
    return "failed", f"✗ {in_brief(result)}"
