// Packs a map and its view as text that is safe in an address and in HTML. docs/sharing.md has the format.

import { carried, carriedKey, carryVersion, namedApart } from "./carried-files.js";
import { type Options, optionsOf } from "./option-names.js";

/** A payload with only the files of its map keeps version 1, which every viewer reads. */
const VERSIONS = ["1", "2"];
const NEW_LINE = 10;
/** Zip archives have the same limit. */
const MAX_FILES = 10_000;

export interface SharedOverlay {
  files: File[];
  /** A tile server has this in place of files. */
  address?: string;
  /** This is empty, or starts with `#`. */
  settings: string;
}

export interface SharePayload {
  files: File[];
  options: Options;
  overlays?: SharedOverlay[];
  /** These are the files of the old version that the `compare` option is about. */
  compared?: File[];
}

/** Names the overlays and the old version in the options. Those that `addressesOf` gives nothing for stay, to be packed. */
export function withOverlaysNamed(
  { files, options, overlays: shared = [], compared }: SharePayload,
  addressesOf: (files: File[]) => string[] | undefined,
): SharePayload {
  const named = shared.map((each) => (each.address === undefined ? addressesOf(each.files) : [each.address]));
  const taken = new Set<string>();
  const overlays = shared.map((each, index) =>
    named[index] ? each : { ...each, files: namedApart(each.files, taken) },
  );
  const entries = overlays.flatMap(({ files, settings }, index) =>
    (named[index] ?? [carriedKey(files)]).map((name, at) => (at === 0 ? name + settings : name)),
  );
  const hosted = compared && addressesOf(compared);
  const given: Options = {
    ...options,
    compare: compared ? options.compare?.replace(/^[^#]*/, () => hosted?.join(" ") ?? "") : null,
    overlays: entries.join(" ") || null,
    ...(entries.length === 0 && { time: null }),
  };
  return {
    files,
    options: optionsOf((name) => given[name as keyof Options] ?? null),
    overlays: overlays.filter((_, index) => !named[index]),
    compared: hosted ? undefined : compared,
  };
}

/** Returns nothing once the stream is over the limit, in bytes. */
async function collect(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number): Promise<Blob | undefined> {
  const [reader, pieces] = [stream.getReader(), [] as BlobPart[]];
  for (let size = 0; size <= limit;) {
    const { value } = await reader.read();
    if (!value) return new Blob(pieces);
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

function toBase64(bytes: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => {
      resolve((reader.result as string).split(",")[1] ?? "");
    };
    reader.readAsDataURL(bytes);
  });
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  // `Uint8Array.from` would first list the characters, which crashes the page for a large map.
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

/** Returns nothing if the result would be over the limit. */
export async function pack(
  { files, options, overlays = [], compared }: SharePayload,
  maxCharacters: number,
): Promise<string | undefined> {
  const listed = (files: File[]) => files.map(({ name, size }) => ({ name, size }));
  const groups = overlays.map((each) => each.files);
  const header = JSON.stringify({
    options,
    files: listed(files),
    overlays: groups.length > 0 ? groups.map(listed) : undefined,
    compared: compared && listed(compared),
  });
  const stream = new Blob([header, "\n", ...files, ...(compared ?? []), ...groups.flat()])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  const packed = await collect(stream, 0.75 * maxCharacters).catch((cause: unknown) => {
    throw new Error("A file has changed or gone since it was opened. Open it again.", { cause });
  });
  if (!packed) return undefined;
  const body = (await toBase64(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return [VERSIONS[groups.length > 0 || compared ? 1 : 0], body.length, body].join(".");
}

interface Listed {
  name: string;
  size: number;
}

/** Gives the 32-bit FNV-1a hash. */
function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ (bytes[index] ?? 0), 0x01000193);
  return hash >>> 0;
}

/** The files of overlays and of an old version are kept under their keys. */
function split(bytes: Uint8Array<ArrayBuffer>): SharePayload {
  let start = bytes.indexOf(NEW_LINE) + 1;
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))) as {
    options: Record<string, unknown>;
    files: Listed[];
    compared?: Listed[];
    overlays?: Listed[][];
  };
  const groups = [header.files, header.compared ?? [], ...(header.overlays ?? [])];
  if (groups.flat().length > MAX_FILES) throw new Error("it has too many files");
  // Maps are told apart by name, size and time, so a map's time stands for its content. An old version's time stays 0,
  // since it is part of the key that an address has for it.
  const file = ({ name, size }: Listed, isOfMap: boolean) => {
    const content = bytes.subarray(start, (start += size));
    return new File([content], name, { lastModified: isOfMap ? checksum(content) : 0 });
  };
  const [files = [], compared = [], ...overlays] = groups.map((group, index) =>
    group.map((listed) => file(listed, index === 0)),
  );
  if (start !== bytes.length || groups.flat().some(({ size }) => size < 0)) throw new Error("the sizes do not add up");
  for (const group of overlays) carried.set(carriedKey(group), group);
  const option = (name: string) => (typeof header.options[name] === "string" ? header.options[name] : null);
  const options = optionsOf(option);
  if (compared.length > 0) options.compare = carryVersion(compared) + (options.compare ?? "");
  return { files, options };
}

/** Rejects with a cause that can follow "The link" or "The file". */
export async function unpack(text: string, maxBytes: number): Promise<SharePayload> {
  // Mail programs break long lines, and a sentence may have left its full stop at the end.
  const [version = "", length = "", rest] = text.replace(/\s/g, "").split(".");
  if (/^\d+$/.test(version) && !VERSIONS.includes(version))
    throw new Error("was made by a newer Roadlens than this one");
  const body = rest?.slice(0, Number(length)) ?? "";
  if (rest === undefined || body.length < Number(length)) {
    const detail = rest === undefined ? "" : `: it has ${String(body.length)} of its map's ${length} characters`;
    throw new Error(`was cut short${detail}`);
  }
  try {
    const packed = fromBase64(body.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = await collect(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")), maxBytes);
    if (bytes) return split(new Uint8Array(await bytes.arrayBuffer()));
  } catch (cause) {
    throw new Error("is damaged", { cause });
  }
  throw new Error(`holds a map that is over the limit of ${String(maxBytes / 2 ** 20)} MiB`);
}
