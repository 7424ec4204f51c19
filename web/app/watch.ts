// Tells when the files of a map have changed.

import type { MapSource } from "../element/map-source.js";
import { filesBehind } from "./dropped-files.js";

/** A change is told again until it has been accepted. */
export type Watch = () => Promise<{ sources: MapSource[]; accept(): void } | undefined>;

function watch(seen: string | undefined, look: () => Promise<[stamp: string, MapSource[]]>): Watch {
  return async () => {
    // An editor may remove a file for a moment as it saves it, and a server may have been stopped.
    const [stamp, sources] = (await look().catch(() => undefined)) ?? [];
    return sources && stamp !== seen ? { sources, accept: () => (seen = stamp) } : undefined;
  };
}

function stampOf(files: File[]): string {
  return [...new Set(files.map(({ name, size, lastModified }) => [name, size, lastModified].join()))].sort().join();
}

export function fileWatch(handles: FileSystemHandle[], opened: File[]): Watch | undefined {
  if (handles.length === 0) return undefined;
  return watch(stampOf(opened), async () => {
    const files = await filesBehind(handles);
    return [stampOf(files), files];
  });
}

/** To be awaited before the maps are fetched, so that no change falls in between. */
export async function addressWatch(addresses: string[]): Promise<Watch> {
  const tag = async (address: string) => {
    const { ok, headers } = await fetch(address, { method: "HEAD", cache: "no-cache", credentials: "omit" });
    if (!ok) throw new Error(`${address} is not there`);
    return headers.get("etag") ?? headers.get("last-modified");
  };
  const stamp = async () => (await Promise.all(addresses.map(tag))).join();
  return watch(await stamp().catch(() => undefined), async () => [await stamp(), addresses]);
}
