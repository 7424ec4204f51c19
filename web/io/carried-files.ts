// Holds the files of overlays that have no address. The `overlays` option names each group of them by a key.

import { sizeOf } from "../engine/files.js";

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
