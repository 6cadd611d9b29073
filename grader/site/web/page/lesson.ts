// A step's lesson: prose, cells that run, a prediction, and small exercises.

import type { Part, Step } from "../messages";
import { button, lineForm, make, output, showHtml, showWhenDone } from "./dom";
import { Editor } from "./editor";
import type { Grader } from "./grader";
import type { Store } from "./storage";

export function lessonOf(step: Step, grader: Grader, store: Store): HTMLElement {
  const cells: Editor[] = [];
  const typed = store.cells(step.id);
  const unplaced = new Map(typed);

  /** What was typed into a cell is kept under the cell's first text, which a release may change. */
  function editable(code: string, label: string, verb: string, run: (code: string) => unknown) {
    const changed = (text: string) => store.setCell(step.id, code, text);
    const listeners = { changed, run: () => run(editor.text) };
    const editor: Editor = new Editor(label, typed.get(code) ?? code, listeners, true);
    unplaced.delete(code);
    const again = button("Start again", () => editor.replace(code), "quiet");
    const actions = make("div", { className: "actions" }, button(verb, listeners.run), again);
    return { editor, actions };
  }

  function elementOf(part: Part): HTMLElement {
    const shown = output();
    switch (part.kind) {
      case "text":
        return make("div", { innerHTML: part.html });
      case "answer":
        return make("p", {}, opener("code", `Write it in ${step.file}`, "", "primary"));
      case "command":
        return make("p", {}, opener(part.panel, part.label, part.typed));
      case "predict": {
        const reveal = (guess: string) =>
          showHtml(shown, guess.trim() ? part.html : "<p>Type what you think first. A guess will do.</p>");
        return make("div", { className: "predict" }, lineForm("Your answer", "Look", reveal).form, shown);
      }
      case "cell": {
        const count = cells.length + 1;
        const run = () => {
          const texts = cells.slice(0, count).map((cell) => cell.text);
          return showWhenDone(shown, grader.ask("cell", step, { cells: texts }));
        };
        const { editor, actions } = editable(part.code, `Example ${count}`, "Run", run);
        cells.push(editor);
        if (editor.text === part.code) showHtml(shown, part.html);
        return make("div", { className: "cell" }, editor.view.dom, actions, shown);
      }
      case "practice": {
        const run = (code: string) =>
          showWhenDone(shown, grader.ask("practice", step, { number: part.number, code }));
        const { editor, actions } = editable(part.code, `Practice ${part.number}`, "Check", run);
        actions.append(button("Show me", () => showHtml(shown, part.html), "quiet"));
        return make("div", { className: "cell practice" }, editor.view.dom, actions, shown);
      }
    }
  }

  const parts = step.lesson.map(elementOf);
  return make("article", {}, ...parts, ...[...unplaced.values()].map(earlierWork));
}

function earlierWork(text: string): HTMLElement {
  const summary = make("summary", {}, "What you typed into a cell that this lesson no longer has");
  return make("details", {}, summary, make("pre", {}, text));
}

/** The page listens for a click on anything that has `data-open`. */
function opener(panel: string, label: string, typed: string, className = ""): HTMLElement {
  const element = make("button", { type: "button", className }, label);
  Object.assign(element.dataset, { open: panel, typed });
  return element;
}
