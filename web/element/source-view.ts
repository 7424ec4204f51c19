import type { Excerpt } from "../generated/Excerpt.js";
import type { SourceEditor } from "./source-editor.js";

/** Start and end, in bytes of the source. */
export type Span = [number, number];

/** The part of a map's text that is on screen. */
export class SourceView {
  isOpen = false;
  excerpt: Excerpt | undefined;
  /** An error where its script could not be fetched. */
  editor: SourceEditor | Error | undefined;

  readonly #fetch: (focus: number, mark: Span) => Promise<Excerpt | null>;
  readonly #onChange: () => void;
  #mark: Span = [0, 0];
  /** Counts requests, so that an answer that has been overtaken is not shown. */
  #request = 0;

  constructor(fetch: (focus: number, mark: Span) => Promise<Excerpt | null>, onChange: () => void) {
    this.#fetch = fetch;
    this.#onChange = onChange;
  }

  /** Marks a part of the text, and goes there if the view is open. */
  async follow(mark: Span): Promise<void> {
    this.#mark = mark;
    await this.turnTo(mark[0]);
  }

  async setOpen(isOpen: boolean): Promise<void> {
    this.isOpen = isOpen;
    this.#onChange();
    await this.turnTo(this.#mark[0]);
  }

  async turnTo(focus: number): Promise<void> {
    const request = ++this.#request;
    if (!this.isOpen) return;
    const script = import("./source-editor.js").catch(() => new Error("The source view could not be fetched."));
    const [excerpt, loaded] = await Promise.all([this.#fetch(focus, this.#mark), script]);
    if (request !== this.#request || !excerpt) return;
    if (loaded instanceof Error) this.editor = loaded;
    else if (!(this.editor instanceof loaded.SourceEditor)) this.editor = new loaded.SourceEditor();
    this.excerpt = excerpt;
    this.#onChange();
  }

  close(): void {
    this.#request++;
    if (!(this.editor instanceof Error)) this.editor?.destroy();
  }
}
