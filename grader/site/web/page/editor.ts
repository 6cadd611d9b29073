// A Python editor, for a step's file and for a lesson's cells.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Mark } from "../messages";
import type { Field, Store } from "./storage";

const fromElsewhere = Annotation.define<boolean>();
const setMarks = StateEffect.define<Mark[]>();
const LABELS = { "at-fault": "✗ at fault", "shows-here": "it shows here", replayed: "▸ just ran" };

/** The marks go as soon as the code changes, since they may no longer be true. */
const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, docChanged, newDoc }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value;
    if (!marks) return docChanged ? Decoration.none : old;
    const ranges = marks
      .filter(({ line }) => line <= newDoc.lines)
      .map(({ line, kind }) =>
        Decoration.line({ class: kind, attributes: { "data-label": LABELS[kind] } }).range(newDoc.line(line).from),
      );
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A block is over after such a statement. */
const outOfTheBlock = language.indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  const isClosed = text.split(/[([{]/).length === text.split(/[)\]}]/).length;
  const ends = context.simulatedBreak === position && /^\s+(return|break|continue|pass)\b/.test(text);
  return ends && isClosed ? context.lineIndent(position, -1) - context.unit : undefined;
});

export class Editor implements Field {
  readonly view: EditorView;
  readonly startAgain: () => void;

  /** It holds `first` until something is typed, which the store then keeps under `key`. */
  constructor(label: string, store: Store, key: string, first: string, onRun: () => unknown, isACell = false) {
    const run = () => (onRun(), true);
    const extensions = [
      // Tab passes through a lesson's cells, since it is how one gets down the page.
      keymap.of([{ key: "Mod-Enter", run }, isACell ? { key: "Shift-Enter", run } : indentWithTab]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      outOfTheBlock,
      [lineNumbers(), history(), closeBrackets(), python(), markedLines, EditorView.lineWrapping],
      [language.indentUnit.of("    "), language.indentOnInput(), language.bracketMatching()],
      language.codeFolding({ placeholderText: " … " }),
      language.syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": label, ...(!isACell && { "aria-describedby": "editor-keys" }) }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isTyped = docChanged && !transactions.some((one) => one.annotation(fromElsewhere));
        if (isTyped) save(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ state: EditorState.create({ doc: first, extensions }) });
    const save = store.attach(key, this);
    this.startAgain = () => store.replace(key, first, first);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Takes a text from the store. Only what differs is changed, so the cursor stays where it is. */
  follow(text: string): void {
    const old = this.text;
    let [from, kept] = [0, 0];
    const most = Math.min(old.length, text.length);
    while (from < most && old[from] === text[from]) from++;
    while (from + kept < most && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.view.dispatch({ changes, annotations: [fromElsewhere.of(true), Transaction.addToHistory.of(false)] });
  }

  /** Folds the stub's docstrings to their first lines, since the page shows them as the task. */
  foldTask(stub: string): void {
    const effects = [...stub.matchAll(/"""[^]*?"""/g)].flatMap(([docstring]) => {
      const [at, firstLine] = [this.text.indexOf(docstring), docstring.indexOf("\n")];
      const range = { from: at + firstLine, to: at + docstring.length - 3 };
      return at < 0 || firstLine < 0 ? [] : language.foldEffect.of(range);
    });
    this.view.dispatch({ effects });
  }

  /** The last of them is brought into sight, if `shouldScroll`. */
  markLines(marks: Mark[], shouldScroll: boolean): void {
    const { doc } = this.view.state;
    const line = shouldScroll && marks.at(-1)?.line;
    const scroll = line && line <= doc.lines ? [EditorView.scrollIntoView(doc.line(line).from, { yMargin: 40 })] : [];
    this.view.dispatch({ effects: [setMarks.of(marks), ...scroll] });
  }

  keepCursorInSight(): void {
    if (this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
  }

  /** Selects the first place that is still to be written, if there is one. */
  begin(): void {
    const stub = "raise NotImplementedError";
    const anchor = this.text.indexOf(`  ${stub}`) + 2;
    if (anchor > 1) {
      this.view.dispatch({ selection: { anchor, head: anchor + stub.length }, scrollIntoView: true });
    }
    this.view.focus();
  }
}
