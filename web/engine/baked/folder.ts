import { pause } from "../../util/pause.js";
import { BakedFileError, DAMAGED, isBakedFileError, pathIn, whyNotFetched } from "./file-error.js";

/** A file that fails is asked for again after each of these delays. */
const RETRY_MS = [200, 1000];
const TIMEOUT_MS = 120_000;

/** Fetches the files of a baked map. */
export class BakedFolder {
  constructor(
    readonly address: URL,
    private readonly init: { signal: AbortSignal; credentials: RequestCredentials },
  ) {}

  async #fetch(path: string, cache: RequestCache): Promise<Blob> {
    const signal = AbortSignal.any([this.init.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await fetch(new URL(path, this.address), { ...this.init, signal, cache }).catch(() => undefined);
    const content = response?.ok ? await response.blob().catch(() => undefined) : undefined;
    this.init.signal.throwIfAborted();
    if (!content) throw new BakedFileError(path, whyNotFetched(response?.ok === false ? response.status : 0));
    return content;
  }

  /** Runs a job again if it fails on a file. That file is first fetched past the cache, which may hold the bad copy. */
  async retrying<T>(job: () => Promise<T>): Promise<T> {
    const attempts = new Map<string, number>();
    for (;;) {
      try {
        return await job();
      } catch (error) {
        if (!isBakedFileError(error)) throw error;
        const [path, attempt = 0] = [pathIn(error), attempts.get(pathIn(error))];
        const wait = RETRY_MS[attempt];
        if (wait === undefined) throw error;
        attempts.set(path, attempt + 1);
        await pause(wait);
        await Promise.allSettled([this.#fetch(path, "reload")]);
      }
    }
  }

  /** The folder's name is a hash of its files, so a cached one is never out of date. */
  bytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.retrying(async () => {
      const unpacked = (await this.#fetch(path, "force-cache"))
        .stream()
        .pipeThrough(new DecompressionStream("deflate"));
      const bytes = await new Response(unpacked).arrayBuffer().catch(() => {
        throw new BakedFileError(path, DAMAGED);
      });
      return new Uint8Array(bytes);
    });
  }

  async json(path: string): Promise<unknown> {
    return new Response(await this.bytes(path)).json();
  }
}
