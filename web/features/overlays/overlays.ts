// Keeps the recordings on one map in step with their timeline, and holds the track that is selected.

import type { EventKind, TrackEvent, TrackPlot } from "../../engine/protocol.js";
import { reactive } from "../../util/reactive.js";
import type { Command } from "../../viewer/feature.js";
import type { Point } from "../../viewer/gestures.js";
import { pixelOf } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { prefersReducedMotion } from "../../viewer/reduced-motion.js";
import { carOf } from "../drive/car.js";
import { Recording } from "./recording.js";
import { Timeline } from "./timeline.js";

/** A click within so many pixels of a road user's middle selects it, or within so many metres if that is more. */
const REACH = { pixels: 12, metres: 2 };

export interface Chosen {
  recording: Recording;
  track: number;
}

export class Overlays {
  @reactive accessor recordings: Recording[] = [];
  @reactive accessor selected: Chosen | undefined;
  @reactive accessor plot: TrackPlot | undefined;
  /** Holds the event that was last gone to. */
  @reactive accessor event: TrackEvent | undefined;
  @reactive accessor hiddenKinds: EventKind[] = [];
  @reactive accessor isFolded = false;
  readonly timeline = new Timeline();

  #slots = 0;
  #hasMeshes = false;
  /** Is set while a recording stands in the place of the map's own car. */
  #wantedCar: boolean | undefined;
  /** Holds what each recording was last asked to show. */
  readonly #asked = new WeakMap<Recording, { place: string; trace: string; worker: unknown }>();

  constructor(readonly map: OpenMap) {
    map.watch(() => {
      this.timeline.duration = Math.max(0, ...this.#timed.map(({ span, origin }) => span[1] - origin));
      if (this.timeline.time > this.timeline.duration && !this.#isReading) this.timeline.seek(Infinity);
      this.#replaceCar(this.hasTimeline || (this.#isReading && this.#wantedCar !== undefined));
    });
    map.watch(() => {
      for (const recording of this.recordings) this.#follow(recording);
    });
    map.watch(() => {
      const actors = this.recordings.flatMap(({ picture }) => picture?.actors ?? []);
      const all = new Uint8Array(actors.reduce((sum, { length }) => sum + length, 0));
      let offset = 0;
      for (const each of actors) {
        all.set(each, offset);
        offset += each.length;
      }
      map.view.placeRecorded(all, Float64Array.from(this.status?.placement ?? []));
    });
  }

  get #isReading(): boolean {
    return this.recordings.some(({ reading }) => reading.state === "reading");
  }

  get isBusy(): boolean {
    return this.recordings.some(({ isBusy }) => isBusy);
  }

  /**
   * Lists the shown recordings that have times, each with the time of its file at which the timeline starts. Those that
   * overlap the first share its clock, and any other starts with it.
   */
  get #timed(): { recording: Recording; span: [number, number]; origin: number }[] {
    const all = this.recordings.flatMap((recording) => {
      const span = recording.isShown && recording.summary?.span;
      return span ? [{ recording, span }] : [];
    });
    const [start = 0, end = 0] = all[0]?.span ?? [];
    const overlaps = ([from, to]: [number, number]) => from <= end && to >= start;
    const origin = Math.min(...all.filter(({ span }) => overlaps(span)).map(({ span }) => span[0]));
    return all.map((each) => ({ ...each, origin: overlaps(each.span) ? origin : each.span[0] }));
  }

  get hasTimeline(): boolean {
    return this.#timed.length > 0;
  }

  /** Without a recording, this answers for the first. */
  originOf(recording?: Recording): number {
    return this.#timed.find((each) => !recording || each.recording === recording)?.origin ?? 0;
  }

  get status() {
    return this.selected?.recording.picture?.selected ?? undefined;
  }

  #replaceCar(isReplaced: boolean): void {
    if (isReplaced === (this.#wantedCar !== undefined)) return;
    const { state } = carOf(this.map);
    [state.isWanted, this.#wantedCar] = isReplaced ? [false, state.isWanted] : [this.#wantedCar ?? true, undefined];
    this.map.view.follow();
  }

  #follow(recording: Recording): void {
    const { isShown, showsPaths, colouring, worker, summary } = recording;
    const track = this.selected?.recording === recording ? this.selected.track : null;
    // Rounding must not carry the timeline's end past the last pose.
    const [exact, end = Infinity] = [this.timeline.time + this.originOf(recording), summary?.span?.[1]];
    const time = Math.abs(exact - end) < 1e-6 ? end : exact;
    const now = { place: [isShown, track, time].join(), trace: [isShown, track, showsPaths, colouring].join(), worker };
    const before = this.#asked.get(recording);
    this.#asked.set(recording, now);
    if (before?.worker !== worker || before?.place !== now.place) void recording.place(time, track);
    if (before?.worker !== worker || before?.trace !== now.trace) void recording.trace(track);
    if (worker && !this.#hasMeshes) void this.#fetchMeshes(worker);
  }

  async #fetchMeshes(worker: NonNullable<Recording["worker"]>): Promise<void> {
    const { view, connection } = this.map;
    this.#hasMeshes = true;
    const meshes = await worker.call("actorMeshes").catch(() => undefined);
    this.#hasMeshes = meshes !== undefined;
    if (meshes && !connection.isGone) view.setRecordedMeshes(connection.graphics.screen, meshes);
  }

  #append(file: File): Recording {
    const recording = new Recording(this.map, file, 2 * this.#slots++);
    this.recordings = [...this.recordings, recording];
    return recording;
  }

  /** A file replaces an earlier one of its name, and keeps its options. */
  add(file: File): void {
    const earlier = this.recordings.find((each) => each.file.name === file.name);
    if (earlier) this.remove(earlier);
    if (this.recordings.length === 0) Object.assign(this.timeline, { time: 0, isPlaying: !prefersReducedMotion() });
    this.isFolded = false;
    const recording = this.#append(file);
    void this.read(recording, earlier?.options);
  }

  /** Reads a recording with some other options, and brings its start into view. */
  async read(recording: Recording, changes?: Parameters<Recording["read"]>[0]): Promise<void> {
    if (this.selected?.recording === recording) await this.select(undefined);
    await recording.read(changes);
    const { summary } = recording;
    if (!summary || this.map.connection.isGone) return;
    if (!summary.span) recording.colouring = "offset";
    if (!summary.misfit) this.map.view.reveal(...summary.start);
  }

  remove(recording: Recording): void {
    if (this.selected?.recording === recording) void this.select(undefined);
    this.recordings = this.recordings.filter((other) => other !== recording);
    recording.close();
  }

  /** Takes over from an older copy of the map. The recordings are matched again, since the lanes may have changed. */
  protected takeOver(old: Overlays): void {
    const { time, rate, isPlaying, isLooping } = old.timeline;
    Object.assign(this.timeline, { time, rate, isPlaying, isLooping });
    [this.hiddenKinds, this.isFolded, this.#wantedCar] = [old.hiddenKinds, old.isFolded, old.#wantedCar];
    for (const earlier of old.recordings) {
      const { file, options, isShown, showsPaths, colouring } = earlier;
      const recording = Object.assign(this.#append(file), { isShown, showsPaths, colouring });
      if (old.selected?.recording === earlier) this.selected = { recording, track: old.selected.track };
      void recording
        .read(options)
        .then(() => (this.selected?.recording === recording ? this.#plot(this.selected) : undefined));
    }
  }

  async #plot(chosen: Chosen): Promise<void> {
    const plot = await chosen.recording.worker?.call("trackPlot", chosen.track).catch(() => undefined);
    if (this.selected === chosen) this.plot = plot ?? undefined;
  }

  async select(chosen: Chosen | undefined): Promise<void> {
    [this.selected, this.event] = [chosen, undefined];
    if (!chosen) {
      this.plot = undefined;
      if (this.hasTimeline) this.map.view.follow();
      return;
    }
    await Promise.all([this.#plot(chosen), this.map.selection.selectById(null)]);
  }

  /** Selects a track, and goes to its start unless it is on the map now. */
  async reveal(chosen: Chosen): Promise<void> {
    await this.select(chosen);
    if (this.selected !== chosen || !this.plot || this.map.connection.isGone) return;
    const now = chosen.recording.picture?.present.find(([track]) => track === chosen.track)?.[1];
    if (!now) this.timeline.seek(this.plot.span[0] - this.originOf(chosen.recording));
    if (!this.map.isFollowing) this.map.view.reveal(...(now ?? this.plot.start));
  }

  goTo(recording: Recording, event: TrackEvent): void {
    void this.select({ recording, track: event.track });
    [this.event, this.timeline.isPlaying] = [event, false];
    // The pose of the event must have been reached, whatever the rounding.
    this.timeline.seek(event.time - this.originOf(recording) + 1e-6);
    if (!this.map.isFollowing) this.map.view.flyTo(...event.position);
  }

  advance(seconds: number): boolean {
    return !this.#isReading && this.timeline.advance(seconds);
  }

  step(direction: number): void {
    this.timeline.step(direction * Math.min(...this.#timed.map(({ recording }) => recording.summary?.step ?? 1)));
  }

  /** Without a selection, this follows the first road user on the map. */
  toggleFollow(): void {
    const { map } = this;
    const recording = this.recordings.find(({ picture }) => picture?.present.length);
    const track = recording?.picture?.present[0]?.[0];
    if (!map.isFollowing && !this.selected && recording && track !== undefined) void this.select({ recording, track });
    map.view.follow(map.isFollowing || !this.selected ? undefined : 0);
  }

  /** Returns a promise if the click is on a road user. */
  click({ x, y }: Point): Promise<void> | undefined {
    const { view } = this.map;
    let [nearest, least] = [
      undefined as Chosen | undefined,
      Math.max(REACH.pixels, REACH.metres / view.metresPerPixel),
    ];
    for (const recording of this.recordings) {
      for (const [track, middle] of recording.picture?.present ?? []) {
        const at = pixelOf(view, middle);
        const miss = at ? Math.hypot(at.x - x, at.y - y) : Infinity;
        if (miss < least) [nearest, least] = [{ recording, track }, miss];
      }
    }
    return nearest && this.select(nearest);
  }

  /** The keys of the car work on the recordings while those stand in its place. */
  commandFor({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): Command | undefined {
    if (ctrlKey || metaKey || altKey) return undefined;
    if (key === "Escape" && this.selected && !this.map.selection.selected && !this.map.tool)
      return () => this.select(undefined);
    const commands: Partial<Record<string, Command>> = {
      " ": this.timeline.toggle.bind(this.timeline),
      ".": this.step.bind(this, 1),
      ",": this.step.bind(this, -1),
      c: this.toggleFollow.bind(this),
    };
    return this.hasTimeline ? commands[key.toLowerCase()] : undefined;
  }
}
