// The learner's work, in the browser's local storage. Each entry is {"format": 1, "text": "..."}.
// It is written at every keystroke, so no tab ever holds work that the others cannot see.

import type { Files } from "../messages";

const FORMAT = 1;
const FILE = "file ";
const COPY = "copy ";
const TYPED = /^(file|cell|line) /;
const CROSSING = 1000; // Milliseconds. Two tabs that type within this may not have seen each other.

const REFUSED = "This browser is not saving your work: its storage is full or switched off.";
const NEWER = "Some work here was saved by a newer version of this site, and is left as it is.";

export const fileKey = (name: string) => FILE + name;

export interface Copy {
  key: string; // Of what it was a version of.
  time: Date;
  text: string;
}

/** Whatever can be typed in: a file, a cell or a line. */
export interface Field {
  readonly text: string;
  follow(text: string): void;
}

export class Store {
  onTyped: (key: string) => void = () => {}; // Here or in another tab.
  private prefix: string;
  private unsaved = new Map<string, string>(); // What the browser would not keep.
  private seen = new Map<string, { text: string | null; typedAt: number }>(); // As this tab last knew it.
  private fields = new Map<string, Field>();

  /** `warn` is told whenever work is not being saved, and "" once it is again. */
  constructor(
    course: string,
    private warn: (why: string) => void,
  ) {
    this.prefix = `ladder ${new URL("./", location.href).pathname}${course} `;
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.prefix)) this.takeFromAnotherTab(key.slice(this.prefix.length));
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
        localStorage.setItem(this.prefix + name, JSON.stringify({ format: FORMAT, text: waiting }));
        this.unsaved.delete(name);
      } catch {
        why = REFUSED;
      }
    }
    this.warn(why && `${why} Download your work before you leave.`);
  }

  /** Shows what is kept in a field, from now on. Returns what to call when it is typed in. */
  attach(key: string, field: Field): (text: string) => void {
    this.fields.set(key, field);
    this.show(key);
    return (text) => this.type(key, text);
  }

  /** Puts a text in place of what was typed, and keeps a copy of that unless it is `first`. */
  replace(key: string, text: string, first = ""): void {
    const old = this.get(key);
    if (old !== null && old !== text && old !== first) this.keepCopy(key, old);
    this.seen.set(key, { text: old, typedAt: 0 });
    this.type(key, text);
    this.show(key);
  }

  /** Every entry whose key begins so, by the rest of its key. */
  all(kind: string): Map<string, string> {
    const pairs = this.keys(kind).map((name) => [name, this.get(kind + name)] as const);
    return new Map(pairs.filter((pair): pair is [string, string] => pair[1] !== null));
  }

  files(): Files {
    return Object.fromEntries(this.all(FILE));
  }

  /** Copies the files that this site lacks from the last visited site of this host that has them. */
  takeUpEarlierWork(isWanted: (file: string) => boolean): string[] {
    const taken: string[] = [];
    const found = this.allKeys().flatMap((key) => {
      const [, site, file] = /^(ladder \S+ )file (.+)$/.exec(key) ?? [];
      return site && file && isWanted(file) ? { key, file, visited: this.entry("opened", site)?.text ?? "" } : [];
    });
    for (const { key, file } of found.sort((a, b) => b.visited.localeCompare(a.visited))) {
      const entry = this.entry(key, "");
      if (this.get(fileKey(file)) !== null || entry?.format !== FORMAT) continue;
      this.set(fileKey(file), entry.text);
      taken.push(file);
    }
    return taken;
  }

  /** The newest first. */
  copies(): Copy[] {
    return [...this.all(COPY)].sort().reverse().map(([entry, text]) => {
      const [time, , ...words] = entry.split(" ");
      const name = words.join(" ");
      return { key: TYPED.test(name) ? name : fileKey(name), time: new Date(Number(time)), text };
    });
  }

  /** Work that this tab has not seen, which another has just typed, is kept as a copy. */
  private type(key: string, text: string): void {
    const stored = this.get(key);
    if (stored !== null && stored !== text && stored !== this.seen.get(key)?.text) this.keepCopy(key, stored);
    this.set(key, text);
    this.seen.set(key, { text, typedAt: Date.now() });
    this.onTyped(key);
  }

  private takeFromAnotherTab(key: string): void {
    if (!TYPED.test(key)) return;
    const { text, typedAt = 0 } = this.seen.get(key) ?? {};
    if (text && text !== this.get(key) && Date.now() - typedAt < CROSSING) this.keepCopy(key, text);
    this.show(key);
    this.onTyped(key);
  }

  private show(key: string): void {
    const [text, field] = [this.get(key), this.fields.get(key)];
    this.seen.set(key, { text, typedAt: 0 });
    if (text !== null && text !== field?.text) field?.follow(text);
  }

  private keepCopy(key: string, text: string): void {
    const isKept = this.copies().some((copy) => copy.key === key && copy.text === text);
    const id = Math.random().toString(36).slice(2);
    if (!isKept) this.set(`${COPY}${Date.now()} ${id} ${key.replace(/^file /, "")}`, text);
  }

  private get hasUnsavedWork(): boolean {
    return [...this.unsaved.keys()].some((key) => TYPED.test(key));
  }

  private keys(kind: string): string[] {
    const own = this.allKeys().filter((key) => key.startsWith(this.prefix));
    const keys = new Set([...this.unsaved.keys(), ...own.map((key) => key.slice(this.prefix.length))]);
    return [...keys].filter((key) => key.startsWith(kind)).map((key) => key.slice(kind.length));
  }

  private allKeys(): string[] {
    try {
      return Object.keys(localStorage);
    } catch {
      return []; // Storage is switched off, which `set` has said.
    }
  }

  /** A damaged entry is given as the text that it is, so that nothing in it is lost. */
  private entry(key: string, prefix = this.prefix): { format: number; text: string } | null {
    let raw: string | null = null;
    try {
      raw = localStorage.getItem(prefix + key);
      const entry = JSON.parse(raw ?? "null") as { format: number; text: string } | null;
      if (!entry || entry.format > FORMAT || typeof entry.text === "string") return entry;
    } catch {
      // It is damaged, or storage is switched off.
    }
    return raw === null ? null : { format: FORMAT, text: raw };
  }
}
