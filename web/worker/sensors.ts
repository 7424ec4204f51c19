// The first car's lidar and camera. Internal: not a public interface.

import { transfer } from "comlink";
import type { CameraOptions } from "../generated/CameraOptions.js";
import { aimCamera, type OpenMap, sensorDefaults, Sensors } from "../generated/engine.js";
import type { LidarOptions } from "../generated/LidarOptions.js";
import type { Step } from "./drive.js";

const handOver = (bytes: Uint8Array) => transfer(bytes as Uint8Array<ArrayBuffer>, [bytes.buffer]);

export function sensorsApi(opened: () => OpenMap) {
  let sensors: Sensors | undefined;

  function at({ time, car, figures }: Step): Sensors {
    if (!car) throw new Error("the car is waiting off the map");
    (sensors ??= new Sensors()).lookAt(time, Float64Array.from(car.placement), figures);
    return sensors;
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
  };
}
