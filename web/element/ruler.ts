import type { View } from "../generated/view-webgpu.js";
import type { Connection } from "./connection.js";
import type { Point } from "./gestures.js";
import type { Selection } from "./selection.js";

export interface RulerEnd {
  position: [number, number, number];
  /** Only then is its height known. */
  isOnLane: boolean;
}

/** Measures between two clicks. */
export class Ruler {
  isOn = false;
  ends: RulerEnd[] = [];

  readonly #connection: Connection;
  readonly #view: View;
  readonly #selection: Selection;

  constructor(connection: Connection, view: View, selection: Selection) {
    this.#connection = connection;
    this.#view = view;
    this.#selection = selection;
  }

  setOn(isOn: boolean): void {
    [this.isOn, this.ends] = [isOn, []];
  }

  /** Until the second click, the pointer is the second end. */
  get stretch(): [RulerEnd, RulerEnd] | undefined {
    const [from, to] = this.ends;
    const { cursor, hovered } = this.#selection;
    if (!from || to) return from && to && [from, to];
    const [x, y, z = from.position[2]] = Array.from(cursor ?? []);
    const isKnown = x !== undefined && y !== undefined;
    return isKnown ? [from, { position: [x, y, z], isOnLane: Boolean(hovered?.lane) }] : undefined;
  }

  /** A third end starts anew. */
  async add(point: Point): Promise<void> {
    const [ray, ground] = [this.#view.ray(point.x, point.y), this.#view.groundPoint(point.x, point.y)];
    const onLane = await this.#connection.ask((remote) => remote.surfacePoint(ray));
    const [x = 0, y = 0, z = 0] = onLane ?? ground;
    if (!this.isOn) return;
    this.ends = [...(this.ends.length < 2 ? this.ends : []), { position: [x, y, z], isOnLane: Boolean(onLane) }];
    this.#connection.listener.onChange();
  }
}
