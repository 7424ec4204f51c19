// Opens maps from wherever the app gets them, and knows where each came from.

import type { Lineage, OpenMap } from "../element/open-map.js";
import { grant, readOptions } from "../element/options.js";
import { settingsFrom } from "../element/settings.js";
import type { Viewer } from "../element/viewer.js";
import { type Link, parseLink } from "../share/link.js";
import type { Parcel } from "../share/parcel.js";
import { parcelIn } from "../share/saved-page.js";
import { isCompanion } from "../worker/file-facts.js";
import { AddressBar, isOwnStep } from "./address-bar.js";
import type { Dropped } from "./dropped-files.js";
import { followChanges } from "./follow-changes.js";
import { copyInPlaceOf, fetchingOf, findFiles, type Found, withDefaults } from "./link-files.js";
import { type Origin, type Source, sourceKey } from "./origin.js";
import { OtherMaps } from "./other-maps.js";
import { moveUp, recentKey, remember } from "./recents.js";
import { storedSettings } from "./stored-settings.js";
import { fileWatch } from "./watch.js";

export class Library {
  /** While a map that the user has asked for is on its way. */
  #opening: Origin | undefined;
  /** Of the map on screen, or else of the one that has failed. */
  #origin: Origin | undefined;
  readonly #origins = new WeakMap<Lineage, Origin>();
  readonly #viewer: Viewer;
  readonly #onRemembered: () => void;
  #addressBar: AddressBar | undefined;
  /** Counts requests, so that one that has been overtaken while its files were found is dropped. */
  #request = 0;
  readonly #otherMaps: OtherMaps;

  constructor(viewer: Viewer, onRemembered: () => void) {
    this.#viewer = viewer;
    this.#onRemembered = onRemembered;
    this.#otherMaps = new OtherMaps(viewer.desk, (map) => this.originOf(map)?.source);
    void followChanges(viewer, () => this.#idleOrigin, this.#remember.bind(this));
  }

  get isOpening(): boolean {
    return this.#opening !== undefined;
  }

  /** All pages that are opened from disk may share one store, so a saved one keeps nothing. */
  get mayStore(): boolean {
    return this.#addressBar !== undefined;
  }

  /** It makes way for the first map of the user's own. */
  get showsSample(): boolean {
    return this.#addressBar !== undefined && this.#origin !== undefined && sourceKey(this.#origin.source) === "";
  }

  originOf({ lineage }: OpenMap): Origin | undefined {
    return this.#origins.get(lineage);
  }

  #mapFrom(source: Source): OpenMap | undefined {
    const isIt = (origin?: Origin) => origin && sourceKey(origin.source) === sourceKey(source);
    return this.#viewer.desk.shelf.maps.find((map) => isIt(this.originOf(map)));
  }

  onShow(map: OpenMap): void {
    this.#origin = (map.hasBeenShown ? undefined : this.#opening) ?? this.originOf(map) ?? this.#origin;
    if (this.#origin) this.#origins.set(map.lineage, this.#origin);
  }

  readonly onUpdate = (): void => {
    this.#addressBar?.writeSoon();
    this.#otherMaps.store();
  };

  /** Shows what the address says, and from then on keeps the two alike. */
  async followAddress(): Promise<void> {
    this.#addressBar = new AddressBar(this.#viewer, () => (this.#opening ? undefined : this.#origin?.source));
    let before = parseLink(location.href);
    addEventListener("popstate", () => {
      this.#addressBar?.forget();
      const link = parseLink(location.href);
      this.#undoRemovedOptions(before, link);
      before = link;
      void this.openLink(link, true, isOwnStep());
    });
    await this.openLink(before);
    await this.#otherMaps.reopen(this.#openBehind.bind(this));
  }

  /** The app's own steps keep these two in the address, so one that has gone was taken out by the user. */
  #undoRemovedOptions({ options: before }: Link, { options }: Link): void {
    const { desk } = this.#viewer;
    if (before.theme && !options.theme) desk.changeUnstored({ theme: settingsFrom(storedSettings()).theme });
    if (before.controls && !options.controls) desk.controls = "full";
  }

  async #openBehind(link: Link): Promise<void> {
    const { options: given, ...source } = link;
    if (this.#mapFrom(source)) return;
    const [{ shelf }, origin] = [this.#viewer.desk, { source }];
    const wishes = readOptions(given, () => undefined);
    const { sources } = await findFiles(link, origin);
    const opening = { options: wishes.request, ...(await fetchingOf(source)) };
    const map = await shelf.openBehind(sources, opening).catch(async (error: unknown) => {
      const copy = await copyInPlaceOf(source, error);
      if (!copy) throw error;
      return shelf.openBehind(copy.sources, opening);
    });
    this.#origins.set(map.lineage, origin);
    if (map === shelf.current) this.#origin = origin;
    map.hasBeenShown = true;
    await grant(map, wishes);
  }

  async openSaved(parcel: Promise<Parcel>, source: Source = { maps: [] }): Promise<void> {
    await this.#open({ source }, async () => {
      const { files, options } = await parcel;
      return { sources: files, options: withDefaults(options) };
    });
  }

  /** Edited files, in place of the map that they were made from. Nothing where they cannot be shown. */
  async openDraft({ files, options }: Parcel, source: Source): Promise<OpenMap | undefined> {
    const [{ shelf }, original] = [this.#viewer.desk, this.#mapFrom(source)];
    const map = await this.#open({ source }, () => Promise.resolve({ sources: files, options }), false);
    if (map && original && original.latest !== map && !original.isUnsaved) shelf.close(original.latest);
    return map;
  }

  /**
   * With `isWhole`, the options that are left out are meant to be as by default. With `keepsStyle`, a map that is open
   * keeps the layers and colouring on screen, which are no part of a step.
   */
  async openLink(link: Link, isWhole = "view" in link.options, keepsStyle = false): Promise<void> {
    const { shelf } = this.#viewer.desk;
    const { options: given, ...source } = link;
    const options = isWhole && source.data === undefined ? withDefaults(given) : given;
    const open = this.#mapFrom(source);
    if (!open || (source.data !== undefined && !("view" in given) && !open.isUnsaved)) {
      const origin = { source };
      await this.#open(origin, () => findFiles({ ...link, options }, origin));
      return;
    }
    this.#request++;
    this.#opening = undefined;
    shelf.cancelLoad();
    shelf.show(open);
    const style = keepsStyle && { layers: undefined, colouring: undefined };
    this.#viewer.apply({ ...("view" in options ? withDefaults(options) : options), ...style });
    await moveUp(source);
    this.#onRemembered();
  }

  async openFiles({ files, handles: own }: Dropped): Promise<void> {
    const [first] = files;
    if (!first) return;
    if (files.length === 1 && /\.html?$/i.test(first.name)) {
      return this.openSaved(parcelIn(first), { maps: [], recent: recentKey(files) });
    }
    if (files.length === 1 && /\.gl(b|tf)$/i.test(first.name)) return this.#viewer.useCarModel(first);
    const isAddition = files.every(({ name }) => isCompanion(name));
    const [before, earlier] = isAddition ? [this.#viewer.desk.shelf.request?.files, this.#origin?.handles] : [];
    // Unless all of a map can be read again, none of it is.
    const handles = isAddition && !(earlier?.length && own.length) ? [] : [...(earlier ?? []), ...own];
    const all = [...(before ?? []), ...files];
    const origin = { source: { maps: [], recent: recentKey(all) }, handles, watch: fileWatch(handles, all) };
    await this.#open(origin, () => Promise.resolve({ sources: files, options: { car: null } }));
  }

  async #open(origin: Origin, find: () => Promise<Found>, isRemembered = true): Promise<OpenMap | undefined> {
    const [viewer, request] = [this.#viewer, ++this.#request];
    const keepsCurrent = !this.showsSample;
    const isLatest = () => request === this.#request;
    const asked = await find().catch((error: unknown) => {
      if (isLatest()) viewer.fail((error as Error).message);
    });
    const opening = { keepsCurrent, ...(await fetchingOf(origin.source)) };
    if (!asked || !isLatest()) return undefined;
    this.#opening = origin;
    const load = (found: Found) => viewer.load(found.sources, found.options, opening).then(() => found);
    const loadCopy = async (error: unknown) => {
      const copy = await copyInPlaceOf(origin.source, error);
      return copy && isLatest() ? load({ ...asked, ...copy }) : undefined;
    };
    // The element shows what goes wrong.
    const shown = await load(asked)
      .catch(loadCopy)
      .catch(() => undefined);
    if (!isLatest()) return undefined;
    const map = viewer.desk.shelf.current;
    this.#opening = undefined;
    if (!map) this.#origin = origin;
    if (!shown) return undefined;
    if (shown.notice) viewer.desk.tell({ message: shown.notice, isError: false, subjects: ["files"] });
    if (isRemembered) await this.#remember(origin, shown.notice !== undefined);
    this.onUpdate();
    return map;
  }

  async #remember({ source, handles = [] }: Origin, isCopy = false): Promise<void> {
    const map = this.#viewer.desk.shelf.current;
    if (!map || !this.mayStore || sourceKey(source) === "") return;
    await (isCopy ? moveUp(source) : remember(source, map.name, { files: map.request.files, handles }));
    this.#onRemembered();
  }

  /** Of the map on screen, unless that is about to change or has edits to lose. */
  get #idleOrigin(): Origin | undefined {
    const { isSettling, desk } = this.#viewer;
    return this.#opening || isSettling || desk.shelf.current?.isUnsaved ? undefined : this.#origin;
  }
}
