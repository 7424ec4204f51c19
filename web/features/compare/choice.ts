// Offers the maps that the one on screen can be compared with.

import { html } from "lit/html.js";
import { carryVersion } from "../../io/carried-files.js";
import { fileChip } from "../../ui/controls.js";
import { features } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import type { Comparison } from "./comparison.js";

/** Opens one version, compared with another. */
export function openVersions(old: File[], current: File[], settings: string, viewer: Viewer): void {
  for (const feature of features)
    void feature.openVersion?.(current, { compare: carryVersion(old) + settings }, viewer);
}

export function oldVersionChoice(comparison: Comparison, map: OpenMap, { maps }: Viewer) {
  const choose = comparison.choose.bind(comparison);
  const offer = (other: OpenMap) =>
    html`<button class="chip" @click=${choose.bind(null, other.request.files)}>${maps.titleOf(other)}</button>`;
  return html`<div class="prose">
    <p>Choose the old version of this map.</p>
    <div class="chips" role="group" aria-label="Old version">
      ${maps.all.filter((other) => other !== map).map(offer)} ${fileChip("From a file…", choose, { multiple: true })}
    </div>
  </div>`;
}
