import { ASSETS } from "../assets.js";
import { clearPictures, type StoredPicture, storedPictures } from "../worker/pictures.js";
import { copyText } from "./clipboard.js";
import type { Command } from "./commands.js";
import { stemOf } from "./download.js";
import type { Point } from "./gestures.js";
import type { OpenMap } from "./open-map.js";
import type { Wishes } from "./options.js";
import { savePicture } from "./save-picture.js";
import { type Settings, settingsFrom } from "./settings.js";
import type { Sharing } from "./sharing.js";
import type { Shelf } from "./shelf.js";
import { causeOf } from "./cause.js";

const TOAST_MS = 2500;

/** Something that went wrong, or that has been put right. */
export interface Notice {
  message: string;
  isError: boolean;
  /** What it is about, by which it is taken back once that has changed. */
  subjects?: string[];
}

/** What the app gives the element. One that is embedded has none, and so stores nothing. */
export interface Host {
  settings: Partial<Record<keyof Settings, unknown>>;
  onSettings(changes: Partial<Settings>): void;
  onShow(map: OpenMap): void;
  /** Anything on screen may have changed. */
  onUpdate(): void;
  /** What it adds to the screen. */
  part(place: Place, map: OpenMap): unknown;
}

export type Place = "tools" | "left" | "inspector" | "marks" | "below" | "dialogs" | "help";

/** The state of the screen around the map, and what panels and keys can do to it. */
export class Desk {
  settings = settingsFrom({});
  notice: Notice | undefined;
  /** Says that something is done, and goes by itself. */
  toast = "";
  /** Where there is little room, or in another's page, most controls are behind one button. */
  isUnfolded = false;
  isListingMaps = false;
  showsHelp = false;
  /** While its dialog is open. */
  sharing: Sharing | undefined;
  controls: Required<Wishes>["controls"] = "folded";
  carOnNewMap: Required<Wishes>["car"] = "drive";
  /** As last looked up. */
  pictures: StoredPicture[] = [];

  readonly #root: ShadowRoot;
  readonly #redraw: () => void;
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  #host: Host | undefined;
  #toastTimer: ReturnType<typeof setTimeout> | undefined;

  /** `refresh` has the panels brought up to date in a microtask. */
  constructor(
    root: ShadowRoot,
    readonly shelf: Shelf,
    readonly refresh: () => void,
    redraw: () => void,
  ) {
    this.#root = root;
    this.#redraw = redraw;
  }

  get host(): Host | undefined {
    return this.#host;
  }

  setHost(host: Host): void {
    this.#host = host;
    this.controls = "full";
    this.shelf.isInApp = true;
    void this.listPictures();
    this.changeUnstored(settingsFrom(host.settings));
  }

  get showsTabs(): boolean {
    return this.controls === "full" || (this.controls === "folded" && this.isUnfolded);
  }

  /** Of the app that links lead to. A saved page knows of none. */
  get viewerAddress(): URL | undefined {
    const named = [this.#root.host.getAttribute("viewer"), this.settings.viewer].find(Boolean);
    const [address, base] = named ? [named, document.baseURI] : [".", ASSETS.fullWorker];
    const viewer = URL.canParse(address, base) ? new URL(address, base) : undefined;
    if (!viewer || !/^https?:/.test(viewer.protocol)) return undefined;
    // The app's other files are found relative to it.
    viewer.pathname = viewer.pathname.replace(/(?<!\/|\.html)$/, "/");
    return viewer;
  }

  get isDark(): boolean {
    return this.settings.theme === "system" ? this.#dark.matches : this.settings.theme === "dark";
  }

  /** Of what the panels leave of the map. */
  get centre(): Point {
    const [x = 0, y = 0] = this.shelf.current?.view.middle ?? [];
    return { x, y };
  }

  /** For panels that are fetched with their own styles. */
  wear(sheet: CSSStyleSheet): void {
    if (!this.#root.adoptedStyleSheets.includes(sheet)) this.#root.adoptedStyleSheets.push(sheet);
  }

  find(selector: string): HTMLElement | null {
    return this.#root.querySelector(selector);
  }

  /** Resolves once the panels are up to date. */
  updated(): Promise<void> {
    this.refresh();
    return Promise.resolve();
  }

  /** The map takes over the focus of a control that has gone. */
  async focus(selector = "canvas"): Promise<void> {
    await this.updated();
    (this.find(selector) ?? this.find("canvas"))?.focus({ preventScroll: true });
  }

  readonly run = (command: Command): void => {
    if (!this.shelf.current) return;
    command(this.shelf.current, this);
    this.refresh();
    this.#redraw();
  };

  /** For what the user has not chosen. */
  changeUnstored(changes: Partial<Settings>): void {
    this.settings = settingsFrom({ ...this.settings, ...changes });
    this.refresh();
    this.#redraw();
  }

  change(changes: Partial<Settings>): void {
    this.changeUnstored(changes);
    this.#host?.onSettings(changes);
  }

  tell(notice: Notice | undefined): void {
    this.notice = notice;
    this.refresh();
  }

  /** Takes back a notice about any of some subjects. */
  retract(...subjects: string[]): void {
    if (this.notice?.subjects?.some((subject) => subjects.includes(subject))) this.tell(undefined);
  }

  flash(toast: string): void {
    clearTimeout(this.#toastTimer);
    this.toast = toast;
    if (toast) this.#toastTimer = setTimeout(this.flash.bind(this, ""), TOAST_MS);
    this.refresh();
  }

  cancelLoad(): void {
    this.shelf.cancelLoad();
    this.tell({ message: "Opening the map was cancelled.", isError: false });
  }

  async listPictures(): Promise<void> {
    if (!this.#host) return;
    this.pictures = await storedPictures();
    this.refresh();
  }

  async clearPictures(): Promise<void> {
    await clearPictures();
    await this.listPictures();
  }

  async copy(text: string, what: string): Promise<void> {
    if (await copyText(text, this.#root)) {
      this.retract("copy");
      this.flash(`Copied ${what}`);
    } else this.tell({ message: "The browser does not allow this page to copy.", isError: true, subjects: ["copy"] });
  }

  async savePicture({ name }: OpenMap): Promise<void> {
    const stage = this.find(".stage");
    this.retract("picture");
    try {
      if (stage) await savePicture(stage, stemOf(name));
    } catch (error) {
      this.tell({ message: `The picture could not be made: ${causeOf(error)}.`, isError: true, subjects: ["picture"] });
    }
  }
}
