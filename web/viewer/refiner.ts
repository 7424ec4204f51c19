import { isBakedFileError } from "../engine/baked/file-error.js";
import type { View } from "../generated/view-webgpu.js";
import { reactive } from "../util/reactive.js";
import type { Connection } from "./connection.js";

/** A file of a baked map that has failed is asked for again this often, for as long as the view needs it. */
const RETRY_MS = 5000;

/** Fetches the finer tiles that a view lacks. */
export class Refiner {
  @reactive accessor isBusy = false;

  /** These regions are being fetched, or wait after a failure. */
  readonly #taken = new Set<number>();
  readonly #failed = new Set<number>();
  #inFlight = 0;

  /** `onMended` is called once no tile is failing any more. */
  constructor(
    private readonly connection: Connection,
    private readonly view: View,
    private readonly maxInFlight: number,
    private readonly onMended: () => void,
  ) {}

  refine(): void {
    const wanted = this.#inFlight < this.maxInFlight && !this.connection.isGone ? this.view.wantedTiles() : [];
    for (let index = 0; index < wanted.length && this.#inFlight < this.maxInFlight; index += 2) {
      const [region = 0, spec = 0] = [wanted[index], wanted[index + 1]];
      if (!this.#taken.has(region)) void this.#fetch(region, spec);
    }
    this.isBusy = this.#inFlight > 0;
  }

  async #fetch(region: number, spec: number): Promise<void> {
    const { connection } = this;
    this.#taken.add(region);
    this.#inFlight++;
    try {
      const tile = await connection.engine.call("tile", region, spec);
      if (connection.isGone) return;
      this.view.refineTile(connection.graphics.screen, region, tile);
      this.#taken.delete(region);
      if (this.#failed.delete(region) && this.#failed.size === 0) this.onMended();
    } catch (error) {
      // After any other failure the region stays taken, since it would fail again.
      if (isBakedFileError(error)) setTimeout(this.#retry.bind(this), RETRY_MS, region);
      if (!this.#failed.has(region)) connection.onFailure(error);
      this.#failed.add(region);
    }
    this.#inFlight--;
    this.refine();
  }

  #retry(region: number): void {
    this.#taken.delete(region);
    this.refine();
  }
}
