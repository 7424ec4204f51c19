import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Desk } from "../desk.js";
import { type Shortcut, SHORTCUTS } from "../shortcuts.js";
import { iconButton } from "./controls.js";
import { row, table } from "./table.js";

const POINTER = { Pan: "Drag", Zoom: "Wheel or pinch", Orbit: "Right-drag or twist", Pin: "Click or tap" };

function open(dialog: Element | undefined): void {
  // A reference is given before its element is in the page.
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected) dialog.showModal();
  });
}

const line = ({ title, keys }: Shortcut) =>
  row(
    title,
    Object.keys(keys).map((key) => html`<kbd>${key}</kbd>`),
  );

export function helpSheet(desk: Desk) {
  if (!desk.showsHelp) return nothing;
  const close = () => {
    desk.showsHelp = false;
    void desk.focus();
  };
  const closeFromOutside = ({ target, currentTarget }: Event) => {
    if (target === currentTarget) close();
  };
  return html`<dialog class="panel help" aria-label="Shortcuts" ${ref(open)} @close=${close} @click=${closeFromOutside}>
    <header>
      <h2>Shortcuts</h2>
      ${iconButton("close", "Close", close)}
    </header>
    <div class="groups" tabindex="0">
      ${Object.entries(SHORTCUTS).map(([title, shortcuts]) => table(shortcuts.map(line), title))}
      ${table(
        Object.entries(POINTER).map(([title, gesture]) => row(title, gesture)),
        "Mouse and touch",
      )}
    </div>
  </dialog>`;
}
