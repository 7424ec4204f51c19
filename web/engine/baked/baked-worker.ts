import { type Arguments, MapWorker, ModuleWorker, type RequestName } from "../client.js";
import { pause } from "../../util/pause.js";
import { DETAIL_BITS } from "../protocol.js";
import { isBakedFileError, RETRY_MS } from "./file-error.js";
import { BakedFolder } from "./folder.js";

/** Nobody would ask for these again, so they wait for a file that fails. */
const ASKED_ONCE: RequestName<"engine">[] = ["checkOn", "colouring", "show", "snapshot", "summary"];

type Request = (signal: AbortSignal, name: string, ...values: unknown[]) => Promise<unknown>;

/** Stands in for a map's engine. It fetches the answers that are baked, and starts a worker only for the others. */
export class BakedWorker extends MapWorker {
  readonly folder: BakedFolder;
  #started: Promise<ModuleWorker<"baked">> | undefined;
  /** A new worker is told again what is shown. */
  #shown: Arguments<"baked", "show"> | undefined;

  constructor(address: URL, credentials: RequestCredentials) {
    super();
    this.folder = new BakedFolder(address, { signal: this.ended, credentials });
  }

  async #start(): Promise<ModuleWorker<"baked">> {
    this.ended.throwIfAborted();
    const worker = new ModuleWorker("baked");
    worker.endWith(this.ended);
    try {
      await worker.use((remote) => remote.setFolder(this.folder.address.href));
      if (this.#shown) await worker.call("show", ...this.#shown);
    } catch (error) {
      worker.end(error);
      throw error;
    }
    return worker;
  }

  async #ask(signal: AbortSignal, name: string, values: unknown[]): Promise<unknown> {
    const started = (this.#started ??= this.#start());
    let worker: ModuleWorker<"baked"> | undefined;
    try {
      worker = await started;
      return await (worker.callUnless as Request)(signal, name, ...values);
    } catch (error) {
      // A worker cannot go on after a file has failed. Its other requests then fail alike, and are tried again too.
      if (isBakedFileError(error)) worker?.end(error);
      if (this.#started === started && worker?.ended.aborted !== false) this.#started = undefined;
      throw error;
    }
  }

  async #answer(signal: AbortSignal, name: RequestName<"engine">, values: unknown[]): Promise<unknown> {
    const [region, spec] = values as Arguments<"engine", "tile">;
    if (name === "tile" && spec >> DETAIL_BITS === 0) return this.folder.bytes(`tiles/${String(region)}.bin`);
    if (name === "checkOn") return this.folder.json("findings.bin");
    if (name === "summary") return this.folder.json("summary.bin");
    if (name === "editable") return null;
    if (name === "rewrite") return { value: null, blob: new Blob() };
    const reply = await this.folder.retrying(() => this.#ask(signal, name, values));
    if (name === "show") this.#shown = values as Arguments<"baked", "show">;
    return reply;
  }

  protected request(signal: AbortSignal, name: RequestName<"engine">, values: unknown[]): Promise<unknown> {
    const answer = () => this.#answer(signal, name, values);
    return ASKED_ONCE.includes(name) ? this.#insist(answer, signal) : answer();
  }

  async #insist(answer: () => Promise<unknown>, signal: AbortSignal): Promise<unknown> {
    for (let attempt = 0; ; attempt++) {
      try {
        const reply = await answer();
        if (attempt > 0) this.onSetback?.(undefined);
        return reply;
      } catch (error) {
        if (!isBakedFileError(error)) throw error;
        if (attempt === 0) this.onSetback?.(error);
      }
      await pause(RETRY_MS);
      for (const each of [signal, this.ended]) each.throwIfAborted();
    }
  }
}
