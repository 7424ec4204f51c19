import { ASSETS } from "../../assets.js";
import { registerSettings } from "../../viewer/settings.js";
import type { UiState } from "../../viewer/ui-state.js";

declare module "../../viewer/settings.js" {
  interface Settings {
    /** Links lead to this address, or to this site if it is empty. */
    viewer: string;
  }
}

registerSettings({ viewer: (value) => (typeof value === "string" ? value : "") });

/** Returns the address of the app that links lead to. A saved page has none unless the user names one. */
export function viewerAddress({ root, settings }: UiState): URL | undefined {
  const named = [root.host.getAttribute("viewer"), settings.viewer].find(Boolean);
  const [address, base] = named ? [named, document.baseURI] : [".", ASSETS.engineWorker];
  const viewer = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (!viewer || !/^https?:/.test(viewer.protocol)) return undefined;
  // The app's other files are found relative to this address.
  viewer.pathname = viewer.pathname.replace(/(?<!\/|\.html)$/, "/");
  return viewer;
}
