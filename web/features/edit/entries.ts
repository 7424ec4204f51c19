// Holds what has been typed or chosen in the inspector's fields. It stays on screen until the map has it.

import type { Edit } from "../../engine/protocol.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";

/** Identifies one field of one item. */
export interface Field {
  map: OpenMap;
  item: string;
  name: string;
}

interface Entry extends Field {
  text: string;
  /** Returns nothing if the text asks for no change. */
  edit: () => Edit | undefined;
  isSent: boolean;
}

export class Entries {
  @reactive private accessor all: Entry[] = [];

  constructor(private readonly apply: (map: OpenMap, edit: Edit) => Promise<unknown>) {}

  #find({ map, item, name }: Field): Entry | undefined {
    return this.all.find((each) => each.map.lineage === map.lineage && each.item === item && each.name === name);
  }

  #remove(entry: Entry | undefined): void {
    this.all = this.all.filter((other) => other !== entry);
  }

  /** Says whether a map has unsent text that would change it. */
  hasUnsent({ lineage }: OpenMap): boolean {
    return this.all.some(({ map, isSent, edit }) => map.lineage === lineage && !isSent && edit() !== undefined);
  }

  textOf(field: Field): string | undefined {
    return this.#find(field)?.text;
  }

  enter(field: Field, text: string, edit: Entry["edit"]): void {
    this.#remove(this.#find(field));
    this.all = [...this.all, { ...field, text, edit, isSent: false }];
  }

  discard(field: Field): void {
    const entry = this.#find(field);
    if (!entry?.isSent) this.#remove(entry);
  }

  /** With `isEmptied`, the field is cleared at once, as suits one that adds to a list. */
  send(field: Field, isEmptied = false): void {
    const entry = this.#find(field);
    if (!entry || entry.isSent) return;
    const edit = entry.edit();
    const sent = { ...entry, isSent: true };
    this.#remove(entry);
    if (edit && !isEmptied) this.all = [...this.all, sent];
    if (edit) void this.apply(entry.map, edit).then(this.#remove.bind(this, sent));
  }

  sendAll(): void {
    for (const entry of this.all) this.send(entry);
  }
}
