import { html, nothing } from "lit";
import type { OpenMap } from "../open-map.js";
import { iconButton } from "./controls.js";

/** Without a fraction while the file is on its way. */
export function progressBar(fraction: number | undefined) {
  return html`<label class="panel loading">Opening the map<progress value=${fraction ?? nothing}></progress></label>`;
}

export function errorNotice(message: string, dismiss: () => void) {
  return html`<div class="panel error">
    <p role="alert">${message}</p>
    ${iconButton("close", "Dismiss", dismiss)}
  </div>`;
}

export function findingsNotice({ findings: { first, count }, isEmpty }: OpenMap) {
  const more = count - first.length;
  const repairs = html`<details class="panel findings">
    <summary>${count} ${count === 1 ? "fault" : "faults"} repaired or skipped</summary>
    <ul>
      ${first.map(({ file, line, message }) => html`<li><span class="quiet">${file} line ${line}</span> ${message}</li>`)}
      ${more > 0 ? html`<li class="quiet">and ${more} more</li>` : nothing}
    </ul>
  </details>`;
  return [
    isEmpty ? html`<p class="panel empty" role="status">This map has no lanes to draw.</p>` : nothing,
    count > 0 ? repairs : nothing,
  ];
}
