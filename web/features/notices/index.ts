import { html, nothing } from "lit/html.js";
import { iconButton } from "../../ui/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import styles from "./styles.css";

/** The bar has no value while the file is being fetched. */
function progressBar({ ui, maps }: Viewer) {
  const { loading, revising, current } = maps;
  const cancel = () => {
    maps.cancelLoad();
    ui.notify({ message: "Opening the map was cancelled.", isError: false });
  };
  if (!loading && !revising && current?.fractionRead === undefined) return nothing;
  const title = loading ? "Opening the map" : revising ? "Applying the edit" : "Reading the details";
  const value = (loading ?? revising) ? (loading ?? revising)?.fraction : current?.fractionRead;
  return html`<div class="panel loading ${loading && !maps.preview ? "" : "aside"}">
    <label>${title}<progress value=${value ?? nothing}></progress></label>
    ${loading ? html`<button class="link" @click=${cancel}>Cancel</button>` : nothing}
  </div>`;
}

function notice({ ui }: Viewer) {
  if (!ui.notice) return nothing;
  const { message, isError } = ui.notice;
  return html`<div class="panel notice ${isError ? "failure" : ""}">
    <p role=${isError ? "alert" : "status"}>${message}</p>
    ${iconButton("close", "Dismiss", ui.notify.bind(ui, undefined))}
  </div>`;
}

function emptyNotice({ isEmpty }: OpenMap) {
  return isEmpty ? html`<p class="panel status" role="status">This map has no lanes to draw.</p>` : nothing;
}

/** A dialog would cover the toast, so it shows its own. */
const toast = ({ ui }: Viewer) =>
  html`<p class="toast" role="status">${ui.toast && !ui.dialog ? ui.toast : nothing}</p>`;

registerFeature({
  styles,
  parts: [
    { place: "left", order: 10, renderAlways: notice },
    { place: "left", order: 40, render: emptyNotice },
    { place: "middle", order: 10, renderAlways: toast },
    { place: "centre", order: 10, renderAlways: progressBar },
  ],
});
