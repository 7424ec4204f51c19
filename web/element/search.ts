import type { Candidate } from "../generated/Candidate.js";
import type { Matches } from "../generated/Matches.js";
import type { Connection } from "./connection.js";
import { LatestOnly } from "./latest-only.js";

/** What is in the search box, and what that may mean. */
export class Search {
  text = "";
  /** Nothing while the list is closed. */
  matches: Matches | null = null;
  /** Text that is still being typed has not missed yet. */
  isSubmitted = false;
  /** The one that was last gone to. */
  chosen: Candidate | undefined;

  readonly #connection: Connection;
  readonly #asking = new LatestOnly();
  #request = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Null where other text has taken over, or the list has been closed. */
  async look(text: string, isSubmitted: boolean): Promise<Matches | null> {
    const request = ++this.#request;
    this.text = text;
    await this.#asking.run(async () => {
      const matches = await this.#connection.ask((remote) => remote.search(text));
      if (request !== this.#request) return;
      [this.matches, this.isSubmitted] = [matches, isSubmitted];
      this.#connection.listener.onChange();
    });
    return request === this.#request ? this.matches : null;
  }

  close(): void {
    this.#request++;
    this.matches = null;
    this.#connection.listener.onChange();
  }
}
