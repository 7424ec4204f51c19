// The page around the element. It uses the element's public members alone.

import type { RoadLens } from "../element/road-lens.js";
import { droppedFiles } from "./dropped-files.js";

const SAMPLE = "sample-town.xodr";

function find<T extends Element>(selector: string, kind: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

const viewer = find("road-lens", (await customElements.whenDefined("road-lens")) as typeof RoadLens);
const chooser = find("input[type=file]", HTMLInputElement);
const mapName = find("#map-name", HTMLElement);
const invitation = find("#invitation", HTMLElement);
const dropTarget = find("#drop-target", HTMLElement);

/** Nothing for files that only add to the map that is open. */
function title(source: File[] | string, format: string): string | undefined {
  if (typeof source === "string") return source.split(/[?#]/)[0]?.split("/").at(-1);
  const names = source.map(({ name }) => name).filter((name) => !/\.(tiff?|ya?ml)$/i.test(name));
  if (names.length > 1)
    return format === "vectormap" ? "Vector Map" : names.find((name) => /\.(xodr|osm)$/i.test(name));
  return names[0];
}

async function open(source: File[] | string): Promise<void> {
  if (source.length === 0) return;
  // The element shows what goes wrong, and the name of the map that stays on screen stays too.
  const [result] = await Promise.allSettled([viewer.load(source)]);
  if (result.status === "rejected") return;
  const name = source === SAMPLE ? result.value.name : (title(source, result.value.format) ?? mapName.title);
  mapName.textContent = mapName.title = name;
  document.title = `${name} · Roadlens`;
  invitation.hidden = source !== SAMPLE;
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
