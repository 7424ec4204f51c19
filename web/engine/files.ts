import type { Edited, FileContent, FormatDescription } from "./protocol.js";

/** Two versions of a text have at least so many bytes in common at their starts, and at their ends. */
export type SharedEnds = [head: number, tail: number];

/** A companion is an elevation model or projector information, which is no map but adds to one. */
export const isCompanion = (name: string) => /\.(tiff?|ya?ml|aux\.xml)$/i.test(name);

export const sizeOf = (files: File[]) => files.reduce((sum, { size }) => sum + size, 0);

/** Files from a zip come with their folders, which are dropped. */
const fileOf = ({ name, bytes }: FileContent) => new File([bytes], name.replace(/^.*[/\\]/, ""));

export const filesOf = (contents: FileContent[]) => contents.map(fileOf);

/** Makes an edited file from the first of its name. A browser shares the slices, so little is copied. */
export function editedFile({ main, splices }: Edited, files: File[]): File {
  if (splices.length === 0) return fileOf(main);
  const old = files.find(({ name }) => name === main.name);
  if (!old) throw new Error(`${main.name} is not among the map's files`);
  const parts = splices.flatMap(([start, , bytes], index) => [old.slice(splices[index - 1]?.[1] ?? 0, start), bytes]);
  return new File([...parts, old.slice(splices.at(-1)?.[1])], old.name);
}

/** Returns the extension that a new file of a format gets. */
export const extensionOf = ({ files }: FormatDescription) =>
  files.kind === "tables" ? files.extension : (files.extensions[0] ?? "");
