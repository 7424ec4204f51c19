import { setUnsaved } from "../../io/map-source.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { type SharedEnds, isCompanion, sizeOf } from "../../engine/files.js";
import { copyOf } from "../loader/dropped-files.js";

/** Each version is a whole file. The oldest are dropped first. */
const MAX_BYTES = 512 * 2 ** 20;

const all = new WeakMap<File, Versions>();
/** Tells what each edited file shares with the version before it. */
const sharedEnds = new WeakMap<File, SharedEnds>();

/** Returns the file that holds a map's text, compressed or not. */
export function mainFile({ name, request: { files } }: OpenMap): File {
  return (
    files.find((file) => file.name === name) ?? files.find((file) => !isCompanion(file.name)) ?? new File([], name)
  );
}

/** Holds the versions of one map's file, for undo and redo. */
export class Versions {
  /** This is the name of the file that was opened. */
  readonly name: string;
  readonly #files: File[];
  #copying: Promise<void> | undefined;

  private constructor(first: File) {
    [this.name, this.#files] = [first.name, [first]];
  }

  static of(map: OpenMap): Versions {
    const file = mainFile(map);
    const versions = all.get(file) ?? new Versions(file);
    all.set(file, versions);
    return versions;
  }

  get hasEdits(): boolean {
    return this.#files.length > 1;
  }

  /** The file that was opened counts as its in-memory copy. */
  #indexOf(file: File): number {
    return Math.max(this.#files.indexOf(file), 0);
  }

  /** Returns the version before (-1) or after (1). */
  beside(file: File, direction: number): File | undefined {
    return this.#files[this.#indexOf(file) + direction];
  }

  /** Copies the first version into memory, so that undo can reach it after its file has been overwritten. */
  copyFirst(): Promise<void> {
    const copyFirst = async () => {
      const [first] = this.#files;
      if (!first) return;
      this.#files[0] = await copyOf(first);
      all.set(this.#files[0], this);
    };
    return (this.#copying ??= copyFirst().catch((error: unknown) => {
      this.#copying = undefined;
      throw error;
    }));
  }

  /** Returns what a version shares with the one before (-1) or after (1). */
  sharedWith(file: File, direction: number): SharedEnds | undefined {
    return sharedEnds.get(this.beside(file, Math.max(direction, 0)) ?? file);
  }

  /** Registers a file before it is shown. It becomes a version only once it is added. */
  adopt(file: File, shared: SharedEnds): void {
    sharedEnds.set(file, shared);
    all.set(file, this);
    setUnsaved(file, true);
  }

  /** Adding a version drops those that had been undone. */
  add(file: File, before: File): void {
    this.#files.splice(this.#indexOf(before) + 1, Infinity, file);
    while (this.#files.length > 2 && sizeOf(this.#files) > MAX_BYTES) this.#files.shift();
  }

  /** With `isInPlace`, the other versions become unsaved, since the file on disk no longer holds any of them. */
  markSaved(file: File, isInPlace: boolean): void {
    if (isInPlace) for (const other of this.#files) setUnsaved(other, true);
    for (const each of [file, this.beside(file, 0) ?? file]) setUnsaved(each, false);
  }
}
