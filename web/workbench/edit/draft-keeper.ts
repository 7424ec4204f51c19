// Keeps a draft of each open map for as long as that has unsaved edits.

import { claimDraft, discardDraft, type Draft, newDraftId, storeDraft } from "../../app/drafts.js";
import { copyOf } from "../../app/dropped-files.js";
import type { Library } from "../../app/library.js";
import type { Desk } from "../../element/desk.js";
import { LatestOnly } from "../../element/latest-only.js";
import type { Lineage, OpenMap } from "../../element/open-map.js";
import { viewOptions } from "../../element/options.js";

interface Kept {
  id: string;
  claim: AbortController;
  /** What was last asked to be stored. */
  state: unknown[];
  storedFiles?: File[];
  hasFailed?: boolean;
  writing: LatestOnly;
}

export class DraftKeeper {
  readonly #kept = new Map<Lineage, Kept>();

  constructor(
    private readonly desk: Desk,
    private readonly library: Library,
  ) {}

  get isBusy(): boolean {
    return [...this.#kept.values()].some(({ writing }) => writing.isBusy);
  }

  /** Goes on with a draft that has been restored, or starts one. */
  adopt({ lineage }: OpenMap, id = newDraftId()): Kept {
    this.#discard(lineage);
    const kept = { id, claim: new AbortController(), state: [], writing: new LatestOnly() };
    claimDraft(id, kept.claim.signal);
    this.#kept.set(lineage, kept);
    return kept;
  }

  #discard(lineage: Lineage): void {
    const kept = this.#kept.get(lineage);
    this.#kept.delete(lineage);
    void kept?.writing
      .run(() => discardDraft(kept.id))
      .then(() => {
        kept.claim.abort();
      });
  }

  /** `xmlOf` gives what is typed and not applied. It is cheap where nothing has changed. */
  follow(xmlOf: (map: OpenMap) => Draft["xml"]): void {
    if (!this.library.mayStore) return;
    for (const lineage of this.#kept.keys()) if (lineage.latest.isClosed) this.#discard(lineage);
    for (const map of this.desk.shelf.maps) {
      const xml = xmlOf(map);
      if (map.hasUnsavedFiles || xml) this.#keep(map, xml);
      else this.#discard(map.lineage);
    }
  }

  #keep(map: OpenMap, xml: Draft["xml"]): void {
    const [kept, { name, request, hasUnsavedFiles: hasEditedFiles }] = [
      this.#kept.get(map.lineage) ?? this.adopt(map),
      map,
    ];
    const state = [request.files, hasEditedFiles, xml?.text];
    if (state.every((each, index) => each === kept.state[index])) return;
    kept.state = state;
    const [source, options] = [this.library.originOf(map)?.source ?? { maps: [] }, viewOptions(map, this.desk)];
    const write = async () => {
      const isNew = kept.storedFiles !== request.files;
      // Edited files are in memory already.
      const files = !isNew ? undefined : hasEditedFiles ? request.files : await Promise.all(request.files.map(copyOf));
      return storeDraft({ id: kept.id, name, source, options, hasEditedFiles, xml }, files);
    };
    const message = "This browser has no room for a draft, so your edits last only as long as this tab. Save them.";
    void kept.writing
      .run(async () => {
        const isStored = await write().catch(() => false);
        if (isStored) kept.storedFiles = request.files;
        else if (!kept.hasFailed) this.desk.tell({ message, isError: false });
        kept.hasFailed = !isStored;
      })
      .then(this.desk.refresh);
  }
}
