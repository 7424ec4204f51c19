// Runs the drive on one map.

import type { Fitting, Hold, LightColour, LightStatus, Resumption, Step, TripReport } from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import type { Connection } from "../../viewer/connection.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { findingsOf } from "../findings/checker.js";
import { SEVERITIES } from "../findings/findings.js";
import { addSourcePlaces } from "../findings/source-places.js";
import { routingOf } from "../route/routing.js";
import type { CarState } from "./car-state.js";
import { DriveTimeline } from "./drive-timeline.js";
import { PedalKeys } from "./pedals.js";
import { Playback } from "./playback.js";
import { Sensors, type SensorSettings } from "./sensors.js";

const NOTHING = new Uint8Array();
/** Trip reports are this many simulated seconds apart. */
const REPORT_PERIOD = 0.5;

export interface Traffic {
  vehicles: number;
  pedestrians: number;
  seed: number;
}

/** Holds what a drive needs to resume on a new copy of its map. */
export interface DriveState extends Pick<Driving, "rate" | "traffic" | "model" | "stepper"> {
  route: string | undefined;
  resumption: Resumption;
  isManual: boolean;
  sensors: SensorSettings;
}

export class Driving {
  /** Is false if the map has no lane to drive on. */
  @reactive accessor hasCar = true;
  @reactive accessor rate = 1;
  @reactive accessor traffic: Traffic = { vehicles: 1, pedestrians: 0, seed: 1 };
  /** This list is replaced when a light is held or released. */
  @reactive accessor lights: LightStatus[] = [];
  @reactive accessor trip: TripReport | null = null;
  /** Holds the result of driving every lane, or null while that runs. */
  @reactive accessor coverage: { lanes: number; metres: number } | null | undefined;
  @reactive accessor model: { file: File; fitting: Fitting; actorMeshes: Uint8Array } | undefined;
  /** A recording steps the drive in place of the screen, so that it misses no step. */
  @reactive accessor stepper: "camera recording" | "recording" | undefined;
  readonly pedals = new PedalKeys();
  readonly sensors: Sensors;
  readonly timeline: DriveTimeline = new DriveTimeline(this);

  @reactive private accessor playback: Playback | undefined;
  #lamps: Uint8Array = NOTHING;
  /** Holds the ends of the route that the drive was started for. */
  @reactive private accessor route: string | undefined;
  #reported: [Playback, number] | undefined;
  #holds: Hold[] = [];
  /** Holds the state to resume from, until the drive has started. */
  #earlier: DriveState | undefined;
  readonly #starting = new LatestOnly();
  #started = Promise.resolve();
  #isRestarting = false;
  /** Stands for the latest seek, so that an earlier one gives up. */
  #seeking: symbol | undefined;

  private readonly connection: Connection;

  constructor(
    readonly map: OpenMap,
    readonly car: CarState,
  ) {
    this.connection = map.connection;
    this.sensors = new Sensors(this, map.connection);
    map.watch(() => {
      if (map.ui.settings.tab === "drive") void this.#followTrip();
    });
  }

  /** The drive goes on from this state when it next starts. */
  resume(earlier: DriveState): void {
    const { rate, traffic, model, stepper } = (this.#earlier = earlier);
    Object.assign(this, { rate, traffic, model, stepper });
    [this.#holds, this.pedals.isOn, this.sensors.settings] = [
      earlier.resumption.holds,
      earlier.isManual,
      earlier.sensors,
    ];
  }

  /** A route that an edit has changed is driven from its start. */
  get #resumed(): Resumption | undefined {
    const earlier = this.#earlier;
    return earlier && { ...earlier.resumption, tick: earlier.route === this.route ? earlier.resumption.tick : 0 };
  }

  get state(): DriveState {
    const { rate, traffic, model } = this;
    // A camera recording ends with its copy of the map, and would never give the steps of another back.
    const stepper = this.stepper === "camera recording" ? undefined : this.stepper;
    const { tick = 0, time = 0 } = this.playback?.shown ?? this.#resumed ?? {};
    const [route, resumption] = [this.route, { tick, time, holds: this.#holds }];
    return {
      rate,
      traffic,
      model,
      stepper,
      route,
      resumption,
      isManual: this.pedals.isOn,
      sensors: this.sensors.settings,
    };
  }

  get now(): Step | undefined {
    return this.car.isWanted ? this.playback?.shown : undefined;
  }

  /** Counts the seconds since this drive's start. */
  get elapsed(): number {
    return this.playback ? this.playback.shown.tick * this.playback.stepSeconds : 0;
  }

  /** Is true while the picture is incomplete. The first start does not count, since it is no part of opening a map. */
  get isBusy(): boolean {
    const isRestarting = this.#starting.isBusy || (this.route !== this.#ends.join() && this.car.isWanted);
    return (this.playback !== undefined && isRestarting) || this.sensors.isBusy;
  }

  get #ends(): [string | null, string | null] {
    const { lanes } = routingOf(this.map);
    return [lanes[0] ?? null, lanes.at(-1) ?? null];
  }

  /** Resolves once the drive follows the route on screen. */
  ready(): Promise<void> {
    return this.route === this.#ends.join() ? this.#started : this.restart();
  }

  /** Lights that are held stay held. */
  restart(): Promise<void> {
    this.route = this.#ends.join();
    [this.#isRestarting, this.#seeking] = [true, undefined];
    return (this.#started = this.#starting.run(() => this.#start()).finally(() => (this.#isRestarting = false)));
  }

  async #start(): Promise<void> {
    const [[from, to], { traffic, model, connection }, { tick = 0, time = 0 } = {}] = [this.#ends, this, this.#resumed];
    this.#holds = this.#holds.map((hold) => ({ ...hold, tick: Math.min(hold.tick, tick) }));
    const resumption = { tick, time, holds: this.#holds };
    // The route may be one for pedestrians, so the drive then starts without it.
    const started = await connection.traffic
      .call("startDrive", { ...traffic, from, to }, !!model, resumption)
      .catch(() => connection.traffic.ask("startDrive", { ...traffic, from: null, to: null }, !!model, resumption));
    if (connection.isGone) return;
    [this.hasCar, this.#earlier] = [started !== null, undefined];
    if (!started) return;
    [this.#lamps, this.lights] = [started.lamps, started.lights];
    this.map.view.setActorMeshes(connection.graphics.screen, model?.actorMeshes ?? started.actorMeshes, started.lamps);
    this.#play(started.step, started.stepSeconds);
  }

  #play(first: Step, stepSeconds: number): void {
    const { connection } = this;
    this.playback = new Playback(first, stepSeconds, {
      fetch: (count, shown, pedals) => connection.traffic.ask("driveOn", count, shown, pedals ?? null),
      rewind: (tick) => connection.traffic.ask("rewind", tick),
    });
  }

  /** Goes to a time since the start. A recording must miss no step, and so rules that out. */
  async seek(seconds: number): Promise<void> {
    if (this.stepper) return;
    while (this.#isRestarting) await this.#started;
    const seeking = Symbol();
    this.#seeking = seeking;
    await this.#starting.run(async () => {
      const { playback, connection } = this;
      const tick = Math.round(seconds / (playback?.stepSeconds ?? 1));
      while (playback && this.#seeking === seeking) {
        const step = await connection.traffic.ask("seek", tick);
        if (!step || connection.isGone) return;
        this.#holds = this.#holds.map((hold) => ({ ...hold, tick: Math.min(hold.tick, tick) }));
        this.#play(step, playback.stepSeconds);
        this.place();
        if (step.tick === tick) return;
      }
    });
  }

  /** Advances the drive, and returns whether it is still moving. */
  advance(seconds: number): boolean {
    const { isWanted, isPaused } = this.car;
    if (isWanted) void this.ready();
    const isMoving = isWanted && this.hasCar && !isPaused && !this.stepper;
    // During a restart, any steps that were fetched would belong to the next drive.
    if (isMoving && !this.map.isBeingReplaced && !this.#starting.isBusy)
      this.playback?.advance(seconds * this.rate, this.rate, this.pedals.pedals);
    this.place();
    this.timeline.keepUp(isMoving && !this.pedals.isOn);
    this.sensors.follow(isMoving);
    return isMoving;
  }

  /** Gives the view the positions of all actors. */
  place(): void {
    const { now: from, map } = this;
    const [to = from, fraction = 0] = [this.playback?.steps[1], this.playback?.fraction];
    const next = to?.car?.id === from?.car?.id ? to : from;
    map.view.placeActors(from?.actors ?? NOTHING, to?.actors ?? NOTHING, fraction, from?.aspects ?? NOTHING);
    map.view.placeCar(
      Float64Array.from(from?.car?.placement ?? []),
      Float64Array.from(next?.car?.placement ?? []),
      fraction,
    );
  }

  /** Throws if a recording is already stepping the drive. */
  claimSteps(stepper: Driving["stepper"] & string): void {
    if (this.stepper) throw new Error(`a ${this.stepper} is being made; stop that first`);
    this.stepper = stepper;
  }

  /** Pauses, and goes one step on or back, unless a recording would miss that step. */
  async stepOnce(direction = 1): Promise<void> {
    this.car.isPaused = true;
    if (direction < 0) this.timeline.seek(this.timeline.time - (this.playback?.stepSeconds ?? 0));
    else if (!this.stepper) await this.step();
  }

  /** Advances by some seconds, or by one step. */
  async step(seconds = 0): Promise<void> {
    const playback = this.playback;
    if (!playback || this.#starting.isBusy) return;
    for (let left = Math.max(Math.round(seconds / playback.stepSeconds), 1); left > 0; left--) {
      await playback.step(this.pedals.pedals);
    }
    this.place();
  }

  /** Shows the current step exactly, without interpolation. */
  settle(): void {
    if (this.playback) this.playback.fraction = 0;
    this.place();
  }

  toggleManual(): void {
    const [{ car }, { view, isFollowing }] = [this, this.map];
    this.pedals.isOn = this.now !== undefined && !this.pedals.isOn;
    if (!this.pedals.isOn) return;
    [car.isPaused, this.rate] = [false, 1];
    if (!this.#starting.isBusy) this.playback?.rewind();
    if (!isFollowing) view.follow(0);
  }

  setTraffic(changes: Partial<Traffic>): Promise<void> {
    this.traffic = { ...this.traffic, ...changes };
    return this.restart();
  }

  async setLight(name: string, colour: LightColour | null): Promise<void> {
    await this.ready();
    if (!this.playback) throw new Error("this map has no lane for a car");
    const [before, tick] = [this.lights, this.playback.rewind()];
    const { lights, aspects } = await this.connection.traffic.call("setLight", name, colour);
    this.#holds = [...this.#holds, { tick, name, colour }];
    // The buffered steps were made before the change, so they are patched to show it at once.
    lights.forEach(({ isHeld }, light) => {
      if (!isHeld && !before[light]?.isHeld) return;
      for (const step of this.playback?.steps ?? []) step.aspects[light] = aspects[light] ?? 0;
    });
    this.lights = lights;
    this.place();
  }

  /** Does nothing if the report is recent enough. */
  async #followTrip(): Promise<void> {
    const [playback, { time = 0, tick = 0 } = {}] = [this.playback, this.now];
    const moment = this.car.isPaused ? time : Math.floor(time / REPORT_PERIOD) * REPORT_PERIOD;
    if (!playback || this.#starting.isBusy || (this.#reported?.[0] === playback && this.#reported[1] === moment))
      return;
    this.#reported = [playback, moment];
    this.trip = await this.connection.traffic.ask("trip", tick);
  }

  async driveEveryLane(): Promise<void> {
    this.coverage = null;
    const { connection } = this;
    const { lanes = 0, metres = 0, groups = [] } = (await connection.traffic.ask("driveEveryLane")) ?? {};
    await addSourcePlaces(connection, groups).catch(connection.onFailure);
    this.coverage = { lanes, metres };
    findingsOf(this.map).driven = groups;
    findingsOf(this.map).choose(groups.length > 0 ? { severities: SEVERITIES, text: "drive." } : {});
    if (groups.length > 0 && this.map.isShown) this.map.ui.change({ tab: "findings" });
  }

  /** Null restores the default car. */
  async useModel(file: File | null): Promise<void> {
    const { ui } = this.map;
    try {
      this.model = file ? { file, ...(await this.connection.tools.call("carModel", null, [file])) } : undefined;
    } catch (error) {
      ui.notify({ message: `${file?.name ?? "It"} cannot be the car: ${messageOf(error)}.`, isError: true });
      return;
    }
    ui.notify(undefined);
    if (file) ui.showToast(`The car is now ${file.name}; fit it under Drive`);
    await this.restart();
  }

  async fitModel(changes: Partial<Fitting>): Promise<void> {
    const { model, connection } = this;
    if (!model) return;
    const fitted = await connection.tools.call("carModel", { ...model.fitting, ...changes }, [model.file]);
    if (model.file !== this.model?.file || connection.isGone) return;
    this.model = { ...model, ...fitted };
    this.map.view.setActorMeshes(connection.graphics.screen, fitted.actorMeshes, this.#lamps);
  }
}
