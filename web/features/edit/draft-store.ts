// Keeps a draft of each open map for as long as that has unsaved edits.

import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import { currentOptions } from "../../viewer/map-options.js";
import type { Lineage, OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { copyOf } from "../loader/dropped-files.js";
import type { MapLoader } from "../loader/map-loader.js";
import { claimDraft, discardDraft, type Draft, newDraftId, storeDraft } from "./drafts.js";

interface TrackedDraft {
  id: string;
  claim: AbortController;
  /** Holds the state that was last queued for storing. */
  state: unknown[];
  storedFiles?: File[];
  hasFailed?: boolean;
  writing: LatestOnly;
}

export class DraftStore {
  @reactive private accessor tracked = new Map<Lineage, TrackedDraft>();

  constructor(
    private readonly viewer: Viewer,
    private readonly loader: MapLoader,
  ) {}

  get isBusy(): boolean {
    return [...this.tracked.values()].some(({ writing }) => writing.isBusy);
  }

  /** Continues a draft that has been restored, or starts a new one. */
  adopt({ lineage }: OpenMap, id = newDraftId()): TrackedDraft {
    this.#discard(lineage);
    const draft = { id, claim: new AbortController(), state: [], writing: new LatestOnly() };
    claimDraft(id, draft.claim.signal);
    this.tracked = new Map(this.tracked).set(lineage, draft);
    return draft;
  }

  #discard(lineage: Lineage): void {
    const draft = this.tracked.get(lineage);
    if (!draft) return;
    this.tracked = new Map([...this.tracked].filter(([other]) => other !== lineage));
    void draft.writing
      .run(() => discardDraft(draft.id))
      .then(() => {
        draft.claim.abort();
      });
  }

  /** `xmlOf` returns the XML that is typed and not applied. Nothing is written if nothing has changed. */
  follow(xmlOf: (map: OpenMap) => Draft["xml"]): void {
    if (!this.loader.mayStore) return;
    for (const lineage of this.tracked.keys()) if (lineage.latest.isClosed) this.#discard(lineage);
    for (const map of this.viewer.maps.all) {
      const xml = xmlOf(map);
      if (map.hasUnsavedFiles || xml) this.#store(map, xml);
      else this.#discard(map.lineage);
    }
  }

  #store(map: OpenMap, xml: Draft["xml"]): void {
    const [draft, { name, request, hasUnsavedFiles: hasEditedFiles }] = [
      this.tracked.get(map.lineage) ?? this.adopt(map),
      map,
    ];
    const state = [request.files, hasEditedFiles, xml?.text];
    if (state.every((each, index) => each === draft.state[index])) return;
    draft.state = state;
    const [source, options] = [this.loader.originOf(map)?.source ?? { maps: [] }, currentOptions(map)];
    const write = async () => {
      const isNew = draft.storedFiles !== request.files;
      // Edited files are in memory already.
      const files = !isNew ? undefined : hasEditedFiles ? request.files : await Promise.all(request.files.map(copyOf));
      return storeDraft({ id: draft.id, name, source, options, hasEditedFiles, xml }, files);
    };
    const message = "This browser has no room for a draft, so your edits last only as long as this tab. Save them.";
    void draft.writing.run(async () => {
      const isStored = await write().catch(() => false);
      if (isStored) draft.storedFiles = request.files;
      else if (!draft.hasFailed) this.viewer.ui.notify({ message, isError: false });
      draft.hasFailed = !isStored;
    });
  }
}
