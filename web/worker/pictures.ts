// The first pictures of large maps, kept so that they reopen at once. Any of them may be lost at any time.

import type { Info } from "../generated/Info.js";
import { orNothing } from "../or-nothing.js";

const STORE = "roadlens-pictures";
const MOST_PICTURES = 8;
/** A smaller map is read in about the time that its picture takes to draw. */
export const LEAST_BYTES_KEPT = 8e6;

/** All that the page needs to show a map. */
export interface FirstPicture {
  info: Info;
  hasTerrain: boolean;
  offersTemporaryLanes: boolean;
  /** A sentence on each. */
  unusedFiles: string[];
  ground: number;
  regions: Uint8Array;
  tiles: Uint8Array[];
}

export const buffersOf = ({ regions, tiles }: FirstPicture) => [regions, ...tiles].map(({ buffer }) => buffer);

export interface StoredPicture {
  name: string;
  bytes: number;
}

/** Plain HTTP, private windows and full disks all refuse in their own ways, and none of them matters. */
const withStore = <T>(use: (store: Cache) => Promise<T>) => orNothing(async () => use(await caches.open(STORE)));

const address = (key: string) => `${location.origin}/${STORE}/${encodeURIComponent(key)}`;

export function findPicture(key: string): Promise<FirstPicture | undefined> {
  return withStore(async (store) => {
    const parts = await (await store.match(address(key)))?.formData();
    if (!parts) return undefined;
    const bytes = async (part: FormDataEntryValue) => new Uint8Array(await (part as Blob).arrayBuffer());
    const [regions, ...tiles] = await Promise.all(parts.getAll("buffer").map(bytes));
    const facts = JSON.parse(parts.get("facts") as string) as FirstPicture;
    return regions && { ...facts, regions, tiles };
  });
}

/** Copies the picture at once, and gives a function that stores the copy. */
export function packPicture(key: string, name: string, { regions, tiles, ...facts }: FirstPicture) {
  const buffers = [regions, ...tiles].map((buffer) => buffer.slice());
  const label: StoredPicture = { name, bytes: buffers.reduce((sum, { length }) => sum + length, 0) };
  return () =>
    withStore(async (store) => {
      const parts = new FormData();
      parts.set("facts", JSON.stringify(facts));
      for (const buffer of buffers) parts.append("buffer", new Blob([buffer]));
      // The oldest come first.
      for (const old of (await store.keys()).slice(0, 1 - MOST_PICTURES)) await store.delete(old);
      await store.put(address(key), new Response(parts, { headers: { label: encodeURI(JSON.stringify(label)) } }));
    });
}

export async function storedPictures(): Promise<StoredPicture[]> {
  const label = ({ headers }: Response) => JSON.parse(decodeURI(headers.get("label") ?? "")) as StoredPicture;
  return (await withStore(async (store) => (await store.matchAll()).map(label))) ?? [];
}

export async function clearPictures(): Promise<void> {
  await withStore(() => caches.delete(STORE));
}
