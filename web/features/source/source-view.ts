import type { Excerpt, Inspection } from "../../engine/protocol.js";
import { reactive } from "../../util/reactive.js";
import type { Connection } from "../../viewer/connection.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import type { SourceEditor } from "./source-editor.js";

/** A span holds its start and end, in bytes of the source. */
export type Span = [number, number];

/** Holds the part of a map's text that is on screen. */
class SourceView implements MapState {
  @reactive accessor isOpen = false;
  @reactive accessor excerpt: Excerpt | undefined;
  /** Is an error if the editor's script could not be fetched. */
  @reactive accessor editor: SourceEditor | Error | undefined;

  #mark: Span = [0, 0];
  /** Counts requests, so that an outdated answer is not shown. */
  #request = 0;

  constructor(private readonly connection: Connection) {}

  onSelect({ span }: Inspection): undefined {
    void this.follow(span);
  }

  restoreFrom(old: OpenMap) {
    const { isOpen } = sourceOf(old);
    return { key: isOpen, restore: () => this.setOpen(isOpen) };
  }

  /** Marks a part of the text, and goes there if the view is open. */
  async follow(mark: Span): Promise<void> {
    this.#mark = mark;
    await this.scrollTo(mark[0]);
  }

  async setOpen(isOpen: boolean): Promise<void> {
    this.isOpen = isOpen;
    await this.scrollTo(this.#mark[0]);
  }

  async scrollTo(focus: number): Promise<void> {
    const request = ++this.#request;
    if (!this.isOpen) return;
    const script = import("./source-editor.js").catch(() => new Error("The source view could not be fetched."));
    const mark = this.#mark;
    const fetching = this.connection.engine.ask("excerpt", focus, mark);
    const [excerpt, loaded] = await Promise.all([fetching, script]);
    if (request !== this.#request || !excerpt) return;
    if (loaded instanceof Error) this.editor = loaded;
    else if (!(this.editor instanceof loaded.SourceEditor)) this.editor = new loaded.SourceEditor();
    this.excerpt = excerpt;
  }

  onClose(): void {
    this.#request++;
    if (!(this.editor instanceof Error)) this.editor?.destroy();
  }
}

export const sourceOf: (map: OpenMap) => SourceView = mapState((map) => new SourceView(map.connection));
