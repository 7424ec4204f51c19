// Reads and writes addresses that name a map and a view.

import { sizeOf } from "../engine/files.js";
import { messageOf } from "../util/message-of.js";
import { isLoopback } from "./fetch-map.js";
import { addressOf, isManifest, type MapSource } from "./map-source.js";
import { type Options, optionsOf } from "./option-names.js";
import { pack, type SharePayload, unpack, withOverlaysNamed } from "./payload.js";

/** Firefox takes an address of 1 MiB, and the view needs some of that. */
const MAX_CHARACTERS = 1e6;
const MAX_BYTES = 64 * 2 ** 20;

/** Describes what an address says. Where it has both `maps` and `data`, the latter holds overlays or an old version. */
export interface Link {
  maps: string[];
  /** Holds a packed payload. */
  data?: string;
  /** Holds the key of a map that only this browser has. */
  recent?: string;
  /** Is true if the maps are opened again when they change. */
  isWatched?: boolean;
  options: Options;
}

export function parseLink(address: string): Link {
  const { searchParams: query, hash } = new URL(address);
  const fragment = new URLSearchParams(hash.slice(1));
  return {
    maps: query
      .getAll("map")
      .map((map) => map.trim())
      .filter(Boolean),
    data: fragment.get("data") ?? undefined,
    recent: fragment.get("recent") ?? undefined,
    isWatched: query.has("watch"),
    options: optionsOf((name) => fragment.get(name) ?? query.get(name)),
  };
}

/** Characters that need no escape are left readable. */
function parameters(pairs: [string, string | null | undefined][]): string {
  const given = pairs.filter((pair): pair is [string, string] => typeof pair[1] === "string");
  return new URLSearchParams(given).toString().replace(/%2C|%2F|%3A/g, decodeURIComponent);
}

/** The view is in the fragment, which no server sees. */
export function writeLink(page: string | URL, { maps, data, recent, isWatched, options }: Link): string {
  const address = new URL(page);
  address.search = parameters(maps.map((map) => ["map", map])) + (isWatched ? "&watch" : "");
  address.hash = parameters(Object.entries({ data, recent, ...options }));
  return address.href;
}

/** An address with `view` says all that is shown. Other options are added to those of its payload. */
export const optionsBeside = (packed: Options, given: Options) => ("view" in given ? given : { ...packed, ...given });

/** Unpacks what is inside a link. Gives the map's files or addresses, and the packed options. */
export async function openData({ data = "", maps }: Link): Promise<{ sources: MapSource[]; options: Options }> {
  const { files, options } = await unpack(data, MAX_BYTES).catch((cause: unknown) => {
    const advice = "Ask for it again, or for the map as one HTML file.";
    throw new Error(`The link ${messageOf(cause)}. ${advice}`, { cause });
  });
  return { sources: files.length > 0 ? files : maps, options };
}

/** Returns nothing unless everyone who can reach the viewer can be expected to reach the map. */
function hostedAddresses(viewer: URL, files: File[]): string[] | undefined {
  const addresses = files.map(addressOf).filter((address) => address !== undefined);
  const isReached = (address: URL) =>
    isLoopback(address) ? isLoopback(viewer) : address.protocol === "https:" || viewer.protocol === address.protocol;
  return addresses.length === files.length && addresses.every(isReached) ? addresses.map(String) : undefined;
}

export async function linkTo(viewer: URL | undefined, shared: SharePayload): Promise<string> {
  if (!viewer) throw new Error("A link needs the address of a hosted viewer. Name one, or save one HTML file.");
  const {
    files,
    options,
    overlays = [],
    compared,
  } = withOverlaysNamed(shared, (files) => hostedAddresses(viewer, files));
  const maps = hostedAddresses(viewer, files);
  if (maps && overlays.length === 0 && !compared) return writeLink(viewer, { maps, options });
  if (!maps && files.some(isManifest))
    throw new Error("A link to a baked map needs its folder on a host that the viewer can reach.");
  const inside = { files: maps ? [] : files, options, overlays, compared };
  const packed = [...inside.files, ...overlays.flatMap(({ files }) => files), ...(compared ?? [])];
  const isSmall = sizeOf(packed) < MAX_BYTES - 2 ** 20;
  const data = isSmall ? await pack(inside, MAX_CHARACTERS) : undefined;
  if (data) return writeLink(viewer, { maps: maps ?? [], data, options: {} });
  if (compared)
    throw new Error("With the old version, this is too large for a link. Host both maps, or save one HTML file.");
  throw new Error(
    overlays.length > 0
      ? "With its overlays, this is too large for a link. Leave them out, host them, or save one HTML file."
      : "The map is too large for a link. Share a part of it, host it, or save one HTML file.",
  );
}
