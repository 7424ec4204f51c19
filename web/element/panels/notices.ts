import { html, nothing } from "lit";
import type { Notice } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { iconButton } from "./controls.js";

/** Without a fraction while the file is on its way. */
export function progressBar(fraction: number | undefined) {
  return html`<label class="panel loading">Opening the map<progress value=${fraction ?? nothing}></progress></label>`;
}

export function notice({ message, isError }: Notice, dismiss: () => void) {
  return html`<div class="panel notice ${isError ? "failure" : ""}">
    <p role=${isError ? "alert" : "status"}>${message}</p>
    ${iconButton("close", "Dismiss", dismiss)}
  </div>`;
}

export function emptyNotice({ isEmpty }: OpenMap) {
  return isEmpty ? html`<p class="panel status" role="status">This map has no lanes to draw.</p>` : nothing;
}
