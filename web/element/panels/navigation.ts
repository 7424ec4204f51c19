import { html } from "lit";
import { commands } from "../commands.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, type Run } from "./controls.js";
import { cssText, fixed, roundDown } from "./format.js";

const LONGEST_SCALE_PIXELS = 110;

export function navigation({ view }: OpenMap, run: Run) {
  const north = { "--north": `${fixed(view.heading - Math.PI / 2, 3)}rad` };
  return html`<nav class="panel navigation" aria-label="Camera" .style=${cssText(north)}>
    ${commandButton(run, commands.zoomOut, "minus", "Zoom out")}
    ${commandButton(run, commands.zoomIn, "plus", "Zoom in")} ${commandButton(run, commands.fit, "fit", "Fit the map")}
    ${commandButton(run, commands.topView, "top", "Top view", view.isTopView)}
    ${commandButton(run, commands.faceNorth, "north", "Face north")}
  </nav>`;
}

/** The scale in the middle of the picture, and the pointer's place. */
export function position({ view, selection: { cursor } }: OpenMap) {
  const length = roundDown(view.metresPerPixel * LONGEST_SCALE_PIXELS);
  const [size, unit] = length >= 1000 ? [length / 1000, "km"] : [length, "m"];
  const coordinates = Array.from(cursor ?? [], (value, axis) => `${"xyz".charAt(axis)} ${fixed(value, 2)}`);
  return html`<div class="position">
    <span class="cursor">${coordinates.join("  ")}</span>
    <span class="scale" .style=${cssText({ width: `${fixed(length / view.metresPerPixel, 1)}px` })}
      >${Number(size.toPrecision(1))} ${unit}</span
    >
  </div>`;
}
