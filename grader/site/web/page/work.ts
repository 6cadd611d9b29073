// Taking work out of the browser, bringing it back, and the copies of what was replaced.

import type { Step } from "../messages";
import { button, download, make, output, showWhenDone } from "./dom";
import type { Grader } from "./grader";
import type { Store } from "./storage";

const MOST_MEGABYTES = 20;

export type Replace = (file: string, text: string) => void;

/** If the checker cannot make the zip, the files can still be had one by one. */
export function submission(step: Step, grader: Grader, store: Store): HTMLElement {
  const shown = output();
  shown.textContent = "Packing your work, and checking what the zip holds …";
  void showWhenDone(shown, grader.ask("pack", step, {})).then((packed) => {
    if (packed) return download("submission.zip", Uint8Array.from(atob(packed.zip), (c) => c.charCodeAt(0)));
    for (const [name, text] of Object.entries(store.files())) {
      shown.append(button(`Download ${name}`, () => download(name, text)));
    }
  });
  return shown;
}

export function workAndCopies(step: Step, grader: Grader, store: Store, replace: Replace): HTMLElement {
  const [told, list] = [output(), make("div")];
  const chooser = make("input", { type: "file", accept: ".zip,.py", multiple: true });

  function put(file: string, text: string, what: string) {
    replace(file, text);
    told.append(make("p", {}, `${file} is now ${what}.`));
    showCopies();
  }

  function showCopies() {
    const rows = store.copies().map(({ file, time, text }) => {
      const summary = make("summary", {}, `${file}, ${time.toLocaleString()}`);
      const back = button("Put this back", () => put(file, text, "that earlier version"));
      return make("details", {}, summary, make("pre", {}, text), back);
    });
    list.replaceChildren(...(rows.length ? rows : [make("p", {}, "Nothing has been replaced yet.")]));
  }

  async function open(file: File) {
    if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB.`);
    const data = btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (n) => String.fromCharCode(n)).join(""));
    const { files } = await grader.ask("unpack", step, { name: file.name, data });
    for (const [name, text] of Object.entries(files)) put(name, text, `as in ${file.name}`);
  }

  chooser.onchange = async () => {
    told.replaceChildren();
    for (const file of [...(chooser.files ?? [])]) {
      await open(file).catch((problem: Error) => told.append(make("p", { className: "problem" }, problem.message)));
    }
    chooser.value = "";
  };
  showCopies();
  return make(
    "div",
    {},
    make("p", {}, "Your work is saved in this browser as you type. To move it, press Download at the top of the page, and open that file there."),
    make("p", {}, make("label", {}, "Open a submission.zip or a .py file ", chooser)),
    make("p", {}, button(`Start step ${step.number} again`, () => put(step.file, step.stub, "the stub again"))),
    told,
    make("h3", {}, "Earlier versions"),
    list,
  );
}
