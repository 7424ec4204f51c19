// Records where a map in the app came from.

import type { Link } from "../../io/link.js";
import type { Watch } from "./watch.js";

/** This is the part of an address that names a map. */
export type Source = Omit<Link, "options">;

export interface Origin {
  source: Source;
  handles?: FileSystemHandle[];
  watch?: Watch;
}

/** The key is the same for addresses that name the same map, and empty for the sample. */
export const sourceKey = ({ maps, data, recent }: Source) =>
  data === undefined ? (recent ?? maps.join("\n")) : [data, ...maps].join("\n");
