import { html } from "lit/html.js";
import { dialog } from "../../ui/dialog.js";
import { row, table } from "../../ui/table.js";
import { GROUPS, type Shortcut } from "../../viewer/feature.js";
import { shortcuts } from "../../viewer/shortcuts.js";
import type { UiState } from "../../viewer/ui-state.js";

const POINTER = { Pan: "Drag", Zoom: "Wheel or pinch", Orbit: "Right-drag or twist", Select: "Click or tap" };

const line = ({ title, keys }: Shortcut) =>
  row(
    title,
    Object.keys(keys).map((key) => html`<kbd>${key}</kbd>`),
  );

export function helpSheet(ui: UiState) {
  const rows = (name: string) =>
    shortcuts()
      .filter(({ group }) => group === name)
      .map(line);
  const gestures = Object.entries(POINTER).map(([title, gesture]) => row(title, gesture));
  const content = html`<div class="groups" tabindex="0">
    <div class="columns">${table(gestures, "Mouse and touch")} ${GROUPS.map((name) => table(rows(name), name))}</div>
  </div>`;
  return dialog("help", "Shortcuts", ui.closeDialog.bind(ui), content);
}
