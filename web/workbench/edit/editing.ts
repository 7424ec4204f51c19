// Every edit makes a new file, which takes the map's place with all that is on screen.

import { type Draft, draftFiles } from "../../app/drafts.js";
import { copyOf } from "../../app/dropped-files.js";
import type { Library } from "../../app/library.js";
import type { Desk } from "../../element/desk.js";
import { download } from "../../element/download.js";
import { unsavedFiles } from "../../element/map-source.js";
import type { OpenMap } from "../../element/open-map.js";
import { isTyping } from "../../element/shortcuts.js";
import type { Edit } from "../../generated/Edit.js";
import type { Editable } from "../../generated/Editable.js";
import { isCompanion } from "../../worker/file-facts.js";
import { wearStyles } from "../styles.js";
import type { Tool } from "../tool.js";
import { editCard } from "./card.js";
import { DraftKeeper } from "./draft-keeper.js";
import { Entries } from "./entries.js";
import { editFields } from "./fields.js";
import { Handles } from "./handles.js";
import { handleFor, writeInPlace } from "./in-place.js";
import { EDIT, Queue } from "./queue.js";
import { mainFile, Versions } from "./versions.js";
import { XmlPane } from "./xml-pane.js";

/** The item that is selected, with what can be changed of it. That lags behind an edit for a moment. */
export interface Subject extends Editable {
  /** Always the latest copy. */
  readonly map: OpenMap;
  id: string;
}

export class Editing implements Tool {
  isOpen = false;
  subject: Subject | undefined;
  /** The lane that the next light to be selected is attached to. */
  laneToLight: string | undefined;
  readonly xml = new XmlPane(this);
  readonly entries: Entries;

  readonly #queue: Queue;
  readonly #drafts: DraftKeeper;
  readonly #handles = new Handles(this);
  #asked: { map: OpenMap; id: string | undefined; answered: Promise<void> } | undefined;

  constructor(
    readonly desk: Desk,
    private readonly library: Library,
  ) {
    wearStyles(desk);
    this.entries = new Entries(this.apply.bind(this), desk.refresh);
    this.#queue = new Queue(desk);
    this.#drafts = new DraftKeeper(desk, library);
  }

  get isBusy(): boolean {
    return this.#queue.isBusy || this.#drafts.isBusy;
  }

  toggle(): void {
    if (this.isOpen && !this.xml.close()) return;
    this.isOpen = !this.isOpen;
    this.laneToLight = undefined;
  }

  follow(map: OpenMap): void {
    void this.#followSelection(map);
    for (const each of this.desk.shelf.maps) {
      const hasOpenEdits =
        this.#queue.has(each) || this.entries.hasUnsent(each) || this.xml.draftOf(each) !== undefined;
      if (each.lineage.hasOpenEdits !== hasOpenEdits) this.desk.refresh();
      each.lineage.hasOpenEdits = hasOpenEdits;
    }
    this.#drafts.follow((each) => this.xml.draftOf(each));
  }

  /** Resolves once the subject is that of the map's selection. */
  #followSelection(map: OpenMap): Promise<void> {
    const [before, id] = [this.#asked, this.isOpen ? map.selection.selected?.id : undefined];
    if (before?.map === map && before.id === id) return before.answered;
    if (before?.map.lineage !== map.lineage || before.id !== id) {
      // Fields that go from the screen take their text along.
      this.entries.sendAll();
      if (id !== undefined && before?.map.lineage === map.lineage) this.#attachLight(map, id);
      this.laneToLight = undefined;
    }
    const ask = async (id: string) => {
      const editable = await map.connection.ask((remote) => remote.editable(id));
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
      this.desk.refresh();
    };
    this.#asked = { map, id, answered: id === undefined ? Promise.resolve() : ask(id) };
    return this.#asked.answered;
  }

  #attachLight(map: OpenMap, light: string): void {
    const lane = this.laneToLight;
    if (lane === undefined) return;
    void map.selection.pinNamed(lane);
    void this.apply(map, { light: { lane, light, isAttached: true } });
  }

  #subjectOn(map: OpenMap): Subject | undefined {
    const { subject } = this;
    return this.isOpen && subject?.map === map && subject.id === map.selection.selected?.id ? subject : undefined;
  }

  /** Resolves once the fields and the XML show a new copy of the map. */
  async #catchUp(map: OpenMap): Promise<void> {
    if (map === this.desk.shelf.current) await this.#followSelection(map);
    await this.xml.follow();
  }

  async #make(map: OpenMap, edit: Edit): Promise<void> {
    const [versions, before] = [Versions.of(map), mainFile(map)];
    try {
      const files = await map.connection.worker.call((remote) => remote.edited(edit, map.request.files));
      const edited = files?.at(-1);
      if (!files || !edited) return;
      await versions.copyFirst();
      versions.adopt(edited);
      await this.desk.shelf.revise(map, files);
      versions.add(edited, before);
    } catch (error) {
      // The map may have been read again meanwhile, as for its temporary lanes.
      if (map.latest === map) throw error;
      return this.#make(map.latest, edit);
    }
    await this.#catchUp(map.latest);
  }

  /** In turn. An edit that is given as a function is made when its turn has come. Says whether it was done. */
  apply(map: OpenMap, given: Edit | (() => Edit)): Promise<boolean> {
    if (!this.#queue.isBusy) this.desk.retract(EDIT);
    const make = (map: OpenMap) => this.#make(map, typeof given === "function" ? given() : given);
    return this.#queue.add(
      map,
      "Nothing was changed",
      make,
      typeof given === "function" ? undefined : JSON.stringify(given),
    );
  }

  /** Whether there is, or is about to be, a version to undo (-1) or redo (1) to. */
  canStep(map: OpenMap, direction: number): boolean {
    return this.#queue.has(map) || Versions.of(map).beside(mainFile(map), direction) !== undefined;
  }

  step(map: OpenMap, direction: number): void {
    this.entries.sendAll();
    void this.#queue.add(map, "That version cannot be shown", async (map) => {
      const file = Versions.of(map).beside(mainFile(map), direction);
      if (!file) return;
      await this.desk.shelf.revise(map, [...map.request.files.filter(({ name }) => isCompanion(name)), file]);
      await this.#catchUp(map.latest);
    });
  }

  /** Nothing where the browser does not allow saving in place, or the file came packed. */
  #handleOf(map: OpenMap): FileSystemHandle | undefined {
    const { name } = mainFile(map);
    return name === Versions.of(map).name ? handleFor(this.library.originOf(map), name) : undefined;
  }

  canSaveInPlace(map: OpenMap): boolean {
    return this.#handleOf(map) !== undefined;
  }

  /** With all that has been typed. Where any of that is refused, nothing is saved. */
  save(map: OpenMap, isInPlace: boolean): void {
    this.entries.sendAll();
    void this.xml.apply(map);
    const write = async (map: OpenMap) => {
      const { desk } = this;
      if (this.#queue.hasFailed) {
        desk.tell({ message: `${desk.notice?.message ?? ""} The map was not saved.`, isError: true, subjects: [EDIT] });
        return;
      }
      const [file, versions, origin] = [mainFile(map), Versions.of(map), this.library.originOf(map)];
      const handle = isInPlace ? this.#handleOf(map) : undefined;
      if (!origin || !handle) download(file, file.name || `map.${map.info.format === "lanelet2" ? "osm" : "xodr"}`);
      else if (versions.hasEdits && !(await writeInPlace(file, handle, origin))) return;
      else desk.flash(`Saved ${file.name}`);
      versions.markSaved(file, handle !== undefined);
    };
    void this.#queue.add(map, `${map.name} was not written`, write, `save ${String(isInPlace)}`);
  }

  /** Says whether it has worked. */
  async restore({ id, source, options, hasEditedFiles, xml }: Draft): Promise<boolean> {
    const stored = await draftFiles(id);
    // The store's own files go with the draft.
    const files = stored && (await Promise.all(stored.map(copyOf)).catch(() => undefined));
    if (!files) this.desk.tell({ message: "The browser no longer has that draft's files.", isError: true });
    const map = files && (await this.library.openDraft({ files, options }, source));
    if (!map) return false;
    if (xml) await this.xml.restore(map, xml);
    if (hasEditedFiles) unsavedFiles.add(mainFile(map));
    this.isOpen = true;
    this.#drafts.adopt(map, id);
    this.desk.refresh();
    return true;
  }

  takeKey(event: KeyboardEvent, map: OpenMap): boolean {
    if (!(event.ctrlKey || event.metaKey) || map.info.format === "vectormap") return false;
    const key = event.key.toLowerCase();
    const isInFields = event.composedPath().some((each) => each instanceof Element && each.matches(".editing"));
    // A field undoes its own typing first.
    const isForMap = (this.isOpen || map.isUnsaved) && (isInFields ? !this.entries.hasUnsent(map) : !isTyping(event));
    if (key === "s") this.save(map, true);
    else if (["y", "z"].includes(key) && isForMap) this.step(map, key === "z" && !event.shiftKey ? -1 : 1);
    else return false;
    return true;
  }

  readonly parts = {
    left: (map: OpenMap) => (this.isOpen || map.isUnsaved ? editCard(this, map) : undefined),
    inspector: (map: OpenMap) => {
      const subject = this.#subjectOn(map);
      return subject && editFields(this, subject);
    },
    marks: (map: OpenMap) => this.#handles.render(this.#subjectOn(map)),
    below: (map: OpenMap) => this.xml.render(map),
  };
}
