// The lists of findings and of changes share these controls.

import { html, nothing } from "lit/html.js";
import { live } from "lit/directives/live.js";
import { checkbox } from "../../ui/controls.js";
import { amount } from "../../ui/format.js";
import { styleSheet } from "../../ui/style-sheet.js";
import { attempt } from "../../viewer/attempt.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { notesOf, type Subject } from "./notes.js";
import { chosenOf, type Reportable, saveReport } from "./saving.js";
import styles from "./styles.css";

const sheet = styleSheet(styles);

export function noteSign(map: OpenMap, subject: Subject) {
  const { isChosen, comment } = notesOf(map).of(subject);
  return isChosen || comment ? html`<span class="note-sign">${isChosen ? "✓" : nothing} ${comment}</span>` : nothing;
}

export function noteEditor(map: OpenMap, subject: Subject) {
  if (!map.ui.isApp) return nothing;
  const notes = notesOf(map);
  const { isChosen, comment } = notes.of(subject);
  const choose = (isChosen: boolean) => {
    notes.change(subject, { isChosen });
  };
  // Whoever starts a comment wants it reported.
  const write = ({ target }: { target: HTMLTextAreaElement }) => {
    notes.change(subject, { comment: target.value, isChosen: isChosen || comment === "" });
  };
  return html`<div class="note-editor">
    ${checkbox("In the report", isChosen, choose)}
    <textarea aria-label="Comment" placeholder="Comment" rows="2" .value=${live(comment)} @input=${write}></textarea>
  </div>`;
}

export function reportBar<T>(map: OpenMap, reportable: Reportable<T>) {
  const { ui } = map;
  if (!ui.isApp) return nothing;
  ui.addStyles(sheet);
  const [{ length }, listed] = [chosenOf(map, reportable), reportable.listed.length];
  const button = (extension: "html" | "csv") =>
    html`<button
      class="link"
      aria-label="Save the report as ${extension.toUpperCase()}"
      ?disabled=${length + listed === 0}
      @click=${() => attempt(ui, () => saveReport(map, reportable, extension))}
    >
      ${extension.toUpperCase()}
    </button>`;
  return html`<div class="report-bar">
    <span>Report of ${length > 0 ? `${amount(length)} chosen` : `${amount(listed)} listed`}</span>
    ${button("html")} ${button("csv")}
  </div>`;
}
