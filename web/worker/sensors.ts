// The first car's lidar and camera, and ROS 2 messages. Internal: not a public interface.

import { transfer } from "comlink";
import type { CameraOptions } from "../generated/CameraOptions.js";
import { aimCamera, type OpenMap, Recording, sensorDefaults, Sensors, sightingTile } from "../generated/engine.js";
import type { LidarOptions } from "../generated/LidarOptions.js";
import type { Sighting } from "../generated/Sighting.js";
import type { Step } from "./drive.js";

/** What is told of one step. The camera's picture is there where one is due. */
export interface Telemetry {
  step: Step;
  lidar: LidarOptions | undefined;
  isScanDue: boolean;
  camera: CameraOptions | undefined;
  jpeg: Uint8Array | undefined;
}

const handOver = (bytes: Uint8Array) => transfer(bytes as Uint8Array<ArrayBuffer>, [bytes.buffer]);

export function sensorsApi(opened: () => OpenMap) {
  let sensors: Sensors | undefined;
  let recording: Recording | undefined;

  function at({ time, car, figures }: Step): Sensors {
    if (!car) throw new Error("the car is waiting off the map");
    (sensors ??= new Sensors()).lookAt(time, Float64Array.from(car.placement), figures);
    return sensors;
  }

  function messages({ step, lidar, isScanDue, camera, jpeg }: Telemetry) {
    const motion = Float64Array.of(step.car?.speed ?? 0, step.car?.yawRate ?? 0);
    return at(step).messages(opened(), motion, lidar, isScanDue, camera, jpeg);
  }

  return {
    sensorDefaults,
    aimCamera: (options: CameraOptions, car: number[]) => aimCamera(options, Float64Array.from(car)),

    /** As a PCD file, or as a tile to draw. */
    scan: (step: Step, options: LidarOptions, isSaved: boolean) => handOver(at(step).scan(opened(), options, isSaved)),

    startFilm(step: Step, options: CameraOptions) {
      at(step).startFilm(options);
    },
    addFrame(step: Step, colour: Uint8Array) {
      at(step).addFrame(opened(), colour);
    },
    finishFilm: (step: Step) => handOver(at(step).finishFilm()),

    rosMessages(telemetry: Telemetry) {
      const all = messages(telemetry).map((message) => {
        const { topic, schemaName, schema, nanoseconds, bytes } = message;
        message.free();
        return { topic, schemaName, schema, nanoseconds, bytes };
      });
      return transfer(
        all,
        all.map(({ bytes }) => bytes.buffer),
      );
    },

    /** This and the next need no map, so that a recording can outlast one. */
    record(all: { topic: string; nanoseconds: bigint; bytes: Uint8Array }[]) {
      for (const { topic, nanoseconds, bytes } of all) (recording ??= new Recording()).add(topic, nanoseconds, bytes);
    },

    finishRecording() {
      const finished = recording;
      recording = undefined;
      return finished && handOver(finished.finish());
    },

    sightingTile(sighting: Sighting, frames: number[], data: Uint8Array) {
      const tile = sightingTile(opened(), sighting, Float64Array.from(frames), data);
      return tile && handOver(tile);
    },
  };
}
