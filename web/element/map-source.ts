import type { Info } from "../generated/Info.js";
import { isCompanion } from "../worker/companions.js";

export type MapSource = Blob | URL | string;

/** What to call some sources in a message. */
export function sourcesName([source, ...others]: MapSource[]): string {
  if (!source || (source instanceof Blob && !(source instanceof File))) return "The map";
  const name = source instanceof File ? source.name : String(source);
  return others.length > 0 ? `${name}, with ${String(others.length)} more,` : name;
}

function fileName(address: URL | string): string {
  const name = new URL(address, document.baseURI).pathname.split("/").at(-1) ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** What to call a map that is open. */
export function mapName(files: File[], { format, name }: Info): string {
  const names = files.map((file) => file.name).filter((each) => each && !isCompanion(each));
  if (names.length > 1 && format === "vectormap") return "Vector Map";
  return names.find((each) => /\.(xodr|osm)$/i.test(each)) ?? names[0] ?? (name || "Map");
}

async function fetchSource(source: MapSource, signal: AbortSignal): Promise<File> {
  if (source instanceof Blob) return source instanceof File ? source : new File([source], "");
  const response = await fetch(source, { signal }).catch((cause: unknown) => {
    signal.throwIfAborted();
    throw new Error("it could not be fetched; the server may be down, or may not allow other sites to read it (CORS)", {
      cause,
    });
  });
  if (!response.ok) throw new Error(`the server answered ${String(response.status)} ${response.statusText}`.trim());
  return new File([await response.blob()], fileName(source));
}

/** Companions that come alone join the files that are open. */
export async function fetchFiles(sources: MapSource[], open: File[], signal: AbortSignal): Promise<File[]> {
  const files = await Promise.all(sources.map((source) => fetchSource(source, signal)));
  const isAddition = files.length > 0 && files.every(({ name }) => isCompanion(name));
  return isAddition ? [...open.filter((old) => files.every(({ name }) => name !== old.name)), ...files] : files;
}
