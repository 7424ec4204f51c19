import { html, nothing, svg } from "lit";
import type { OpenMap } from "../../element/open-map.js";
import { icon, type Icon, iconButton } from "../../element/panels/controls.js";
import type { Editing } from "./editing.js";

const UNDO = svg`<path d="M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8" />`;
const REDO = svg`<path d="m13 4 3.5 3.5L13 11m3.5-3.5H8A4.25 4.25 0 0 0 8 16h4" />`;

function hint({ laneToLight }: Editing, { info, selection }: OpenMap) {
  if (laneToLight !== undefined) return `Select the light that is to govern ${laneToLight}.`;
  if (!selection.selected) return "Select what is to be changed.";
  if (!selection.selected.lane) return undefined;
  const link = "Drag an end onto another lane to connect or disconnect them.";
  return info.format === "lanelet2" ? `${link} Drag a point to move it; with Alt it does not snap.` : link;
}

export function editCard(editing: Editing, map: OpenMap) {
  const { desk, isBusy, isOpen } = editing;
  const toggle = () => {
    desk.run(editing.toggle.bind(editing));
  };
  const close = isOpen ? iconButton("close", "Stop editing (E)", toggle) : nothing;
  if (map.info.format === "vectormap") {
    return html`<section class="panel card" aria-label="Edits">
      <header>
        <p>A Vector Map cannot be edited. Export it as Lanelet2, and edit that.</p>
        ${close}
      </header>
    </section>`;
  }
  const step = (drawing: Icon, label: string, act: (() => unknown) | undefined) =>
    html`<button class="icon" aria-label=${label} title=${label} ?disabled=${!act || isBusy} @click=${act}>
      ${icon(drawing)}
    </button>`;
  const [inPlace, advice] = [editing.inPlaceSaver(map), isOpen && hint(editing, map)];
  const download = () => {
    editing.download(map);
  };
  return html`<section class="panel card edits" aria-label="Edits" aria-busy=${isBusy}>
    <header>
      <p role="status">${map.isUnsaved ? "Unsaved edits" : "Nothing to save"}</p>
      ${step(UNDO, "Undo (Ctrl+Z)", editing.stepper(map, -1))} ${step(REDO, "Redo (Ctrl+Y)", editing.stepper(map, 1))}
      ${close}
    </header>
    <div class="prose">
      <div class="chips">
        ${inPlace ? html`<button class="chip" ?disabled=${isBusy} @click=${inPlace}>Save over the file</button>` : nothing}
        <button class="chip" ?disabled=${isBusy} @click=${download}>${inPlace ? "Download a copy" : "Save"}</button>
      </div>
      ${advice ? html`<p class="quiet">${advice}</p>` : nothing}
    </div>
  </section>`;
}
