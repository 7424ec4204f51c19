import { isBakedFileError } from "../engine/baked/file-error.js";
import type { Info } from "../engine/protocol.js";
import type { MapSource } from "../io/map-source.js";
import type { Options } from "../io/option-names.js";
import { messageOf } from "../util/message-of.js";
import { flush, reactive } from "../util/reactive.js";
import { applyOptions } from "./map-options.js";
import type { Lineage, OpenMap } from "./open-map.js";
import { type LoadOptions, OpenMaps } from "./open-maps.js";
import { type OptionError, readOptions, type ViewOptions } from "./options.js";
import { Painter } from "./painter.js";
import type { Preview } from "./preview.js";
import type { UiState } from "./ui-state.js";

/** The viewer has no panels. It holds the open maps, the canvas that shows one of them, and the options that apply to it. */
export class Viewer {
  readonly maps: OpenMaps;
  readonly canvas = document.createElement("canvas");
  /** These are called when another map, or a new copy of one, comes on screen. */
  readonly showListeners: ((map: OpenMap, isSameLineage: boolean) => void)[] = [];
  /** Exists while the viewer is in a page. */
  @reactive accessor painter: Painter | undefined;
  @reactive private accessor applying: Promise<void> | undefined;

  /** These options wait for the map that is being loaded. */
  #pending: Partial<ViewOptions> = {};
  /** The `car` option also holds for later maps. */
  #car: ViewOptions["car"] = "drive";
  #shownLineage: Lineage | undefined;
  /** Holds the preview on screen, with the view that was pending at its start. */
  #previewed: { preview: Preview; view: ViewOptions["view"] } | undefined;

  constructor(readonly ui: UiState) {
    this.maps = new OpenMaps(ui, {
      onShow: (map) => this.#show(map),
      onSelect: (id) => {
        if (id !== null) ui.dismiss("selection");
        ui.emit("select", { id });
      },
      onProgress: (fraction) => {
        ui.emit("progress", { fraction });
      },
      onPreview: (preview) => this.#preview(preview),
      onFirstRoads: () => {
        ui.emit("preview", null);
      },
      onLoad: ({ info }) => {
        ui.emit("load", info);
      },
      onError: (message) => {
        this.#pending = {};
        this.fail(message);
      },
      onCancel: () => {
        this.#pending = {};
      },
      onFailure: (error) => {
        if (isBakedFileError(error))
          this.fail(
            `A part of the map is lacking: ${error.message}. It will be asked for again. If the map has been baked anew, open it again.`,
            ["baked"],
          );
        else this.fail(`The map can no longer be inspected: ${messageOf(error)}. Open it again.`);
      },
    });
  }

  /** Is true until the map on screen is the one that was asked for, with its options applied. */
  get isSettling(): boolean {
    return (this.maps.loading ?? this.maps.revising ?? this.applying) !== undefined;
  }

  /** Is true while the picture is incomplete. */
  get isBusy(): boolean {
    const map = this.maps.current;
    if (this.maps.preview) return true;
    return map !== undefined && (map.isBusy || this.applying !== undefined || this.painter?.isBehind === true);
  }

  /** Options that were set before there was any map apply to the first one. */
  async load(sources: MapSource[], options: Options = {}, loadOptions: LoadOptions = {}): Promise<Info> {
    if (this.isSettling || this.maps.current) this.#pending = {};
    this.ui.notify(undefined);
    const { request } = this.#accept(options);
    return (await this.maps.open(sources, { options: request, ...loadOptions })).info;
  }

  apply(options: Options): void {
    this.#accept(options);
    if (this.maps.current && !this.maps.loading) this.#applyPending(this.maps.current);
  }

  /** Resolves to the map on screen, after any load and edits in progress. */
  async settled(): Promise<OpenMap> {
    await Promise.allSettled([this.maps.loading?.done]);
    await this.maps.current?.withEdits();
    await this.applying;
    if (!this.maps.current) throw new Error("No map is open.");
    return this.maps.current;
  }

  fail(message: string, subjects?: string[]): void {
    this.ui.notify({ message, isError: true, subjects });
    this.ui.emit("error", { message });
  }

  /** Starts drawing. */
  connect(): void {
    this.painter = new Painter(this.canvas, this.ui);
    const subject = this.maps.preview ?? this.maps.current;
    if (subject) void this.painter.show(subject);
  }

  /** Stops drawing, and frees the maps and the picture. */
  disconnect(): void {
    this.painter?.stop();
    this.painter = undefined;
    this.maps.clear();
    this.#clearCanvas();
  }

  #clearCanvas(): void {
    this.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
  }

  async #preview(preview: Preview | undefined): Promise<void> {
    const { painter, maps } = this;
    if (preview) {
      const { view } = this.#pending;
      this.#previewed = { preview, view };
      if (Array.isArray(view)) preview.view.restoreCamera(Float64Array.from(view));
      flush();
      return painter?.show(preview);
    }
    // The map takes over the preview's camera, which has had that view and may have been moved since.
    if (this.#previewed?.view === this.#pending.view && this.#previewed?.preview.view.isAsOpened === false)
      delete this.#pending.view;
    this.#previewed = undefined;
    painter?.forget();
    // The map itself takes over at once, unless its load has failed or been cancelled.
    await Promise.resolve();
    if (painter?.hasSubject !== false) return;
    if (maps.current) await painter.show(maps.current);
    else this.#clearCanvas();
  }

  async #show(map: OpenMap): Promise<void> {
    const isSameLineage = map.lineage === this.#shownLineage;
    this.#shownLineage = map.lineage;
    if (!isSameLineage) this.ui.dismiss("selection", "route", "files", "baked");
    if (!map.hasBeenShown && map.unusedFiles.length > 0)
      this.ui.notify({ message: map.unusedFiles.join(" "), isError: false, subjects: ["files"] });
    for (const listener of this.showListeners) listener(map, isSameLineage);
    // The panels must be in the page, so that the first view allows for them.
    flush();
    this.#applyPending(map);
    if (!this.maps.preview) await this.painter?.show(map);
  }

  /** Applies the options that need no map, and keeps the others pending. */
  #accept(options: Options): ViewOptions {
    const { ui } = this;
    const errors: OptionError[] = [];
    const parsed = readOptions(options, (error) => errors.push(error));
    ui.dismiss(...Object.keys(options));
    this.#report(errors);
    if (parsed.controls !== undefined) ui.controls = parsed.controls ?? ui.defaultControls;
    this.#car = parsed.car ?? this.#car;
    ui.changeForNow(parsed.settings);
    Object.assign(this.#pending, parsed, { request: { ...this.#pending.request, ...parsed.request } });
    return parsed;
  }

  #applyPending(map: OpenMap): void {
    const options = { ...(this.#car !== "drive" && !map.hasBeenShown && { car: this.#car }), ...this.#pending };
    [this.#pending, map.hasBeenShown] = [{}, true];
    const applying = applyOptions(map, options).then((errors) => {
      if (this.applying === applying) this.applying = undefined;
      if (map !== this.maps.current || map.ended.aborted) return;
      // Options that were set just before a new `src` are meant for that map.
      if (!this.maps.loading) this.#report(errors);
      const { isDraped, variants } = { ...map.request, ...options.request };
      const isOther = isDraped !== map.request.isDraped || variants.join() !== map.request.variants.join();
      if (isOther && !this.maps.loading) void this.maps.reopen({ isDraped, variants }, true);
    });
    this.applying = applying;
  }

  #report(errors: OptionError[]): void {
    const message = errors.map(({ message }) => message).join(" ");
    if (message) this.ui.notify({ message, isError: false, subjects: errors.map(({ subject }) => subject) });
  }
}
