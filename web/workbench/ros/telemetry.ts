// Our own car as ROS 2 messages: what is due at each step, sent to a bridge as it drives.

import { LatestOnly } from "../../element/latest-only.js";
import type { Driving } from "../../element/driving/driving.js";
import { FRAME_SECONDS } from "../../element/driving/sensors.js";
import type { Step } from "../../worker/drive.js";
import type { Telemetry } from "../../worker/sensors.js";
import type { Bridge } from "./bridge.js";

/** Knows when each sensor that is on is next due. */
export class Schedule {
  /** By sensor, when it was last due. */
  readonly #last = new Map<string, number>();

  /** A step that is asked about twice gets the same answer. */
  #isDue(sensor: string, { time }: Step, period: number): boolean {
    const [before, periods] = [this.#last.get(sensor), (at: number) => Math.floor(at / period + 1e-6)];
    const isDue = before === undefined || periods(before) !== periods(time) || Math.abs(time - before) < 1e-6;
    if (isDue) this.#last.set(sensor, time);
    return isDue;
  }

  async telemetry({ sensors }: Driving, step: Step, isExact: boolean): Promise<Telemetry> {
    const { lidar, camera } = sensors;
    const isScanDue = lidar !== undefined && this.#isDue("lidar", step, 1 / lidar.rate);
    const jpeg =
      camera && this.#isDue("camera", step, FRAME_SECONDS) ? await sensors.photograph(camera, isExact) : undefined;
    return { step, lidar, isScanDue, camera, jpeg };
  }
}

/** A step that comes while the last is still on its way takes the place of any that waits. */
export class Publisher {
  readonly sends = { car: false, clock: false };

  readonly #sending = new LatestOnly();
  #schedule = new Schedule();
  #seen: unknown[] = [];

  follow(driving: Driving | undefined, bridge: Bridge | undefined): void {
    const { car, clock } = this.sends;
    if (!driving || !bridge?.isReady || !(car || clock)) return;
    const seen = [driving.now, bridge, car, clock, driving.sensors.lidar, driving.sensors.camera];
    if (seen.every((each, index) => each === this.#seen[index])) return;
    if (seen[0] === this.#seen[0]) this.#schedule = new Schedule();
    this.#seen = seen;
    // A step fails only with its map, which says so itself.
    void this.#sending.run(() => Promise.allSettled([this.#send(driving, bridge)]));
  }

  async #send(driving: Driving, bridge: Bridge): Promise<void> {
    await bridge.drain();
    const step = driving.now;
    if (!step?.car || !bridge.isReady) return;
    const plain = { step, lidar: undefined, isScanDue: false, camera: undefined, jpeg: undefined };
    const telemetry = this.sends.car ? await this.#schedule.telemetry(driving, step, false) : plain;
    for (const message of await driving.map.connection.callFull((remote) => remote.rosMessages(telemetry))) {
      if (this.sends[message.topic === "/clock" ? "clock" : "car"]) bridge.publish(message);
    }
  }
}
