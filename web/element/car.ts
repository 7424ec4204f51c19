import type { Connection } from "./connection.js";
import type { Driving } from "./driving/driving.js";
import type { OpenMap } from "./open-map.js";

/** In the view's order. */
export const SEATS = { chase: "Chase", driver: "Driver", overhead: "Overhead" };

/** What is wished of a map's car. All that carries it out is fetched once there is a picture. */
export class Car {
  isWanted = true;
  isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  driving: Driving | undefined;

  #fetching: Promise<Driving> | undefined;

  constructor(
    private readonly map: OpenMap,
    private readonly connection: Connection,
  ) {}

  load(): Promise<Driving> {
    return (this.#fetching ??= import("./driving/driving.js").then(
      ({ Driving }) => {
        this.connection.listener.onRedraw();
        return (this.driving = new Driving(this.map, this.connection));
      },
      () => Promise.reject(new Error("The car could not be fetched.")),
    ));
  }
}
