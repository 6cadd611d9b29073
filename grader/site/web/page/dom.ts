// Small helpers for making elements.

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

/** A line to type in, and a button that sends it. */
export function lineForm(label: string, verb: string, send: (typed: string) => unknown) {
  const input = make("input", { autocomplete: "off", spellcheck: false, autocapitalize: "off" });
  const form = make("form", { className: "line" }, make("label", {}, label, input), make("button", {}, verb));
  form.onsubmit = (event) => {
    event.preventDefault();
    void send(input.value);
  };
  return { form, input };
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
  } catch (problem) {
    place.replaceChildren(make("p", { className: "problem" }, (problem as Error).message));
    return null;
  } finally {
    place.ariaBusy = "false";
  }
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
