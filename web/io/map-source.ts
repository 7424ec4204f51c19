import { BAKED, type Opened } from "../engine/protocol.js";
import { Revision } from "../util/reactive.js";
import { isCompanion } from "../engine/files.js";
import { fetchMap } from "./fetch-map.js";

export type MapSource = Blob | URL | string;
type Fetching = Parameters<typeof fetchMap>[1];

/** Returns what to call some sources in a message. */
export function sourcesName([source, ...others]: MapSource[]): string {
  if (!source || (source instanceof Blob && !(source instanceof File))) return "The map";
  const name = source instanceof File ? source.name : String(source);
  return others.length > 0 ? `${name}, with ${String(others.length)} more,` : name;
}

/** Says whether a source is the manifest of a baked map. */
export function isManifest(source: MapSource): boolean {
  const name =
    source instanceof Blob
      ? (source as File).name
      : String(source)
          .replace(/[?#].*/, "")
          .split("/")
          .at(-1);
  return name === BAKED.manifest;
}

const addresses = new WeakMap<File, URL>();

/** Returns where a file was fetched from, if others could fetch it there too. */
export const addressOf = (file: File) => addresses.get(file);

const [unsaved, unsavedRevision] = [new WeakSet<File>(), new Revision()];

/** Says whether a file has edits that exist nowhere else. The answer is reactive. */
export function isUnsavedFile(file: File): boolean {
  unsavedRevision.read();
  return unsaved.has(file);
}

export function setUnsaved(file: File, isUnsaved: boolean): void {
  unsaved[isUnsaved ? "add" : "delete"](file);
  unsavedRevision.bump();
}

/** Returns what to call an open map. */
export function mapName(files: File[], { format: { files: layout, title }, info }: Opened): string {
  const names = files.map((file) => file.name).filter((each) => each && !isCompanion(each));
  if (layout.kind === "tables" && names.length > 1) return title;
  const extensions = layout.kind === "tables" ? [] : layout.extensions;
  const isMain = (name: string) => extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
  return names.find(isMain) ?? names[0] ?? (info.name || "Map");
}

async function fetchSource(source: MapSource, init: Fetching): Promise<File> {
  if (source instanceof Blob) return source instanceof File ? source : new File([source], "");
  if (!URL.canParse(source, document.baseURI)) throw new Error("that is not an address");
  const address = new URL(source, document.baseURI);
  const file = await fetchMap(address, init);
  if (/^https?:/.test(address.protocol)) addresses.set(file, address);
  return file;
}

const isProjector = ({ name }: File) => /\.ya?ml$/i.test(name);

/** Gives those companions of some other files whose kind these files lack. */
export const companionsFor = (files: File[], others: File[]) =>
  others.filter(
    (other) =>
      isCompanion(other.name) &&
      files.every((file) => !isCompanion(file.name) || isProjector(file) !== isProjector(other)),
  );

/** Gives those of a map's files that some added companions do not replace. */
export function keptBeside(added: File[], open: File[]): File[] {
  const kept = companionsFor(added, open);
  return open.filter((old) => !isCompanion(old.name) || kept.includes(old));
}

/** Companion files that come alone join the open files, and replace any of their kind. */
export async function fetchFiles(sources: MapSource[], open: File[], init: Fetching): Promise<File[]> {
  const files = await Promise.all(sources.map((source) => fetchSource(source, init)));
  const isAddition = files.length > 0 && files.every(({ name }) => isCompanion(name));
  return isAddition ? [...keptBeside(files, open), ...files] : files;
}
