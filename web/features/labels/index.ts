import { html } from "lit/html.js";
import { guard } from "lit/directives/guard.js";
import type { Label, LabelKind } from "../../engine/protocol.js";
import { checkbox, chip } from "../../ui/controls.js";
import { keysOf, toggled } from "../../util/collections.js";
import { registerFeature } from "../../viewer/feature.js";
import { mark } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { labelsOf } from "./labels.js";
import { LABELS } from "./settings.js";
import styles from "./styles.css";

function toggleLabels({ ui }: OpenMap): void {
  ui.change({ showsLabels: !ui.settings.showsLabels });
}

function labelMarks(map: OpenMap) {
  const [{ view }, { placed }] = [map, labelsOf(map)];
  const label = ({ kind, position, text, size }: Label) => mark(view, `label of-${kind}`, position, text, size);
  // The view changes with every frame of a drive, but the labels move only with the camera.
  return guard([placed, ...view.camera, view.metresPerPixel], () => placed.map(label));
}

function labelOptions(map: OpenMap) {
  const { ui } = map;
  const { showsLabels, labels } = ui.settings;
  const kindChip = (kind: LabelKind) =>
    chip(LABELS[kind], showsLabels && labels.includes(kind), () => {
      ui.change({ showsLabels: true, labels: showsLabels ? toggled(labels, kind) : [kind] });
    });
  return html`<div class="prose">
    ${checkbox("Labels", showsLabels, toggleLabels.bind(null, map))}
    <div class="chips" role="group" aria-label="Labels of">${keysOf(LABELS).map(kindChip)}</div>
  </div>`;
}

registerFeature({
  styles,
  parts: [
    { place: "marks", order: 20, render: labelMarks },
    { place: "layer-options", order: 10, render: labelOptions },
  ],
  actions: [
    {
      group: "Show",
      order: 50,
      title: "Labels",
      key: "L",
      keywords: "ids",
      isOn: ({ ui }) => ui.settings.showsLabels,
      run: toggleLabels,
    },
  ],
});
