// One step on the screen: its editor, its result, and the panels beside them.

import type { Checked, Step } from "../messages";
import { byId, make, showHtml } from "./dom";
import { Editor } from "./editor";
import type { Grader } from "./grader";
import { lessonOf } from "./lesson";
import * as panels from "./panels";
import type { Store } from "./storage";

const PAUSE = 700; // Milliseconds without typing, before a check.
const isNarrow = matchMedia("(max-width: 860px)");

export class StepView {
  readonly editor: Editor;
  private panels: Record<string, panels.Panel>;
  private opened = "lesson";
  private scrolled: Record<string, number> = {};
  private isShown = false;
  private wantsTheLesson = false; // They have gone back to it, so a pause must not take it away.
  private hasAsked = false; // For this check, and not merely paused.
  private timer = 0;
  private isChecking = false;
  private isStale = false;

  constructor(
    readonly step: Step,
    private grader: Grader,
    store: Store,
    private onChecked: () => void,
  ) {
    const changed = (text: string) => {
      store.setFile(step.file, text);
      this.checkSoon();
    };
    const listeners = { changed, run: () => this.checkNow() };
    this.editor = new Editor(`Your code, ${step.file}`, store.file(step.file) ?? step.stub, listeners);
    this.panels = {
      lesson: { element: lessonOf(step, grader, store), refresh() {} },
      replay: panels.replayPanel(step, grader),
      hints: panels.hintsPanel(step, grader),
      try: panels.tryPanel(step, grader, (name, typed) => this.open(name, typed)),
      cost: panels.costPanel(step, grader),
      quiz: panels.quizPanel(step, grader),
      solutions: panels.solutionsPanel(step, grader),
    };
  }

  show(): void {
    this.isShown = true;
    byId("file").textContent = this.step.file;
    byId("editor").replaceChildren(this.editor.view.dom);
    byId("details").replaceChildren();
    this.place(this.opened);
    void this.check();
  }

  hide(): void {
    this.isShown = false;
    this.scrolled[this.opened] = byId("panel").scrollTop;
  }

  open(name: string, typed = ""): void {
    this.wantsTheLesson ||= name === "lesson" && this.opened === "replay";
    this.scrolled[this.opened] = byId("panel").scrollTop;
    if (name === "code") {
      this.select("code");
      return this.editor.begin();
    }
    this.place(name);
    void Promise.resolve(this.panels[name]?.refresh(typed)).catch(() => {}); // The result says why.
  }

  checkNow(): void {
    this.hasAsked = true;
    void this.check();
  }

  checkSoon(): void {
    clearTimeout(this.timer);
    this.isStale = true;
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
    const text = this.editor.text;
    this.say("checking", document.body.dataset.ready ? "Checking …" : "Getting the checker ready …");
    const result = await this.grader.ask("check", this.step, {}).catch((problem: Error) => problem);
    this.isChecking = false;
    if (!this.isShown) return;
    if (this.isStale || text !== this.editor.text) return this.checkSoon();
    if (result instanceof Error) {
      this.say("failed", "It could not be checked");
      return byId("details").replaceChildren(make("p", { className: "problem" }, result.message));
    }
    this.showResult(result);
    this.onChecked();
  }

  private showResult({ state, summary, html, line, hasReplay, verdicts }: Checked): void {
    this.say(state, summary);
    byId("result").toggleAttribute("data-begun", state !== "untouched");
    showHtml(byId("details"), html);
    this.editor.markLine(line);
    byId("result").scrollTop = 0;
    this.editor.keepCursorInSight();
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
