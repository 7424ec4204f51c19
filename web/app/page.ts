// The page around the element: its buttons, its title, and what is dropped on it.

import type { RoadLens } from "../element/road-lens.js";
// So that the element need not wait for it.
import "../element/viewer.js";
import { Workbench } from "../workbench/workbench.js";
import { offerDrafts } from "./draft-offers.js";
import { droppedFiles } from "./dropped-files.js";
import { Library } from "./library.js";
import { showRecents } from "./recents-menu.js";
import { storedSettings, storeSettings } from "./stored-settings.js";

function find<T extends Element>(selector: string, kind: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

function listenForFiles(library: Library, fail: (message: string) => void): void {
  const chooser = find("input[type=file]", HTMLInputElement);
  const dropTarget = find("#drop-target", HTMLElement);
  find("#open", HTMLButtonElement).addEventListener("click", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    void library.openFiles({ files: [...(chooser.files ?? [])], handles: [] });
    // So that the same file can be chosen again after an edit.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropTarget.hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dropTarget.hidden = true;
  });
  addEventListener("drop", (event) => {
    // Text is left to the field that it is dropped on.
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropTarget.hidden = true;
    void droppedFiles(event.dataTransfer).then(
      (dropped) => library.openFiles(dropped),
      (error: unknown) => {
        fail(`The folder cannot be opened: ${(error as Error).message}.`);
      },
    );
  });
}

/** Gives the library, and what offers the drafts of earlier visits. */
export async function startApp(): Promise<{ library: Library; showDrafts: () => Promise<void> }> {
  const element = find("road-lens", (await customElements.whenDefined("road-lens")) as typeof RoadLens);
  const invitation = find("#invitation", HTMLElement);
  const menu = find("#recent", HTMLElement);
  const viewer = await element.internalStart();
  const library = new Library(viewer, () => void showRecents(menu, library));
  const workbench = new Workbench(viewer.desk, library);
  viewer.desk.setHost({
    settings: storedSettings(),
    onSettings: storeSettings,
    onShow(map) {
      library.onShow(map);
      document.title = `${map.name} · Roadlens`;
      invitation.hidden = !library.showsSample;
      // Not on a reload behind the user's back.
      if (library.isOpening) queueMicrotask(element.focus.bind(element, { focusVisible: false }));
    },
    onUpdate() {
      library.onUpdate();
      workbench.follow();
    },
    part: workbench.part,
  });
  element.addEventListener("select", () => {
    invitation.hidden = true;
  });
  listenForFiles(library, viewer.fail.bind(viewer));
  void showRecents(menu, library);
  return { library, showDrafts: () => offerDrafts(find("#drafts", HTMLElement), workbench.restore) };
}
