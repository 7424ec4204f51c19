// Connects the map loader to the app's page: its buttons, its title, and what is dropped on it.

import { IS_SAVED_PAGE } from "../../assets.js";
import { takePayload } from "../../io/saved-page.js";
import { pageElement } from "../../ui/page-element.js";
import { messageOf } from "../../util/message-of.js";
import { watch } from "../../util/reactive.js";
import { registerFeature } from "../../viewer/feature.js";
import type { Viewer } from "../../viewer/viewer.js";
import { droppedFiles } from "./dropped-files.js";
import { loaderOf, type MapLoader } from "./map-loader.js";
import { showRecents } from "./recents-menu.js";

const chooser = () => pageElement("input[type=file]", HTMLInputElement);

function chooseFiles(): void {
  chooser().click();
}

function listenForFiles(loader: MapLoader, fail: (message: string) => void): void {
  const [input, dropTarget] = [chooser(), pageElement("#drop-target", HTMLElement)];
  pageElement("#open", HTMLButtonElement).addEventListener("click", chooseFiles);
  input.addEventListener("change", () => {
    void loader.openFiles({ files: [...(input.files ?? [])], handles: [] });
    // Clearing the value lets the same file be chosen again after an edit.
    input.value = "";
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
      (dropped) => loader.openFiles(dropped),
      (error: unknown) => {
        fail(`The folder cannot be opened: ${messageOf(error)}.`);
      },
    );
  });
}

async function start(viewer: Viewer): Promise<void> {
  // This must come before anything changes the page.
  const payload = IS_SAVED_PAGE ? takePayload() : undefined;
  const [loader, menu] = [loaderOf(viewer), pageElement("#recent", HTMLElement)];
  viewer.showListeners.push((map) => {
    loader.onShow(map);
    document.title = `${map.name} · Roadlens`;
    // A map that is read again unasked must not take the focus.
    if (loader.isOpening)
      queueMicrotask(() => {
        viewer.canvas.focus({ focusVisible: false });
      });
  });
  listenForFiles(loader, viewer.fail.bind(viewer));
  watch(() => {
    loader.recentsRevision.read();
    void showRecents(menu, loader);
  });
  await (payload ? loader.openSaved(payload) : loader.followAddress());
}

registerFeature({
  start,
  actions: [
    { group: "Inspect", order: 5, title: "Open a map…", keywords: "file load", run: chooseFiles },
    {
      group: "Replay",
      order: 10,
      title: "Open a recording or point cloud…",
      keywords: "drive overlay CSV MCAP OSI orthophoto",
      isInMenu: true,
      run: chooseFiles,
    },
  ],
  openVersion: (files, options, viewer) => loaderOf(viewer).openMap({ files, handles: [] }, options),
});
