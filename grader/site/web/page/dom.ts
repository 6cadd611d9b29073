// Small helpers for making elements.

import type { Store } from "./storage";

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<HTMLElementTagNameMap[Tag]>;

/** Children that are strings go in as text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function button(label: string, act: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: () => void act() }, label);
}

/** A line to type in, and a button that sends it. It is no <form>, which a platform's frame may forbid. */
export function lineForm(label: string, verb: string, send: (typed: string) => unknown) {
  const input = make("input", { autocomplete: "off", spellcheck: false, autocapitalize: "off" });
  const go = button(verb, () => send(input.value));
  input.onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && go.click());
  return { form: make("div", { className: "line" }, make("label", {}, label, input), go), input };
}

/** Keeps what is typed in a line. */
export function keepLine(input: HTMLInputElement, store: Store, key: string): void {
  const field = {
    get text() {
      return input.value;
    },
    follow: (text: string) => (input.value = text),
  };
  const save = store.attach(`line ${key}`, field);
  input.oninput = () => save(input.value);
}

/** The page listens for a click on anything that has `data-open`. */
export function opener(panel: string, label: string, typed = "", className = ""): HTMLElement {
  const element = make("button", { type: "button", className }, label);
  Object.assign(element.dataset, { open: panel, typed });
  return element;
}

export function problem(why: unknown): HTMLElement {
  return make("p", { className: "problem" }, why instanceof Error ? why.message : String(why));
}

/** A place whose changes a screen reader says. */
export function output(): HTMLElement {
  return make("div", { className: "output", ariaLive: "polite" });
}

/** Shows what the kit's templates made. A replay in it is set going by the kit's own script. */
export function showHtml(place: HTMLElement, html: string): void {
  place.innerHTML = html;
  if (place.querySelector(".replay[data-script]")) {
    const script = make("script", { src: new URL("replay.js", import.meta.url).href });
    script.onload = () => script.remove();
    script.onerror = () => place.replaceChildren(problem("The replay could not be loaded. Open it again."));
    document.head.append(script);
  }
}

/** Shows a piece of work when it is done, or why it could not be. */
export async function showWhenDone<Answer extends { html: string }>(
  place: HTMLElement,
  work: Promise<Answer>,
): Promise<Answer | null> {
  place.ariaBusy = "true";
  try {
    const answer = await work;
    showHtml(place, answer.html);
    return answer;
  } catch (error) {
    place.replaceChildren(problem(error));
    return null;
  } finally {
    place.ariaBusy = "false";
  }
}
