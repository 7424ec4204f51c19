// Keeps the reviewer's choices and comments. The app stores them under the map's name.

import { IS_SAVED_PAGE } from "../../assets.js";
import type { ReportEntry } from "../../engine/protocol.js";
import { orNothing } from "../../util/or-nothing.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import type { Lineage, OpenMap } from "../../viewer/open-map.js";

const VERSION = 1;

/** A subject is a finding or a change. */
export type Subject = Omit<ReportEntry, "quotes" | "comment">;

export interface Note {
  isChosen: boolean;
  comment: string;
}

type NotesByKey = Partial<Record<string, Note>>;

/** The key holds no line number, so that a note outlasts edits elsewhere in the file. */
const keyOf = ({ topic, item, message, position }: Subject) =>
  JSON.stringify([topic, item, message, position?.slice(0, 2).map(Math.round)]);

class Notes {
  @reactive private accessor byKey: NotesByKey = {};

  readonly #storageKey: string | undefined;

  constructor(private readonly lineage: Lineage) {
    const { ui, name } = lineage.latest;
    // All pages that are opened from disk may share one store.
    this.#storageKey = ui.isApp && !IS_SAVED_PAGE ? `roadlens.comments:${name}` : undefined;
    void orNothing(() => (this.byKey = this.#stored()));
  }

  #stored(): NotesByKey {
    const text = this.#storageKey && localStorage.getItem(this.#storageKey);
    const { version, notes } = text
      ? (JSON.parse(text) as { version: number; notes: NotesByKey })
      : { version: VERSION, notes: {} };
    if (version !== VERSION) throw new Error("the comments are of a newer Roadlens");
    return notes;
  }

  of(subject: Subject): Note {
    return this.byKey[keyOf(subject)] ?? { isChosen: false, comment: "" };
  }

  get isEmpty(): boolean {
    return Object.keys(this.byKey).length === 0;
  }

  change(subject: Subject, changes: Partial<Note>): void {
    const note = { ...this.of(subject), ...changes };
    const changed = { [keyOf(subject)]: note.isChosen || note.comment ? note : undefined };
    this.byKey = { ...this.byKey, ...changed };
    if (!this.#storageKey) return;
    try {
      // The store is read again, since another tab may have added to it.
      localStorage.setItem(
        this.#storageKey,
        JSON.stringify({ version: VERSION, notes: { ...this.#stored(), ...changed } }),
      );
    } catch {
      this.lineage.latest.ui.notify({
        message: "The browser does not keep the comments. Save the report before you leave.",
        isError: true,
      });
    }
  }
}

const notesOfLineage = perOwner((lineage: Lineage) => new Notes(lineage));

export const notesOf = ({ lineage }: OpenMap) => notesOfLineage(lineage);
