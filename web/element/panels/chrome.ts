// All that lies over the map, on one grid, so that no panel can cover another.

import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { bar } from "./bar.js";
import { helpSheet } from "./help.js";
import { inspector } from "./inspector.js";
import { visibilityPanel } from "./layers.js";
import { legends } from "./legend.js";
import { navigation, position } from "./navigation.js";
import { emptyNotice, notice } from "./notices.js";
import { settleOutline } from "./outline.js";
import { plotsPanel, settlePlots } from "./plots.js";
import { routePanel } from "./route.js";
import { rulerPanel } from "./ruler.js";
import { shareDialog } from "./share.js";
import { sidePanel } from "./side.js";
import { introduction } from "./summary.js";

export function chrome(map: OpenMap | undefined, desk: Desk) {
  const dismiss = () => {
    desk.tell(undefined);
  };
  const classes = {
    chrome: true,
    embedded: !desk.host,
    [`controls-${desk.controls}`]: true,
    unfolded: desk.isUnfolded,
  };
  return html`<div class=${classMap(classes)}>
    ${bar(map, desk)}
    <div class="left">
      ${desk.notice ? notice(desk.notice, dismiss) : nothing}
      ${
        map
          ? [
              sidePanel(map, desk),
              introduction(map, desk),
              emptyNotice(map),
              desk.host?.part("left", map),
              routePanel(map, desk),
              rulerPanel(map, desk),
              visibilityPanel(map, desk),
              legends(map),
            ]
          : nothing
      }
    </div>
    <div class="middle">
      <p class="toast" role="status">${desk.toast && !desk.sharing ? desk.toast : nothing}</p>
      <slot name="internal-hint"></slot>
    </div>
    ${
      map
        ? html`${inspector(map, desk)} ${map.car.driving?.inset(desk)} ${plotsPanel(map, desk)}
            <div class="foot">${position(map)} ${map.car.driving?.transport(desk)} ${navigation(map, desk.run)}</div>
            ${helpSheet(map, desk)} ${shareDialog(map, desk)} ${desk.host?.part("dialogs", map)}`
        : nothing
    }
  </div>`;
}

/** What can only be done once the panels are in the page. */
export function settleChrome(map: OpenMap, desk: Desk): void {
  settleOutline(map, desk);
  settlePlots(map, desk);
}
