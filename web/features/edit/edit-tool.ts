// This module is the entry to the code that is fetched when editing starts.

import { styleSheet } from "../../ui/style-sheet.js";
import type { Tool } from "../../viewer/lazy-tool.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { editCard } from "./card.js";
import { Editing } from "./editing.js";
import { editFields } from "./fields.js";
import { Handles } from "./handles.js";
import styles from "./styles.css";

export class EditTool extends Editing implements Tool {
  readonly #handles = new Handles(this);

  constructor(viewer: Viewer) {
    super(viewer);
    viewer.ui.addStyles(styleSheet(styles));
  }

  readonly parts = {
    left: (map: OpenMap) => (this.isOpen || map.isUnsaved ? editCard(this, map) : undefined),
    "inspector-facts": (map: OpenMap) => {
      const subject = this.subjectOn(map);
      return subject && editFields(this, subject);
    },
    overlay: (map: OpenMap) => this.#handles.render(this.subjectOn(map)),
    below: (map: OpenMap) => this.xml.render(map),
  };
}
