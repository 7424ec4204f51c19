// Records the ego as an MCAP file, in a worker of its own so that the recording outlasts an edit of the map.

import { download, stemOf } from "../../io/download.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { OpenMaps } from "../../viewer/open-maps.js";
import { ModuleWorker } from "../../engine/client.js";
import { carOf } from "../drive/car.js";
import type { Driving } from "../drive/driving.js";
import { pause } from "../../util/pause.js";
import { Schedule } from "./telemetry.js";

const MAX_BYTES = 512 * 2 ** 20;
const PAUSE_POLL_MS = 50;
/** A resumed drive keeps the time of the one before to within this many seconds. */
const SAME_TIME = 1e-6;

class RecordingProgress {
  @reactive accessor seconds = 0;
  @reactive accessor bytes = 0;
  isStopped = false;
}

/** The recorder skips no step, so the drive may run slower while sensors are on. */
export class Recorder {
  /** Is set while recording. */
  @reactive accessor progress: RecordingProgress | undefined;

  constructor(private readonly maps: OpenMaps) {}

  /** Resolves once the recording is stopped or full, the drive has restarted, or the map is closed. */
  async record(driving: Driving): Promise<void> {
    const { map } = driving;
    driving.claimSteps("recording");
    const [store, wasPaused] = [new ModuleWorker("tools"), driving.car.isPaused];
    const progress = (this.progress = new RecordingProgress());
    driving.car.isPaused = false;
    try {
      // What has been recorded is saved whatever ends it.
      const [outcome] = await Promise.allSettled([this.#run(map, store, progress)]);
      const file = await store.call("finishRecording");
      if (file) download(new Blob([file]), `${stemOf(map.name)}.mcap`);
      if (outcome.status === "rejected") throw outcome.reason;
      if (!file) throw new Error("the car is not on the map");
    } finally {
      store.end();
      this.progress = undefined;
      carOf(map.latest).state.isPaused ||= wasPaused;
      (await carOf(map.latest).load()).stepper = undefined;
    }
  }

  /** Returns the drive of the map's latest copy, or nothing once the map is closed. */
  async #driveOf(map: OpenMap): Promise<Driving | undefined> {
    if (map.latest.connection.isGone) {
      // A map that has lost its worker is opened again in a moment.
      await pause(PAUSE_POLL_MS);
      await Promise.allSettled([this.maps.loading?.done]);
    }
    if (map.latest.connection.isGone) return undefined;
    const driving = await carOf(map.latest).load();
    await driving.ready();
    return driving.map.connection.isGone ? this.#driveOf(map) : driving;
  }

  async #run(map: OpenMap, store: ModuleWorker<"tools">, progress: RecordingProgress): Promise<void> {
    const schedule = new Schedule();
    let [start, last] = [NaN, -Infinity];
    for (let driving; progress.bytes < MAX_BYTES && (driving = await this.#driveOf(map));) {
      const [{ now: step, car }, { connection }] = [driving, driving.map];
      if (!step || step.time < last - SAME_TIME) return;
      if (step.time < last + SAME_TIME) {
        if (progress.isStopped) return;
        await (car.isPaused || driving.map.isBeingReplaced ? pause(PAUSE_POLL_MS) : driving.step());
        continue;
      }
      const paced = pause(Number.isNaN(start) ? 0 : (1000 * (step.time - last)) / driving.rate);
      try {
        const telemetry = step.car && (await schedule.telemetry(driving, step, true));
        const messages = telemetry ? await connection.tools.call("rosMessages", telemetry) : [];
        if (connection.isGone) continue;
        await store.call("record", messages);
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
