// This module is the entry to the code that is fetched when the Share button is first pressed.

import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { shareDialog } from "./panel.js";
import { Sharing } from "./sharing.js";

export class ShareDialog extends Sharing {
  render(map: OpenMap, viewer: Viewer) {
    return shareDialog(this, map, viewer);
  }
}
