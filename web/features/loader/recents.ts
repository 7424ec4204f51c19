// Stores the recent maps in this browser's IndexedDB. If the store is full or refused, they are left out.

import { clear, createStore, delMany, entries, get, set } from "idb-keyval";
import { sizeOf } from "../../engine/files.js";
import { orNothing } from "../../util/or-nothing.js";
import { copyOf, type Dropped, filesBehind, MAX_BYTES_COPIED } from "./dropped-files.js";
import { type Source, sourceKey } from "./origin.js";

/** The version changes only when a field gets another meaning. */
const VERSION = 1;
const MAX_MAPS = 8;

export interface Recent {
  version: number;
  name: string;
  /** Says when the map was last opened. */
  time: number;
  /** Says when the copy was made, if that was earlier. */
  copiedAt?: number;
  source: Source;
  /** Holds a copy of the files, unless the map is too large or inside its link. */
  files: File[];
  handles: FileSystemHandle[];
}

const store = createStore("roadlens", "recent-maps");

let lastChange: Promise<unknown> = Promise.resolve();

/** A change has several steps. One that overtook another could bring back a map that has been forgotten. */
async function inTurn(change: () => Promise<unknown>): Promise<void> {
  await (lastChange = lastChange.then(() => orNothing(change)));
}

/** The key includes sizes and times, since many maps have the same name. */
export function recentKey(files: File[]): string {
  const sum = files.reduce((sum, { size, lastModified }) => sum + size + lastModified, 0);
  return `${files[0]?.name ?? ""}~${sum.toString(36)}`;
}

/** Lists the latest map first. */
export async function recents(): Promise<Recent[]> {
  const all = (await orNothing(() => entries<string, Recent>(store)))?.map(([, recent]) => recent) ?? [];
  return all.filter(({ version }) => version === VERSION).sort((a, b) => b.time - a.time);
}

export async function remember(source: Source, name: string, { files, handles }: Dropped): Promise<void> {
  const isCopied = source.data === undefined && sizeOf(files) <= MAX_BYTES_COPIED;
  const keep = async (copies: File[]) => {
    const recent: Recent = { version: VERSION, name, time: Date.now(), source, files: copies, handles };
    await set(sourceKey(source), recent, store);
    const oldest = (await recents()).slice(MAX_MAPS).map(({ source }) => sourceKey(source));
    await delMany(oldest, store);
  };
  await inTurn(async () => {
    // The entry is stored without its copy first, since a store that has just refused a copy may refuse the entry too.
    if (source.recent === undefined || handles.length > 0) await orNothing(() => keep([]));
    if (isCopied) await keep(await Promise.all(files.map(copyOf)));
  });
}

/** Makes a map the latest, and keeps its copy. */
export async function moveUp(source: Source): Promise<void> {
  await inTurn(async () => {
    const recent = await get<Recent>(sourceKey(source), store);
    if (recent)
      await set(sourceKey(source), { ...recent, copiedAt: recent.copiedAt ?? recent.time, time: Date.now() }, store);
  });
}

export async function findCopy(source: Source): Promise<(Dropped & { copiedAt: Date }) | undefined> {
  const recent = await orNothing(() => get<Recent>(sourceKey(source), store));
  return recent && { files: recent.files, handles: recent.handles, copiedAt: new Date(recent.copiedAt ?? recent.time) };
}

export const forgetRecents = () => inTurn(() => clear(store));

/** Reads from disk if the browser allows it. The browser asks the user for that only after a click. */
export async function findRecent(key: string): Promise<Dropped & { copiedAt?: Date }> {
  const { files = [], handles = [], copiedAt } = (await findCopy({ maps: [], recent: key })) ?? {};
  const onDisk = await orNothing(async () => {
    for (const handle of handles) await handle.requestPermission?.();
    return filesBehind(handles);
  });
  if (onDisk?.length) return { files: onDisk, handles };
  if (files.length > 0) return { files, handles, copiedAt };
  const name = key.replace(/~\w*$/, "");
  if (handles.length > 0) throw new Error(`The browser may not read ${name} unasked. Choose it from the recent maps.`);
  throw new Error(
    `${name} was opened from a disk, and this browser has no copy of it. Drop it here, or ask for a link from Share.`,
  );
}
