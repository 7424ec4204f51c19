// Keeps the recordings on one map in step with their timeline, and holds the track that is selected.

import type { EventKind, TrackEvent, TrackPlot } from "../../engine/protocol.js";
import { reactive } from "../../util/reactive.js";
import type { Command } from "../../viewer/feature.js";
import type { Point } from "../../viewer/gestures.js";
import { pixelOf } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { prefersReducedMotion } from "../../viewer/reduced-motion.js";
import { carOf } from "../drive/car.js";
import type { Recording } from "./recording.js";
import { Timeline } from "./timeline.js";

/** A click within so many pixels of a road user's middle selects it, or within so many metres if that is more. */
const REACH = { pixels: 12, metres: 2 };

/** A time is raised by so many seconds, so that its pose has been reached whatever the rounding. */
const ROUNDING = 1e-6;

export interface Chosen {
  recording: Recording;
  track: number;
}

export class Recordings {
  @reactive accessor selected: Chosen | undefined;
  @reactive accessor plot: TrackPlot | undefined;
  /** Holds the event that was last gone to. */
  @reactive accessor event: TrackEvent | undefined;
  @reactive accessor hiddenKinds: EventKind[] = [];
  /** The timeline goes to this time of the files once they are read. */
  @reactive accessor wantedTime: number | undefined;
  readonly timeline = new Timeline();

  #hasMeshes = false;
  /** Is set while a recording stands in the place of the map's own car. */
  #wantedCar: boolean | undefined;
  /** Holds what each recording was last asked to show. */
  readonly #asked = new WeakMap<Recording, { place: string; trace: string; worker: unknown }>();

  constructor(
    readonly map: OpenMap,
    private readonly list: () => { recordings: Recording[]; isComplete: boolean },
  ) {
    map.watch(() => {
      this.#selectNamed();
    });
    map.watch(() => {
      this.timeline.duration = Math.max(0, ...this.#timed.map(({ span, origin }) => span[1] - origin));
      this.timeline.stepSeconds = Math.min(...this.#timed.map(({ recording }) => recording.summary?.step ?? 1));
      if (this.wantedTime !== undefined && !this.#isReading && this.hasTimeline) {
        this.timeline.seek(this.wantedTime - this.originOf() + ROUNDING);
        this.wantedTime = undefined;
      }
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

  get recordings(): Recording[] {
    return this.list().recordings;
  }

  /** Gives the time of the files to the next millisecond, while the timeline stands still. */
  get pausedAt(): number | undefined {
    if (this.wantedTime !== undefined || !this.hasTimeline || this.timeline.isPlaying) return this.wantedTime;
    return Math.ceil((this.timeline.time + this.originOf() - 2 * ROUNDING) * 1000) / 1000;
  }

  /** Keeps the selection in step with the recordings, which name a track in their settings. */
  #selectNamed(): void {
    const [{ selected }, recording] = [this, this.recordings.find(({ track }) => track !== undefined)];
    const [labels, name] = [recording?.summary?.labels, recording?.track];
    if (selected && labels && selected.recording === recording && (labels[selected.track] ?? name) === name) return;
    const track = labels?.findIndex((label) => label === name) ?? -1;
    if (recording && track >= 0) void this.#show({ recording, track });
    else if (selected) void this.#show(undefined);
  }

  get #isReading(): boolean {
    return !this.list().isComplete || this.recordings.some(({ reading }) => reading.state === "reading");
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
    if (this.recordings.every(({ track }) => track === undefined)) this.map.view.follow();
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

  /** Starts the timeline anew, for the first recording. */
  rewind(): void {
    Object.assign(this.timeline, { time: 0, isPlaying: !prefersReducedMotion() && this.wantedTime === undefined });
  }

  /** Goes to a time of the files and stands still there, or without one plays. */
  pauseAt(time: number | undefined): void {
    [this.wantedTime, this.timeline.isPlaying] = [time, time === undefined && !prefersReducedMotion()];
  }

  /** Brings the start of a recording into view once it is read. */
  async revealStart(recording: Recording): Promise<void> {
    await recording.done;
    const { summary } = recording;
    if (summary && !summary.misfit && !this.map.connection.isGone) this.map.view.reveal(...summary.start);
  }

  /** Takes over from an older copy of the map. */
  takeOver(old: Recordings): void {
    const { time, rate, isPlaying, isLooping } = old.timeline;
    Object.assign(this.timeline, { time, rate, isPlaying, isLooping });
    [this.hiddenKinds, this.wantedTime, this.#wantedCar] = [old.hiddenKinds, old.wantedTime, old.#wantedCar];
  }

  async #show(chosen: Chosen | undefined): Promise<void> {
    [this.selected, this.event] = [chosen, undefined];
    const plot = await chosen?.recording.worker?.call("trackPlot", chosen.track).catch(() => undefined);
    if (this.selected !== chosen) return;
    this.plot = plot ?? undefined;
    if (chosen && plot) chosen.recording.track = plot.label;
  }

  async select(
    chosen: Chosen | undefined,
    label = chosen?.recording.summary?.labels[chosen.track] ?? "",
  ): Promise<void> {
    for (const each of this.recordings) each.track = each === chosen?.recording ? label : undefined;
    if (!chosen && this.hasTimeline) this.map.view.follow();
    await Promise.all([this.#show(chosen), chosen && this.map.selection.selectById(null)]);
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
    void this.select({ recording, track: event.track }, event.label);
    [this.event, this.timeline.isPlaying] = [event, false];
    this.timeline.seek(event.time - this.originOf(recording) + ROUNDING);
    if (!this.map.isFollowing) this.map.view.flyTo(...event.position);
  }

  advance(seconds: number): boolean {
    return !this.#isReading && this.timeline.advance(seconds);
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
      ".": this.timeline.step.bind(this.timeline, 1),
      ",": this.timeline.step.bind(this.timeline, -1),
      c: this.toggleFollow.bind(this),
    };
    return this.hasTimeline ? commands[key.toLowerCase()] : undefined;
  }
}
