import { html, nothing, svg } from "lit/html.js";
import { iconButton } from "../../ui/controls.js";
import { type Icon, icon } from "../../ui/icons.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Editing } from "./editing.js";

const UNDO = svg`<path d="M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8" />`;
const REDO = svg`<path d="m13 4 3.5 3.5L13 11m3.5-3.5H8A4.25 4.25 0 0 0 8 16h4" />`;

function hint({ laneToLight }: Editing, { format, selection }: OpenMap) {
  if (laneToLight !== undefined) return `Select the light that is to govern ${laneToLight}.`;
  if (!selection.selected) return "Select what is to be changed.";
  if (!selection.selected.lane) return undefined;
  const link = "Drag an end onto another lane to connect or disconnect them.";
  return format.capabilities.canMovePoints ? `${link} Drag a point to move it; with Alt it does not snap.` : link;
}

export function editCard(editing: Editing, map: OpenMap) {
  const { isBusy, isOpen } = editing;
  const toggle = () => {
    editing.toggle();
  };
  const close = isOpen ? iconButton("close", "Stop editing (E)", toggle) : nothing;
  if (!map.format.capabilities.canEdit) {
    const why = map.isBaked
      ? "A baked map cannot be edited. Edit its file, and bake that again."
      : `Roadlens cannot edit ${map.format.noun}. Export it as Lanelet2 or OpenDRIVE, and edit that.`;
    return html`<section class="panel card" aria-label="Edits">
      <header>
        <p>${why}</p>
        ${close}
      </header>
    </section>`;
  }
  const step = (drawing: Icon, label: string, direction: number) =>
    html`<button
      class="icon"
      aria-label=${label}
      title=${label}
      ?disabled=${!editing.canStep(map, direction)}
      @click=${editing.step.bind(editing, map, direction)}
    >
      ${icon(drawing)}
    </button>`;
  const [inPlace, advice] = [editing.canSaveInPlace(map), isOpen && hint(editing, map)];
  const save = (label: string, isInPlace: boolean) =>
    html`<button class="chip" @click=${editing.save.bind(editing, map, isInPlace)}>${label}</button>`;
  return html`<section class="panel card tool-form edits" aria-label="Edits" aria-busy=${isBusy}>
    <header>
      <p role="status">${map.isUnsaved ? "Unsaved edits" : "Nothing to save"}</p>
      ${step(UNDO, "Undo (Ctrl+Z)", -1)} ${step(REDO, "Redo (Ctrl+Y)", 1)} ${close}
    </header>
    <div class="prose">
      <div class="chips">
        ${inPlace ? save("Save over the file", true) : nothing} ${save(inPlace ? "Download a copy" : "Save", false)}
      </div>
      ${advice ? html`<p class="quiet">${advice}</p>` : nothing}
    </div>
  </section>`;
}
