import type { View } from "../generated/view-webgpu.js";
import type { Revision } from "../util/reactive.js";

/** These methods read the view without changing it. */
const QUERIES = new Set<PropertyKey>([
  "pixels",
  "ray",
  "groundPoint",
  "wantedTiles",
  "placeCallouts",
] satisfies (keyof View)[]);
/** These methods do not change what the main picture should show. */
const SILENT = new Set<PropertyKey>(["draw", "drawSensor", "aimSensor", "free"] satisfies (keyof View)[]);

/**
 * Makes the wasm view reactive: its getters and queries read the revision, and its other methods bump it.
 * So any change redraws the picture and the panels that depend on the camera.
 */
export function reactiveView(view: View, revision: Revision): View {
  return new Proxy(view, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== "function" || QUERIES.has(name)) revision.read();
      if (typeof member !== "function") return member;
      return (...parameters: unknown[]) => {
        const result: unknown = Reflect.apply(member, target, parameters);
        if (!QUERIES.has(name) && !SILENT.has(name)) revision.bump();
        return result;
      };
    },
  });
}
