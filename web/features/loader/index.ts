// Connects the map loader to the app's page: its buttons, its title, and what is dropped on it.

import { IS_SAVED_PAGE } from "../../assets.js";
import { fetchFiles } from "../../io/map-source.js";
import { takePayload } from "../../io/saved-page.js";
import { pageElement } from "../../ui/page-element.js";
import { messageOf } from "../../util/message-of.js";
import { watch } from "../../util/reactive.js";
import { registerFeature } from "../../viewer/feature.js";
import type { Viewer } from "../../viewer/viewer.js";
import { droppedFiles } from "./dropped-files.js";
import { loaderOf, type MapLoader } from "./map-loader.js";
import { showRecents } from "./recents-menu.js";

const SAMPLE_DRIVE = "sample-drive.csv";

function listenForFiles(loader: MapLoader, fail: (message: string) => void): void {
  const chooser = pageElement("input[type=file]", HTMLInputElement);
  const dropTarget = pageElement("#drop-target", HTMLElement);
  pageElement("#open", HTMLButtonElement).addEventListener("click", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    void loader.openFiles({ files: [...(chooser.files ?? [])], handles: [] });
    // Clearing the value lets the same file be chosen again after an edit.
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
      (dropped) => loader.openFiles(dropped),
      (error: unknown) => {
        fail(`The folder cannot be opened: ${(error as Error).message}.`);
      },
    );
  });
}

async function replaySample(loader: MapLoader): Promise<void> {
  const files = await fetchFiles([SAMPLE_DRIVE], [], {
    signal: new AbortController().signal,
    credentials: "same-origin",
  });
  await loader.openFiles({ files, handles: [] });
}

async function start(viewer: Viewer): Promise<void> {
  // This must come before anything changes the page.
  const payload = IS_SAVED_PAGE ? takePayload() : undefined;
  const [loader, invitation, menu] = [
    loaderOf(viewer),
    pageElement("#invitation", HTMLElement),
    pageElement("#recent", HTMLElement),
  ];
  viewer.showListeners.push((map) => {
    loader.onShow(map);
    document.title = `${map.name} · Roadlens`;
    invitation.hidden = !loader.showsSample;
    // A map that is read again unasked must not take the focus.
    if (loader.isOpening)
      queueMicrotask(() => {
        viewer.canvas.focus({ focusVisible: false });
      });
  });
  viewer.ui.root.host.addEventListener("select", () => (invitation.hidden = true));
  watch(() => {
    if (viewer.maps.current?.states.some(({ sharedOverlays }) => sharedOverlays?.length)) invitation.hidden = true;
  });
  pageElement("#sample-drive", HTMLButtonElement).addEventListener("click", () => {
    invitation.hidden = true;
    replaySample(loader).catch((error: unknown) => {
      viewer.fail(`${SAMPLE_DRIVE} cannot be shown: ${messageOf(error)}.`);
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
  openVersion: (files, options, viewer) => loaderOf(viewer).openMap({ files, handles: [] }, options),
});
