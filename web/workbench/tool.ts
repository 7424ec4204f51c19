import type { Place } from "../element/desk.js";
import type { OpenMap } from "../element/open-map.js";

/** A part of the app that is fetched when it is first used. */
export interface Tool {
  readonly isOpen: boolean;
  /** Whether it holds work that is in no map and no file yet. */
  readonly hasUnsavedWork?: boolean;
  toggle(map: OpenMap): void;
  /** What it adds to each place on the screen. */
  readonly parts: Partial<Record<Place, (map: OpenMap) => unknown>>;
  /** Anything on screen may have changed. */
  follow?(map: OpenMap): void;
  /** Says whether it has a use for a key. */
  takeKey?(event: KeyboardEvent, map: OpenMap): boolean;
}
