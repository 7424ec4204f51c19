// Reads the `overlays` option.

import { isCarried } from "../../io/carried-files.js";
import { Settings } from "./settings.js";
import { isTileAddress } from "./tile-source.js";

export interface Entry {
  /** This is an absolute address, or the key of files that have none. */
  source: string;
  settings: Settings;
  /** Is true if a cloud is one of its own, and no further tile of the cloud before it. */
  isApart: boolean;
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
      const own = new Settings(settings);
      const source = isAsGiven ? given : new URL(given, base).href;
      return { source, settings: own, isApart: own.size > 0 || isCarried(source) };
    });
}

/** The list's settings hold for each of its entries that lacks them, and do not split its tiles into several clouds. */
export function parseList(text: string, list: Entry): Entry[] {
  return parseEntries(text, list.source).map(({ source, settings, isApart }, index) => ({
    source,
    settings: new Settings([...settings, ...[...list.settings].filter(([name]) => !settings.has(name))]),
    isApart: isApart || (index === 0 && list.isApart),
  }));
}
