// The widget's module for anywidget. It shows a <road-lens>, and keeps its selection equal to the kernel's.

import { messageOf } from "../../../../web/util/message-of.js";
import type { RoadLens } from "../../../../web/roadlens.js";
import { ask, type Model } from "./kernel.js";
import { join } from "./page.js";

function shareSelection(model: Model, element: RoadLens): void {
  let shown: string | null = null;
  let pending = 0;
  element.addEventListener("select", ({ detail }) => {
    // The echo of one of the kernel's selections would overwrite its next one.
    if (pending > 0) return;
    shown = detail.id;
    model.set("selection", shown);
    model.save_changes();
  });
  const follow = () => {
    shown = model.get("selection");
    pending++;
    void Promise.allSettled([element.select(shown)]).then(() => pending--);
  };
  element.addEventListener("load", follow);
  model.on("change:selection", () => {
    // Selecting moves the camera, which must not happen when the user's own click comes back.
    if (model.get("selection") !== shown) follow();
  });
}

async function show(model: Model, host: HTMLElement, signal: AbortSignal): Promise<void> {
  const [map, tracks] = await Promise.all([
    ask(model, { want: "map" }, signal),
    ask(model, { want: "tracks" }, signal),
    join({ model, signal }),
  ]);
  const element = document.createElement("road-lens");
  for (const [name, value] of Object.entries(model.get("_attributes"))) element.setAttribute(name, value);
  element.style.height = "100%";
  host.replaceChildren(element);
  shareSelection(model, element);
  // A notebook takes a collapsed output off the page. When it is back, the element reads the bare map again.
  element.addEventListener("load", () => {
    if (tracks.length === 0) return;
    element.overlays = "";
    void Promise.allSettled([element.addOverlays(tracks)]);
  });
  // The element shows what goes wrong with a map or with tracks.
  await Promise.allSettled([element.load(map)]);
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const [host, removed] = [el.appendChild(document.createElement("div")), new AbortController()];
  const resize = () => (host.style.height = `${String(model.get("height"))}px`);
  resize();
  model.on("change:height", resize);
  // JupyterLab would take the viewer's keys for its own commands, and open its menu on a right-drag.
  Object.assign(host.dataset, { lmSuppressShortcuts: "true", jpSuppressContextMenu: "true" });
  host.textContent = "Waiting for the kernel to send the map…";
  show(model, host, removed.signal).catch((error: unknown) => {
    host.textContent = `The map could not be shown: ${messageOf(error)}`;
  });
  return () => {
    removed.abort();
  };
}

export default { render };
