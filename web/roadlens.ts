import { RoadLens } from "./element/road-lens.js";

export type { RoadLens, RoadLensEvents } from "./element/road-lens.js";

// A server that renders a page has no elements.
if ("customElements" in globalThis && !customElements.get("road-lens")) customElements.define("road-lens", RoadLens);
