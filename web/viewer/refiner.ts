import { isBakedFileError, RETRY_MS } from "../engine/baked/file-error.js";
import type { View } from "../generated/view-webgpu.js";
import { reactive } from "../util/reactive.js";
import type { Connection } from "./connection.js";

interface RefinerListener {
  isShown(): boolean;
  /** Is called once no tile that is wanted is failing any more. */
  onMended(): void;
}

/** Fetches the finer tiles that a view lacks. */
export class Refiner {
  /** A tile that has failed before does not count. */
  @reactive accessor isBusy = false;

  readonly #inFlight = new Set<number>();
  /** Each region that has failed says whether it may be asked for again. */
  readonly #failed = new Map<number, boolean>();

  constructor(
    private readonly connection: Connection,
    private readonly view: View,
    private readonly maxInFlight: number,
    private readonly listener: RefinerListener,
  ) {}

  get #wanted(): [region: number, spec: number][] {
    const numbers = this.connection.isGone ? [] : this.view.wantedTiles();
    return Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at] ?? 0, numbers[2 * at + 1] ?? 0]);
  }

  /** Is true while the view lacks a tile that can be had. */
  get isLacking(): boolean {
    return this.#wanted.some(([region]) => !this.#failed.has(region));
  }

  refine(): void {
    for (const [region, spec] of this.#inFlight.size < this.maxInFlight ? this.#wanted : []) {
      const isFree = !this.#inFlight.has(region) && this.#failed.get(region) !== false;
      if (isFree && this.#inFlight.size < this.maxInFlight) void this.#fetch(region, spec);
    }
    this.isBusy = [...this.#inFlight].some((region) => !this.#failed.has(region));
  }

  async #fetch(region: number, spec: number): Promise<void> {
    const { connection } = this;
    this.#inFlight.add(region);
    try {
      const tile = await connection.engine.call("tile", region, spec);
      if (connection.isGone) return;
      this.view.refineTile(connection.graphics.screen, region, tile);
      this.#forget(region);
    } catch (error) {
      // Any other failure would only come again.
      if (isBakedFileError(error)) setTimeout(this.#retry.bind(this), RETRY_MS, region);
      if (this.#failed.size === 0) connection.onFailure(error);
      this.#failed.set(region, false);
    }
    this.#inFlight.delete(region);
    if (this.listener.isShown()) this.refine();
  }

  #forget(region: number): void {
    if (this.#failed.delete(region) && this.#failed.size === 0) this.listener.onMended();
  }

  #retry(region: number): void {
    if (this.#wanted.some(([wanted]) => wanted === region)) this.#failed.set(region, true);
    else this.#forget(region);
    if (this.listener.isShown()) this.refine();
  }
}
