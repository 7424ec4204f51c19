import { signal } from "@preact/signals-core";
import type { UiState } from "../viewer/ui-state.js";
import type * as Panels from "./folded-panels.js";

/** The app sets this at its start. */
export const loadedPanels = signal<typeof Panels | undefined>(undefined);

/** Gives nothing until the panels have been fetched. The answer is reactive. */
export function foldedPanels(ui: UiState): typeof Panels | undefined {
  const { value } = loadedPanels;
  if (value) ui.addStyles(value.sheet);
  else import("./folded-panels.js").then((panels) => (loadedPanels.value = panels), ui.reportUnfetched.bind(ui));
  return value;
}
