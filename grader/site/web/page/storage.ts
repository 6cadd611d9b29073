// The learner's work, in the browser's local storage. Each entry is {"format": 1, "text": "..."}.
// It is written at every keystroke, so no tab ever holds work that the others cannot see.

import type { Files } from "../messages";

const FORMAT = 1;
const PREFIX = `ladder ${new URL("./", location.href).pathname} `;
const FILE = "file ";
const COPY = "copy ";
const CELL = "cell ";

const REFUSED = "This browser is not saving your work: its storage is full or switched off.";
const NEWER = "Some work here was saved by a newer version of this site, and is left as it is.";

export interface Copy {
  file: string;
  time: Date;
  text: string;
}

export class Store {
  private unsaved = new Map<string, string>(); // What the browser would not keep.
  private seen = new Map<string, string | null>(); // Each file, as this tab last knew it.

  /** `warn` is told whenever work is not being saved, and "" once it is again. */
  constructor(
    private warn: (why: string) => void,
    changedElsewhere: (file: string) => void,
  ) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX + FILE)) changedElsewhere(key.slice((PREFIX + FILE).length));
    });
    addEventListener("beforeunload", (event) => this.hasUnsavedWork && event.preventDefault());
    this.set("opened", new Date().toISOString()); // So that a refusal shows before any typing.
  }

  get(key: string): string | null {
    const entry = this.unsaved.has(key) ? null : this.entry(key);
    if (entry && entry.format !== FORMAT) this.warn(`${NEWER} Reload when you are online.`);
    return this.unsaved.get(key) ?? (entry?.format === FORMAT ? entry.text : null);
  }

  set(key: string, text: string): void {
    this.unsaved.set(key, text);
    let why = "";
    for (const [name, waiting] of this.unsaved) {
      try {
        if ((this.entry(name)?.format ?? FORMAT) !== FORMAT) {
          why = NEWER;
          continue;
        }
        localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, text: waiting }));
        this.unsaved.delete(name);
      } catch {
        why = REFUSED;
      }
    }
    this.warn(why && `${why} Download your work before you leave.`);
  }

  file(name: string): string | null {
    const text = this.get(FILE + name);
    this.seen.set(name, text);
    return text;
  }

  /** Work that this tab has not seen, which another has just typed, is kept as a copy. */
  setFile(name: string, text: string): void {
    const stored = this.get(FILE + name);
    if (stored !== null && stored !== text && stored !== this.seen.get(name)) this.keepCopy(name, stored);
    this.set(FILE + name, text);
    this.seen.set(name, text);
  }

  keepCopy(file: string, text: string): void {
    const isKept = this.copies().some((copy) => copy.file === file && copy.text === text);
    const id = Math.random().toString(36).slice(2);
    if (!isKept) this.set(`${COPY}${Date.now()} ${id} ${file}`, text);
  }

  files(): Files {
    const pairs = this.keys(FILE).map((name) => [name, this.get(FILE + name)] as const);
    return Object.fromEntries(pairs.filter(([, text]) => text !== null)) as Files;
  }

  /** The newest first. */
  copies(): Copy[] {
    return this.keys(COPY)
      .sort()
      .reverse()
      .map((key) => {
        const [time, , ...file] = key.split(" ");
        return { file: file.join(" "), time: new Date(Number(time)), text: this.get(COPY + key) ?? "" };
      });
  }

  setCell(step: string, first: string, text: string): void {
    this.set(`${CELL}${step} ${first}`, text);
  }

  /** The cells of a lesson that were edited: from each one's first text to what it holds now. */
  cells(step: string): Map<string, string> {
    const kind = `${CELL}${step} `;
    const pairs = this.keys(kind).map((first) => [first, this.get(kind + first) ?? first] as const);
    return new Map(pairs.filter(([first, text]) => text !== first));
  }

  private get hasUnsavedWork(): boolean {
    return [...this.unsaved.keys()].some((key) => key.startsWith(FILE));
  }

  private keys(kind: string): string[] {
    const keys = new Set(this.unsaved.keys());
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
      }
    } catch {
      // Storage is switched off, which `set` has said.
    }
    return [...keys].filter((key) => key.startsWith(kind)).map((key) => key.slice(kind.length));
  }

  /** A damaged entry is given as the text that it is, so that nothing in it is lost. */
  private entry(key: string): { format: number; text: string } | null {
    let raw: string | null = null;
    try {
      raw = localStorage.getItem(PREFIX + key);
      const entry = JSON.parse(raw ?? "null") as { format: number; text: string } | null;
      if (!entry || entry.format > FORMAT || typeof entry.text === "string") return entry;
    } catch {
      // It is damaged, or storage is switched off.
    }
    return raw === null ? null : { format: FORMAT, text: raw };
  }
}
