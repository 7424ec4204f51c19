// Shows the selected element's XML under the map. The pane stays on its element while it has changes.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { html } from "lit/html.js";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "../../ui/controls.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { XML_EXTENSIONS } from "../source/source-editor.js";
import type { Draft } from "./drafts.js";
import type { EditTarget } from "./edit-target.js";
import { changesToMerge } from "./merge.js";

/** Describes the element that the pane shows. */
class Shown {
  /** Holds the element's XML as the file has it. */
  @reactive accessor base: string;
  /** Holds the text that is being applied. */
  sent: string | undefined;

  /** `map` is the copy of the map that `base` is from. */
  constructor(
    public map: OpenMap,
    readonly item: string,
    base: string,
  ) {
    this.base = base;
  }
}

/** The editor normalises line ends, so texts are compared in that form. */
const withPlainLineEnds = (xml: string) => xml.replace(/\r\n?/g, "\n");

export class XmlPane {
  @reactive accessor isOpen = false;

  #view: EditorView | undefined;
  @reactive private accessor shown: Shown | undefined;
  @reactive private accessor text = "";
  #applying: Promise<unknown> | undefined;

  constructor(private readonly editing: EditTarget) {}

  get #hasChanges(): boolean {
    return this.shown !== undefined && !this.shown.map.latest.isClosed && this.text !== this.shown.base;
  }

  /** Returns what has been typed for a map and is not in its file. */
  draftOf({ lineage }: OpenMap): Draft["xml"] {
    const shown = this.shown;
    return shown?.map.lineage === lineage && this.#hasChanges ? { item: shown.item, text: this.text } : undefined;
  }

  /** Returns false if the user keeps the pane open for its changes. */
  close(): boolean {
    const isLost = this.#hasChanges && this.text !== this.shown?.sent;
    if (isLost && !confirm("Close the XML, and lose what has not been applied?")) return false;
    [this.isOpen, this.shown] = [false, undefined];
    return true;
  }

  readonly toggle = (): void => {
    if (this.isOpen) {
      this.close();
      return;
    }
    this.isOpen = true;
    void this.follow();
    void this.editing.ui.focus(".cm-content");
  };

  async restore(map: OpenMap, { item, text }: NonNullable<Draft["xml"]>): Promise<void> {
    const xml = (await map.connection.engine.ask("editable", item))?.xml;
    if (!this.close()) return;
    this.#show(map, item, xml ?? "");
    this.#view?.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
    this.isOpen = true;
  }

  /** Updates the pane after the selection or the map has changed. */
  async follow(): Promise<void> {
    const [{ subject, ui }, shown] = [this.editing, this.shown];
    if (!this.isOpen) return;
    if (shown && (this.#hasChanges || shown.sent !== undefined)) {
      await this.#catchUp(shown);
    } else if (subject?.xml === null) {
      [this.isOpen, this.shown] = [false, undefined];
      const message = `${subject.id} has over 2 MiB of XML. Select a part of it to edit.`;
      ui.notify({ message, isError: false, subjects: ["selection"] });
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
    const xml = (await map.connection.engine.ask("editable", shown.item))?.xml;
    if (shown !== this.shown || shown.map === map || map !== map.latest) return;
    const base = shown.sent ?? shown.base;
    // An edit may have renamed or removed the element.
    Object.assign(shown, { map, base: withPlainLineEnds(xml ?? base), sent: undefined });
    this.#view?.dispatch({ changes: changesToMerge(base, this.text, shown.base) });
  }

  #show(map: OpenMap, item: string, xml: string): void {
    const { ui } = this.editing;
    const onUpdate = ({ docChanged, state }: ViewUpdate) => {
      if (docChanged) this.text = state.doc.toString();
    };
    const extensions = [
      keymap.of([{ key: "Mod-Enter", run: () => Boolean(this.apply(map)) }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "XML of the element" }),
      EditorView.updateListener.of(onUpdate),
      EditorView.lineWrapping,
      history(),
      lineNumbers(),
      XML_EXTENSIONS,
    ];
    // Without a root, the editor would add its styles to the page.
    this.#view ??= new EditorView({ root: ui.root });
    this.text = withPlainLineEnds(xml);
    this.#view.setState(EditorState.create({ doc: this.text, extensions }));
    this.shown = new Shown(map, item, this.text);
  }

  /** Applies the text as it is when its turn comes, by which time it includes the earlier edits. */
  async apply(map: OpenMap): Promise<void> {
    const shown = this.shown;
    if (!shown || !this.draftOf(map) || (this.#applying && (shown.sent ?? this.text) === this.text)) return;
    const asked = this.text;
    const edit = () => ({ xml: { item: shown.item, text: (shown.sent = shown === this.shown ? this.text : asked) } });
    const applying = (this.#applying = this.editing.apply(map, edit));
    await applying;
    if (this.#applying === applying) this.#applying = shown.sent = undefined;
  }

  readonly #mount = (parent: Element | undefined): void => {
    if (this.#view) parent?.append(this.#view.dom);
  };

  render(map: OpenMap) {
    if (!this.isOpen || this.shown?.map.lineage !== map.lineage) return undefined;
    return html`<section class="source" aria-label="XML">
      <header>
        <h2>${this.shown.item}</h2>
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
