// The drive on one map. It is fetched with its panels, once the map has its first picture.

import type { Fitting } from "../../generated/Fitting.js";
import type { LightColour } from "../../generated/LightColour.js";
import type { LightStatus } from "../../generated/LightStatus.js";
import type { TripReport } from "../../generated/TripReport.js";
import type { Hold, Resumption, Step } from "../../worker/drive.js";
import type { Connection } from "../connection.js";
import { LatestOnly } from "../latest-only.js";
import type { Desk } from "../desk.js";
import { SEVERITIES } from "../findings.js";
import type { OpenMap } from "../open-map.js";
import { causeOf } from "../cause.js";
import { drivePanel } from "./panels/drive.js";
import { inset } from "./panels/inset.js";
import { lightSwitch } from "./panels/light.js";
import { transport } from "./panels/transport.js";
import { PedalKeys } from "./pedals.js";
import { Playback } from "./playback.js";
import { Sensors, type SensorSettings } from "./sensors.js";
import styles from "./styles.css";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

const NOTHING = new Uint8Array();
/** Seconds of the drive between two trip reports. */
const REPORT_PERIOD = 0.5;

export interface Traffic {
  vehicles: number;
  pedestrians: number;
  seed: number;
}

/** What a drive needs in order to go on, on a new copy of its map. */
export interface DriveState extends Pick<Driving, "rate" | "traffic" | "model" | "stepper"> {
  route: string | undefined;
  resumption: Resumption;
  isByHand: boolean;
  sensors: SensorSettings;
}

export class Driving {
  /** False on a map without a lane to drive on. */
  hasCar = true;
  rate = 1;
  traffic: Traffic = { vehicles: 1, pedestrians: 0, seed: 1 };
  /** Replaced when one is held or let go. */
  lights: LightStatus[] = [];
  trip: TripReport | null = null;
  /** What driving every lane has covered; null while it is under way. */
  survey: { lanes: number; metres: number } | null | undefined;
  model: { file: File; fitting: Fitting; puppets: Uint8Array } | undefined;
  /** What takes the drive on step by step, in place of the screen, so that it misses none. */
  stepper: "film" | "recording" | undefined;
  readonly pedals = new PedalKeys();
  readonly sensors: Sensors;

  #playback: Playback | undefined;
  #lamps: Uint8Array = NOTHING;
  /** The ends of the route that the drive was started for. */
  #route: string | undefined;
  #reported: [Playback, number] | undefined;
  #holds: Hold[] = [];
  /** Until the start that goes on from it. */
  #earlier: DriveState | undefined;
  readonly #starting = new LatestOnly();
  #started = Promise.resolve();

  constructor(
    readonly map: OpenMap,
    private readonly connection: Connection,
  ) {
    this.sensors = new Sensors(this, connection);
  }

  resume(earlier: DriveState): Promise<void> {
    const { rate, traffic, model, stepper } = (this.#earlier = earlier);
    Object.assign(this, { rate, traffic, model, stepper });
    [this.#holds, this.pedals.isOn, this.sensors.settings] = [
      earlier.resumption.holds,
      earlier.isByHand,
      earlier.sensors,
    ];
    return this.restart();
  }

  get state(): DriveState {
    const { rate, traffic, model, stepper } = this;
    const { tick = 0, time = 0 } = this.#playback?.steps[0] ?? {};
    const [route, resumption] = [this.#route, { tick, time, holds: this.#holds }];
    return {
      rate,
      traffic,
      model,
      stepper,
      route,
      resumption,
      isByHand: this.pedals.isOn,
      sensors: this.sensors.settings,
    };
  }

  get now(): Step | undefined {
    return this.map.car.isWanted ? this.#playback?.steps[0] : undefined;
  }

  /** While the picture is not yet as it will be. The first start is no part of opening a map. */
  get isBusy(): boolean {
    const isRestarting = this.#starting.isBusy || (this.#route !== this.#ends.join() && this.map.car.isWanted);
    return (this.#playback !== undefined && isRestarting) || this.sensors.isBusy;
  }

  get #ends(): [string | null, string | null] {
    const { lanes } = this.map.routing;
    return [lanes[0] ?? null, lanes.at(-1) ?? null];
  }

  #changed(): void {
    this.connection.listener.onRedraw();
    this.connection.listener.onChange();
  }

  /** Resolves once the drive is that of the route on screen. */
  ready(): Promise<void> {
    return this.#route === this.#ends.join() ? this.#started : this.restart();
  }

  /** Lights stay held. */
  restart(): Promise<void> {
    this.#route = this.#ends.join();
    return (this.#started = this.#starting.run(() => this.#start()).then(this.#changed.bind(this)));
  }

  async #start(): Promise<void> {
    const [[from, to], { traffic, model, connection }, earlier] = [this.#ends, this, this.#earlier];
    // A route that an edit has changed is driven from its start.
    const tick = earlier?.route === this.#route ? (earlier?.resumption.tick ?? 0) : 0;
    this.#holds = this.#holds.map((hold) => ({ ...hold, tick: Math.min(hold.tick, tick) }));
    const resumption = { tick, time: earlier?.resumption.time ?? 0, holds: this.#holds };
    // A route may be one for walkers.
    const started = await connection.worker
      .call((remote) => remote.startDrive({ ...traffic, from, to }, !!model, resumption))
      .catch(() =>
        connection.ask((remote) => remote.startDrive({ ...traffic, from: null, to: null }, !!model, resumption)),
      );
    if (connection.isGone) return;
    [this.hasCar, this.#earlier] = [started !== null, undefined];
    if (!started) return;
    [this.#lamps, this.lights] = [started.lamps, started.lights];
    this.map.view.setPuppets(connection.graphics.screen, model?.puppets ?? started.puppets, started.lamps);
    this.#playback = new Playback(started.step, started.stepSeconds, {
      fetch: (count, shown, pedals) => connection.ask((remote) => remote.driveOn(count, shown, pedals)),
      rewind: (tick) => connection.ask((remote) => remote.rewind(tick)),
    });
  }

  /** Moves all on, and says whether it goes further. */
  advance(seconds: number): boolean {
    const { isWanted, isPaused, isWaiting } = this.map.car;
    if (isWanted) void this.ready();
    const isMoving = isWanted && this.hasCar && !isPaused && !this.stepper;
    // Steps that were asked for now would be the next drive's.
    if (isMoving && !isWaiting && !this.#starting.isBusy)
      this.#playback?.advance(seconds * this.rate, this.rate, this.pedals.pedals);
    this.place();
    this.sensors.follow(isMoving);
    return isMoving;
  }

  /** Tells the view where all is. */
  place(): void {
    const { now: from, map } = this;
    const [to = from, share = 0] = [this.#playback?.steps[1], this.#playback?.share];
    const next = to?.car?.id === from?.car?.id ? to : from;
    map.view.placeFigures(from?.figures ?? NOTHING, to?.figures ?? NOTHING, share, from?.aspects ?? NOTHING);
    map.view.placeCar(
      Float64Array.from(from?.car?.placement ?? []),
      Float64Array.from(next?.car?.placement ?? []),
      share,
    );
  }

  /** Throws where another has taken it. */
  takeSteps(stepper: Driving["stepper"] & string): void {
    if (this.stepper) throw new Error(`a ${this.stepper} is being made; stop that first`);
    this.stepper = stepper;
  }

  /** Pauses, and goes on by one step unless that would be missing from a film or recording. */
  async stepByHand(): Promise<void> {
    this.map.car.isPaused = true;
    if (!this.stepper) await this.step();
  }

  /** Goes on by so many seconds, or by one step. */
  async step(seconds = 0): Promise<void> {
    const playback = this.#playback;
    if (!playback || this.#starting.isBusy) return;
    for (let left = Math.max(Math.round(seconds / playback.stepSeconds), 1); left > 0; left--) {
      await playback.step(this.pedals.pedals);
    }
    this.#changed();
  }

  /** Leaves what is on screen exactly at a step. */
  settle(): void {
    if (this.#playback) this.#playback.share = 0;
    this.place();
  }

  toggleByHand(): void {
    const { car, view, isFollowing } = this.map;
    this.pedals.isOn = this.now !== undefined && !this.pedals.isOn;
    if (!this.pedals.isOn) return;
    [car.isPaused, this.rate] = [false, 1];
    if (!this.#starting.isBusy) this.#playback?.rewind();
    if (!isFollowing) view.follow(0);
  }

  setTraffic(changes: Partial<Traffic>): Promise<void> {
    this.traffic = { ...this.traffic, ...changes };
    return this.restart();
  }

  async setLight(name: string, colour: LightColour | null): Promise<void> {
    await this.ready();
    if (!this.#playback) throw new Error("this map has no lane for a car");
    const [before, tick] = [this.lights, this.#playback.rewind()];
    const { lights, aspects } = await this.connection.worker.call((remote) => remote.setLight(name, colour));
    this.#holds = [...this.#holds, { tick, name, colour }];
    // The steps in hand were made before, and so they show it at once.
    lights.forEach(({ isHeld }, light) => {
      if (!isHeld && !before[light]?.isHeld) return;
      for (const step of this.#playback?.steps ?? []) step.aspects[light] = aspects[light] ?? 0;
    });
    this.lights = lights;
    this.#changed();
  }

  /** It is cheap where the report is recent enough. */
  async followTrip(): Promise<void> {
    const [playback, { time = 0, tick = 0 } = {}] = [this.#playback, this.now];
    const moment = this.map.car.isPaused ? time : Math.floor(time / REPORT_PERIOD) * REPORT_PERIOD;
    if (!playback || this.#starting.isBusy || (this.#reported?.[0] === playback && this.#reported[1] === moment))
      return;
    this.#reported = [playback, moment];
    this.trip = await this.connection.ask((remote) => remote.trip(tick));
    this.connection.listener.onChange();
  }

  async driveEveryLane(desk: Desk): Promise<void> {
    this.survey = null;
    const [lanes = 0, metres = 0, groups = []] = (await this.connection.ask((remote) => remote.driveEveryLane())) ?? [];
    this.survey = { lanes, metres };
    this.map.findings.driven = groups;
    this.map.findings.choose(groups.length > 0 ? { severities: SEVERITIES, text: "drive." } : {});
    if (groups.length > 0 && desk.shelf.current === this.map) desk.change({ tab: "findings" });
  }

  /** Null brings back our own car. */
  async useModel(file: File | null, desk: Desk): Promise<void> {
    try {
      this.model = file ? { file, ...(await this.connection.callFull((remote) => remote.carModel(file))) } : undefined;
    } catch (error) {
      desk.tell({ message: `${file?.name ?? "It"} cannot be the car: ${causeOf(error)}.`, isError: true });
      return;
    }
    desk.tell(undefined);
    if (file) desk.flash(`The car is now ${file.name}; fit it under Drive`);
    await this.restart();
  }

  async fitModel(changes: Partial<Fitting>): Promise<void> {
    if (!this.model) return;
    const { model, connection } = this;
    const fitted = await connection.callFull((remote) => remote.carModel(model.file, { ...model.fitting, ...changes }));
    if (model !== this.model || connection.isGone) return;
    Object.assign(model, fitted);
    this.map.view.setPuppets(connection.graphics.screen, model.puppets, this.#lamps);
    this.#changed();
  }

  transport(desk: Desk) {
    desk.wear(sheet);
    return transport(this, desk);
  }

  panel(desk: Desk) {
    return drivePanel(this, desk);
  }

  inset(desk: Desk) {
    return inset(this, desk);
  }

  lightSwitch(item: string, desk: Desk) {
    return lightSwitch(this, item, desk);
  }
}
