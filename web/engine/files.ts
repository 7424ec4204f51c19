import type { FileContent, FormatDescription } from "./protocol.js";

/** A companion is an elevation model or projector information, which is no map but adds to one. */
export const isCompanion = (name: string) => /\.(tiff?|ya?ml|aux\.xml)$/i.test(name);

export const sizeOf = (files: File[]) => files.reduce((sum, { size }) => sum + size, 0);

/** Files from a zip come with their folders, which are dropped. */
export const filesOf = (contents: FileContent[]) =>
  contents.map(({ name, bytes }) => new File([bytes], name.replace(/^.*[/\\]/, "")));

/** Returns the extension that a new file of a format gets. */
export const extensionOf = ({ files }: FormatDescription) =>
  files.kind === "single" ? (files.extensions[0] ?? "") : files.extension;
