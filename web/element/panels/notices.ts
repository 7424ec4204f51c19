import { html, nothing } from "lit";
import type { Desk, Notice } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { iconButton } from "./controls.js";

/** It has no value while the file is on its way. */
export function progressBar(desk: Desk) {
  const { loading, revising, current } = desk.shelf;
  const cancel = () => {
    desk.cancelLoad();
  };
  if (!loading && !revising && current?.shareRead === undefined) return nothing;
  const title = loading ? "Opening the map" : revising ? "Applying the edit" : "Reading the details";
  const value = (loading ?? revising) ? (loading ?? revising)?.fraction : current?.shareRead;
  return html`<div class="panel loading ${loading ? "" : "aside"}">
    <label>${title}<progress value=${value ?? nothing}></progress></label>
    ${loading ? html`<button class="link" @click=${cancel}>Cancel</button>` : nothing}
  </div>`;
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
