// Opens maps from wherever the app gets them, and knows where each came from.

import { carryVersion, overlayFiles } from "../../io/carried-files.js";
import { type Link, parseLink } from "../../io/link.js";
import { keptBeside, sourcesName } from "../../io/map-source.js";
import type { Options } from "../../io/option-names.js";
import type { SharePayload } from "../../io/payload.js";
import { payloadIn } from "../../io/saved-page.js";
import { causeOf, messageOf } from "../../util/message-of.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive, Revision } from "../../util/reactive.js";
import { features } from "../../viewer/feature.js";
import { applyOptions } from "../../viewer/map-options.js";
import type { Lineage, OpenMap } from "../../viewer/open-map.js";
import { readOptions } from "../../viewer/options.js";
import { settingsFrom } from "../../viewer/settings.js";
import type { Viewer } from "../../viewer/viewer.js";
import { isCompanion } from "../../engine/files.js";
import { oldVersionIn } from "../compare/two-files.js";
import { AddressBar, isOwnStep } from "./address-bar.js";
import type { Dropped } from "./dropped-files.js";
import { followChanges } from "./follow-changes.js";
import { copyInPlaceOf, fetchingOf, findFiles, type Found, withDefaults } from "./link-files.js";
import { type Origin, type Source, sourceKey } from "./origin.js";
import { OtherMaps } from "./other-maps.js";
import { overlayStore } from "./overlay-store.js";
import { moveUp, recentKey, remember } from "./recents.js";
import { fileWatch } from "./watch.js";

const without = ({ files, handles }: Dropped, left: File): Dropped => ({
  files: files.filter((file) => file !== left),
  handles: handles.filter(({ name }) => name !== left.name),
});

export class MapLoader {
  /** Is set while a map that the user has asked for is loading. */
  @reactive private accessor opening: Origin | undefined;
  /** This is the origin of the map on screen, or else of the one that has failed. */
  @reactive private accessor origin: Origin | undefined;
  /** Is set while a map from a disk is being stored. Until then a reload could not find it by its address. */
  @reactive private accessor storing: Origin | undefined;
  readonly #origins = new WeakMap<Lineage, Origin>();
  readonly #viewer: Viewer;
  /** Changes whenever the list of recent maps does. */
  readonly recentsRevision = new Revision();
  #addressBar: AddressBar | undefined;
  /** Counts requests, so that one that became outdated while its files were being found is dropped. */
  #request = 0;
  readonly #otherMaps: OtherMaps;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#otherMaps = new OtherMaps(viewer, (map) => this.originOf(map)?.source);
    void followChanges(viewer, () => this.#idleOrigin, this.#remember.bind(this));
  }

  get isOpening(): boolean {
    return this.opening !== undefined;
  }

  /** All pages that are opened from disk may share one store, so a saved page stores nothing. */
  get mayStore(): boolean {
    return this.#addressBar !== undefined;
  }

  /** The sample is closed when the user opens their first map. */
  get showsSample(): boolean {
    return this.#addressBar !== undefined && this.origin !== undefined && sourceKey(this.origin.source) === "";
  }

  originOf({ lineage }: OpenMap): Origin | undefined {
    return this.#origins.get(lineage);
  }

  #mapFrom(source: Source): OpenMap | undefined {
    const isIt = (origin?: Origin) => origin && sourceKey(origin.source) === sourceKey(source);
    return this.#viewer.maps.all.find((map) => isIt(this.originOf(map)));
  }

  onShow(map: OpenMap): void {
    this.origin = (map.hasBeenShown ? undefined : this.opening) ?? this.originOf(map) ?? this.origin;
    if (this.origin) this.#origins.set(map.lineage, this.origin);
  }

  /** Shows what the address says, and from then on keeps address and screen in step. */
  async followAddress(): Promise<void> {
    overlayFiles.store = overlayStore;
    this.#addressBar = new AddressBar(this.#viewer, () => this.#addressableSource);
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

  /** The app keeps `theme` and `controls` in the address, so one that has gone was removed by the user. */
  #undoRemovedOptions({ options: before }: Link, { options }: Link): void {
    const { ui } = this.#viewer;
    if (before.theme && !options.theme) ui.changeForNow({ theme: settingsFrom(ui.store?.read() ?? {}).theme });
    if (before.controls && !options.controls) ui.controls = ui.defaultControls;
  }

  async #openBehind(link: Link): Promise<void> {
    const { options: given, ...source } = link;
    if (this.#mapFrom(source)) return;
    const [{ maps }, origin] = [this.#viewer, { source }];
    const viewOptions = readOptions(given, () => undefined);
    const { sources } = await findFiles(link, origin);
    const opening = { options: viewOptions.request, ...(await fetchingOf(source)) };
    const map = await maps.openBehind(sources, opening).catch(async (error: unknown) => {
      const copy = await copyInPlaceOf(source, error);
      if (!copy) throw error;
      return maps.openBehind(copy.sources, opening);
    });
    this.#origins.set(map.lineage, origin);
    if (map === maps.current) this.origin = origin;
    map.hasBeenShown = true;
    await applyOptions(map, viewOptions);
  }

  async openSaved(payload: Promise<SharePayload>, source: Source = { maps: [] }): Promise<void> {
    await this.#open({ source }, async () => {
      const { files, options } = await payload;
      return { sources: files, options: withDefaults(options) };
    });
  }

  /** Opens edited files in place of the map that they were made from. Returns nothing if they cannot be shown. */
  async openDraft({ files, options }: SharePayload, source: Source): Promise<OpenMap | undefined> {
    const [{ maps }, original] = [this.#viewer, this.#mapFrom(source)];
    const map = await this.#open({ source }, () => Promise.resolve({ sources: files, options }), false);
    if (map && original && original.latest !== map && !original.isUnsaved) maps.close(original.latest);
    return map;
  }

  /**
   * With `isWhole`, the options that are left out are meant to be as by default. With `keepsStyle`, a map that is open
   * keeps the layers, colouring, overlays and comparison on screen, which are no part of a step.
   */
  async openLink(link: Link, isWhole = "view" in link.options, keepsStyle = false): Promise<void> {
    const { maps } = this.#viewer;
    const { options: given, ...source } = link;
    const options = isWhole && source.data === undefined ? withDefaults(given) : given;
    const open = this.#mapFrom(source);
    if (!open || (source.data !== undefined && !("view" in given) && !open.isUnsaved)) {
      const origin = { source };
      await this.#open(origin, () => findFiles({ ...link, options }, origin));
      return;
    }
    this.#request++;
    this.opening = undefined;
    maps.cancelLoad();
    maps.show(open);
    const style = keepsStyle && {
      layers: undefined,
      colouring: undefined,
      overlays: undefined,
      time: undefined,
      compare: undefined,
      annotations: undefined,
      step: undefined,
    };
    this.#viewer.apply({ ...("view" in options ? withDefaults(options) : options), ...style });
    await moveUp(source);
    this.recentsRevision.bump();
  }

  async openFiles(dropped: Dropped): Promise<void> {
    const viewer = this.#viewer;
    const settings = dropped.files.find(({ name }) => /\.toml$/i.test(name));
    if (settings && dropped.files.length > 1) {
      await this.openFiles(without(dropped, settings));
      await this.openFiles({ files: [settings], handles: [] });
      return;
    }
    const finding = features.flatMap((feature) => feature.findOverlays?.(dropped.files) ?? []).at(0);
    if (!finding) {
      await this.#openMapFiles(dropped);
      return;
    }
    try {
      const found = await finding;
      const files = found.mapFiles;
      // A folder's handle stands for its map's files, and a map from inside a recording has none.
      // In a folder that is read again, an orthophoto would be taken for an elevation model.
      const hasPhoto = dropped.files.some((file) => isCompanion(file.name) && !files.includes(file));
      const isOfMap = ({ kind, name }: FileSystemHandle) =>
        kind === "directory" ? !hasPhoto : files.some((file) => file.name === name);
      const handles = dropped.handles.filter(isOfMap);
      const map = files.length > 0 ? await this.#openMapFiles({ files, handles }) : await viewer.settled();
      if (map) await found.show(map.latest);
    } catch (error) {
      viewer.fail(`${sourcesName(dropped.files)} cannot be shown: ${causeOf(error)}.`);
    }
  }

  /** Resolves to the map that the files have opened, if any. */
  async #openMapFiles(dropped: Dropped): Promise<OpenMap | undefined> {
    const { files } = dropped;
    const old = oldVersionIn(files);
    if (old) return this.openMap(without(dropped, old), { compare: carryVersion([old]) });
    const [first] = files;
    if (!first) return undefined;
    if (files.length === 1 && /\.html?$/i.test(first.name)) {
      await this.openSaved(payloadIn(first), { maps: [], recent: recentKey(files) });
      return undefined;
    }
    let opening: Promise<void> | undefined;
    if (files.length === 1) for (const feature of features) opening ??= feature.openFile?.(first, this.#viewer);
    return opening ? opening.then(() => undefined) : this.openMap(dropped);
  }

  openMap({ files, handles: own }: Dropped, options: Options = {}): Promise<OpenMap | undefined> {
    const isAddition = files.every(({ name }) => isCompanion(name));
    const [before = [], earlier = []] = isAddition ? [this.#viewer.maps.request?.files, this.origin?.handles] : [];
    const kept = keptBeside(files, before);
    // A file that has been replaced must not come back by its handle, or by that of its folder.
    const isKept = ({ kind, name }: FileSystemHandle) =>
      kind === "directory" ? kept.length === before.length : kept.some((file) => file.name === name);
    const keptHandles = earlier.filter(isKept);
    // A map is watched only if all of its files can be read again.
    const lacksFolder = earlier.some((handle) => handle.kind === "directory" && !isKept(handle));
    const isWatched = !isAddition || (keptHandles.length > 0 && own.length > 0 && !lacksFolder);
    const [all, handles] = [[...kept, ...files], isWatched ? [...keptHandles, ...own] : []];
    const origin = { source: { maps: [], recent: recentKey(all) }, handles, watch: fileWatch(handles, all) };
    return this.#open(origin, () => Promise.resolve({ sources: files, options: { car: null, ...options } }));
  }

  async #open(origin: Origin, find: () => Promise<Found>, isRemembered = true): Promise<OpenMap | undefined> {
    const [viewer, request] = [this.#viewer, ++this.#request];
    const keepsCurrent = !this.showsSample;
    const isLatest = () => request === this.#request;
    const asked = await find().catch((error: unknown) => {
      if (!isLatest()) return;
      // This request has taken the place of any load in progress.
      this.opening = undefined;
      viewer.maps.cancelLoad();
      viewer.fail(messageOf(error));
    });
    const opening = { keepsCurrent, ...(await fetchingOf(origin.source)) };
    if (!asked || !isLatest()) return undefined;
    this.opening = origin;
    const load = (found: Found) => viewer.load(found.sources, found.options, opening).then(() => found);
    const loadCopy = async (error: unknown) => {
      const copy = await copyInPlaceOf(origin.source, error);
      return copy && isLatest() ? load({ ...asked, ...copy }) : undefined;
    };
    // The viewer shows what goes wrong.
    const shown = await load(asked)
      .catch(loadCopy)
      .catch(() => undefined);
    if (!isLatest()) return undefined;
    const map = viewer.maps.current;
    this.opening = undefined;
    if (!map) this.origin = origin;
    if (!shown) return undefined;
    if (shown.notice) viewer.ui.notify({ message: shown.notice, isError: false, subjects: ["files"] });
    if (origin.source.recent !== undefined) this.storing = origin;
    if (isRemembered) await this.#remember(origin, shown.notice !== undefined);
    if (this.storing === origin) this.storing = undefined;
    return map;
  }

  async #remember({ source, handles = [] }: Origin, isCopy = false): Promise<void> {
    const map = this.#viewer.maps.current;
    if (!map || !this.mayStore || sourceKey(source) === "") return;
    // A copy of a manifest is of no use without its host.
    const files = map.isBaked ? [] : map.request.files;
    await (isCopy ? moveUp(source) : remember(source, map.name, { files, handles }));
    this.recentsRevision.bump();
  }

  get #addressableSource(): Source | undefined {
    return this.opening || this.storing === this.origin ? undefined : this.origin?.source;
  }

  /** Returns the origin of the map on screen, unless that map is about to change or has unsaved edits. */
  get #idleOrigin(): Origin | undefined {
    const { isSettling, maps } = this.#viewer;
    return this.opening || isSettling || maps.current?.isUnsaved ? undefined : this.origin;
  }
}

export const loaderOf = perOwner((viewer: Viewer) => new MapLoader(viewer));
