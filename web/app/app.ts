// The page around the element. It uses the element's public members alone.

import type { RoadLens } from "../roadlens.js";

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

async function open(source: File | string): Promise<void> {
  // The element shows what goes wrong, and the name of the map that stays on screen stays too.
  const [result] = await Promise.allSettled([viewer.load(source)]);
  if (result.status === "rejected") return;
  const fileName = source instanceof File ? source.name : (source.split(/[?#]/)[0]?.split("/").at(-1) ?? "");
  const name = source === SAMPLE ? result.value.name : fileName || result.value.name;
  mapName.textContent = mapName.title = name;
  document.title = `${name} · Roadlens`;
  invitation.hidden = source !== SAMPLE;
  viewer.focus({ focusVisible: false });
}

function openFirst(files: FileList | null | undefined): void {
  const file = files?.[0];
  if (file) void open(file);
}

find("#open", HTMLButtonElement).addEventListener("click", () => {
  chooser.click();
});
chooser.addEventListener("change", () => {
  openFirst(chooser.files);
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
  openFirst(event.dataTransfer?.files);
});

const requested = new URLSearchParams(location.search).get("map")?.trim() ?? "";
void open(requested === "" ? SAMPLE : requested);
