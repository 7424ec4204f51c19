import { RoadLens } from "./element/road-lens.js";

if (!customElements.get("road-lens")) customElements.define("road-lens", RoadLens);
