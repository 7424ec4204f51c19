import { html, nothing } from "lit/html.js";
import { dialog } from "../../ui/dialog.js";
import { row, table } from "../../ui/table.js";
import { commandButton } from "../../viewer/controls.js";
import { registerFeature, type Shortcut } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { shortcuts } from "../../viewer/shortcuts.js";
import styles from "./styles.css";

const GROUPS: Shortcut["group"][] = ["Camera", "Inspect", "Show", "Edit"];
const POINTER = { Pan: "Drag", Zoom: "Wheel or pinch", Orbit: "Right-drag or twist", Select: "Click or tap" };

const line = ({ title, keys }: Shortcut) =>
  row(
    title,
    Object.keys(keys).map((key) => html`<kbd>${key}</kbd>`),
  );

const showHelp = ({ ui }: OpenMap) => (ui.dialog = "help");

function helpSheet({ ui }: OpenMap) {
  if (ui.dialog !== "help") return nothing;
  const rows = (name: string) =>
    shortcuts()
      .filter(({ group }) => group === name)
      .map(line);
  const gestures = Object.entries(POINTER).map(([title, gesture]) => row(title, gesture));
  const content = html`<div class="groups" tabindex="0">
    ${GROUPS.map((name) => table(rows(name), name))} ${table(gestures, "Mouse and touch")}
  </div>`;
  return dialog("help", "Shortcuts", ui.closeDialog.bind(ui), content);
}

registerFeature({
  styles,
  parts: [
    { place: "tools", order: 100, render: (map) => commandButton(map, showHelp, "help", "Keyboard shortcuts") },
    { place: "dialogs", order: 10, render: helpSheet },
  ],
  shortcuts: [{ group: "Show", order: 80, title: "This sheet", keys: { "?": showHelp } }],
});
