// Holds the files of overlays and old versions that have no address. An option names each group of them by a key.

import { sizeOf } from "../engine/files.js";
import { fetchFiles } from "./map-source.js";

export interface OverlayStore {
  keep(key: string, files: File[]): Promise<void>;
  find(key: string): Promise<File[] | undefined>;
  forget(key: string): Promise<void>;
}

/** These have come inside links and saved pages. */
export const carried = new Map<string, File[]>();
/** The app sets a store, so that a reload finds what was dropped. */
export const overlayFiles: { store?: OverlayStore } = {};

export const carriedKey = (files: File[]) =>
  `file:${encodeURIComponent(files[0]?.name ?? "")}~${sizeOf(files).toString(36)}`;

/**
 * Gives an overlay's files a name that is not `taken`, and takes it, so that their key is their own. All get the same
 * prefix, since a sidecar is found by its name.
 */
export function namedApart(files: File[], taken: Set<string>): File[] {
  const name = files[0]?.name ?? "";
  let prefix = "";
  for (let number = 2; taken.has(prefix + name); number++) prefix = `${String(number)}-`;
  taken.add(prefix + name);
  return prefix
    ? files.map((file) => new File([file], prefix + file.name, { lastModified: file.lastModified }))
    : files;
}

/** Returns the key of an old version. It includes times, since versions often have one name and may have one size. */
export function carryVersion(files: File[]): string {
  const key = `${carriedKey(files)}~${files.reduce((sum, file) => sum + file.lastModified, 0).toString(36)}`;
  carried.set(key, files);
  return key;
}

export const isCarried = (source: string) => /^file:[^/]/.test(source);

/** Gives the files of a key, or fetches an address. */
export async function fetchNamed(
  source: string,
  init: { signal: AbortSignal; credentials: RequestCredentials },
): Promise<File[]> {
  if (!isCarried(source)) return fetchFiles([source], [], init);
  const files = carried.get(source) ?? (await overlayFiles.store?.find(source));
  if (!files) throw new Error("it was opened from a disk, and this browser has no copy of it. Drop it here");
  return files;
}
