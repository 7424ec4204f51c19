import { copyText } from "../ui/clipboard.js";
import { flush, reactive } from "../util/reactive.js";
import type { Controls } from "./options.js";
import type { RoadLensEvents } from "./public-api.js";
import { type Settings, settingsFrom, type StoredSettings } from "./settings.js";

const TOAST_MS = 2500;

export interface Notice {
  message: string;
  isError: boolean;
  /** Names what the notice is about, so that `dismiss` can remove it once that has changed. */
  subjects?: string[];
}

export interface SettingsStore {
  read(): StoredSettings;
  write(changes: Partial<Settings>): void;
}

/** Holds the state of one viewer that belongs to no map: settings, notices and the folding of its controls. */
export class UiState {
  /** The app fills the window and may store things. An embedded viewer stores nothing. */
  readonly isApp: boolean;
  @reactive accessor settings: Settings;
  @reactive accessor controls: Controls;
  @reactive accessor notice: Notice | undefined;
  /** A toast is a short confirmation, which disappears by itself. */
  @reactive accessor toast = "";
  /** Names the modal dialog that is open. */
  @reactive accessor dialog: string | undefined;
  /** In a narrow or embedded viewer, most controls are behind one button. */
  @reactive accessor isUnfolded = false;
  @reactive accessor isSystemDark = false;

  #toastTimer: ReturnType<typeof setTimeout> | undefined;

  /** Only the app passes a `store`. */
  constructor(
    readonly root: ShadowRoot,
    readonly store?: SettingsStore,
  ) {
    this.isApp = store !== undefined;
    this.settings = settingsFrom(store?.read() ?? {});
    this.controls = this.defaultControls;
  }

  get defaultControls(): Controls {
    return this.isApp ? "full" : "folded";
  }

  get showsTabs(): boolean {
    return this.controls === "full" || (this.controls === "folded" && this.isUnfolded);
  }

  /** Is true where the viewer is a figure, with no panels. */
  get isBare(): boolean {
    return this.controls === "none" || this.controls === "steps";
  }

  get isDark(): boolean {
    return this.settings.theme === "system" ? this.isSystemDark : this.settings.theme === "dark";
  }

  /** Adds the styles of a feature that is loaded on demand. */
  addStyles(sheet: CSSStyleSheet): void {
    if (!this.root.adoptedStyleSheets.includes(sheet)) this.root.adoptedStyleSheets.push(sheet);
  }

  /** Sends one of the element's public events. */
  emit<Name extends keyof RoadLensEvents>(name: Name, detail: RoadLensEvents[Name]): void {
    this.root.host.dispatchEvent(new CustomEvent(name, { detail }));
  }

  find(selector: string): HTMLElement | null {
    return this.root.querySelector(selector);
  }

  /** Resolves once the panels show the present state. */
  updated(): Promise<void> {
    return Promise.resolve().then(flush);
  }

  /** The canvas takes the focus if nothing matches the selector. */
  async focus(selector = "canvas"): Promise<void> {
    await this.updated();
    (this.find(selector) ?? this.find("canvas"))?.focus({ preventScroll: true });
  }

  /** Changes settings without storing them, as for the options of a link. */
  changeForNow(changes: Partial<Settings>): void {
    this.settings = settingsFrom({ ...this.settings, ...changes });
  }

  change(changes: Partial<Settings>): void {
    this.changeForNow(changes);
    this.store?.write(changes);
  }

  closeDialog(): void {
    this.dialog = undefined;
    void this.focus();
  }

  notify(notice: Notice | undefined): void {
    this.notice = notice;
  }

  /** Says that code which is fetched on demand has not come. */
  reportUnfetched(): undefined {
    const message = "That part of the viewer could not be fetched. Try again, or reload the page.";
    this.notify({ message, isError: true, subjects: ["tool"] });
  }

  /** Removes the notice if it is about any of these subjects. */
  dismiss(...subjects: string[]): void {
    if (this.notice?.subjects?.some((subject) => subjects.includes(subject))) this.notice = undefined;
  }

  showToast(toast: string): void {
    clearTimeout(this.#toastTimer);
    this.toast = toast;
    this.#toastTimer = setTimeout(() => (this.toast = ""), TOAST_MS);
  }

  async copy(text: string, what: string): Promise<void> {
    if (await copyText(text, this.root)) {
      this.dismiss("copy");
      this.showToast(`Copied ${what}`);
    } else this.notify({ message: "The browser does not allow this page to copy.", isError: true, subjects: ["copy"] });
  }
}
