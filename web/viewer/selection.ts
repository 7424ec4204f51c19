import type { Inspection, Spelling } from "../engine/protocol.js";
import type { View } from "../generated/view-webgpu.js";
import { LatestOnly } from "../util/latest-only.js";
import { reactive } from "../util/reactive.js";
import type { Connection } from "./connection.js";
import type { Point } from "./gestures.js";

type Slot = "hovered" | "selected";

interface SelectionListener {
  /** Is called when another item, or none, becomes selected. */
  onChange(id: string | null): void;
  /** Is called on every selection, even of the same item. The selection waits for it. */
  onSelect(item: Inspection): Promise<unknown>;
}

/** Holds what the user points at, and what they have selected. */
export class Selection {
  @reactive accessor hovered: Inspection | null = null;
  @reactive accessor selected: Inspection | null = null;
  /** Lists the ways to write the selection's position. */
  @reactive accessor spellings: Spelling[] = [];
  /** Holds the pointer's position on the ground, on a lane or not. */
  @reactive accessor cursor: ArrayLike<number> | null = null;
  /** Holds a position that was searched for and has no item. */
  @reactive accessor point: [number, number, number] | null = null;
  /** Is true while a selection waits for the worker. */
  @reactive accessor isBusy = false;
  /** Resolves once the last requested selection is made. */
  settled: Promise<unknown> = Promise.resolve();

  readonly #connection: Connection;
  readonly #view: View;
  readonly #listener: SelectionListener;
  readonly #picking = new LatestOnly();
  /** Counts requests, so that an outdated answer is dropped. */
  readonly #requests = { hovered: 0, selected: 0 };

  constructor(connection: Connection, view: View, listener: SelectionListener) {
    this.#connection = connection;
    this.#view = view;
    this.#listener = listener;
  }

  /** Returns the name by which `selectById` restores the selection, with its position on a lane. */
  get name(): string | undefined {
    const { id, lane } = this.selected ?? {};
    if (!lane) return id;
    const [s = "", offset = ""] = [lane.s, lane.offset].map((length) => String(Number(length.toFixed(3))));
    return `${id ?? ""} at ${s}${offset === "0" ? "" : ` offset ${offset}`}`;
  }

  pick(point: Point): Promise<Inspection | null> {
    const ray = this.#view.ray(point.x, point.y);
    return this.#connection.engine.ask("pick", ray);
  }

  /** Says whether the answer was still wanted when it came. */
  async #show(slot: Slot, answer: Promise<Inspection | null> | Inspection | null): Promise<boolean> {
    const connection = this.#connection;
    const { graphics } = connection;
    const [request, isSelecting] = [++this.#requests[slot], slot === "selected"];
    const found = await answer;
    const isOther = found?.id !== this[slot]?.id;
    const [highlight, spellings] = await Promise.all([
      found && isOther ? connection.engine.ask("highlight", found.id) : null,
      found && isSelecting ? connection.engine.ask("spellings", found.position, found.id, found.lane?.s ?? null) : null,
    ]);
    if (connection.isGone || request !== this.#requests[slot]) return false;
    this[slot] = found;
    if (isSelecting) this.spellings = spellings ?? [];
    if (isOther) {
      if (highlight) this.#view.highlight(graphics.screen, isSelecting, highlight.feature, highlight.tile);
      else this.#view.clearHighlight(isSelecting);
      if (isSelecting) this.#listener.onChange(found?.id ?? null);
    }
    if (isSelecting && found) {
      this.point = null;
      await this.#listener.onSelect(found);
    }
    return true;
  }

  hover(pointer: Point | null): Promise<void> {
    return this.#picking.run(async () => {
      if (this.#connection.isGone) return;
      const ground = pointer && this.#view.groundPoint(pointer.x, pointer.y);
      await this.#show("hovered", pointer && this.pick(pointer));
      this.cursor = this.hovered?.position ?? ground?.slice(0, 2) ?? null;
    });
  }

  /** Selects an item without moving the camera. Returns false if a later selection won, or the map is gone. */
  async select(item: Promise<Inspection | null> | Inspection | null): Promise<boolean> {
    const showing = this.#show("selected", item);
    const settled = Promise.allSettled([showing]);
    [this.settled, this.isBusy] = [settled, true];
    await settled;
    if (this.settled === settled) this.isBusy = false;
    return (await showing) && !this.#connection.isGone;
  }

  selectById(id: string | null): Promise<boolean> {
    return this.select(id === null ? null : this.#connection.engine.ask("inspect", id));
  }

  /** Selects an item and brings it into view. */
  async selectAndReveal(id: string): Promise<void> {
    const found = await this.#connection.engine.call("inspect", id);
    if (!found) throw new Error(`The map has no "${id}".`);
    if (!(await this.select(found))) return;
    this.#view.reveal(...found.position);
  }

  /** Selects an item and fills the view with it. */
  async selectAndFit(id: string): Promise<void> {
    if (!(await this.selectById(id))) return;
    this.#view.fitSelection();
  }
}
