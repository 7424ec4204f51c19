import { linkTo } from "../../io/link.js";
import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import { commandButton } from "../../viewer/controls.js";
import { registerFeature } from "../../viewer/feature.js";
import { currentOptions } from "../../viewer/map-options.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import { shareDialog } from "./panel.js";
import { Sharing } from "./sharing.js";
import { viewerAddress } from "./viewer-address.js";

class ShareState {
  @reactive accessor sharing: Sharing | undefined;
}

const stateOf = perOwner<UiState, ShareState>(() => new ShareState());

const openSharing = (ui: UiState) => (ui.dialog === "share" ? stateOf(ui).sharing : undefined);

function share(map: OpenMap): void {
  stateOf(map.ui).sharing = new Sharing(map);
  map.ui.dialog = "share";
}

function dialogPart(map: OpenMap) {
  const sharing = openSharing(map.ui);
  return sharing && shareDialog(sharing, map);
}

registerFeature({
  parts: [
    { place: "tools", order: 90, render: (map) => commandButton(map, share, "share", "Share") },
    { place: "dialogs", order: 20, render: dialogPart },
  ],
  shortcuts: [{ group: "Inspect", order: 80, title: "Share", keys: { K: share } }],
  start({ ui, showListeners }) {
    showListeners.push((_, isSameLineage) => {
      const sharing = openSharing(ui);
      if (sharing && isSameLineage) void sharing.renew();
      else stateOf(ui).sharing = undefined;
      if (sharing && !isSameLineage) ui.dialog = undefined;
    });
  },
  methods: (viewer) => ({
    async link() {
      const map = await viewer.settled();
      return linkTo(viewerAddress(viewer.ui), { files: map.request.files, options: currentOptions(map) });
    },
  }),
});
