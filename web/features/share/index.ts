import { perOwner } from "../../util/per-owner.js";
import { reactive } from "../../util/reactive.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";
import { payloadOf } from "./payload.js";
import type { ShareDialog } from "./share-dialog.js";
import { viewerAddress } from "./viewer-address.js";

class ShareState {
  @reactive accessor sharing: ShareDialog | undefined;
}

const stateOf = perOwner<UiState, ShareState>(() => new ShareState());

const openSharing = (ui: UiState) => (ui.dialog === "share" ? stateOf(ui).sharing : undefined);

async function share(map: OpenMap): Promise<void> {
  const { ui } = map;
  const loaded = await import("./share-dialog.js").catch(ui.reportUnfetched.bind(ui));
  if (!loaded || !map.latest.isShown) return;
  stateOf(ui).sharing = new loaded.ShareDialog(map.latest);
  ui.dialog = "share";
}

registerFeature({
  parts: [{ place: "dialogs", order: 20, render: (map, viewer) => openSharing(map.ui)?.render(map, viewer) }],
  actions: [
    {
      group: "Share",
      order: 10,
      title: "Link, HTML file or embed code…",
      key: "K",
      keywords: "send SVG",
      isInMenu: true,
      run: share,
    },
  ],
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
      const payload = await payloadOf(await viewer.settled());
      return (await import("../../io/link.js")).linkTo(viewerAddress(viewer.ui), payload);
    },
  }),
});
