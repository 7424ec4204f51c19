import { reactive } from "../../util/reactive.js";
import { prefersReducedMotion } from "../../viewer/reduced-motion.js";

/** Holds the titles of the cameras that follow the car, in the view's order. */
export const CAR_CAMERAS = ["Chase", "Driver", "Overhead"];

/** Holds what the user wants of a map's car. This exists before the code that drives it has been fetched. */
export class CarState {
  @reactive accessor isWanted = true;
  @reactive accessor isPaused = prefersReducedMotion();
}
