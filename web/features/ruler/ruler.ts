import { reactive } from "../../util/reactive.js";
import type { Point } from "../../viewer/gestures.js";
import { type MapState, mapState, type OpenMap, type PointerTool } from "../../viewer/open-map.js";

/** A point that lies more metres under a lane cannot be seen, and so is not meant. */
const MAX_BURIED = 0.2;

export interface RulerEnd {
  position: [number, number, number];
  /** The height is known only on a lane, or at a point of a cloud. */
  hasHeight: boolean;
}

/** Measures between two clicks. */
export class Ruler implements MapState, PointerTool {
  @reactive accessor ends: RulerEnd[] = [];

  constructor(private readonly map: OpenMap) {}

  get isOn(): boolean {
    return this.map.tool === this;
  }

  onEnd(): void {
    this.ends = [];
  }

  copyFrom(old: OpenMap): void {
    if (!rulerOf(old).isOn) return;
    this.map.setTool(this);
    this.ends = rulerOf(old).ends;
  }

  /** Until the second click, the pointer is the second end. */
  get stretch(): [RulerEnd, RulerEnd] | undefined {
    const [from, to] = this.ends;
    const { cursor, hovered } = this.map.selection;
    if (!from || to) return from && to && [from, to];
    const [x, y, z = from.position[2]] = Array.from(cursor ?? []);
    const isKnown = x !== undefined && y !== undefined;
    return isKnown ? [from, { position: [x, y, z], hasHeight: Boolean(hovered?.lane) }] : undefined;
  }

  /** A third click starts a new measurement. */
  async click(point: Point): Promise<void> {
    const [ray, ground] = [this.map.view.ray(point.x, point.y), this.map.view.groundPoint(point.x, point.y)];
    const [onLane, ...snapped] = await Promise.all([
      this.map.connection.engine.ask("surfacePoint", ray),
      ...this.map.states.flatMap((state) => state.snap?.(point) ?? []),
    ]);
    const hit = snapped.find((at) => at && (!onLane || at[2] >= onLane[2] - MAX_BURIED)) ?? onLane;
    const [x = 0, y = 0, z = 0] = hit ?? ground;
    if (!this.isOn) return;
    this.ends = [...(this.ends.length < 2 ? this.ends : []), { position: [x, y, z], hasHeight: Boolean(hit) }];
  }
}

export const rulerOf: (map: OpenMap) => Ruler = mapState((map) => new Ruler(map));

export function toggleRuler(map: OpenMap): void {
  const ruler = rulerOf(map);
  map.setTool(ruler.isOn ? undefined : ruler);
}
