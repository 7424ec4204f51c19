// From a link to what is to be opened.

import { Unreachable } from "../element/fetch-map.js";
import type { MapSource } from "../element/map-source.js";
import type { Options } from "../element/option-names.js";
import type { Opening } from "../element/shelf.js";
import { type Link, openData, optionsBeside } from "../share/link.js";
import type { Origin, Source } from "./origin.js";
import { findCopy, findRecent } from "./recents.js";
import { addressWatch, fileWatch } from "./watch.js";

const SAMPLE = "sample-town.xodr";
/** For a server's answer, where there is a copy to take in its place. */
const PATIENCE_MS = 8000;

export interface Found {
  sources: MapSource[];
  options: Options;
  /** Where the sources are only a copy: what to tell the user. */
  notice?: string;
}

/** An address leaves these out while they are as by default. */
export function withDefaults(options: Options): Options {
  return { view: null, selection: null, route: null, layers: null, colouring: null, ...options };
}

const keptAt = (time: Date) => `This is the copy kept at ${time.toLocaleString()}.`;

/** `origin` is told how its files can be watched. */
export async function findFiles(link: Link, origin: Origin): Promise<Found> {
  const { options, maps, data, recent, isWatched } = link;
  if (isWatched && recent === undefined) origin.watch = await addressWatch(maps);
  if (data !== undefined) {
    const parcel = await openData(link);
    return { sources: parcel.files, options: withDefaults(optionsBeside(parcel.options, options)) };
  }
  if (recent === undefined) return { sources: maps.length > 0 ? maps : [SAMPLE], options };
  const { files, handles, copiedAt } = await findRecent(recent);
  Object.assign(origin, { handles, watch: copiedAt ? undefined : fileWatch(handles, files) });
  return { sources: files, options, notice: copiedAt && `${keptAt(copiedAt)} If the file has changed, open it again.` };
}

export async function fetchingOf(source: Source): Promise<Opening> {
  if (source.maps.length === 0) return {};
  return { isFromLink: true, patienceMs: (await findCopy(source))?.files.length ? PATIENCE_MS : undefined };
}

/** Of a hosted map whose server cannot be had now. */
export async function copyInPlaceOf(source: Source, error: unknown): Promise<Omit<Found, "options"> | undefined> {
  const fault = [error, (error as Error).cause].find((each) => each instanceof Unreachable);
  const copy = fault && (await findCopy(source));
  if (!fault || !copy?.files.length) return undefined;
  return { sources: copy.files, notice: `The map could not be fetched: ${fault.reason}. ${keptAt(copy.copiedAt)}` };
}
