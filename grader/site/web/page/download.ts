// Taking work out of the browser. None of it waits for the checker.

import { strToU8, zipSync } from "fflate";
import type { Course, Files, Step } from "../messages";
import { button, make, output, showWhenDone } from "./dom";
import type { Grader } from "./grader";
import type { Store } from "./storage";

export const LINK = "#work="; // What follows is a zip, in base 64.

export function asBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Whether there is work that no download has. */
export function isOnlyHere(course: Course, store: Store): boolean {
  const work = written(course, store);
  return Object.keys(work).length > 0 && store.get("downloaded") !== fingerprint(work);
}

export function submission(course: Course, step: Step, grader: Grader, store: Store): HTMLElement {
  const href = URL.createObjectURL(new Blob([zipped(grader.files())]));
  make("a", { href, download: "submission.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const isFramed = window.top !== window; // A frame may forbid downloads, and no script can tell.
  if (!isFramed) store.set("downloaded", fingerprint(written(course, store)));

  const worth = output();
  void showWhenDone(worth, grader.ask("worth", step, {}));
  const told = "Your browser has been asked to save submission.zip. Hand that in, or open it on another machine, under Your work.";
  const ways = waysOut(written(course, store), isFramed);
  return make("div", {}, make("p", {}, told), ways, worth, make("div", { innerHTML: course.brief }));
}

function waysOut(work: Files, isFramed: boolean): HTMLElement {
  const href = location.href.replace(/#.*/, "") + LINK + asBase64(zipped(work));
  const why = isFramed ? "This page is inside another, which may not let it save files. " : "";
  const link = make("a", { href, target: "_blank" }, "Open your work in a tab of its own");
  const texts = Object.entries({ "That link": href, ...work }).map(([name, value]) => {
    const text = make("textarea", { value, readOnly: true, rows: 2, ariaLabel: name });
    return make("div", { className: "to-copy" }, button(`Select ${name}`, () => (text.focus(), text.select())), text);
  });
  const how = make("p", {}, why, link, ", and download it there. Or copy the link, or each file, from below.");
  return make("details", { open: isFramed }, make("summary", {}, "No file came?"), how, ...texts);
}

function written(course: Course, store: Store): Files {
  const isStub = (text: string) => course.steps.some((step) => step.stub === text);
  return Object.fromEntries(Object.entries(store.files()).filter(([, text]) => !isStub(text)).sort());
}

function zipped(files: Files): Uint8Array<ArrayBuffer> {
  const members = Object.entries(files).map(([name, text]) => [`exercises/${name}`, strToU8(text)] as const);
  return new Uint8Array(zipSync(Object.fromEntries(members)));
}

function fingerprint(files: Files): string {
  return String([...JSON.stringify(files)].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0));
}
