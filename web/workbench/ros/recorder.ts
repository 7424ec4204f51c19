// Records our own car as an MCAP file, in a worker of its own so that the recording outlasts an edit of the map.

import { download, stemOf } from "../../element/download.js";
import type { Driving } from "../../element/driving/driving.js";
import type { OpenMap } from "../../element/open-map.js";
import type { Shelf } from "../../element/shelf.js";
import { MapWorker } from "../../worker/client.js";
import { Schedule } from "./telemetry.js";

const MOST_BYTES = 512 * 2 ** 20;
const PAUSE_POLL_MS = 50;
/** In seconds. A drive that is resumed has the time of the one before to within this. */
const SAME_TIME = 1e-6;

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** It leaves out no step, so with sensors on the drive may run slower than it would. */
export class Recorder {
  /** While it records. */
  progress: { seconds: number; bytes: number; isStopped: boolean } | undefined;

  constructor(private readonly shelf: Shelf) {}

  /** Resolves once it has been stopped, is full, the drive has started anew, or the map is closed. */
  async record(driving: Driving): Promise<void> {
    const { map } = driving;
    driving.takeSteps("recording");
    const [store, wasPaused] = [new MapWorker("full"), map.car.isPaused];
    const progress = (this.progress = { seconds: 0, bytes: 0, isStopped: false });
    map.car.isPaused = false;
    try {
      // What has been recorded is saved whatever ends it.
      const [outcome] = await Promise.allSettled([this.#run(map, store, progress)]);
      const file = await store.call((remote) => remote.finishRecording());
      if (file) download(new Blob([file]), `${stemOf(map.name)}.mcap`);
      if (outcome.status === "rejected") throw outcome.reason;
      if (!file) throw new Error("the car is not on the map");
    } finally {
      store.end();
      this.progress = undefined;
      map.latest.car.isPaused ||= wasPaused;
      (await map.latest.car.load()).stepper = undefined;
    }
  }

  /** That of the map's latest copy. Nothing once the map is closed. */
  async #driveOf(map: OpenMap): Promise<Driving | undefined> {
    if (map.latest.connection.isGone) {
      // A map that has lost its worker is opened again in a moment.
      await sleep(PAUSE_POLL_MS);
      await Promise.allSettled([this.shelf.loading?.done]);
    }
    if (map.latest.connection.isGone) return undefined;
    const driving = await map.latest.car.load();
    await driving.ready();
    return driving.map.connection.isGone ? this.#driveOf(map) : driving;
  }

  async #run(map: OpenMap, store: MapWorker<"full">, progress: NonNullable<Recorder["progress"]>): Promise<void> {
    const schedule = new Schedule();
    let [start, last] = [NaN, -Infinity];
    for (let driving; progress.bytes < MOST_BYTES && (driving = await this.#driveOf(map));) {
      const [step, { connection, car }] = [driving.now, driving.map];
      if (!step || step.time < last - SAME_TIME) return;
      if (step.time < last + SAME_TIME) {
        if (progress.isStopped) return;
        await (car.isPaused || car.isWaiting ? sleep(PAUSE_POLL_MS) : driving.step());
        continue;
      }
      const paced = sleep(Number.isNaN(start) ? 0 : (1000 * (step.time - last)) / driving.rate);
      try {
        const telemetry = step.car && (await schedule.telemetry(driving, step, true));
        const messages = telemetry ? await connection.callFull((remote) => remote.rosMessages(telemetry)) : [];
        if (connection.isGone) continue;
        await store.call((remote) => remote.record(messages));
        progress.bytes += messages.reduce((sum, { bytes }) => sum + bytes.length, 0);
      } catch (error) {
        if (connection.isGone) continue;
        throw error;
      }
      [start, last] = [Number.isNaN(start) ? step.time : start, step.time];
      progress.seconds = last - start;
      await paced;
    }
  }
}
