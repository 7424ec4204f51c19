// The drive on the worker's map. Internal: not a public interface.

import { transfer } from "comlink";
import type { CarStatus } from "../generated/CarStatus.js";
import type { DriveOptions } from "../generated/DriveOptions.js";
import { Drive, driveEveryLane, type OpenMap, ownPuppets } from "../generated/engine.js";
import type { LightColour } from "../generated/LightColour.js";

/** A batch of steps ends after so long, so that the worker can answer picks in between. */
const LONGEST_BATCH_MS = 40;
/** A drive that is resumed gets as far as it can in so long. */
const LONGEST_CATCH_UP_MS = 500;

/** All that moves, after one step. */
export interface Step {
  /** Counts the steps of this drive. */
  tick: number;
  /** It goes on from that of a drive that was resumed. */
  time: number;
  car: CarStatus | null;
  figures: Uint8Array;
  /** For each light: red, amber or green, from 0. */
  aspects: Uint8Array;
}

/** Forward and to the left, each from -1 to 1. */
export type Pedals = [number, number];

/** A light that is held, or let go, from a step on. */
export interface Hold {
  tick: number;
  name: string;
  colour: LightColour | null;
}

/** Where a drive is to start: at a step, with a time on its clock, after some lights have been held. */
export interface Resumption extends Pick<Step, "tick" | "time"> {
  holds: Hold[];
}

function catchUp(drive: Drive, map: OpenMap, { tick, holds }: Resumption): void {
  const deadline = performance.now() + LONGEST_CATCH_UP_MS;
  const driveTo = (goal: number) => {
    while (drive.tick < Math.min(goal, tick) && performance.now() < deadline) drive.step(map, drive.tick);
  };
  for (const hold of holds) {
    driveTo(hold.tick);
    // An edit may have removed the light.
    if (drive.hasLight(map, hold.name)) drive.setLight(map, hold.name, hold.colour);
  }
  driveTo(tick);
}

export function driveApi(opened: () => OpenMap) {
  let drive: Drive | undefined;
  let hasUsersCar = false;
  let clockOffset = 0;

  function started(): Drive {
    if (!drive) throw new Error("no drive has been started");
    return drive;
  }

  const snapshot = (drive: Drive): Step => ({
    tick: drive.tick,
    time: drive.time + clockOffset,
    car: drive.firstCar(opened()),
    figures: drive.figures(opened(), hasUsersCar),
    aspects: drive.aspects(),
  });

  return {
    /** Null on a map without a lane for a car. A drive that is refused leaves the one before. */
    startDrive(options: DriveOptions, isUsersCar: boolean, resumption: Resumption) {
      const next = Drive.start(opened(), options);
      drive?.free();
      [drive, hasUsersCar] = [next, isUsersCar];
      if (!drive) return null;
      catchUp(drive, opened(), resumption);
      clockOffset = resumption.time - drive.time;
      const [lamps, lights] = [drive.lamps(opened()), drive.lights(opened())];
      return { stepSeconds: Drive.stepSeconds(), puppets: ownPuppets(), lamps, lights, step: snapshot(drive) };
    },

    /** At least one step. With pedals, the user drives the first car. `shown` is the step on screen. */
    driveOn(count: number, shown: number, pedals?: Pedals) {
      const [steps, start] = [[] as Step[], performance.now()];
      do {
        started().step(opened(), shown, ...(pedals ?? []));
        steps.push(snapshot(started()));
      } while (steps.length < count && performance.now() - start < LONGEST_BATCH_MS);
      return transfer(
        steps,
        steps.map(({ figures }) => figures.buffer),
      );
    },

    /** Forgets the steps after one. */
    rewind(tick: number) {
      started().rewind(opened(), tick);
    },

    setLight(name: string, colour: LightColour | null) {
      started().setLight(opened(), name, colour);
      return { lights: started().lights(opened()), aspects: started().aspects() };
    },

    trip: (tick: number) => started().trip(opened(), tick),
    driveEveryLane: () => driveEveryLane(opened()),
  };
}
