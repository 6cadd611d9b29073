// What lies beside the editor, other than the lesson. Each panel belongs to one step.

import type { Step } from "../messages";
import { button, keepLine, lineForm, make, opener, output, showWhenDone } from "./dom";
import type { Grader } from "./grader";
import type { Store } from "./storage";

export interface Panel {
  element: HTMLElement;
  /** It has been opened, perhaps with an input; or, if it `follows`, the code has been checked. */
  refresh(typed: string): unknown;
  follows?: boolean;
}

export type Opener = (panel: string, typed: string) => void;

function panel(title: string, about: string, ...children: HTMLElement[]): HTMLElement {
  return make("div", {}, make("h2", {}, title), make("p", { className: "about" }, about), ...children);
}

export function taskPanel(step: Step): Panel {
  const begin = make("p", {}, opener("code", `Write it in ${step.file}`, "", "primary"));
  return { element: make("article", { className: "task" }, make("div", { innerHTML: step.task }), begin), refresh() {} };
}

export function replayPanel(step: Step, grader: Grader): Panel {
  const shown = make("div", { className: "output" });
  return {
    element: make("div", {}, shown),
    refresh: (typed) => showWhenDone(shown, grader.ask("replay", step, { typed })),
    follows: true,
  };
}

export function hintsPanel(step: Step, grader: Grader): Panel {
  const list = output();
  const more = button("Give me a hint", async () => {
    const hint = await showWhenDone(list.appendChild(make("div")), grader.ask("hint", step, {}));
    if (hint?.isLast) list.replaceChildren(list.lastChild ?? "");
    more.textContent = "Another hint";
  });
  const about = "One at a time, on your code as it is now. The last gives an outline.";
  return { element: panel("Hints", about, list, more), refresh() {} };
}

export function tryPanel(step: Step, grader: Grader, store: Store, open: Opener): Panel {
  const shown = output();
  const run = (typed: string) => showWhenDone(shown, grader.ask("try_input", step, { typed }));
  const { form, input } = lineForm("Input", "Run", run);
  keepLine(input, store, `${step.id} try`);
  form.append(button("Replay it", () => open("replay", input.value)));
  const about = "Type the arguments with spaces between them, and commas inside a list.";
  return {
    element: panel("Your own input", about, form, shown),
    async refresh(typed) {
      input.value = typed || input.value || (await grader.ask("example", step, {})).typed;
      if (typed) await run(typed);
    },
  };
}

export function costPanel(step: Step, grader: Grader): Panel {
  const shown = output();
  return {
    element: panel("Cost", "How your code's work grows with its input.", shown),
    refresh: () => showWhenDone(shown, grader.ask("cost", step, {})),
    follows: true,
  };
}

export function solutionsPanel(step: Step, grader: Grader): Panel {
  const shown = output();
  async function show(give_up: boolean) {
    const answer = await showWhenDone(shown, grader.ask("solutions", step, { give_up }));
    if (answer?.isLocked) shown.append(button("Give up, and show them", () => show(true), "quiet"));
  }
  const about = "The course's own answers, measured beside yours.";
  return { element: panel("Solutions", about, shown), refresh: () => show(false) };
}

export function quizPanel(step: Step, grader: Grader): Panel {
  const shown = make("div", { className: "output" });
  let askedOn = ""; // The files, as they were then.
  async function begin() {
    askedOn = JSON.stringify(grader.files());
    const quiz = await showWhenDone(shown, grader.ask("quiz", step, {}));
    for (const [number, { html }] of quiz?.questions.entries() ?? []) {
      const verdict = output();
      const judge = (typed: string) => showWhenDone(verdict, grader.ask("judge", step, { number, typed }));
      const { form } = lineForm("Your answer", "Check", judge);
      shown.append(make("section", { className: "question" }, make("div", { innerHTML: html }), form, verdict));
    }
    if (quiz) shown.append(button("Other questions", begin));
  }
  return {
    element: panel("Quiz", "A few questions on your own passing code. They carry no marks.", shown),
    refresh: () => (askedOn === JSON.stringify(grader.files()) && shown.querySelector(".question")) || begin(),
    follows: true,
  };
}
