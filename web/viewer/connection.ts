import {
  type Arguments,
  type MapWorker,
  type Module,
  ModuleWorker,
  type Reply,
  type RequestName,
} from "../engine/client.js";
import { discardSpareWorker } from "../engine/opening.js";
import type { Graphics } from "./graphics.js";

/** These modules work on a snapshot of the map. */
type Attached = "traffic" | "tools" | "review";

/** Sends a map's requests to one module, whose worker is started by the first of them. */
class Channel<M extends Module> {
  #worker: Promise<Pick<ModuleWorker<M>, "call">> | undefined;

  constructor(
    private readonly start: () => Promise<Pick<ModuleWorker<M>, "call">>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  async call<Name extends RequestName<M>>(name: Name, ...values: Arguments<M, Name>): Promise<Reply<M, Name>> {
    // A failed start fails only the requests that wait for it.
    this.#worker ??= this.start().catch((error: unknown) => {
      this.#worker = undefined;
      throw error;
    });
    return (await this.#worker).call(name, ...values);
  }

  /** Reports a failure to the user, and then resolves to null. */
  ask<Name extends RequestName<M>>(name: Name, ...values: Arguments<M, Name>): Promise<Reply<M, Name> | null> {
    return this.call(name, ...values).catch((error: unknown) => {
      this.onFailure(error);
      return null;
    });
  }
}

/** Connects the parts of an open map to its workers and to the graphics device. */
export class Connection {
  /** Is aborted, with the reason, once the map has lost a worker or its device, or has been closed. */
  readonly ended: AbortSignal;
  readonly engine: Channel<"engine">;
  readonly traffic: Channel<"traffic">;
  readonly tools: Channel<"tools">;
  readonly review: Channel<"review">;

  constructor(
    readonly worker: MapWorker,
    readonly graphics: Graphics,
    private readonly listener: (error: unknown) => void,
  ) {
    this.ended = AbortSignal.any([worker.ended, graphics.lost]);
    this.engine = new Channel(() => Promise.resolve(worker), this.onFailure);
    this.traffic = new Channel(() => this.#attach("traffic"), this.onFailure);
    this.tools = new Channel(() => this.#attach("tools"), this.onFailure);
    this.review = new Channel(() => this.#attach("review"), this.onFailure);
  }

  /** Once this is true, the map's view must not be used for drawing. */
  get isGone(): boolean {
    return this.ended.aborted || this.graphics.isLost();
  }

  /** A map that has ended has reported why already. */
  readonly onFailure = (error: unknown): void => {
    if (!this.ended.aborted) this.listener(error);
  };

  /** Gives a worker the map's network, so that it need not parse the files. */
  async sendSnapshot(worker: ModuleWorker<Attached>): Promise<void> {
    const { blob } = await this.worker.callUnless(worker.ended, "snapshot");
    await worker.call("loadSnapshot", [blob]);
  }

  /** Once the new worker has the snapshot, it and the engine's worker end together. */
  async #attach<M extends Attached>(module: M): Promise<ModuleWorker<M>> {
    this.ended.throwIfAborted();
    const worker = new ModuleWorker(module, discardSpareWorker);
    worker.endWith(this.ended);
    try {
      await this.sendSnapshot(worker);
    } catch (error) {
      worker.end();
      throw error;
    }
    this.worker.endWith(worker.ended);
    return worker;
  }
}
