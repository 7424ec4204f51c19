// What has been typed or chosen in the inspector's fields. It stays on screen until the map has it.

import type { OpenMap } from "../../element/open-map.js";
import type { Edit } from "../../generated/Edit.js";

/** Of one item. */
export interface Field {
  map: OpenMap;
  item: string;
  name: string;
}

interface Entry extends Field {
  text: string;
  /** Nothing where the text asks for no change. */
  edit: () => Edit | undefined;
  isSent: boolean;
}

export class Entries {
  #all: Entry[] = [];

  constructor(
    private readonly apply: (map: OpenMap, edit: Edit) => Promise<unknown>,
    private readonly onChange: () => void,
  ) {}

  #find({ map, item, name }: Field): Entry | undefined {
    return this.#all.find((each) => each.map.lineage === map.lineage && each.item === item && each.name === name);
  }

  #remove(entry: Entry | undefined): void {
    this.#all = this.#all.filter((other) => other !== entry);
    this.onChange();
  }

  /** Whether a map has text that would change it, and that has not been sent. */
  hasUnsent({ lineage }: OpenMap): boolean {
    return this.#all.some(({ map, isSent, edit }) => map.lineage === lineage && !isSent && edit() !== undefined);
  }

  textOf(field: Field): string | undefined {
    return this.#find(field)?.text;
  }

  enter(field: Field, text: string, edit: Entry["edit"]): void {
    this.#remove(this.#find(field));
    this.#all.push({ ...field, text, edit, isSent: false });
  }

  discard(field: Field): void {
    const entry = this.#find(field);
    if (!entry?.isSent) this.#remove(entry);
  }

  /** With `isEmptied`, the field is ready for more at once, as one that adds to a list is. */
  send(field: Field, isEmptied = false): void {
    const entry = this.#find(field);
    if (!entry || entry.isSent) return;
    const edit = entry.edit();
    entry.isSent = true;
    if (!edit || isEmptied) this.#remove(entry);
    if (edit) void this.apply(entry.map, edit).then(this.#remove.bind(this, entry));
  }

  sendAll(): void {
    for (const entry of this.#all) this.send(entry);
  }
}
