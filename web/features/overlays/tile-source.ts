// Fetches the pictures of background tiles, from an XYZ server or a PMTiles archive.

import { messageOf } from "../../util/message-of.js";

const TIMEOUT_MS = 15_000;
const MAX_XYZ_ZOOM = 20;
/** A tile that is lacking is cut from one that is at most so many levels coarser. */
const MAX_ENLARGED_LEVELS = 6;
const MAX_CACHED = 600;
const MAX_SIDE = 1024;

type Place = [zoom: number, x: number, y: number];

const PLACEHOLDER = /(?:\{|%7B)(z|x|-?y|s|r)(?:\}|%7D)/gi;
const ARCHIVE = /\.pmtiles(\?|$)/i;

export const isTileAddress = (address: string) => /(\{|%7B)z(\}|%7D)/i.test(address) || ARCHIVE.test(address);

function tileAddress(template: string, [z, x, y]: Place): URL {
  const values: Record<string, number | string> = { z, x, y, "-y": 2 ** z - 1 - y, s: "a", r: "" };
  const text = template.replace(PLACEHOLDER, (_, name: string) => String(values[name.toLowerCase()]));
  if (!/^https?:/i.test(text) || !URL.canParse(text) || !isTileAddress(template))
    throw new Error("an address of tiles looks like https://host/{z}/{x}/{y}.png or https://host/area.pmtiles");
  return new URL(text);
}

/** Throws if the address is none of tiles. */
export const hostOf = (template: string) => tileAddress(template, [0, 0, 0]).host;

export class TileSource {
  /** Says why tiles are lacking, for as long as none has come. */
  fault: string | undefined;
  #hasPicture = false;
  readonly #cache = new Map<string, Promise<Blob | undefined>>();

  private constructor(
    private readonly fetchTile: (place: Place, signal: AbortSignal) => Promise<Blob | undefined>,
    readonly zooms: [number, number],
    readonly attribution = "",
  ) {}

  static async open(source: string | File): Promise<TileSource> {
    if (typeof source === "string" && !ARCHIVE.test(source)) {
      const fetchTile = async (place: Place, signal: AbortSignal) => {
        const response = await fetch(tileAddress(source, place), { signal, credentials: "omit" });
        if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
        return response.blob();
      };
      return new TileSource(fetchTile, [0, MAX_XYZ_ZOOM]);
    }
    const { FetchSource, FileSource, PMTiles, TileType } = await import("pmtiles");
    const archive = new PMTiles(typeof source === "string" ? new FetchSource(source) : new FileSource(source));
    const { tileType, minZoom, maxZoom } = await archive.getHeader();
    if (![TileType.Png, TileType.Jpeg, TileType.Webp, TileType.Avif].includes(tileType))
      throw new Error("it holds vector tiles, and only pictures can be shown");
    const { attribution } = ((await archive.getMetadata().catch(() => null)) ?? {}) as { attribution?: unknown };
    const fetchTile = async (place: Place, signal: AbortSignal) => {
      const tile = await archive.getZxy(...place, signal);
      return tile && new Blob([tile.data]);
    };
    // An attribution is HTML, of which only the text is kept. Parsing it runs and fetches nothing.
    const text = new DOMParser().parseFromString(typeof attribution === "string" ? attribution : "", "text/html").body
      .textContent;
    return new TileSource(fetchTile, [minZoom, maxZoom], text);
  }

  #blob(place: Place, signal: AbortSignal): Promise<Blob | undefined> {
    const key = place.join();
    const blob =
      this.#cache.get(key) ?? this.fetchTile(place, AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]));
    this.#cache.delete(key);
    this.#cache.set(key, blob);
    for (const oldest of [...this.#cache.keys()].slice(0, -MAX_CACHED)) this.#cache.delete(oldest);
    return blob;
  }

  /** Makes tiles that have failed be asked for again. */
  forget(): void {
    this.#cache.clear();
  }

  async picture([zoom, x, y]: Place, signal: AbortSignal): Promise<ImageData | undefined> {
    for (let up = 0; up <= Math.min(MAX_ENLARGED_LEVELS, zoom - this.zooms[0]) && !signal.aborted; up++) {
      try {
        const blob = await this.#blob([zoom - up, x >> up, y >> up], signal);
        if (!blob) throw new Error("it has none for this place");
        const bitmap = await createImageBitmap(blob);
        const [parts, side] = [2 ** up, Math.min(bitmap.width, MAX_SIDE)];
        const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
        context?.drawImage(bitmap, -(x % parts) * side, -(y % parts) * side, parts * side, parts * side);
        bitmap.close();
        [this.#hasPicture, this.fault] = [true, undefined];
        return context?.getImageData(0, 0, side, side);
      } catch (error) {
        const cause =
          error instanceof TypeError
            ? "the server cannot be reached, or does not let other sites read it (CORS)"
            : messageOf(error);
        if (!this.#hasPicture) this.fault = cause.replace(/\.$/, "");
        if ((error as Error).name === "TimeoutError") break;
      }
    }
    return undefined;
  }
}
