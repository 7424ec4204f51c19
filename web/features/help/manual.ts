import type { UiState } from "../../viewer/ui-state.js";
import { viewerAddress } from "../share/viewer-address.js";

/** The manual is a part of the site, so a saved page or a notebook has none until the user names a viewer. */
export function manualAddress(ui: UiState): URL | undefined {
  const site = viewerAddress(ui);
  return site && new URL("manual/index.html", site);
}

/** The words to search for go in the fragment, which no server sees. */
export function openManual(ui: UiState, words = ""): void {
  const address = manualAddress(ui);
  if (address && words) address.hash = new URLSearchParams({ search: words }).toString();
  if (address) open(address, "_blank", "noopener");
}
