// Detects changes to the files of a map.

import { contentAddress } from "../../io/fetch-map.js";
import type { MapSource } from "../../io/map-source.js";
import { messageOf } from "../../util/message-of.js";
import { filesBehind } from "./dropped-files.js";

/** An editor may remove a file for a moment as it saves it, so only this many failures in a row count. */
const FAILURES_BEFORE_REPORT = 3;
const TIMEOUT_MS = 10_000;

export class Watch {
  #failures = 0;
  #cause = "";

  /** `look` rejects with a cause that can end a sentence. */
  constructor(
    private seen: string | undefined,
    private readonly look: () => Promise<[stamp: string, MapSource[]]>,
  ) {}

  /** Says why changes cannot be detected, for as long as that lasts. */
  get fault(): string | undefined {
    return this.#failures >= FAILURES_BEFORE_REPORT ? this.#cause : undefined;
  }

  /** A change is reported again until it has been accepted. */
  async change(): Promise<{ sources: MapSource[]; accept(): void } | undefined> {
    try {
      const [stamp, sources] = await this.look();
      this.#failures = 0;
      return stamp === this.seen ? undefined : { sources, accept: () => (this.seen = stamp) };
    } catch (error) {
      [this.#failures, this.#cause] = [this.#failures + 1, messageOf(error)];
      return undefined;
    }
  }
}

function stampOf(files: File[]): string {
  return [...new Set(files.map(({ name, size, lastModified }) => [name, size, lastModified].join()))].sort().join();
}

export function fileWatch(handles: FileSystemHandle[], opened: File[]): Watch | undefined {
  if (handles.length === 0) return undefined;
  return new Watch(stampOf(opened), async () => {
    const files = await filesBehind(handles).catch((cause: unknown) => {
      throw new Error("its file has gone, or may no longer be read", { cause });
    });
    return [stampOf(files), files];
  });
}

async function versionAt(address: string): Promise<string> {
  const asked = fetch(contentAddress(new URL(address, document.baseURI)), {
    method: "HEAD",
    cache: "no-cache",
    credentials: "omit",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const { ok, status, headers } = await asked.catch((cause: unknown) => {
    throw new Error("its server does not answer a HEAD request", { cause });
  });
  if (!ok) throw new Error(`its server answers ${String(status)} to a HEAD request`);
  const version = headers.get("etag") ?? headers.get("last-modified");
  if (version === null) throw new Error("its server shows neither an ETag nor a Last-Modified header");
  return version;
}

/** The caller awaits this before fetching the maps, so that no change falls in between. */
export async function addressWatch(addresses: string[]): Promise<Watch> {
  const stamp = async () => {
    if (addresses.length === 0) throw new Error("watch needs the address of a map, in ?map=");
    return (await Promise.all(addresses.map(versionAt))).join();
  };
  return new Watch(await stamp().catch(() => undefined), async () => [await stamp(), addresses]);
}
