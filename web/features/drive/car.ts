import type { Options } from "../../io/option-names.js";
import { reactive } from "../../util/reactive.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import type { ViewOptions } from "../../viewer/options.js";
import { prefersReducedMotion } from "../../viewer/reduced-motion.js";
import { registerSettings } from "../../viewer/settings.js";
import { routingOf } from "../route/routing.js";
import { CarState } from "./car-state.js";
import type { DrivingWithPanels } from "./driving-panels.js";

declare module "../../viewer/settings.js" {
  interface Settings {
    /** Is false once the user has turned the car off. */
    startsCar: boolean;
  }
}

registerSettings({ startsCar: (value) => value !== false });

const RETRY_MS = 5000;
/** The network of a baked map with this many lanes is about a megabyte. */
const MAX_BAKED_LANES = 10_000;
/** The cars of a larger map take long to get its network, and so a new copy of it is shown before them. */
const MIN_BYTES_SHOWN_FIRST = 8e6;

/** Holds a map's car. The code that drives it is fetched after the first picture, and only if a car is wanted. */
export class Car implements MapState {
  readonly state = new CarState();
  @reactive accessor driving: DrivingWithPanels | undefined;
  @reactive private accessor mayFetch = true;

  #fetching: Promise<DrivingWithPanels> | undefined;

  constructor(private readonly map: OpenMap) {
    this.state.isWanted = this.#startsUnasked;
  }

  /** In an embedded viewer, the page's `car` attribute decides for each map. */
  get #startsUnasked(): boolean {
    const { isApp, settings } = this.map.ui;
    return (settings.startsCar || !isApp) && !this.isCostly;
  }

  /** A car needs all of the network, which a very large map would have to copy, and a large baked map to fetch. */
  get isCostly(): boolean {
    const { isBaked, isVeryLarge, info } = this.map;
    return isVeryLarge || (isBaked && (info.counts.lanes ?? 0) > MAX_BAKED_LANES);
  }

  get isBusy(): boolean {
    return this.driving?.isBusy ?? false;
  }

  get options(): Options {
    return this.map.isFollowing ? { car: "follow" } : {};
  }

  load(): Promise<DrivingWithPanels> {
    return (this.#fetching ??= import("./driving-panels.js").then(
      ({ DrivingWithPanels }) => (this.driving = new DrivingWithPanels(this.map, this.state)),
      (cause: unknown) => {
        [this.#fetching, this.mayFetch] = [undefined, false];
        setTimeout(() => (this.mayFetch = true), RETRY_MS);
        throw new Error("The car could not be fetched.", { cause });
      },
    ));
  }

  applyOptions({ car }: Partial<ViewOptions>): undefined {
    if (!car) return;
    const { view, isFollowing } = this.map;
    this.state.isWanted = car === "drive" ? this.state.isWanted || this.#startsUnasked : car !== "none";
    this.state.isPaused = car === "paused" || prefersReducedMotion();
    if (isFollowing !== (car === "follow")) view.follow(isFollowing ? undefined : 0);
  }

  turn(isOn: boolean): void {
    this.state.isWanted = isOn;
    if (isOn) return;
    if (this.driving?.pedals.isOn) this.driving.toggleManual();
    if (this.map.isFollowing) this.map.view.follow();
  }

  onFrame(seconds: number): boolean {
    if (this.driving) return this.driving.advance(seconds);
    const isMapReady = this.map.fractionRead === undefined && !this.map.refiner.isBusy;
    if (isMapReady && this.state.isWanted && this.mayFetch) void Promise.allSettled([this.load()]);
    return false;
  }

  restoreFrom(old: OpenMap) {
    const [drive, { from, to }] = [carOf(old).driving?.state, routingOf(old)];
    const key = [from, to, { ...drive, model: drive?.model?.fitting }];
    const isWatched = old.isFollowing || drive?.stepper !== undefined || old.ui.settings.tab === "drive";
    const restore = async () => {
      if (!drive) return;
      const driving = await this.load();
      driving.resume(drive);
      if (isWatched || old.bytes < MIN_BYTES_SHOWN_FIRST) await driving.restart();
    };
    return { key, restore };
  }

  copyFrom(old: OpenMap): void {
    const { isWanted, isPaused } = carOf(old).state;
    Object.assign(this.state, { isWanted, isPaused });
  }
}

export const carOf: (map: OpenMap) => Car = mapState((map) => new Car(map));
