// What a <road-lens> does once it has come near the viewport. Internal: not a public interface.

import { html, nothing, render } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { Info } from "../generated/Info.js";
import type { Location } from "../generated/Location.js";
import type { Route } from "../generated/Route.js";
import { linkTo } from "../share/link.js";
import { colourFrom, nameFrom, sourcesFrom } from "./arguments.js";
import { Desk } from "./desk.js";
import { listenForGestures } from "./gestures.js";
import type { Backend } from "./graphics.js";
import type { MapSource } from "./map-source.js";
import type { Lineage, OpenMap } from "./open-map.js";
import { type Options, optionsOf } from "./option-names.js";
import { type Complaint, grant, readOptions, viewOptions, type Wishes } from "./options.js";
import { Painter } from "./painter.js";
import { chrome, settleChrome } from "./panels/chrome.js";
import { marks } from "./panels/marks.js";
import { progressBar } from "./panels/notices.js";
import { sourcePanel } from "./panels/source.js";
import { gestureTarget, uncoverSelection } from "./pointer.js";
import type { RoadLens, RoadLensEvents } from "./road-lens.js";
import { type Opening, Shelf } from "./shelf.js";
import { causeOf } from "./cause.js";
import { commandForKey } from "./shortcuts.js";
import styles from "./styles.css";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Viewer {
  readonly desk: Desk;

  readonly #element: RoadLens;
  readonly #root: ShadowRoot;
  readonly #canvas = createRef<HTMLCanvasElement>();
  readonly #overlay = createRef<HTMLElement>();
  #painter: Painter | undefined;
  #isStale = false;
  /** For the map that is on its way. */
  #wishes: Partial<Wishes> = {};
  #granting: Promise<void> | undefined;
  /** Whether the map that was last asked for is the one that `src` names. */
  #isFromSrc = false;
  #shownLineage: Lineage | undefined;

  readonly #shelf: Shelf = new Shelf({
    onRedraw: () => this.#painter?.request(),
    onChange: () => {
      this.desk.refresh();
    },
    onShow: async (map) => {
      if (map.lineage === this.#shownLineage) void this.desk.sharing?.renew();
      else {
        this.desk.sharing = undefined;
        this.desk.retract("selection", "route", "files");
      }
      this.#shownLineage = map.lineage;
      if (!map.hasBeenShown && map.unusedFiles.length > 0)
        this.desk.tell({ message: map.unusedFiles.join(" "), isError: false, subjects: ["files"] });
      this.desk.host?.onShow(map);
      // The first view allows for the panels.
      this.#update();
      this.#grant(map);
      await this.#painter?.show(map);
    },
    onFinish: () => void this.desk.listPictures(),
    onSelect: (id) => {
      if (id !== null) this.desk.retract("selection");
      this.#emit("select", { id });
    },
    onProgress: (fraction) => {
      this.#emit("progress", { fraction });
    },
    onLoad: ({ info }) => {
      this.#emit("load", info);
    },
    onNotice: (message) => {
      this.desk.tell({ message, isError: false });
    },
    onError: (message) => {
      this.#wishes = {};
      this.fail(message);
    },
    onFailure: (error) => {
      this.fail(`The map can no longer be inspected: ${causeOf(error)}. Open it again.`);
    },
  });

  constructor(element: RoadLens, root: ShadowRoot) {
    [this.#element, this.#root] = [element, root];
    root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
    this.desk = new Desk(root, this.#shelf, this.#updateSoon, () => this.#painter?.request());
    this.#update();
    if (this.#canvas.value) listenForGestures(this.#canvas.value, gestureTarget(this.desk));
    if (element.src) this.loadSrc();
    else this.apply(this.#attributes);
  }

  get #attributes(): Options {
    return optionsOf((name) => this.#element.getAttribute(name));
  }

  get backend(): Backend | undefined {
    return this.#shelf.current?.graphics.backend;
  }

  /** While the map on screen is not yet the one that was asked for, or not as it was asked for. */
  get isSettling(): boolean {
    return (this.#shelf.loading ?? this.#shelf.revising ?? this.#granting) !== undefined;
  }

  /** As the element's `load`. */
  async loadGiven(source: unknown): Promise<Info> {
    return this.load(sourcesFrom(source));
  }

  /** What was wished for an element without a map is for its first one. */
  async load(sources: MapSource[], options: Options = {}, opening: Opening = {}): Promise<Info> {
    if (this.isSettling || this.#shelf.current) this.#wishes = {};
    this.#isFromSrc = false;
    this.desk.tell(undefined);
    const { request } = this.#adopt(options);
    return (await this.#shelf.open(sources, { options: request, ...opening })).info;
  }

  /** A failure is on screen and in the `error` event. An address that `isSame` and still on its way is left to come. */
  loadSrc(isSame = false): void {
    if (!this.#element.src || (isSame && this.#isFromSrc && this.#shelf.loading)) return;
    void Promise.allSettled([this.load([this.#element.src], this.#attributes)]);
    this.#isFromSrc = true;
  }

  #adopt(options: Options): Wishes {
    const { desk } = this;
    const complaints: Complaint[] = [];
    const wishes = readOptions(options, (complaint) => complaints.push(complaint));
    desk.retract(...Object.keys(options));
    this.#complain(complaints);
    desk.controls = wishes.controls ?? desk.controls;
    desk.carOnNewMap = wishes.car ?? desk.carOnNewMap;
    desk.changeUnstored(wishes.settings);
    Object.assign(this.#wishes, wishes, { request: { ...this.#wishes.request, ...wishes.request } });
    return wishes;
  }

  #complain(complaints: Complaint[]): void {
    const [message, subjects] = [
      complaints.map(({ message }) => message).join(" "),
      complaints.map(({ subject }) => subject),
    ];
    if (message) this.desk.tell({ message, isError: false, subjects });
  }

  apply(options: Options): void {
    this.#adopt(options);
    if (this.#shelf.current && !this.#shelf.loading) this.#grant(this.#shelf.current);
  }

  #grant(map: OpenMap): void {
    const wishes = {
      ...(this.desk.carOnNewMap !== "drive" && !map.hasBeenShown && { car: this.desk.carOnNewMap }),
      ...this.#wishes,
    };
    [this.#wishes, map.hasBeenShown] = [{}, true];
    const granting = grant(map, wishes).then(async (complaints) => {
      if (this.#granting === granting) this.#granting = undefined;
      if (map !== this.#shelf.current || map.ended.aborted) return;
      // What was set just before a new `src` is meant for that map.
      if (!this.#shelf.loading) this.#complain(complaints);
      const { isDraped, hasTemporaryLanes } = { ...map.request, ...wishes.request };
      const isOther = isDraped !== map.request.isDraped || hasTemporaryLanes !== map.request.hasTemporaryLanes;
      if (isOther && !this.#shelf.loading) void this.#shelf.reopen({ isDraped, hasTemporaryLanes }, true);
      if (wishes.selection) await uncoverSelection(this.desk, map);
      this.desk.refresh();
    });
    this.#granting = granting;
    this.#painter?.request();
  }

  async select(id: unknown): Promise<void> {
    const name = id === null ? null : nameFrom(id);
    const { selection } = await this.#settled();
    await (name === null ? selection.pin(null) : selection.select(name));
  }

  async locate(x: number, y: number, z?: number): Promise<Location> {
    if (![x, y, z ?? 0].every(Number.isFinite)) throw new TypeError("A position is made of finite numbers.");
    return (await this.#settled()).locate(x, y, z);
  }

  async route(from: unknown, to: unknown): Promise<Route> {
    const ends = [nameFrom(from), nameFrom(to)] as const;
    const route = await (await this.#settled()).routing.show(...ends, false);
    this.desk.retract("route");
    return route;
  }

  async setLight(id: unknown, colour: unknown): Promise<void> {
    const hold = [nameFrom(id), colourFrom(colour)] as const;
    await (await (await this.#settled()).car.load()).setLight(...hold);
  }

  /** What goes wrong is on screen. */
  async useCarModel(file: File): Promise<void> {
    try {
      await (await (await this.#settled()).car.load()).useModel(file, this.desk);
    } catch (error) {
      this.fail((error as Error).message);
    }
  }

  async link(): Promise<string> {
    const map = await this.#settled();
    return linkTo(this.desk.viewerAddress, { files: map.request.files, options: viewOptions(map, this.desk) });
  }

  /** The map, after any load in progress. */
  async #settled(): Promise<OpenMap> {
    await Promise.allSettled([this.#shelf.loading?.done]);
    await this.#shelf.current?.withEdits();
    await this.#granting;
    if (!this.#shelf.current) throw new Error("No map is open.");
    return this.#shelf.current;
  }

  fail(message: string): void {
    this.desk.tell({ message, isError: true });
    this.#emit("error", { message });
  }

  #emit<Name extends keyof RoadLensEvents>(name: Name, detail: RoadLensEvents[Name]): void {
    this.desk.refresh();
    this.#element.dispatchEvent(new CustomEvent(name, { detail }));
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const isOnMap = event.target === this.#canvas.value;
    const command =
      (isOnMap ? this.#shelf.current?.car.driving?.pedals.commandFor(event) : undefined) ??
      commandForKey(event, isOnMap);
    if (!command) return;
    event.preventDefault();
    // The page may have a use of its own for the key.
    event.stopPropagation();
    this.desk.run(command);
  };

  connect(): void {
    if (!this.#canvas.value || !this.#overlay.value || this.#painter) return;
    this.#painter = new Painter(this.#canvas.value, this.#overlay.value, this.desk);
    const { current, request, loading } = this.#shelf;
    if (current) void this.#painter.show(current);
    else if (loading) return;
    else if (request) void Promise.allSettled([this.load(request.files, this.#attributes, { options: request })]);
    else this.loadSrc();
  }

  disconnect(): void {
    this.#painter?.stop();
    this.#painter = undefined;
    // The map before must not come back in place of a `src` that is cancelled here.
    if (this.#isFromSrc && this.#shelf.loading) this.#shelf.request = undefined;
    this.#shelf.clear();
    // The picture is held by the canvas.
    this.#canvas.value?.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
    this.desk.refresh();
  }

  readonly #updateSoon = (): void => {
    if (this.#isStale) return;
    this.#isStale = true;
    queueMicrotask(() => {
      if (this.#isStale) this.#update();
    });
  };

  #update(): void {
    const { desk } = this;
    const [map, focused] = [this.#shelf.current, this.#root.activeElement];
    this.#isStale = true;
    map?.follow(desk.settings, desk.showsTabs);
    this.#isStale = false;
    render(this.#frame(map), this.#root);
    // Keys would stop working once a panel has closed over its own button.
    if (focused && !focused.isConnected) this.#element.focus({ preventScroll: true });
    if (!map) return;
    settleChrome(map, desk);
    this.#painter?.allowForPanels();
    desk.host?.onUpdate();
  }

  #frame(map: OpenMap | undefined) {
    const { desk } = this;
    return html`<div class="frame ${desk.settings.theme} ${desk.host ? "" : "guest"}" @keydown=${this.#onKey}>
      <div class="stage">
        <canvas
          ${ref(this.#canvas)}
          class=${map?.ruler.isOn ? "measuring" : map?.selection.hovered ? "on-lane" : ""}
          tabindex="0"
          role="application"
          aria-busy=${map ? map.isBusy || this.#granting !== undefined || this.#painter?.isBehind === true : false}
          aria-label="Road map. Arrows pan, with Shift they orbit, plus and minus zoom, Enter pins the lane in the middle, question mark lists all keys."
        ></canvas>
        ${map ? marks(map) : nothing}
        <div class="markers" ${ref(this.#overlay)}></div>
        ${map && desk.host?.part("marks", map)} ${chrome(map, desk)} ${progressBar(desk)}
      </div>
      ${map ? (desk.host?.part("below", map) ?? sourcePanel(map, desk.run)) : nothing}
    </div>`;
  }
}
