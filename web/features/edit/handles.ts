// Lets the user drag a lane's ends onto other lanes, and a boundary's points.

import { html, nothing } from "lit/html.js";
import type { Edit } from "../../engine/protocol.js";
import { cssText } from "../../ui/format.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { Point } from "../../viewer/gestures.js";
import { line, mark, pixelOf } from "../../viewer/marks.js";
import type { EditTarget, Subject } from "./edit-target.js";

const SNAP_PIXELS = 10;
/** A press that moves fewer pixels does nothing. */
const SLOP = 4;
/** Points that are closer than this many pixels are left out until the user zooms in. */
const POINT_SPACING = 12;
const MAX_POINTS = 400;

type Position = [number, number, number];

/** Says where a drag has got to, and what dropping there would do. */
interface Aim {
  position?: ArrayLike<number>;
  text?: string;
  edit?: Edit;
}

type Aimer = (at: Point, isFree: boolean) => Promise<Aim>;

function linkAimer(subject: Subject, isExit: boolean, links: string[]): Aimer {
  return async (at) => {
    const { map, id: lane } = subject;
    await map.selection.hover(at);
    // An earlier edit may have been shown meanwhile.
    if (map !== subject.map) return linkAimer(subject, isExit, links)(at, false);
    const { hovered } = map.selection;
    if (!hovered?.lane || hovered.id === lane)
      return { position: hovered?.position ?? map.view.groundPoint(at.x, at.y) };
    const [other, isLinked] = [hovered.id, !links.includes(hovered.id)];
    const text = `${isLinked ? "Connect to" : "Disconnect from"} ${other}`;
    return { position: hovered.position, text, edit: { link: { lane, isExit, other, isLinked } } };
  };
}

function pointAimer(subject: Subject, from: Position): Aimer {
  return async ({ x, y }, isFree) => {
    const [{ view, connection }, item] = [subject.map, subject.id];
    const [ray, reach] = [view.ray(x, y), isFree ? 0 : SNAP_PIXELS * view.metresPerPixel];
    const dragged = await connection.engine.ask("dragged", from, ray, reach);
    if (connection !== subject.map.connection) return pointAimer(subject, from)({ x, y }, isFree);
    if (!dragged) return {};
    const { position: to, isSnapped } = dragged;
    const text = `${Math.hypot(to[0] - from[0], to[1] - from[1]).toFixed(2)} m${isSnapped ? ", snapped" : ""}`;
    return { position: to, text, edit: { point: { item, from, to } } };
  };
}

class Drag {
  @reactive accessor aim: Aim = {};

  constructor(
    readonly subject: Subject,
    readonly from: Position,
    readonly start: Point,
    readonly aimer: Aimer,
  ) {}
}

export class Handles {
  @reactive private accessor drag: Drag | undefined;
  readonly #aiming = new LatestOnly();

  constructor(private readonly editing: EditTarget) {}

  readonly #move = (event: PointerEvent): Promise<void> => {
    const [drag, box] = [this.drag, this.editing.ui.find(".stage")?.getBoundingClientRect()];
    return this.#aiming.run(async () => {
      if (!drag || !box || drag.subject.map.connection.isGone) return;
      const isMoved = Math.hypot(event.clientX - drag.start.x, event.clientY - drag.start.y) >= SLOP;
      drag.aim = isMoved
        ? await drag.aimer({ x: event.clientX - box.left, y: event.clientY - box.top }, event.altKey)
        : {};
    });
  };

  readonly #drop = async (event: PointerEvent): Promise<void> => {
    const drag = this.drag;
    await this.#move(event);
    if (drag?.aim.edit && drag === this.drag) void this.editing.apply(drag.subject.map, drag.aim.edit);
    if (drag === this.drag) this.#cancel();
  };

  readonly #cancel = (): void => {
    this.drag = undefined;
  };

  #handle(subject: Subject, from: Position, at: Point | undefined, [kind, title]: [string, string], aimer: Aimer) {
    const grab = (event: PointerEvent) => {
      if (event.button !== 0) return;
      // The map keeps the focus, so that Esc ends the drag.
      event.preventDefault();
      void this.editing.ui.focus();
      (event.target as Element).setPointerCapture(event.pointerId);
      this.drag = new Drag(subject, from, { x: event.clientX, y: event.clientY }, aimer);
    };
    const style = at && cssText({ left: `${at.x.toFixed(1)}px`, top: `${at.y.toFixed(1)}px` });
    return style && html`<span class="handle ${kind}" title=${title} .style=${style} @pointerdown=${grab}></span>`;
  }

  #points(subject: Subject) {
    const { map, points } = subject;
    const pixels = map.view.pixels(Float64Array.from(points.flat()));
    const shown: [Position, Point][] = [];
    points.forEach((point, index) => {
      const [x = NaN, y = NaN] = pixels.subarray(2 * index);
      const last = shown.at(-1)?.[1];
      const isApart = !last || Math.hypot(last.x - x, last.y - y) >= POINT_SPACING;
      if (isApart && x > 0 && y > 0 && x < innerWidth && y < innerHeight && shown.length < MAX_POINTS)
        shown.push([point, { x, y }]);
    });
    return shown.map(([point, at]) =>
      this.#handle(subject, point, at, ["of-point", "Drag to move the point"], pointAimer(subject, point)),
    );
  }

  render(subject: Subject | undefined) {
    if (this.drag?.subject.map !== subject?.map || this.drag?.subject.id !== subject?.id) this.drag = undefined;
    if (!subject) return undefined;
    const [{ view }, drag] = [subject.map, this.drag];
    const ends = subject.lane?.ends.map(({ handle, links }, end) => {
      const look: [string, string] = [
        links.length > 0 ? "of-end" : "of-end loose",
        `Drag the ${end === 0 ? "start" : "end"} onto a lane`,
      ];
      return this.#handle(subject, handle, pixelOf(view, handle), look, linkAimer(subject, end === 1, links));
    });
    const to = drag?.aim.position && Array.from(drag.aim.position);
    return html`<div
      class="marks"
      aria-hidden="true"
      @pointermove=${this.#move}
      @pointerup=${this.#drop}
      @pointercancel=${this.#cancel}
    >
      ${this.#points(subject)} ${ends}
      ${drag && to ? [line(view, "of-ruler", [drag.from, to]), mark(view, "dot of-ruler", to)] : nothing}
      ${drag?.aim.text ? mark(view, "length", to, drag.aim.text) : nothing}
    </div>`;
  }
}
