// Reads the `overlays` option.

import { isCarried } from "../../io/carried-files.js";
import { Settings } from "./settings.js";
import { isTileAddress } from "./tile-source.js";

export interface Entry {
  /** This is an absolute address, or the key of files that have none. */
  source: string;
  settings: Settings;
}

const MAX_ENTRIES = 10_000;

/** A list is a text file that holds more entries, since a cloud may have thousands of tiles. */
export const isList = (source: string) => /\.list(\?|$)/i.test(source);

export function parseEntries(text: string, base = document.baseURI): Entry[] {
  return text
    .split(/\s+/)
    .filter(Boolean)
    .slice(0, MAX_ENTRIES)
    .map((word) => {
      const [, given = "", settings = ""] = /^([^#]*)#?(.*)$/.exec(word) ?? [];
      const isAsGiven =
        isCarried(given) || !URL.canParse(given, base) || (isTileAddress(given) && /^https?:/i.test(given));
      return { source: isAsGiven ? given : new URL(given, base).href, settings: new Settings(settings) };
    });
}
