// Keeps unsaved edits in this browser's IndexedDB, in case the tab crashes or is discarded.

import { createStore, delMany, entries, get, set } from "idb-keyval";
import type { Options } from "../../io/option-names.js";
import { orNothing } from "../../util/or-nothing.js";
import type { Source } from "../loader/origin.js";

/** The version changes only when a field gets another meaning. */
const VERSION = 1;

export interface Draft {
  version: number;
  id: string;
  name: string;
  time: number;
  /** Names the map that was edited. */
  source: Source;
  options: Options;
  /** Is true if the files differ from what has been saved. */
  hasEditedFiles: boolean;
  /** Holds what has been typed into the XML pane and not applied. */
  xml?: { item: string; text: string };
}

const store = createStore("roadlens-drafts", "drafts");
/** The files are stored apart from the rest, which changes more often. */
const filesKey = (id: string) => `${id} files`;

export const newDraftId = () => `roadlens-draft-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** Tells other tabs that the draft's map is open, until the signal is aborted. Plain HTTP has no locks. */
export function claimDraft(id: string, until: AbortSignal): void {
  const hold = () =>
    new Promise((resolve) => {
      until.addEventListener("abort", resolve);
    });
  void orNothing(() => navigator.locks.request(id, { signal: until }, hold));
}

/** The caller passes `files` only if they have changed. Returns false if the store is full or refused. */
export async function storeDraft(draft: Omit<Draft, "version" | "time">, files?: File[]): Promise<boolean> {
  const isStored = await orNothing(async () => {
    if (files) await set(filesKey(draft.id), files, store);
    await set(draft.id, { ...draft, version: VERSION, time: Date.now() } satisfies Draft, store);
    return true;
  });
  return isStored ?? false;
}

export const discardDraft = (id: string) => orNothing(() => delMany([id, filesKey(id)], store));

export const draftFiles = (id: string) => orNothing(() => get<File[]>(filesKey(id), store));

/** Returns the drafts whose map is open in no tab, the latest first. */
export async function abandonedDrafts(): Promise<Draft[]> {
  const all = (await orNothing(() => entries<string, Draft>(store))) ?? [];
  const held = (await orNothing(() => navigator.locks.query()))?.held?.map(({ name }) => name) ?? [];
  const drafts = all.filter(([key, { version }]) => version === VERSION && !held.includes(key));
  return drafts.map(([, draft]) => draft).sort((a, b) => b.time - a.time);
}
