// The page: the steps along its top, its dialogs, and the step that is open.

import { courseFile } from "../course";
import type { Course, Step } from "../messages";
import { byId, make } from "./dom";
import { game } from "./game";
import { Grader } from "./grader";
import { StepView } from "./step";
import { Store } from "./storage";
import { submission, workAndCopies } from "./work";

const course = (await (await fetch(courseFile("course.json"))).json()) as Course;
const views = new Map<string, StepView>(); // By file.
const store = new Store(warn, followAnotherTab);
const grader = new Grader(course, store);
let current = viewOf(chosenStep());

function warn(why: string): void {
  const banner = byId("warning");
  if (banner.textContent !== why) [banner.textContent, banner.hidden] = [why, !why];
}

function chosenStep(): Step {
  const wanted = location.hash.slice(1) || store.get("step");
  return course.steps.find((step) => step.id === wanted) ?? (course.steps[0] as Step);
}

function viewOf(step: Step): StepView {
  const view = views.get(step.file) ?? new StepView(step, grader, store, becomeReady);
  views.set(step.file, view);
  return view;
}

function followAnotherTab(file: string): void {
  const view = views.get(file);
  view?.editor.follow(store.file(file) ?? view.editor.text);
  if (view === current) view.checkSoon();
}

function replaceFile(file: string, text: string): void {
  const old = store.file(file);
  const isStub = course.steps.some((step) => step.stub === old);
  if (old !== null && old !== text && !isStub) store.keepCopy(file, old);
  store.setFile(file, text);
  followAnotherTab(file);
}

/** The copy for offline use is made only now, so that it does not hold up the first check. */
function becomeReady(): void {
  if (document.body.dataset.ready) return;
  document.body.dataset.ready = "true";
  const kept = navigator.serviceWorker?.register("offline.js").then(() => navigator.serviceWorker.ready);
  kept?.then(() => (byId("offline").hidden = false)).catch(() => {}); // It still works online.
}

function showSteps(): void {
  const solved = grader.solved;
  for (const link of byId("steps").querySelectorAll("a")) {
    const step = course.steps.find(({ id }) => link.hash === `#${id}`) as Step;
    const isSolved = solved.includes(step.id);
    link.classList.toggle("solved", isSolved);
    link.ariaCurrent = step === current.step ? "step" : null;
    link.title = link.ariaLabel = `Step ${step.number}, ${step.title}${isSolved ? ", solved" : ""}`;
  }
  const count = course.steps.filter((step) => solved.includes(step.id)).length;
  byId("progress").textContent = `${count} of ${course.steps.length} solved`;
}

function showStep(): void {
  current.hide();
  current = viewOf(chosenStep());
  store.set("step", current.step.id);
  document.title = `${current.step.title} · ${course.title}`;
  current.show();
  showSteps();
}

function showDialog(title: string, content: HTMLElement): void {
  byId("dialog-title").textContent = title;
  byId("dialog-content").replaceChildren(content);
  byId<HTMLDialogElement>("dialog").showModal();
}

const dialogs: Record<string, () => void> = {
  game: () => showDialog("Word ladder", game(current.step, grader)),
  download: () => showDialog("Download", submission(current.step, grader, store)),
  work: () => showDialog("Your work", workAndCopies(current.step, grader, store, replaceFile)),
  brief: () => showDialog("The assignment", make("div", { innerHTML: course.brief })),
};

document.addEventListener("click", ({ target }) => {
  const { open, typed } = (target as Element).closest<HTMLElement>("[data-open]")?.dataset ?? {};
  if (open) (dialogs[open] ?? (() => current.open(open, typed)))();
});

byId("tabs").onkeydown = ({ key, target }) => {
  const tabs = [...byId("tabs").querySelectorAll("button")].filter((tab) => tab.offsetWidth);
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way) tabs.at((tabs.indexOf(target as HTMLButtonElement) + way) % tabs.length)?.focus();
};

byId("check").onclick = () => current.checkNow();
byId("steps").append(...course.steps.map(({ id, number }) => make("a", { href: `#${id}` }, `${number}`)));
byId("open-game").hidden = !course.hasGame;
byId("open-brief").hidden = !course.brief;
grader.onProgress = showSteps;
addEventListener("hashchange", showStep);
showStep();
