// Keeps copies of dropped overlays in this browser's IndexedDB, so that a reload finds them.

import { clear, createStore, del, delMany, entries, get, set } from "idb-keyval";
import { sizeOf } from "../../engine/files.js";
import type { OverlayStore } from "../../io/carried-files.js";
import { orNothing } from "../../util/or-nothing.js";
import { copyOf, MAX_BYTES_COPIED } from "./dropped-files.js";

const VERSION = 1;
const MAX_OVERLAYS = 8;

interface Stored {
  version: number;
  time: number;
  files: File[];
}

const store = createStore("roadlens-overlays", "files");

export const overlayStore: OverlayStore = {
  async keep(key, files) {
    if (sizeOf(files) > MAX_BYTES_COPIED) return;
    await orNothing(async () => {
      await set(
        key,
        { version: VERSION, time: Date.now(), files: await Promise.all(files.map(copyOf)) } satisfies Stored,
        store,
      );
      const all = (await entries<string, Stored>(store)).sort(([, a], [, b]) => b.time - a.time);
      await delMany(
        all.slice(MAX_OVERLAYS).map(([key]) => key),
        store,
      );
    });
  },
  async find(key) {
    const stored = await orNothing(() => get<Stored>(key, store));
    return stored?.version === VERSION ? stored.files : undefined;
  },
  forget: (key) => orNothing(() => del(key, store)),
};

export const forgetOverlays = () => orNothing(() => clear(store));
