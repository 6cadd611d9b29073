// The course at a glance: the numbers along the top of the page, and the map with their titles.

import type { Course, Step } from "../messages";
import { byId, make } from "./dom";
import { ticksOf } from "./lesson";
import type { Store } from "./storage";

export function showSteps(course: Course, solved: string[], current: Step): void {
  if (!byId("steps").children.length) {
    byId("steps").append(...course.steps.map(({ id, number }) => make("a", { href: `#${id}` }, `${number}`)));
  }
  course.steps.forEach((step, index) => {
    const [link, isSolved] = [byId("steps").children[index] as HTMLElement, solved.includes(step.id)];
    link.classList.toggle("solved", isSolved);
    link.ariaCurrent = step === current ? "step" : null;
    link.title = link.ariaLabel = `Step ${step.number}, ${step.title}${isSolved ? ", solved" : ""}`;
  });
  const count = course.steps.filter((step) => solved.includes(step.id)).length;
  byId("progress").textContent = `${count} of ${course.steps.length} solved`;
}

export function courseMap(course: Course, all: Course[], solved: string[], store: Store): HTMLElement {
  function row(step: Step): HTMLElement {
    const [ticks, isSolved] = [ticksOf(step, store), solved.includes(step.id)];
    const isBegun = (store.files()[step.file] ?? step.stub) !== step.stub;
    const lesson = ticks.length ? [`${ticks.filter(Boolean).length} of ${ticks.length} practices done`] : [];
    const unmarked = course.brief && !step.isMarked ? ["not marked"] : [];
    const standing = [...unmarked, ...lesson, isSolved ? "✓ solved" : isBegun ? "begun" : "not begun"].join(" · ");
    const link = make("a", { href: `#${step.id}` }, `${step.number}. ${step.title}`);
    return make("li", { className: isSolved ? "solved" : "" }, link, make("span", {}, standing));
  }

  function other({ name, title, steps }: Course): HTMLElement {
    const link = make("a", { href: name ? `?course=${name}` : "./" }, title);
    return make("li", { className: "course" }, link, make("span", {}, steps.map((step) => step.title).join(" · ")));
  }

  const groups = {
    "The core": course.steps.filter((step) => step.isCore).map(row),
    [course.steps.some((step) => step.isCore) ? "More steps" : "Steps"]: course.steps.filter((step) => !step.isCore).map(row),
    "Other courses": all.filter((one) => one !== course).map(other),
  };
  const lists = Object.entries(groups).flatMap(([heading, rows]) =>
    rows.length ? [make("h3", {}, heading), make("ul", { className: "map" }, ...rows)] : [],
  );
  const href = new URL("licences.txt", import.meta.url).href;
  return make("div", {}, ...lists, make("p", { className: "about" }, make("a", { href }, "Licences")));
}
