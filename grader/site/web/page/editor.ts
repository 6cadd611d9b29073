// A Python editor, for a step's file and for a lesson's cells.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const fromElsewhere = Annotation.define<boolean>();
const setFault = StateEffect.define<number | null>();
const FAULT = Decoration.line({ class: "at-fault", attributes: { title: "The check points to this line" } });

/** The mark goes as soon as the code changes, since it may no longer be true. */
const faultyLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(setFault))?.value;
    if (line && line <= newDoc.lines) return Decoration.set(FAULT.range(newDoc.line(line).from));
    return docChanged || line === null ? Decoration.none : marks;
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

export interface Listeners {
  changed(text: string): void;
  run(): void;
}

export class Editor {
  readonly view: EditorView;

  constructor(label: string, text: string, listeners: Listeners, isACell = false) {
    const run = () => (listeners.run(), true);
    const extensions = [
      // Tab passes through a lesson's cells, since it is how one gets down the page.
      keymap.of([{ key: "Mod-Enter", run }, isACell ? { key: "Shift-Enter", run } : indentWithTab]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      outOfTheBlock,
      [lineNumbers(), history(), closeBrackets(), python(), faultyLine, EditorView.lineWrapping],
      [language.indentUnit.of("    "), language.indentOnInput(), language.bracketMatching()],
      language.syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": label, ...(!isACell && { "aria-describedby": "editor-keys" }) }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isTyped = docChanged && !transactions.some((one) => one.annotation(fromElsewhere));
        if (isTyped) listeners.changed(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ state: EditorState.create({ doc: text, extensions }) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** As if it were typed, so that it is saved and can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  /** Takes what another tab has saved. */
  follow(text: string): void {
    const annotations = [fromElsewhere.of(true), Transaction.addToHistory.of(false)];
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    if (text !== this.text) this.view.dispatch({ changes, annotations });
  }

  markLine(line: number | null): void {
    this.view.dispatch({ effects: setFault.of(line) });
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
