import type { Connection } from "./connection.js";
import type { DriveState, Driving } from "./driving/driving.js";
import type { OpenMap } from "./open-map.js";

/** In the view's order. */
export const SEATS = { chase: "Chase", driver: "Driver", overhead: "Overhead" };

const RETRY_MS = 5000;

/** What is wished of a map's car. All that carries it out is fetched once there is a picture. */
export class Car {
  isWanted = true;
  isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** While a new copy of the map catches up with its drive. */
  isWaiting = false;
  driving: Driving | undefined;

  #fetching: Promise<Driving> | undefined;
  #isRetryDue = true;

  constructor(
    private readonly map: OpenMap,
    private readonly connection: Connection,
  ) {}

  /** Goes on from the drive on an earlier copy of the map. */
  async resume(earlier: DriveState): Promise<void> {
    await (await this.load()).resume(earlier);
  }

  loadIfWanted(): void {
    if (this.isWanted && !this.#fetching && this.#isRetryDue) void Promise.allSettled([this.load()]);
  }

  load(): Promise<Driving> {
    const { connection } = this;
    return (this.#fetching ??= import("./driving/driving.js").then(
      ({ Driving }) => {
        connection.listener.onRedraw();
        return (this.driving = new Driving(this.map, connection));
      },
      (cause: unknown) => {
        [this.#fetching, this.#isRetryDue] = [undefined, false];
        setTimeout(() => {
          this.#isRetryDue = true;
          connection.listener.onRedraw();
        }, RETRY_MS);
        throw new Error("The car could not be fetched.", { cause });
      },
    ));
  }
}
