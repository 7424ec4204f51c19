import type { LitElement } from "lit";
import { clearPictures, type StoredPicture, storedPictures } from "../worker/pictures.js";
import { copyText } from "./clipboard.js";
import type { Command } from "./commands.js";
import type { Point } from "./gestures.js";
import type { OpenMap } from "./open-map.js";
import { savePicture } from "./picture.js";
import { type Settings, settingsFrom } from "./settings.js";
import { causeOf, type Shelf } from "./shelf.js";

const TOAST_MS = 2500;

/** Something that went wrong, or that has been put right. */
export interface Notice {
  message: string;
  isError: boolean;
}

/** What the app gives the element. One that is embedded has none, and so stores nothing. */
export interface Host {
  settings: Partial<Record<keyof Settings, unknown>>;
  onSettings(settings: Settings): void;
  onShow(name: string): void;
}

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
  /** As last looked up. */
  pictures: StoredPicture[] = [];

  readonly #element: LitElement;
  readonly #redraw: () => void;
  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  #host: Host | undefined;
  #toastTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    element: LitElement,
    readonly shelf: Shelf,
    redraw: () => void,
  ) {
    this.#element = element;
    this.#redraw = redraw;
  }

  get host(): Host | undefined {
    return this.#host;
  }

  setHost(host: Host): void {
    this.#host = host;
    this.shelf.keepsPictures = true;
    void this.listPictures();
    this.#adopt(settingsFrom(host.settings));
  }

  get isDark(): boolean {
    return this.settings.theme === "system" ? this.#dark.matches : this.settings.theme === "dark";
  }

  /** Of what the panels leave of the map. */
  get centre(): Point {
    const [x = 0, y = 0] = this.shelf.current?.view.middle ?? [];
    return { x, y };
  }

  find(selector: string): HTMLElement | null {
    return this.#element.shadowRoot?.querySelector(selector) ?? null;
  }

  /** Once the panels are up to date. The map takes over the focus of a control that has gone. */
  async focus(selector = "canvas"): Promise<void> {
    this.refresh();
    await this.#element.updateComplete;
    (this.find(selector) ?? this.find("canvas"))?.focus({ preventScroll: true });
  }

  readonly refresh = (): void => {
    this.#element.requestUpdate();
  };

  readonly run = (command: Command): void => {
    if (!this.shelf.current) return;
    command(this.shelf.current, this);
    this.refresh();
    this.#redraw();
  };

  #adopt(settings: Settings): void {
    this.settings = settings;
    this.refresh();
    this.#redraw();
  }

  change(changes: Partial<Settings>): void {
    this.#adopt(settingsFrom({ ...this.settings, ...changes }));
    this.#host?.onSettings(this.settings);
  }

  tell(notice: Notice | undefined): void {
    this.notice = notice;
    this.refresh();
  }

  #flash(toast: string): void {
    clearTimeout(this.#toastTimer);
    this.toast = toast;
    if (toast) this.#toastTimer = setTimeout(this.#flash.bind(this, ""), TOAST_MS);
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
    const root = this.#element.shadowRoot;
    if (root && (await copyText(text, root))) this.#flash(`Copied ${what}`);
    else this.tell({ message: "The browser does not allow this page to copy.", isError: true });
  }

  async savePicture({ name }: OpenMap): Promise<void> {
    const stage = this.find(".stage");
    try {
      if (stage) await savePicture(stage, name.replace(/(\.\w{2,4})+$/, "") || "map");
    } catch (error) {
      this.tell({ message: `The picture could not be made: ${causeOf(error)}.`, isError: true });
    }
  }
}
