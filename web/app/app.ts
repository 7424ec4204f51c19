// The page around the element. It opens files and stores the settings.

import type { RoadLens } from "../element/road-lens.js";
import { droppedFiles } from "./dropped-files.js";
import { storedSettings, storeSettings } from "./stored-settings.js";

const SAMPLE = "sample-town.xodr";

function find<T extends Element>(selector: string, kind: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

const viewer = find("road-lens", (await customElements.whenDefined("road-lens")) as typeof RoadLens);
const chooser = find("input[type=file]", HTMLInputElement);
const invitation = find("#invitation", HTMLElement);
const dropTarget = find("#drop-target", HTMLElement);

/** The sample makes way for the first map of the user's own. */
let showsSample = false;

viewer.internalSetHost({
  settings: storedSettings(),
  onSettings: storeSettings,
  onShow(name) {
    document.title = `${name} · Roadlens`;
    invitation.hidden = true;
  },
});

async function open(source: File[] | string): Promise<void> {
  if (source.length === 0) return;
  const sources = [source].flat();
  // The element shows what goes wrong.
  const [result] = await Promise.allSettled([showsSample ? viewer.load(sources) : viewer.internalAdd(sources)]);
  if (result.status === "rejected") return;
  showsSample = source === SAMPLE;
  invitation.hidden = !showsSample;
  viewer.focus({ focusVisible: false });
}

viewer.addEventListener("select", () => {
  invitation.hidden = true;
});

find("#open", HTMLButtonElement).addEventListener("click", () => {
  chooser.click();
});
chooser.addEventListener("change", () => {
  void open([...(chooser.files ?? [])]);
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
  event.preventDefault();
  dropTarget.hidden = true;
  if (event.dataTransfer) void droppedFiles(event.dataTransfer).then(open);
});

const requested = new URLSearchParams(location.search).get("map")?.trim() ?? "";
void open(requested === "" ? SAMPLE : requested);
