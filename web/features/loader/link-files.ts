// Finds the files that a link names.

import { Unreachable } from "../../io/fetch-map.js";
import { type Link, openData, optionsBeside } from "../../io/link.js";
import type { MapSource } from "../../io/map-source.js";
import type { Options } from "../../io/option-names.js";
import type { LoadOptions } from "../../viewer/open-maps.js";
import type { Origin, Source } from "./origin.js";
import { findCopy, findRecent } from "./recents.js";
import { addressWatch, fileWatch } from "./watch.js";

export const SAMPLE = "sample-town.xodr";
/** A server gets this long to answer if there is a stored copy to fall back on. */
const TIMEOUT_MS = 8000;

export interface Found {
  sources: MapSource[];
  options: Options;
  /** Tells the user that the sources are only a stored copy. */
  notice?: string;
}

/** An address leaves these options out while they are at their defaults. */
export function withDefaults(options: Options): Options {
  return {
    view: null,
    selection: null,
    route: null,
    layers: null,
    colouring: null,
    overlays: null,
    time: null,
    compare: null,
    annotations: null,
    step: null,
    ...options,
  };
}

const keptAt = (time: Date) => `This is the copy kept at ${time.toLocaleString()}.`;

/** Also records in `origin` how the files can be watched. */
export async function findFiles(link: Link, origin: Origin): Promise<Found> {
  const { options, maps, data, recent, isWatched } = link;
  if (isWatched && recent === undefined) origin.watch = await addressWatch(maps);
  if (data !== undefined) {
    const payload = await openData(link);
    return { sources: payload.sources, options: withDefaults(optionsBeside(payload.options, options)) };
  }
  if (recent === undefined) return { sources: maps.length > 0 ? maps : [SAMPLE], options };
  const { files, handles, copiedAt } = await findRecent(recent);
  Object.assign(origin, { handles, watch: copiedAt ? undefined : fileWatch(handles, files) });
  return { sources: files, options, notice: copiedAt && `${keptAt(copiedAt)} If the file has changed, open it again.` };
}

export async function fetchingOf(source: Source): Promise<LoadOptions> {
  if (source.maps.length === 0) return {};
  return { isFromLink: true, timeoutMs: (await findCopy(source))?.files.length ? TIMEOUT_MS : undefined };
}

/** Returns the stored copy of a hosted map whose server is unreachable. */
export async function copyInPlaceOf(source: Source, error: unknown): Promise<Omit<Found, "options"> | undefined> {
  const fault = [error, (error as Error).cause].find((each) => each instanceof Unreachable);
  const copy = fault && (await findCopy(source));
  if (!fault || !copy?.files.length) return undefined;
  return { sources: copy.files, notice: `The map could not be fetched: ${fault.reason}. ${keptAt(copy.copiedAt)}` };
}
