// Turns the ego's steps into ROS 2 messages, and sends them to a bridge as it drives.

import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { Step, StepTelemetry } from "../../engine/protocol.js";
import type { Driving } from "../drive/driving.js";
import { FRAME_SECONDS } from "../drive/sensors.js";
import type { Bridge } from "./bridge.js";

/** Knows when each sensor that is on is next due. */
export class Schedule {
  /** Holds the time at which each sensor was last due. */
  readonly #last = new Map<string, number>();

  /** A step that is asked about twice gets the same answer. */
  #isDue(sensor: string, { time }: Step, period: number): boolean {
    const [before, periods] = [this.#last.get(sensor), (at: number) => Math.floor(at / period + 1e-6)];
    const isDue = before === undefined || periods(before) !== periods(time) || Math.abs(time - before) < 1e-6;
    if (isDue) this.#last.set(sensor, time);
    return isDue;
  }

  async telemetry({ sensors }: Driving, step: Step, isExact: boolean): Promise<StepTelemetry> {
    await sensors.switched;
    const { lidar = null, camera = null } = sensors;
    const isScanDue = lidar !== null && this.#isDue("lidar", step, 1 / lidar.rate);
    const jpeg =
      camera && this.#isDue("camera", step, FRAME_SECONDS) ? await sensors.photograph(camera, isExact) : null;
    return { step, lidar, isScanDue, camera, jpeg };
  }
}

/** A step that comes while the last is still being sent replaces any that is waiting. */
export class Publisher {
  @reactive accessor sends = { car: false, clock: false };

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
    // A step fails only if its map does, and the map reports that itself.
    void this.#sending.run(() => Promise.allSettled([this.#send(driving, bridge)]));
  }

  async #send(driving: Driving, bridge: Bridge): Promise<void> {
    await bridge.drain();
    const step = driving.now;
    if (!step?.car || !bridge.isReady) return;
    const plain = { step, lidar: null, isScanDue: false, camera: null, jpeg: null };
    const telemetry = this.sends.car ? await this.#schedule.telemetry(driving, step, false) : plain;
    for (const message of await driving.map.connection.tools.call("rosMessages", telemetry)) {
      if (this.sends[message.topic === "/clock" ? "clock" : "car"]) bridge.publish(message);
    }
  }
}
