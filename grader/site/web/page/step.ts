// One step on the screen: its editor, its result, and the panels beside them.

import type { Checked, Mark, Step } from "../messages";
import { byId, problem, showHtml } from "./dom";
import { Editor } from "./editor";
import type { Grader } from "./grader";
import { lessonOf } from "./lesson";
import * as panels from "./panels";
import { type Store, fileKey } from "./storage";

const PAUSE = 700; // Milliseconds without typing, before a check.
const GRACE = 3000; // For an outdated check to end by itself, which is quicker than a new worker.
const isNarrow = matchMedia("(max-width: 860px)");

/** What the kit's replay.js announces, whenever the learner moves it on. */
export interface ReplayedLine {
  file: string;
  line: number;
  text: string;
}

export class StepView {
  readonly editor: Editor;
  private panels: Record<string, panels.Panel>;
  private opened: string;
  private marks: Mark[] = []; // Of the last result.
  private scrolled: Record<string, number> = {};
  private isShown = false;
  private wantsTheLesson = false; // They have gone back to it, so a pause must not take it away.
  private hasAsked = false; // For this check, and not merely paused.
  private timer = 0;
  private givingUp = 0;
  private isChecking = false;
  private isStale = false;

  constructor(
    readonly step: Step,
    private grader: Grader,
    store: Store,
    private onChecked: () => void,
  ) {
    this.editor = new Editor(`Your code, ${step.file}`, store, fileKey(step.file), step.stub, () => this.checkNow());
    this.editor.foldTask(step.stub);
    this.opened = step.lesson.length ? "lesson" : "task";
    this.panels = {
      lesson: { element: lessonOf(step, grader, store), refresh() {} },
      task: panels.taskPanel(step),
      replay: panels.replayPanel(step, grader),
      hints: panels.hintsPanel(step, grader),
      try: panels.tryPanel(step, grader, store, (name, typed) => this.open(name, typed)),
      cost: panels.costPanel(step, grader),
      quiz: panels.quizPanel(step, grader),
      solutions: panels.solutionsPanel(step, grader),
    };
  }

  get isIdle(): boolean {
    return !this.isChecking && !this.isStale;
  }

  show(): void {
    this.isShown = true;
    byId("file").textContent = this.step.file;
    byId("editor").replaceChildren(this.editor.view.dom);
    byId("details").replaceChildren();
    byId("tab-lesson").hidden = !this.step.lesson.length;
    byId("tab-hints").hidden = !this.step.hasHints;
    this.say("checking", "Checking …");
    this.place(this.opened);
    void this.check();
  }

  hide(): void {
    this.isShown = false;
    this.scrolled[this.opened] = byId("panel").scrollTop;
  }

  /** The keyboard goes along if `takesFocus`, as it should from anything but a tab. */
  open(name: string, typed = "", takesFocus = false): void {
    this.wantsTheLesson ||= name === "lesson" && this.opened === "replay";
    this.scrolled[this.opened] = byId("panel").scrollTop;
    if (name === "code") {
      this.select("code");
      return this.editor.begin();
    }
    this.place(name);
    if (takesFocus) byId("panel").focus();
    const focusTheReplay = () => {
      if (takesFocus && document.activeElement === byId("panel")) byId("panel").querySelector<HTMLElement>(":scope > * > .output > .replay")?.focus();
    };
    Promise.resolve(this.panels[name]?.refresh(typed)).then(focusTheReplay, () => {}); // The result says why.
  }

  /** Marks the line that the replay has come to, if the editor has that very line. */
  followReplay({ file, line, text }: ReplayedLine): void {
    const isHere = file === `exercises/${this.step.file}` && this.editor.text.split("\n")[line - 1]?.trim() === text.trim();
    const others = this.marks.filter((mark) => !isHere || mark.line !== line);
    this.editor.markLines(isHere ? [...others, { line, kind: "replayed" }] : others, isHere);
  }

  checkNow(): void {
    this.hasAsked = true;
    void this.check();
  }

  checkSoon(): void {
    clearTimeout(this.timer);
    [this.isStale, this.marks] = [true, []];
    const giveUp = () => ["check", "finish"].includes(this.grader.running ?? "") && this.grader.stop("Outdated.");
    if (this.isChecking) this.givingUp ||= window.setTimeout(giveUp, GRACE);
    this.timer = window.setTimeout(() => void this.check(), PAUSE);
  }

  private place(name: string): void {
    this.opened = name;
    byId("panel").replaceChildren(this.panels[name]?.element ?? "");
    byId("panel").setAttribute("aria-labelledby", `tab-${name}`);
    byId("panel").scrollTop = this.scrolled[name] ?? 0;
    this.select(name);
  }

  /** On a narrow screen the code is a tab too. On a wide one it is always there. */
  private select(name: string): void {
    if (name === "code" && !isNarrow.matches) return;
    document.body.dataset.tab = name;
    for (const tab of byId("tabs").querySelectorAll("button")) {
      const isChosen = tab.dataset.open === name;
      [tab.ariaSelected, tab.tabIndex] = [String(isChosen), isChosen ? 0 : -1];
    }
  }

  /** A result is shown only for the code as it stands. */
  private async check(): Promise<void> {
    clearTimeout(this.timer);
    this.isStale = this.isChecking;
    if (this.isChecking || !this.isShown) return;
    this.isChecking = true;
    this.say("checking", document.body.dataset.ready ? "Checking …" : "Getting the checker ready …");
    const ask = (action: "check" | "finish") => this.grader.ask(action, this.step, {}).catch((error: Error) => error);
    let result = await ask("check");
    if (!(result instanceof Error) && result.state === "right" && this.isShown && !this.isStale) {
      this.showResult(result);
      result = await ask("finish");
    }
    clearTimeout(this.givingUp);
    [this.isChecking, this.givingUp] = [false, 0];
    if (!this.isShown) return;
    if (this.isStale) return this.checkSoon();
    if (result instanceof Error) {
      this.say("failed", "It could not be checked");
      return byId("details").replaceChildren(problem(result));
    }
    this.showResult(result);
    this.showBeside(result);
    this.onChecked();
  }

  private showResult({ state, summary, html, mark }: Checked): void {
    const hadFocus = byId("details").contains(document.activeElement);
    this.say(state, summary);
    byId("result").toggleAttribute("data-begun", state !== "untouched");
    showHtml(byId("details"), html);
    byId("result").scrollTop = 0;
    if (hadFocus) byId("result").focus();
    this.marks = mark ? [mark] : [];
    this.editor.keepCursorInSight();
    this.editor.markLines(this.marks, this.hasAsked || !this.editor.view.hasFocus);
  }

  private showBeside({ hasReplay, verdicts }: Checked): void {
    // Code that is only half typed fails too, but seldom by a mistake that has a name.
    const isNamed = verdicts.some(([, mistake]) => mistake) && this.editor.view.hasFocus;
    const mayGiveWay = this.hasAsked || (isNamed && !this.wantsTheLesson);
    this.hasAsked = false;
    if (isNarrow.matches) return;
    if (hasReplay && mayGiveWay && this.opened === "lesson") this.open("replay");
    else if (this.panels[this.opened]?.follows) void this.panels[this.opened]?.refresh("");
  }

  private say(state: string, summary: string): void {
    byId("result").dataset.state = state;
    byId("summary").textContent = summary;
  }
}
