// This module is the entry to the code that is fetched when a file may be an overlay.

import { styleSheet } from "../../ui/style-sheet.js";
import { mark } from "../../viewer/marks.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { Overlays } from "./overlays.js";
import { card } from "./panels/card.js";
import { attribution, consent } from "./panels/tiles.js";
import { timelinePanel } from "./panels/timeline.js";
import { trackPanel } from "./panels/track.js";
import styles from "./styles.css";

export { sortFiles } from "./sort-files.js";

const sheet = styleSheet(styles);

export class OverlaysWithPanels extends Overlays {
  constructor(map: OpenMap) {
    super(map);
    map.ui.addStyles(sheet);
  }

  copyFor(map: OpenMap): OverlaysWithPanels {
    const copy = new OverlaysWithPanels(map);
    copy.takeOver(this);
    return copy;
  }

  readonly panels = {
    card: () => card(this),
    consent: () => consent(this),
    attribution: () => attribution(this),
    track: () => trackPanel(this.recordings),
    timeline: () => timelinePanel(this.recordings),
    marks: () => this.recordings.event && mark(this.map.view, "dot of-event", this.recordings.event.position),
  };
}
