import { html, nothing } from "lit";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { type Shortcut, SHORTCUTS } from "../shortcuts.js";
import { dialog } from "./dialog.js";
import { row, table } from "./table.js";

const POINTER = { Pan: "Drag", Zoom: "Wheel or pinch", Orbit: "Right-drag or twist", Pin: "Click or tap" };

const line = ({ title, keys }: Shortcut) =>
  row(
    title,
    Object.keys(keys).map((key) => html`<kbd>${key}</kbd>`),
  );

export function helpSheet(map: OpenMap, desk: Desk) {
  if (!desk.showsHelp) return nothing;
  const close = () => {
    desk.showsHelp = false;
    void desk.focus();
  };
  const content = html`<div class="groups" tabindex="0">
    ${Object.entries(SHORTCUTS).map(([title, shortcuts]) => table(shortcuts.map(line), title))}
    ${desk.host?.part("help", map)}
    ${table(
      Object.entries(POINTER).map(([title, gesture]) => row(title, gesture)),
      "Mouse and touch",
    )}
  </div>`;
  return dialog("help", "Shortcuts", close, content);
}
