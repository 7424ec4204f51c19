import type { Candidate, Matches } from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";

/** Holds the text in the search box, and its matches. */
export class Search implements MapState {
  @reactive accessor text = "";
  /** Is null while the list is closed. */
  @reactive accessor matches: Matches | null = null;
  /** A miss is reported only for text that has been submitted. */
  @reactive accessor isSubmitted = false;
  /** Holds the match that the user last chose. */
  @reactive accessor chosen: Candidate | undefined;

  readonly #asking = new LatestOnly();
  #request = 0;

  constructor(private readonly map: OpenMap) {}

  /** Returns null if the text has changed meanwhile, or the list has been closed. */
  async find(text: string, isSubmitted: boolean): Promise<Matches | null> {
    const request = ++this.#request;
    this.text = text;
    await this.#asking.run(async () => {
      const matches = await this.map.connection.engine.ask("search", text);
      if (request !== this.#request) return;
      [this.matches, this.isSubmitted] = [matches, isSubmitted];
    });
    return request === this.#request ? this.matches : null;
  }

  /** Selects a match and flies to it. */
  async goTo({ item, point }: Candidate): Promise<void> {
    const { selection, view } = this.map;
    if (!(await selection.select(item))) return;
    selection.point = item ? null : point;
    if (point) view.flyTo(...point);
    else view.fitSelection();
  }

  copyFrom(old: OpenMap): void {
    this.text = searchOf(old).text;
  }

  close(): void {
    this.#request++;
    this.matches = null;
  }
}

export const searchOf: (map: OpenMap) => Search = mapState((map) => new Search(map));
