// The puzzle as a game. The kit's Python has its rules.

import type { Played, Step } from "../messages";
import { button, lineForm, make, output } from "./dom";
import type { Grader } from "./grader";

export function game(step: Step, grader: Grader): HTMLElement {
  const rungs = make("ol", { className: "rungs" });
  const remark = output();
  const { form, input } = lineForm("Next word", "Go", play);
  form.append(button("Hint", () => play("?"), "quiet"), button("Undo", () => play("<"), "quiet"));

  async function play(typed: string | null) {
    try {
      show(await grader.ask("play", step, { typed }));
    } catch (problem) {
      remark.textContent = (problem as Error).message;
    }
  }

  function show({ ladder, end, remark: said, isOver }: Played) {
    const goal = isOver ? [] : [make("li", { className: "goal" }, "…"), rung(end, end, "goal")];
    rungs.replaceChildren(...ladder.map((word, i) => rung(word, ladder[i - 1] ?? word)), ...goal);
    [remark.textContent, form.hidden, input.value] = [said, isOver, ""];
    input.focus();
  }

  remark.textContent = "Finding two words …";
  void play(null);
  return make("div", {}, rungs, remark, form, make("p", {}, button("Two other words", () => play(null))));
}

function rung(word: string, before: string, className = ""): HTMLElement {
  const tiles = [...word].map((letter, i) => make("b", { className: letter === before[i] ? "" : "new" }, letter));
  return make("li", { className, ariaLabel: word }, ...tiles);
}
