"""Answers the page's requests, with the kit's own commands. `web/messages.ts` has their shapes."""

import base64
import gc
import json
import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from grader import storage
from grader.archives import zipped
from grader.course import Step
from grader.course_file import load_course
from grader.engine import instance
from grader.errors import BadInput, GraderFault
from grader.grading.plan import Plan
from grader.grading.requests import Answer, Request
from grader.grading.session import Session
from grader.grading.worker import Worker
from grader.learner.checking import check_step
from grader.learner.comparison import WITHHELD, compare
from grader.learner.finale import finale
from grader.learner.game import Game, everyday_pair, rivals_ladder
from grader.learner.growth import Measure
from grader.learner.practice import check_practice
from grader.learner.progress import NO_MORE_HINTS, Progress
from grader.learner.quizzing import HOW_TO_ANSWER, set_quiz, told
from grader.learner.trying import Examples, Try, words_of
from grader.lessons import PRACTICE, Practice, numbered
from grader.pictures.request import Draw
from grader.quiz.requests import Judge
from grader.reports.terminal import said_once, tally
from grader.results import Feedback, StepResult
from grader.site.in_browser.engine import BrowserHost
from grader.site.in_browser.opening import files_in_upload
from grader.site.pieces import cells_run, piece, replay_piece
from grader.text import arrows
from grader.workspace import Workspace

HOME = Path("/kit")
Said = dict[str, Any]


def serving(engine: Any) -> Callable[[str], str]:
    """The function that the worker calls, with each request as JSON."""
    instance.use(BrowserHost(engine))
    settings = json.loads((HOME / "site.json").read_bytes())
    workspace = Workspace(Path("/work"), load_course(HOME / settings["course"]))
    gc.freeze()
    gc.set_threshold(50_000)  # Generating cases makes many objects and little garbage.
    actions = _Actions(workspace, settings["points"])
    return lambda request: json.dumps(actions.answer(**json.loads(request)))


class _WorkerHere(Worker):
    """A worker with no process of its own, since the page's worker is one already."""

    def __init__(self, session: Session) -> None:
        self._session, self.plan = session, session.plan

    def ask(self, request: Request[Answer]) -> Answer:
        return request.serve(self._session)


class _Actions:
    def __init__(self, workspace: Workspace, points: dict[str, float]) -> None:
        self._workspace, self._points = workspace, points  # Of the steps that count.
        self._step = workspace.course.steps[0]
        self._questions: dict[str, list[Judge]] = {}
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
        solved = [step.id for step in Progress(self._workspace).solved()]
        return {"answer": answer, "progress": progress, "solved": solved}

    def _with_a_worker(self, work: Callable[[Worker], Answer], step: Step | None = None) -> Answer:
        """pytest cannot wait for the page's next message, so each piece of work has its own run."""
        step, done = step or self._step, list[Answer]()
        session = Session(Plan(self._workspace.course, (step.id,)), Path("/checks", step.id), False)
        session.open(lambda: done.append(work(_WorkerHere(session))))
        return done[0]

    def _ask(self, request: Request[Answer]) -> Answer:
        return self._with_a_worker(lambda worker: worker.ask(request))

    def _result(self, step: Step) -> StepResult:
        return self._with_a_worker(lambda w: check_step(self._workspace, step, w).result, step)

    def check(self) -> Said:
        workspace, step = self._workspace, self._step
        _, result, notes = self._with_a_worker(lambda worker: check_step(workspace, step, worker))
        first = result.to_fix_first.feedback if result.failures else Feedback("passed")
        file = f"exercises/{step.file}"
        unparsed = re.match(rf"\w+Error in {re.escape(file)}, line (\d+)", first.message)
        label, line = first.place or (file, unparsed and int(unparsed[1]))
        has_replay = bool(first.example) and not first.summary.startswith("returned None")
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
            following=Progress(workspace).current(after=step),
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
        replay = self._ask(Draw(self._workspace.code(), self._step.id, words_of(typed)))
        return {"html": replay_piece(replay) + piece("table", replay=replay)}

    def example(self) -> Said:
        examples = self._ask(Examples(self._step.id))
        return {"typed": "".join(list(examples.values())[-1:])}

    def try_input(self, typed: str) -> Said:
        if not (words := words_of(typed)):
            raise BadInput("Type an input first.")
        tried = self._ask(Try(self._workspace.code(), self._step.id, words))
        return {"html": piece("code", text="\n\n".join(one.text for one in tried))}

    def cost(self) -> Said:
        charts = self._ask(Measure(self._workspace.code(), self._step.id))
        return {"html": piece("cost", charts=charts)}

    def hint(self) -> Said:
        if not (progress := Progress(self._workspace)).is_checked(self._step):
            self._result(self._step)
        heading, hint = progress.next_hint(self._step)
        return {
            "html": piece("hint", heading=heading, text=hint),
            "isLast": heading == NO_MORE_HINTS,
        }

    def solutions(self, give_up: bool) -> Said:
        if not self._step.solutions():
            return {"html": piece("text", text=WITHHELD), "isLocked": False}
        if not ((yours := self._result(self._step)).passed or give_up):
            text = "They open once your answer passes. `ladder hint` may be all that you need."
            return {"html": piece("text", text=text), "isLocked": True}
        entrants = self._with_a_worker(lambda worker: compare(self._step, yours, worker))
        return {"html": piece("compare", entrants=entrants), "isLocked": False}

    def quiz(self) -> Said:
        step, files = self._step, self._workspace.code()
        quiz = self._with_a_worker(lambda worker: set_quiz(self._workspace, step, worker))
        self._questions[step.id] = [Judge(files, step.id, one, "") for one in quiz.questions]
        asked = (piece("question", one=q, how=HOW_TO_ANSWER.get(q.kind)) for q in quiz.questions)
        return {"html": piece("quiz", quiz=quiz), "questions": [{"html": html} for html in asked]}

    def judge(self, number: int, typed: str) -> Said:
        if self._step.id not in self._questions:
            raise BadInput("The checker has started again since. Ask for other questions.")
        blank = self._questions[self._step.id][number]
        verdict = self._ask(replace(blank, typed=typed))
        html = piece("verdict", text=told(blank.question, verdict))
        return {"html": html + (replay_piece(verdict.replay) if verdict.replay else "")}

    def cell(self, cells: list[str]) -> Said:
        return {"html": cells_run(self._workspace, cells)[-1]}

    def practice(self, number: int, code: str) -> Said:
        practice = Practice.of(numbered(self._step, PRACTICE, number))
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
            rows.append((step, self._result(step) if is_begun else None, self._points.get(step.id)))
        html = piece("submission", rows=rows, tally=tally)
        return {"html": html, "zip": base64.b64encode(zipped(workspace.code())).decode()}

    def unpack(self, name: str, data: str) -> Said:
        return {"files": files_in_upload(self._workspace.course, name, base64.b64decode(data))}


def _standing(result: StepResult) -> tuple[str, str]:
    """A `State` of web/messages.ts, and words for it. Code that is half typed has not failed."""
    if result.passed:
        return "passed", f"✓ {tally(result)}"
    if not result.attempted:
        return "untouched", "Ready for your code"
    if not any(check.calls for check in result.checks):
        return "unfinished", "It cannot be run yet"
    if all(check.feedback.outcome == "not-attempted" for check in result.failures):
        return "unfinished", f"○ {tally(result)}"
    return "failed", f"✗ {tally(result)}"
