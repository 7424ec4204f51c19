// Every edit makes a new file, which replaces the map and keeps all that is on screen.

import type { Edit } from "../../engine/protocol.js";
import { download } from "../../io/download.js";
import { setUnsaved } from "../../io/map-source.js";
import { reactive, watch } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { OpenMaps } from "../../viewer/open-maps.js";
import { isTyping } from "../../viewer/shortcuts.js";
import type { UiState } from "../../viewer/ui-state.js";
import type { Viewer } from "../../viewer/viewer.js";
import { editedFile, extensionOf, filesOf, isCompanion } from "../../engine/files.js";
import { copyOf } from "../loader/dropped-files.js";
import { loaderOf, type MapLoader } from "../loader/map-loader.js";
import { DraftStore } from "./draft-store.js";
import { type Draft, draftFiles } from "./drafts.js";
import type { EditTarget, Subject } from "./edit-target.js";
import { Entries } from "./entries.js";
import { handleFor, writeInPlace } from "./in-place.js";
import { EDIT, Queue } from "./queue.js";
import { mainFile, Versions } from "./versions.js";
import { XmlPane } from "./xml-pane.js";

export class Editing implements EditTarget {
  @reactive accessor isOpen = false;
  @reactive accessor subject: Subject | undefined;
  /** The next light that is selected is attached to this lane. */
  @reactive accessor laneToLight: string | undefined;
  readonly xml = new XmlPane(this);
  readonly entries: Entries;

  readonly #queue: Queue;
  readonly #drafts: DraftStore;
  #asked: { map: OpenMap; id: string | undefined; answered: Promise<void> } | undefined;

  readonly ui: UiState;
  private readonly maps: OpenMaps;
  private readonly loader: MapLoader;

  constructor(viewer: Viewer) {
    const { ui, maps } = viewer;
    [this.ui, this.maps, this.loader] = [ui, maps, loaderOf(viewer)];
    this.entries = new Entries(this.apply.bind(this));
    this.#queue = new Queue(viewer);
    this.#drafts = new DraftStore(viewer, this.loader);
    watch(() => {
      if (maps.current) this.#follow(maps.current);
    });
  }

  get isBusy(): boolean {
    return this.#queue.isBusy || this.#drafts.isBusy;
  }

  toggle(): void {
    if (this.isOpen && !this.xml.close()) return;
    this.isOpen = !this.isOpen;
    this.laneToLight = undefined;
  }

  #follow(map: OpenMap): void {
    void this.#followSelection(map);
    // The first edit needs the copy, which is made while the user types.
    if (this.isOpen && map.format.capabilities.canEdit) void Promise.allSettled([Versions.of(map).copyFirst()]);
    for (const each of this.maps.all) {
      each.lineage.hasOpenEdits =
        this.#queue.has(each) || this.entries.hasUnsent(each) || this.xml.draftOf(each) !== undefined;
    }
    this.#drafts.follow((each) => this.xml.draftOf(each));
  }

  /** Resolves once the subject matches the map's selection. */
  #followSelection(map: OpenMap): Promise<void> {
    const [before, id] = [this.#asked, this.isOpen ? map.selection.selected?.id : undefined];
    if (before?.map === map && before.id === id) return before.answered;
    if (before?.map.lineage !== map.lineage || before.id !== id) {
      // The fields are about to disappear, so their text is applied now.
      this.entries.sendAll();
      if (id !== undefined && before?.map.lineage === map.lineage) this.#attachLight(map, id);
      this.laneToLight = undefined;
    }
    const ask = async (id: string) => {
      const editable = await map.connection.engine.ask("editable", id);
      if (this.#asked?.map !== map || this.#asked.id !== id || map.isClosed) return;
      this.subject = editable
        ? {
            ...editable,
            id,
            get map() {
              return map.latest;
            },
          }
        : undefined;
      await this.xml.follow();
    };
    this.#asked = { map, id, answered: id === undefined ? Promise.resolve() : ask(id) };
    return this.#asked.answered;
  }

  #attachLight(map: OpenMap, light: string): void {
    const lane = this.laneToLight;
    if (lane === undefined) return;
    void map.selection.selectById(lane);
    void this.apply(map, { light: { lane, light, isAttached: true } });
  }

  subjectOn(map: OpenMap): Subject | undefined {
    const { subject } = this;
    return this.isOpen && subject?.map === map && subject.id === map.selection.selected?.id ? subject : undefined;
  }

  /** Resolves once the fields and the XML show a new copy of the map. */
  async #catchUp(map: OpenMap): Promise<void> {
    if (map === this.maps.current) await this.#followSelection(map);
    await this.xml.follow();
  }

  async #make(map: OpenMap, edit: Edit): Promise<void> {
    const [versions, before] = [Versions.of(map), mainFile(map)];
    try {
      // The engine is asked first, since it says why a file cannot be read.
      const reply = await map.connection.engine.call("edited", edit, map.request.files);
      if (!reply) return;
      await versions.copyFirst();
      const edited = editedFile(reply, [versions.beside(before, 0) ?? before, ...map.request.files]);
      versions.adopt(edited, reply.shared);
      await this.maps.revise(map, [...filesOf(reply.companions), edited], reply.shared);
      versions.add(edited, before);
    } catch (error) {
      // The map may have been read again meanwhile, for example with another variant.
      if (map.latest === map) throw error;
      return this.#make(map.latest, edit);
    }
    await this.#catchUp(map.latest);
  }

  /** Queues an edit, and returns whether it was made. An edit that is a function is evaluated when its turn comes. */
  apply(map: OpenMap, given: Edit | (() => Edit)): Promise<boolean> {
    if (!this.#queue.isBusy) this.ui.dismiss(EDIT);
    const make = (map: OpenMap) => this.#make(map, typeof given === "function" ? given() : given);
    return this.#queue.add(
      map,
      "Nothing was changed",
      make,
      typeof given === "function" ? undefined : JSON.stringify(given),
    );
  }

  /** Says whether there is, or is about to be, a version to undo (-1) or redo (1) to. */
  canStep(map: OpenMap, direction: number): boolean {
    return this.#queue.has(map) || Versions.of(map).beside(mainFile(map), direction) !== undefined;
  }

  step(map: OpenMap, direction: number): void {
    this.entries.sendAll();
    void this.#queue.add(map, "That version cannot be shown", async (map) => {
      const [versions, before] = [Versions.of(map), mainFile(map)];
      const file = versions.beside(before, direction);
      if (!file) return;
      const companions = map.request.files.filter(({ name }) => isCompanion(name));
      await this.maps.revise(map, [...companions, file], versions.sharedWith(before, direction));
      await this.#catchUp(map.latest);
    });
  }

  /** Returns nothing if the browser does not allow saving in place, or the file came in an archive. */
  #handleOf(map: OpenMap): FileSystemHandle | undefined {
    const { name } = mainFile(map);
    return name === Versions.of(map).name ? handleFor(this.loader.originOf(map), name) : undefined;
  }

  canSaveInPlace(map: OpenMap): boolean {
    return this.#handleOf(map) !== undefined;
  }

  /** Saves the map with all that has been typed. If any of that is refused, nothing is saved. */
  save(map: OpenMap, isInPlace: boolean): void {
    this.entries.sendAll();
    void this.xml.apply(map);
    const write = async (map: OpenMap) => {
      const { ui } = this;
      if (this.#queue.hasFailed) {
        ui.notify({ message: `${ui.notice?.message ?? ""} The map was not saved.`, isError: true, subjects: [EDIT] });
        return;
      }
      const [file, versions, origin] = [mainFile(map), Versions.of(map), this.loader.originOf(map)];
      const handle = isInPlace ? this.#handleOf(map) : undefined;
      if (!origin || !handle) download(file, file.name || `map.${extensionOf(map.format)}`);
      else if (versions.hasEdits && !(await writeInPlace(file, handle, origin))) return;
      else ui.showToast(`Saved ${file.name}`);
      versions.markSaved(file, handle !== undefined);
    };
    void this.#queue.add(map, `${map.name} was not written`, write, `save ${String(isInPlace)}`);
  }

  /** Returns whether the draft was restored. */
  async restore({ id, source, options, hasEditedFiles, xml }: Draft): Promise<boolean> {
    const stored = await draftFiles(id);
    // The files are copied, since the stored ones are deleted with the draft.
    const files = stored && (await Promise.all(stored.map(copyOf)).catch(() => undefined));
    if (!files) this.ui.notify({ message: "The browser no longer has that draft's files.", isError: true });
    const map = files && (await this.loader.openDraft({ files, options }, source));
    if (!map) return false;
    if (xml) await this.xml.restore(map, xml);
    if (hasEditedFiles) setUnsaved(mainFile(map), true);
    this.isOpen = true;
    this.#drafts.adopt(map, id);
    return true;
  }

  takeKey(event: KeyboardEvent, map: OpenMap): boolean {
    if (!(event.ctrlKey || event.metaKey) || !map.format.capabilities.canEdit) return false;
    const key = event.key.toLowerCase();
    const isInFields = event.composedPath().some((each) => each instanceof Element && each.matches(".editing"));
    // A field undoes its own typing first.
    const isForMap = (this.isOpen || map.isUnsaved) && (isInFields ? !this.entries.hasUnsent(map) : !isTyping(event));
    if (key === "s") this.save(map, true);
    else if (["y", "z"].includes(key) && isForMap) this.step(map, key === "z" && !event.shiftKey ? -1 : 1);
    else return false;
    return true;
  }
}
