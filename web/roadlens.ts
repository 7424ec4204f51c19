import { RoadLens } from "./element/road-lens.js";

export type { RoadLens } from "./element/road-lens.js";
export type { RoadLensEvents } from "./viewer/public-api.js";

// A server that renders a page has no elements.
if ("customElements" in globalThis && !customElements.get("road-lens")) customElements.define("road-lens", RoadLens);
