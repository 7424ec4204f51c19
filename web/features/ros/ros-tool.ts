// This module is the entry to the code that is fetched when ROS 2 is first chosen.

import { styleSheet } from "../../ui/style-sheet.js";
import type { Tool } from "../../viewer/lazy-tool.js";
import { mark } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { rosCard } from "./card.js";
import { Ros } from "./ros.js";
import styles from "./styles.css";

export class RosTool extends Ros implements Tool {
  constructor(viewer: Viewer) {
    super(viewer);
    viewer.ui.addStyles(styleSheet(styles));
  }

  readonly parts = {
    left: (map: OpenMap) => (this.isOpen || this.bridge || this.recorder.progress ? rosCard(this, map) : undefined),
    marks: ({ view }: OpenMap) => {
      const [x, y = 0, z = 0] = this.ego.middle;
      return x === undefined ? undefined : mark(view, "length of-ego", [x, y, z + 1.5], "Ego");
    },
  };
}
