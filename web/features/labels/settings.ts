import type { LabelKind } from "../../engine/protocol.js";
import { keysOf } from "../../util/collections.js";
import { registerSettings, someOf } from "../../viewer/settings.js";

export const LABELS: Record<LabelKind, string> = {
  road: "Roads",
  lane: "Lanes",
  junction: "Junctions",
  signal: "Signals",
};

declare module "../../viewer/settings.js" {
  interface Settings {
    labels: LabelKind[];
  }
}

registerSettings({ labels: someOf(keysOf(LABELS)) });
