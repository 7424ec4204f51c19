// The selected element's XML, under the map. It stays with its element while it has changes.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Draft } from "../../app/drafts.js";
import type { OpenMap } from "../../element/open-map.js";
import { iconButton } from "../../element/panels/controls.js";
import { XML_LOOK } from "../../element/source-editor.js";
import type { Editing } from "./editing.js";
import { changesToMerge } from "./merge.js";

interface Shown {
  /** The copy of the map that `base` is from. */
  map: OpenMap;
  item: string;
  /** The element as the file has it. */
  base: string;
  /** While it is being applied. */
  sent?: string;
}

/** As the editor has them. */
const withPlainLineEnds = (xml: string) => xml.replace(/\r\n?/g, "\n");

export class XmlPane {
  isOpen = false;

  #view: EditorView | undefined;
  #shown: Shown | undefined;
  #text = "";
  #applying: Promise<unknown> | undefined;

  constructor(private readonly editing: Editing) {}

  get #hasChanges(): boolean {
    return this.#shown !== undefined && !this.#shown.map.latest.isClosed && this.#text !== this.#shown.base;
  }

  /** What has been typed for a map, and is not in its file. */
  draftOf({ lineage }: OpenMap): Draft["xml"] {
    const shown = this.#shown;
    return shown?.map.lineage === lineage && this.#hasChanges ? { item: shown.item, text: this.#text } : undefined;
  }

  /** False where the user keeps it for its changes. */
  close(): boolean {
    const isLost = this.#hasChanges && this.#text !== this.#shown?.sent;
    if (isLost && !confirm("Close the XML, and lose what has not been applied?")) return false;
    [this.isOpen, this.#shown] = [false, undefined];
    this.editing.desk.refresh();
    return true;
  }

  readonly toggle = (): void => {
    if (this.isOpen) {
      this.close();
      return;
    }
    this.isOpen = true;
    void this.follow();
    void this.editing.desk.focus(".cm-content");
  };

  async restore(map: OpenMap, { item, text }: NonNullable<Draft["xml"]>): Promise<void> {
    const xml = (await map.connection.ask((remote) => remote.editable(item)))?.xml;
    if (!this.close()) return;
    this.#show(map, item, xml ?? "");
    this.#view?.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
    this.isOpen = true;
  }

  /** After the selection or the map has changed. */
  async follow(): Promise<void> {
    const [{ subject, desk }, shown] = [this.editing, this.#shown];
    if (!this.isOpen) return;
    if (shown && (this.#hasChanges || shown.sent !== undefined)) {
      await this.#catchUp(shown);
    } else if (subject?.xml === null) {
      [this.isOpen, this.#shown] = [false, undefined];
      const message = `${subject.id} has over 2 MiB of XML. Select a part of it to edit.`;
      desk.tell({ message, isError: false, subjects: ["selection"] });
    } else if (subject && (subject.id !== shown?.item || subject.map.lineage !== shown.map.lineage)) {
      this.#show(subject.map, subject.id, subject.xml);
    } else if (shown) {
      await this.#catchUp(shown);
    }
  }

  /** Takes in what has changed in the file, and keeps what has been typed. */
  async #catchUp(shown: Shown): Promise<void> {
    const map = shown.map.latest;
    if (map === shown.map) return;
    const xml = (await map.connection.ask((remote) => remote.editable(shown.item)))?.xml;
    if (shown !== this.#shown || shown.map === map || map !== map.latest) return;
    const base = shown.sent ?? shown.base;
    // An edit may have renamed or removed the element.
    Object.assign(shown, { map, base: withPlainLineEnds(xml ?? base), sent: undefined });
    this.#view?.dispatch({ changes: changesToMerge(base, this.#text, shown.base) });
  }

  #show(map: OpenMap, item: string, xml: string): void {
    const { desk } = this.editing;
    const onUpdate = ({ docChanged, state }: ViewUpdate) => {
      if (docChanged) this.#text = state.doc.toString();
      desk.refresh();
    };
    const extensions = [
      keymap.of([{ key: "Mod-Enter", run: () => Boolean(this.apply(map)) }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "XML of the element" }),
      EditorView.updateListener.of(onUpdate),
      EditorView.lineWrapping,
      history(),
      lineNumbers(),
      XML_LOOK,
    ];
    // Without a root, it would add its styles to the page.
    this.#view ??= new EditorView({ root: desk.find(".frame")?.getRootNode() as ShadowRoot });
    this.#text = withPlainLineEnds(xml);
    this.#view.setState(EditorState.create({ doc: this.#text, extensions }));
    this.#shown = { map, item, base: this.#text };
  }

  /** The text as it is when its turn comes, by which time it has the edits before it. */
  async apply(map: OpenMap): Promise<void> {
    const shown = this.#shown;
    if (!shown || !this.draftOf(map) || (this.#applying && (shown.sent ?? this.#text) === this.#text)) return;
    const asked = this.#text;
    const edit = () => ({ xml: { item: shown.item, text: (shown.sent = shown === this.#shown ? this.#text : asked) } });
    const applying = (this.#applying = this.editing.apply(map, edit));
    await applying;
    if (this.#applying === applying) this.#applying = shown.sent = undefined;
    this.editing.desk.refresh();
  }

  readonly #mount = (parent: Element | undefined): void => {
    if (this.#view) parent?.append(this.#view.dom);
  };

  render(map: OpenMap) {
    if (!this.isOpen || this.#shown?.map.lineage !== map.lineage) return undefined;
    return html`<section class="source" aria-label="XML">
      <header>
        <h2>${this.#shown.item}</h2>
        <span class="quiet">${this.#hasChanges ? "Not yet applied" : ""}</span>
        <button class="link" title="Ctrl+Enter" ?disabled=${!this.#hasChanges} @click=${() => this.apply(map)}>
          Apply
        </button>
        ${iconButton("close", "Close the XML", () => this.close())}
      </header>
      <div class="text" ${ref(this.#mount)}></div>
    </section>`;
  }
}
