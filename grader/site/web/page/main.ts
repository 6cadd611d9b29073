// The page: its header, its dialogs, and the step that is open.

import { courseFile, fetched, withRetries } from "../course";
import type { Course, Step } from "../messages";
import { byId, make, problem } from "./dom";
import { LINK, isOnlyHere, submission } from "./download";
import { game } from "./game";
import { Grader } from "./grader";
import { courseMap, showSteps } from "./map";
import { type ReplayedLine, StepView } from "./step";
import { Store, fileKey } from "./storage";
import { workAndCopies } from "./work";

const courses = await withRetries(loadCourses).catch((error: Error) => {
  byId("panel").replaceChildren(problem(`The course could not be loaded: ${error.message}. Reload the page.`));
  throw error;
});
const course = courses.find(({ name }) => name === new URLSearchParams(location.search).get("course")) ?? courses[0];
const views = new Map<Step, StepView>();
const store = new Store(course.name, warn);
const takenUp = store.takeUpEarlierWork((name) => course.steps.some(({ file }) => file === name));
const grader = new Grader(course, store);
const dialog = byId<HTMLDialogElement>("dialog");
let current = viewOf(chosenStep());
let solved = grader.solved.filter(Boolean).length;

async function loadCourses() {
  return (await (await fetched(courseFile("course.json"))).json()) as [Course, ...Course[]];
}

function warn(why: string): void {
  const banner = byId("warning");
  if (banner.textContent !== why) [banner.textContent, banner.hidden] = [why, !why];
}

function chosenStep(): Step {
  const wanted = [location.hash.slice(1), store.get("step")].map((id) => course.steps.find((step) => step.id === id));
  return wanted.find(Boolean) ?? (course.steps[0] as Step);
}

function viewOf(step: Step): StepView {
  const view = views.get(step) ?? new StepView(step, grader, store, afterACheck);
  views.set(step, view);
  return view;
}

/** The copy for offline use is made only now, so that it does not hold up the first check. */
function afterACheck(): void {
  const hasPassed = () => current.isIdle && byId("result").dataset.state === "passed";
  // A passing result counts the solved steps, so it must follow them.
  void grader.catchUp(() => current.isIdle).then((hasMoved) => hasMoved && hasPassed() && current.checkSoon());
  if (document.body.dataset.ready) return;
  document.body.dataset.ready = "true";
  const kept = navigator.serviceWorker?.register("offline.js").then(() => navigator.serviceWorker.ready);
  kept?.then(() => (byId("offline").hidden = false)).catch(() => {}); // It still works online.
}

function remind(): void {
  byId("reminder").hidden = !isOnlyHere(course, store);
}

function showStep(): void {
  dialog.close();
  current.hide();
  current = viewOf(chosenStep());
  store.set("step", current.step.id);
  document.title = `${current.step.title} · ${course.title}`;
  current.show();
  showSteps(course, grader.solved, current.step);
  if (location.hash.startsWith(LINK)) dialogs.work?.();
}

function showDialog(title: string, content: HTMLElement): void {
  byId("dialog-title").textContent = title;
  byId("dialog-content").replaceChildren(content);
  dialog.showModal();
}

const dialogs: Record<string, () => void> = {
  map: () => showDialog(course.title, courseMap(course, courses, grader.solved, store)),
  game: () => showDialog("Word ladder", game(current.step, grader)),
  download: () => (showDialog("Download", submission(course, current.step, grader, store)), remind()),
  work: () => showDialog("Your work", workAndCopies(course, current.step, grader, store)),
  brief: () => showDialog("The assignment", make("div", { innerHTML: course.brief })),
};

document.addEventListener("click", ({ target }) => {
  const button = (target as Element).closest<HTMLElement>("[data-open]");
  const { open, typed } = button?.dataset ?? {};
  if (open) (dialogs[open] ?? (() => current.open(open, typed, button?.role !== "tab")))();
  if ((target as Element).closest("dialog a[href^='#']")) dialog.close();
});

byId("tabs").onkeydown = ({ key, target }) => {
  const tabs = [...byId("tabs").querySelectorAll("button")].filter((tab) => tab.offsetWidth);
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way) tabs.at((tabs.indexOf(target as HTMLButtonElement) + way) % tabs.length)?.focus();
};

let hasAskedToKeep = false;
store.onTyped = (key) => {
  if (!hasAskedToKeep) navigator.storage?.persist().catch(() => {}); // The reminder stands either way.
  hasAskedToKeep = true;
  if (key.startsWith(fileKey(""))) current.checkSoon();
};
grader.onLong = (isLong) => (byId("running").hidden = !isLong);
grader.onProgress = () => {
  showSteps(course, grader.solved, current.step);
  const before = solved;
  solved = grader.solved.filter(Boolean).length;
  if (solved > before) remind();
};
byId("stop").onclick = () => grader.stop("You stopped it.");
byId("check").onclick = () => current.checkNow();
byId("close").onclick = () => dialog.close();
byId("later").onclick = () => (byId("reminder").hidden = true);
byId("name").textContent = course.title;
byId("open-game").hidden = !course.hasGame;
byId("open-brief").hidden = !course.brief;
addEventListener("replayed", (event) => current.followReplay((event as CustomEvent<ReplayedLine>).detail));
addEventListener("hashchange", () => (showStep(), dialog.open || byId("panel").focus()));
showStep();
remind();
if (takenUp.length) {
  const told = `Your work on another of this host's course pages has been copied here: ${takenUp.join(", ")}.`;
  showDialog("Your earlier work", make("p", {}, told));
}
