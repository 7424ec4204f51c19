// Caches the first tiles of large maps, so that they reopen at once. Any entry may be lost at any time.

import { orNothing } from "../util/or-nothing.js";
import type { FirstTiles, Opened } from "./protocol.js";

const STORE = "roadlens-pictures";
const MAX_MAPS = 8;
/** A smaller map is read in about the time that its picture takes to draw. */
export const MIN_BYTES_CACHED = 8e6;

/** Holds all that the page needs to show a map. */
export type FirstPicture = Opened & Omit<FirstTiles, "kept">;

export interface CachedMap {
  name: string;
  bytes: number;
}

/** Plain HTTP, private windows and full disks all refuse in their own ways, and none of them matters. */
const withStore = <T>(use: (store: Cache) => Promise<T>) => orNothing(async () => use(await caches.open(STORE)));

const address = (key: string) => `${location.origin}/${STORE}/${encodeURIComponent(key)}`;

/** A key is cheap to make, and so may be that of another map. The fingerprint of the files tells. */
export function findTiles(key: string, fingerprint: () => string): Promise<FirstPicture | undefined> {
  return withStore(async (store) => {
    const parts = await (await store.match(address(key)))?.formData();
    if (!parts || parts.get("fingerprint") !== fingerprint()) return undefined;
    const bytes = async (part: FormDataEntryValue) => new Uint8Array(await (part as Blob).arrayBuffer());
    const [regions, ...tiles] = await Promise.all(parts.getAll("buffer").map(bytes));
    const facts = JSON.parse(parts.get("facts") as string) as FirstPicture;
    return regions && { ...facts, regions, tiles };
  });
}

/** Copies the picture at once, and gives a function that stores the copy. */
export function copyForCache(key: string, name: string, { regions, tiles, ...facts }: FirstPicture) {
  const buffers = [regions, ...tiles].map((buffer) => buffer.slice());
  const label: CachedMap = { name, bytes: buffers.reduce((sum, { length }) => sum + length, 0) };
  return (fingerprint: () => string) =>
    withStore(async (store) => {
      const parts = new FormData();
      parts.set("fingerprint", fingerprint());
      parts.set("facts", JSON.stringify(facts));
      for (const buffer of buffers) parts.append("buffer", new Blob([buffer]));
      // The oldest come first.
      for (const old of (await store.keys()).slice(0, 1 - MAX_MAPS)) await store.delete(old);
      await store.put(address(key), new Response(parts, { headers: { label: encodeURI(JSON.stringify(label)) } }));
    });
}

export async function cachedMaps(): Promise<CachedMap[]> {
  const label = ({ headers }: Response) => JSON.parse(decodeURI(headers.get("label") ?? "")) as CachedMap;
  return (await withStore(async (store) => (await store.matchAll()).map(label))) ?? [];
}

export async function clearTileCache(): Promise<void> {
  await withStore(() => caches.delete(STORE));
}
