import type { Compared } from "../../engine/protocol.js";
import type { View } from "../../generated/view-webgpu.js";
import { companionsFor, isManifest, mapName } from "../../io/map-source.js";
import { reactive, Revision, watch } from "../../util/reactive.js";
import { Connection } from "../../viewer/connection.js";
import { load, type Loaded } from "../../viewer/load.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { Painter, type Subject } from "../../viewer/painter.js";
import { reactiveView } from "../../viewer/reactive-view.js";
import { Refiner } from "../../viewer/refiner.js";
import { Styling } from "../../viewer/styling.js";

/** Holds the map that another is compared with, and draws it on a canvas of its own under that map's camera. */
export class OldVersion implements Subject {
  readonly name: string;
  readonly format: string;
  readonly files: File[];
  readonly connection: Connection;
  readonly viewRevision = new Revision();
  readonly view: View;
  readonly styling: Styling;
  readonly refiner: Refiner;
  readonly canvas = Object.assign(document.createElement("canvas"), { className: "old-version" });
  readonly painter: Painter;
  shift: Compared["shift"] = [[0, 0, 0], [0, 0, 0], 0];

  /** This is the copy of the map whose camera is followed. */
  @reactive accessor map: OpenMap;

  #camera = "";
  /** Counts the comparisons that need this version. There are two while an edited map takes over. */
  #users = 0;
  readonly #close: () => void;

  /** The version is kept until the signal is aborted. */
  static async open(files: File[], map: OpenMap, signal: AbortSignal): Promise<OldVersion> {
    const loading = { signal, isBaked: files.some(isManifest), cachesTiles: false, onProgress: () => undefined };
    // Without the same projector and ground, every lane would seem to have moved.
    const borrowed = loading.isBaked ? [] : companionsFor(files, map.request.files);
    const loaded = await load(Promise.resolve({ ...map.request, files: [...files, ...borrowed] }), loading);
    const version = new OldVersion(loaded, map, signal);
    await loaded.opened.finish(loading.onProgress);
    return version;
  }

  private constructor({ graphics, request, opened, view }: Loaded, map: OpenMap, signal: AbortSignal) {
    this.map = map;
    [this.files, this.format] = [request.files, opened.format.id];
    this.name = opened.bakedName ?? mapName(request.files, opened);
    this.connection = new Connection(opened.worker, graphics, (error) => {
      this.map.connection.onFailure(error);
    });
    this.view = reactiveView(view, this.viewRevision);
    this.styling = new Styling(this.connection, this.view);
    this.refiner = new Refiner(this.connection, this.view, 1, {
      isShown: () => this.canvas.isConnected,
      onMended: () => undefined,
    });
    this.painter = new Painter(this.canvas, this.ui);
    void this.painter.show(this);
    watch(() => {
      this.styling.follow(this.ui.settings);
    }, this.connection.ended);
    this.#close = () => {
      this.painter.stop();
      opened.worker.end();
      view.free();
    };
    this.keepUntil(signal);
  }

  /** The version is closed once all such signals are aborted. */
  keepUntil(signal: AbortSignal): void {
    this.#users++;
    const release = () => {
      if (--this.#users === 0) this.#close();
    };
    signal.addEventListener("abort", release, { once: true });
  }

  get graphics() {
    return this.connection.graphics;
  }

  get ui() {
    return this.map.ui;
  }

  /** Takes over the camera. A shift of the whole map is undone, so that both versions show the same place. */
  advance(): boolean {
    if (this.map.isClosed) return false;
    const [x = 0, y = 0, z = 0, distance = 1, heading = 0, tilt = 0] = this.map.view.camera;
    const [from, to, turn] = this.shift;
    const [east, north, cos, sin] = [x - to[0], y - to[1], Math.cos(turn), Math.sin(turn)];
    const target = [from[0] + east * cos + north * sin, from[1] + north * cos - east * sin, from[2] + z - to[2]];
    const camera = [...target, distance, heading - turn, tilt];
    if (camera.join() !== this.#camera) this.view.restoreCamera(camera);
    this.#camera = camera.join();
    return false;
  }

  onDraw(): void {
    this.refiner.refine();
  }
}
