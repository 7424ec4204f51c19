// Changes a map's annotations as the user asks.

import type { Inspection } from "../../engine/protocol.js";
import type { Annotations, Content, Mark, Step } from "../../io/annotations.js";
import { reactive } from "../../util/reactive.js";
import type { Point } from "../../viewer/gestures.js";
import { currentOptions } from "../../viewer/map-options.js";
import type { OpenMap, PointerTool } from "../../viewer/open-map.js";
import type { Figure } from "../annotations/figure.js";
import { COLOURS } from "../annotations/marks.js";

/** Each mode has its title, and says what a click on the map adds. */
export const MODES = {
  item: ["Lane", "Click a lane, a signal or an object to highlight it."],
  road: ["Road", "Click a road to highlight it."],
  junction: ["Junction", "Click a junction to highlight it."],
  note: ["Note", "Click where the note belongs."],
  width: ["Width", "Click a lane to show its width."],
  distance: ["Distance", "Click the two ends."],
} as const;

export type Mode = keyof typeof MODES;

const rounded = (value: number) => String(Number(value.toFixed(2)));

function nameIn(mode: Mode, { id, lane }: Inspection): string | undefined {
  if (mode === "road") return lane?.road ? `road:${lane.road.id}` : undefined;
  if (mode === "junction") return lane?.junction ? `junction:${lane.junction}` : undefined;
  return id;
}

/** New marks go into the step that is shown, or into the figure if it has no steps. */
export class Authoring implements PointerTool {
  @reactive accessor mode: Mode = "item";
  /** This is the first end of a distance. */
  @reactive accessor start: { place: string; position: number[] } | undefined;

  constructor(
    readonly map: OpenMap,
    readonly figure: Figure,
  ) {}

  get isPointing(): boolean {
    return this.map.tool === this;
  }

  get content(): Content {
    return this.figure.step ?? this.figure.annotations;
  }

  choose(mode: Mode): void {
    const isOn = !this.isPointing || mode !== this.mode;
    [this.mode, this.start] = [mode, undefined];
    this.map.setTool(isOn ? this : undefined);
  }

  onEnd(): void {
    this.start = undefined;
  }

  async click(point: Point): Promise<void> {
    const [x = 0, y = 0] = this.map.view.groundPoint(point.x, point.y);
    const [{ mode, start }, item] = [this, await this.map.selection.pick(point)];
    if (!this.isPointing) return;
    // A place along a lane moves with the lane, in a later version of the map.
    const onLane = item?.lane && `${item.id} at ${rounded(item.lane.s)}`;
    const elsewhere = (item?.position ?? [x, y]).map(rounded).join();
    const place = item?.lane && onLane ? `${onLane} offset ${rounded(item.lane.offset)}` : elsewhere;
    if (mode === "note") await this.#add({ kind: "note", at: place, text: "Note" });
    else if (mode === "width") await this.#add(onLane ? { kind: "dimension", at: onLane } : undefined);
    else if (mode !== "distance") await this.#highlight(item ? nameIn(mode, item) : undefined);
    else {
      this.start = start ? undefined : { place, position: item?.position ?? [x, y, this.map.view.camera[2] ?? 0] };
      if (start) await this.#add({ kind: "dimension", from: start.place, to: place });
    }
  }

  #highlight(items: string | undefined): Promise<void> {
    const [used, names] = [this.content.marks.filter(({ kind }) => kind === "highlight"), [...COLOURS.keys()]];
    const colour =
      names.find((name) => used.every((mark) => mark.colour !== name)) ?? names[used.length % names.length];
    return this.#add(items === undefined ? undefined : { kind: "highlight", items, colour });
  }

  async #add(mark: Mark | undefined): Promise<void> {
    const { ui } = this.map;
    if (mark) await this.changeContent({ marks: [...this.content.marks, mark] });
    else ui.showToast(MODES[this.mode][1]);
    if (mark?.kind !== "note") return;
    await ui.focus(".annotate li:last-child input");
    (ui.root.activeElement as Partial<HTMLInputElement> | null)?.select?.();
  }

  changeContent(changes: Partial<Step>): Promise<void> {
    const { annotations, step, stepIndex } = this.figure;
    return this.figure.change(
      step
        ? { ...annotations, steps: annotations.steps.with(stepIndex, { ...step, ...changes }) }
        : { ...annotations, ...changes },
    );
  }

  /** The view then shows the marks at any size of screen. */
  frameMarks(): Promise<void> {
    const { figure, map } = this;
    const isTop = map.view.isTopView;
    if (figure.step) void this.changeContent({ view: isTop ? "top of annotations" : "annotations" });
    return figure.change(figure.annotations, figure.stepIndex, { subject: "annotations", isTop });
  }

  /** Gives the options of a step that shows what is on screen. */
  #onScreen(): Partial<Step> {
    const { view, route, layers, colouring, time } = currentOptions(this.map);
    const options = Object.entries({ view, route, layers, colouring, time });
    return Object.fromEntries(options.map(([name, value]) => [name, value ?? undefined]));
  }

  keepView(): Promise<void> {
    return this.changeContent(this.#onScreen());
  }

  /** The first step takes the marks that have been made so far. */
  addStep(): Promise<void> {
    const { annotations, step, stepIndex } = this.figure;
    const { dim, marks, steps } = annotations;
    const added = {
      name: `Step ${String(steps.length + 1)}`,
      ...this.#onScreen(),
      dim: step?.dim ?? dim,
      marks: step ? [] : marks,
    };
    const changed: Annotations = step
      ? { ...annotations, steps: steps.toSpliced(stepIndex + 1, 0, added) }
      : { dim: false, marks: [], steps: [added] };
    return this.figure.change(changed, step ? stepIndex + 1 : 0);
  }

  /** The marks of the last step stay, as the figure's own. */
  removeStep(): Promise<void> {
    const { annotations, step, stepIndex } = this.figure;
    const steps = annotations.steps.toSpliced(stepIndex, 1);
    const kept = steps.length === 0 && step ? { dim: step.dim, marks: [...annotations.marks, ...step.marks] } : {};
    return this.figure.change({ ...annotations, ...kept, steps }, Math.max(stepIndex - 1, 0));
  }
}
