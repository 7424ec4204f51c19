import { registerFeature } from "../../viewer/feature.js";
import { mark } from "../../viewer/marks.js";
import { centreOf, type OpenMap } from "../../viewer/open-map.js";
import { deselect, inspector } from "./panel.js";
import styles from "./styles.css";

function escape(map: OpenMap): void {
  map.selection.point = null;
  if (map.tool?.click) map.setTool(undefined);
  else void deselect(map);
}

const selectionDot = ({ view, selection: { selected, point } }: OpenMap) =>
  mark(view, "dot of-selection", selected?.lane ? selected.position : point);

registerFeature({
  styles,
  parts: [
    { place: "grid", order: 10, render: inspector },
    { place: "marks", order: 30, render: selectionDot },
  ],
  shortcuts: [
    {
      group: "Inspect",
      order: 20,
      title: "Select what is in the middle",
      keys: { Enter: (map) => map.click(centreOf(map.view)) },
    },
    { group: "Inspect", order: 21, title: "Deselect, or close the ruler", keys: { Esc: escape } },
  ],
});
