// Bringing work into the browser, and the copies of what was replaced.

import type { Course, Step } from "../messages";
import { button, make, output, problem } from "./dom";
import { LINK, asBase64 } from "./download";
import type { Grader } from "./grader";
import { type Store, fileKey } from "./storage";

const MOST_MEGABYTES = 20;

export function workAndCopies(course: Course, step: Step, grader: Grader, store: Store): HTMLElement {
  const [told, list] = [output(), make("div")];
  const chooser = make("input", { type: "file", accept: ".zip,.py", multiple: true });
  const complain = (error: unknown) => told.append(problem(error));

  function put(key: string, text: string, what: string) {
    store.replace(key, text, course.steps.find(({ file }) => fileKey(file) === key)?.stub);
    told.append(make("p", {}, `${nameOf(key)} is now ${what}.`));
    showCopies();
  }

  function nameOf(key: string): string {
    const [kind, name] = key.split(" ");
    const lesson = course.steps.find(({ id }) => id === name)?.title ?? name;
    return kind === "file" ? key.slice(fileKey("").length) : `A ${kind} in “${lesson}”`;
  }

  function showCopies() {
    const rows = store.copies().map(({ key, time, text }) => {
      const summary = make("summary", {}, `${nameOf(key)}, ${time.toLocaleString()}`);
      const back = button("Put this back", () => put(key, text, "that earlier version"));
      return make("details", {}, summary, make("pre", {}, text), back);
    });
    list.replaceChildren(...(rows.length ? rows : [make("p", {}, "Nothing has been replaced yet.")]));
  }

  async function open(name: string, data: string) {
    const { files } = await grader.ask("unpack", step, { name, data });
    for (const [file, text] of Object.entries(files)) put(fileKey(file), text, `as in ${name}`);
  }

  chooser.onchange = async () => {
    told.replaceChildren();
    for (const file of [...(chooser.files ?? [])]) {
      if (file.size > MOST_MEGABYTES * 2 ** 20) complain(`${file.name} is over ${MOST_MEGABYTES} MB.`);
      else await open(file.name, asBase64(new Uint8Array(await file.arrayBuffer()))).catch(complain);
    }
    chooser.value = "";
  };
  if (location.hash.startsWith(LINK)) {
    // Anyone can send a link, so its work is taken only when asked for.
    const data = location.hash.slice(LINK.length);
    told.append(button("Take the work that came with this link", () => open("link.zip", data).catch(complain), "primary"));
  }
  showCopies();
  return make(
    "div",
    {},
    make("p", {}, "Your work is saved in this browser as you type. To move it, press Download at the top of the page, and open that file there."),
    make("p", {}, make("label", {}, "Open a submission.zip or a .py file ", chooser)),
    make("p", {}, button(`Start step ${step.number} again`, () => put(fileKey(step.file), step.stub, "the stub again"))),
    told,
    make("h3", {}, "Earlier versions"),
    list,
  );
}
