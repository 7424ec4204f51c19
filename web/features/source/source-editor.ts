// Shows an excerpt as highlighted XML. This module is fetched when the source view is first opened.

import { xmlLanguage } from "@codemirror/lang-xml";
import { syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Excerpt } from "../../engine/protocol.js";

/** This many pixels of the text before the focus stay visible. */
const LEAD = 36;

const marked = Decoration.mark({ tagName: "mark" });

export const XML_EXTENSIONS = [highlightSpecialChars(), xmlLanguage, syntaxHighlighting(classHighlighter)];

export class SourceEditor {
  #view: EditorView | undefined;
  #shown: Excerpt | undefined;

  show(excerpt: Excerpt, parent: Element): void {
    // Without a root, the editor would add its styles to the page.
    this.#view ??= new EditorView({ root: parent.getRootNode() as ShadowRoot });
    if (excerpt === this.#shown && this.#view.dom.parentNode === parent) return;
    this.#shown = excerpt;
    // The text of the map that was on screen before may still be there.
    parent.replaceChildren(this.#view.dom);
    const { text, lines, focus, mark } = excerpt;
    // A long line is spread over several rows, of which the first has its number.
    const formatNumber = (row: number) =>
      row > lines.length ? String(lines.at(-1)) : lines[row - 1] === lines[row - 2] ? "" : String(lines[row - 1]);
    const extensions = [
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": "Text of the map", inputmode: "none", tabindex: "0" }),
      EditorView.decorations.of(Decoration.set(mark[0] < mark[1] ? marked.range(...mark) : [])),
      EditorView.lineWrapping,
      lineNumbers({ formatNumber }),
      XML_EXTENSIONS,
    ];
    this.#view.setState(EditorState.create({ doc: text, selection: { anchor: focus }, extensions }));
    this.#view.dispatch({ effects: EditorView.scrollIntoView(focus, { y: "start", yMargin: LEAD }) });
  }

  destroy(): void {
    this.#view?.destroy();
  }
}
