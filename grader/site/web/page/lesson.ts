// A step's lesson: prose, cells that run, predictions, and small exercises.

import type { Part, Step } from "../messages";
import { button, keepLine, lineForm, make, opener, output, showHtml, showWhenDone } from "./dom";
import { Editor } from "./editor";
import type { Grader } from "./grader";
import type { Store } from "./storage";

type Exercise = Extract<Part, { kind: "practice" | "predict" }>;

const isExercise = (part: Part): part is Exercise => part.kind === "practice" || part.kind === "predict";
const tickKey = (step: Step, { kind, number }: Exercise) => `tick ${step.id} ${kind} ${number}`;

/** For each of the lesson's practices and predictions, whether it is done. */
export function ticksOf(step: Step, store: Store): boolean[] {
  return step.lesson.filter(isExercise).map((part) => store.get(tickKey(step, part)) === "done");
}

export function lessonOf(step: Step, grader: Grader, store: Store): HTMLElement {
  const cells: Editor[] = [];
  const unplaced = store.all(`cell ${step.id} `);

  /** What was typed into a cell is kept under the cell's first text, which a release may change. */
  function editable(code: string, label: string, verb: string, run: () => unknown) {
    const editor = new Editor(label, store, `cell ${step.id} ${code}`, code, run, true);
    unplaced.delete(code);
    const again = button("Start again", editor.startAgain, "quiet");
    return { editor, actions: make("div", { className: "actions" }, button(verb, run), again) };
  }

  function tickFor(part: Exercise) {
    const element = make("span", { className: "tick", hidden: store.get(tickKey(step, part)) !== "done" }, "✓ Done");
    const earn = () => {
      store.set(tickKey(step, part), "done");
      element.hidden = false;
    };
    return { element, earn };
  }

  function cellOf(code: string, html: string): HTMLElement {
    const [shown, count] = [output(), cells.length + 1];
    const run = () => {
      const texts = cells.slice(0, count).map((cell) => cell.text);
      return showWhenDone(shown, grader.ask("cell", step, { cells: texts }));
    };
    const { editor, actions } = editable(code, `Example ${count}`, "Run", run);
    actions.append(make("span", { className: "label" }, `Example ${count}`));
    cells.push(editor);
    if (editor.text === code) showHtml(shown, html);
    return make("div", { className: "cell" }, editor.view.dom, actions, shown);
  }

  function practiceOf(part: Exercise, code: string): HTMLElement {
    const [shown, tick, { number }] = [output(), tickFor(part), part];
    const run = async () => {
      const verdict = await showWhenDone(shown, grader.ask("practice", step, { number, code: editor.text }));
      if (verdict?.isRight) tick.earn();
    };
    const { editor, actions } = editable(code, `Practice ${number}`, "Check", run);
    actions.append(button("Show me", () => showHtml(shown, part.html), "quiet"), tick.element);
    return make("div", { className: "cell practice" }, editor.view.dom, actions, shown);
  }

  /** The lesson's answer is shown at once, and the verdict when the checker has given it. */
  function predictionOf(part: Exercise): HTMLElement {
    const [shown, tick] = [output(), tickFor(part)];
    const { form, input } = lineForm("Your answer", "Look", async (typed) => {
      if (!typed.trim()) return showHtml(shown, "<p>Type what you think first. A guess will do.</p>");
      showHtml(shown, part.html);
      const verdict = shown.insertBefore(make("p", { className: "verdict" }), shown.firstChild);
      shown.scrollIntoView({ block: "nearest" });
      const judged = await grader.ask("predict", step, { number: part.number, typed }).catch(() => null);
      const isRight = judged?.isRight ?? null;
      verdict.textContent = isRight === null ? "Compare yours with this:" : isRight ? "✓ Right." : "✗ Not quite.";
      if (judged && isRight !== false) tick.earn();
    });
    keepLine(input, store, `${step.id} predict ${part.number}`);
    form.append(tick.element);
    if (!tick.element.hidden) showHtml(shown, part.html);
    return make("div", { className: "predict" }, form, shown);
  }

  function elementOf(part: Part): HTMLElement {
    switch (part.kind) {
      case "text":
        return make("div", { innerHTML: part.html });
      case "answer":
        return make("p", {}, opener("task", "Go to the task", "", "primary"));
      case "command":
        return make("p", {}, opener(part.panel, part.label, part.typed));
      case "predict":
        return predictionOf(part);
      case "cell":
        return cellOf(part.code, part.html);
      case "practice":
        return practiceOf(part, part.code);
    }
  }

  const parts = step.lesson.map(elementOf);
  const earlier = [...unplaced].filter(([first, text]) => text !== first);
  return make("article", {}, ...parts, ...earlier.map(([, text]) => earlierWork(text)));
}

function earlierWork(text: string): HTMLElement {
  const summary = make("summary", {}, "What you typed into a cell that this lesson no longer has");
  return make("details", {}, summary, make("pre", {}, text));
}
