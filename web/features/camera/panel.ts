import { html } from "lit/html.js";
import { cssText, fixed, roundDown } from "../../ui/format.js";
import { commandButton } from "../../viewer/controls.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { faceNorth, fit, topView, zoomIn, zoomOut } from "./commands.js";

const MAX_SCALE_PIXELS = 110;

export function navigation(map: OpenMap) {
  const { view } = map;
  const north = { "--north": `${fixed(view.heading - Math.PI / 2, 3)}rad` };
  return html`<nav class="panel navigation" aria-label="Camera" .style=${cssText(north)}>
    ${commandButton(map, zoomOut, "minus", "Zoom out")} ${commandButton(map, zoomIn, "plus", "Zoom in")}
    ${commandButton(map, fit, "fit", "Fit the map")} ${commandButton(map, topView, "top", "Top view", view.isTopView)}
    ${commandButton(map, faceNorth, "north", "Face north")}
  </nav>`;
}

/** Shows the scale at the centre of the picture, and the pointer's position. */
export function scaleAndCursor({ view, selection: { cursor } }: OpenMap) {
  const length = roundDown(view.metresPerPixel * MAX_SCALE_PIXELS);
  const [size, unit] = length >= 1000 ? [length / 1000, "km"] : [length, "m"];
  const coordinates = Array.from(cursor ?? [], (value, axis) => `${"xyz".charAt(axis)} ${fixed(value, 2)}`);
  return html`<div class="position">
    <span class="cursor">${coordinates.join("  ")}</span>
    <span class="scale" .style=${cssText({ width: `${fixed(length / view.metresPerPixel, 1)}px` })}
      >${Number(size.toPrecision(1))} ${unit}</span
    >
  </div>`;
}
