// Holds the list of overlays on one map.

import type { OverlayKind } from "../../engine/protocol.js";
import { carriedKey, isCarried, namedApart, overlayFiles } from "../../io/carried-files.js";
import { addressOf, fetchFiles, type MapSource } from "../../io/map-source.js";
import type { Options } from "../../io/option-names.js";
import type { SharedOverlay } from "../../io/payload.js";
import { reactive } from "../../util/reactive.js";
import type { Point } from "../../viewer/gestures.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { ViewOptions } from "../../viewer/options.js";
import { Dataset } from "./dataset.js";
import { Listing, type OverlayList } from "./listing.js";
import { isBeingFetched, type Overlay, Placeholder } from "./overlay.js";
import { Recording } from "./recording.js";
import { Recordings } from "./recordings.js";
import { Settings } from "./settings.js";
import { belongsTo } from "./sidecars.js";
import { type Found, overlaysAmong } from "./sort-files.js";
import { hostOf } from "./tile-source.js";

const settingsOf = (overlay: Overlay | undefined) => new Settings(overlay?.settings.slice(1));

/** Two hosted files are the same if their addresses are, and any others if their names are. */
function isReplacedBy({ files: [own], name, sources: [source = ""] }: Overlay, [file]: File[]): boolean {
  const address = file && addressOf(file);
  if (address && !isCarried(source)) return source === address.href;
  return Boolean(file?.name) && (own?.name ?? name) === file?.name;
}

export class Overlays implements OverlayList {
  @reactive accessor all: Overlay[] = [];
  @reactive accessor isFolded = false;
  @reactive accessor isAskingForTiles = false;
  readonly recordings: Recordings;
  @reactive private accessor size: Point | undefined;

  readonly #listing = new Listing(this);
  /** These sidecars have come before their own file. */
  #spare: File[] = [];

  constructor(readonly map: OpenMap) {
    this.recordings = new Recordings(map, () => ({
      recordings: this.all.filter((each) => each instanceof Recording),
      isComplete: !this.all.some(isBeingFetched),
    }));
    map.watch(() => {
      const { size } = this;
      if (size) for (const dataset of this.datasets) dataset.follow(map, size);
    });
    map.watch(() => {
      map.styling.impose("overlay", this.datasets.findLast(({ laneColouring }) => laneColouring)?.laneColouring);
    });
    // The size comes with the next frame.
    map.viewRevision.bump();
  }

  get datasets(): Dataset[] {
    return this.all.filter((each) => each instanceof Dataset);
  }

  get isBusy(): boolean {
    return this.all.some(({ isBusy }) => isBusy) || (!this.size && this.datasets.length > 0);
  }

  get credentials(): RequestCredentials {
    return this.map.credentialsForOptions;
  }

  get options(): Options {
    return { overlays: this.#listing.text || null, time: this.recordings.pausedAt?.toString() ?? null };
  }

  /** What is hidden or has failed is not shared. */
  get shared(): SharedOverlay[] {
    const isShared = ({ isWanted, reading, address = "" }: Overlay) =>
      isWanted && reading.state !== "failed" && !isCarried(address);
    return this.all.filter(isShared).map(({ files, address, settings }) => ({ files, address, settings }));
  }

  async applyOptions({ overlays, time }: Partial<ViewOptions>): Promise<void> {
    if (time !== undefined) this.recordings.pauseAt(time ?? undefined);
    if (overlays !== undefined && overlays !== this.#listing.text) await this.#listing.apply(overlays);
  }

  resize(size: Point): void {
    if (size.x !== this.size?.x || size.y !== this.size.y) this.size = size;
  }

  /** Throws if an address is none of tiles. */
  create(kind: OverlayKind, files: File[], address?: string): Overlay {
    if (address !== undefined) hostOf(address);
    if (kind !== "recording") return new Dataset(this.map, kind, files, address);
    if (this.recordings.recordings.length === 0) this.recordings.rewind();
    return new Recording(this.map, files);
  }

  report({ name }: Overlay, { faults }: Settings): void {
    const message = `Some settings of ${name} are not understood: ${faults.join("; ")}.`;
    if (faults.length > 0) this.map.ui.notify({ message, isError: false, subjects: ["overlays"] });
  }

  /** The overlay keeps the settings of an `earlier` one that it replaces. */
  #add(kind: OverlayKind, given: File[], earlier: Overlay | undefined): Overlay {
    const [first] = given;
    const isLacking = (file: File) => first && belongsTo(file, first) && given.every(({ name }) => name !== file.name);
    const sidecars = new Map(
      [...(earlier?.files ?? []), ...this.#spare].filter(isLacking).map((file) => [file.name, file]),
    );
    const [files, settings] = [[...given, ...sidecars.values()], settingsOf(earlier)];
    settings.delete("hidden");
    earlier?.close();
    this.all = this.all.filter((each) => each !== earlier);
    const overlay = this.create(kind, files);
    [this.all, this.isFolded] = [[...this.all, overlay], false];
    overlay.apply(settings);
    if (!files.every(addressOf)) void overlayFiles.store?.keep(carriedKey(files), files);
    if (overlay instanceof Recording) void this.recordings.revealStart(overlay);
    return overlay;
  }

  #addSidecars(sidecars: File[]): Overlay[] {
    this.#spare = [...this.#spare, ...sidecars];
    const owners = this.all.filter(({ files: [main] }) => main && sidecars.some((file) => belongsTo(file, main)));
    const message = `${sidecars[0]?.name ?? ""} only adds to a picture or a recording of the same name. Drop that too.`;
    if (owners.length === 0) this.map.ui.notify({ message, isError: false, subjects: ["overlays"] });
    return owners.map((owner) =>
      this.#add(owner instanceof Dataset ? owner.kind : "recording", owner.files.slice(0, 1), owner),
    );
  }

  /** Files that come together never replace one another. */
  add(found: Found[]): Overlay[] {
    this.map.ui.dismiss("overlays");
    const [before, taken] = [new Set(this.all), new Set<string>()];
    return found.flatMap(({ kind, files: given }) => {
      if (!kind) return this.#addSidecars(given);
      const files = given.every(addressOf) ? given : namedApart(given, taken);
      const earlier = this.all.find((each) => before.has(each) && isReplacedBy(each, files));
      return this.#add(kind, files, earlier);
    });
  }

  /** Resolves once the overlays are read. */
  async addSources(sources: MapSource[]): Promise<void> {
    const files = await fetchFiles(sources, [], { signal: this.map.ended, credentials: "same-origin" });
    const found = await overlaysAmong(files);
    const stray = files.find((file) => !found.some((each) => each.files.includes(file)));
    if (stray) throw new Error(`${stray.name || "A file"} is no recording, point cloud, orthophoto or GeoJSON.`);
    const added = this.add(found);
    await Promise.all(added.map(({ done }) => done));
    for (const { name, reading } of added) {
      const cause = reading.state === "failed" ? reading.cause : reading.state === "asking" && reading.asked.message;
      if (cause) throw new Error(`${name} cannot be shown: ${cause}.`);
    }
  }

  /** Throws if the address is none of tiles. */
  addTiles(address: string, attribution: string): void {
    const tiles = this.create("tiles", [], address.trim().replace(/#.*/, "").replaceAll(" ", "%20"));
    tiles.apply(new Settings({ attribution }));
    tiles.setShown(true);
    [this.all, this.isAskingForTiles] = [[...this.all, tiles], false];
  }

  remove(overlay: Overlay): void {
    this.all = this.all.filter((other) => other !== overlay);
    overlay.close();
    void overlayFiles.store?.forget(carriedKey(overlay.files));
  }

  /** Gives the point of a cloud that is nearest to the eye. */
  async snap({ x, y }: Point): Promise<[number, number, number] | undefined> {
    const ray = this.map.view.ray(x, y);
    const points = (await Promise.all(this.datasets.map((each) => each.snap(ray)))).filter(
      (point) => point !== undefined,
    );
    const distance = (point: number[]) => Math.hypot(...point.map((value, axis) => value - (ray[axis] ?? 0)));
    return points.sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Takes over from an older copy of the map. Recordings are matched again, since the lanes may have changed. */
  protected takeOver(old: Overlays): void {
    [this.isFolded, this.size, this.#spare, this.#listing.lists] = [
      old.isFolded,
      old.size,
      old.#spare,
      old.#listing.lists,
    ];
    this.recordings.takeOver(old.recordings);
    this.all = old.all.map((earlier) => {
      if (!(earlier instanceof Recording)) return earlier;
      const recording = new Recording(this.map, earlier.files);
      recording.apply(settingsOf(earlier));
      return recording;
    });
    if (this.all.some(isBeingFetched)) void this.#listing.apply(old.#listing.text);
  }

  /** A dataset stays open for the copy that has replaced this map. */
  close(): void {
    this.#listing.stop();
    const isHandedOn = (overlay: Overlay) =>
      overlay instanceof Placeholder || (overlay instanceof Dataset && overlay.map.latest !== this.map);
    for (const overlay of this.all) if (!isHandedOn(overlay)) overlay.close();
  }
}
