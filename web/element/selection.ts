import type { Inspection } from "../generated/Inspection.js";
import type { Spelling } from "../generated/Spelling.js";
import type { View } from "../generated/view-webgpu.js";
import type { Connection } from "./connection.js";
import { LatestOnly } from "./latest-only.js";
import type { Point } from "./gestures.js";

type Slot = "hovered" | "selected";

/** What the user points at, and what they have pinned. */
export class Selection {
  hovered: Inspection | null = null;
  selected: Inspection | null = null;
  /** The ways to write the position of what is selected. */
  spellings: Spelling[] = [];
  /** The pointer's place on the ground, on a lane or not. */
  cursor: ArrayLike<number> | null = null;
  /** Resolves once what was last asked for is selected. */
  settled: Promise<unknown> = Promise.resolve();

  readonly #connection: Connection;
  readonly #view: View;
  readonly #onSelected: (found: Inspection) => Promise<void>;
  readonly #picking = new LatestOnly();
  /** Counts requests, so that an answer that has been overtaken is dropped. */
  readonly #requests = { hovered: 0, selected: 0 };

  constructor(connection: Connection, view: View, onSelected: (found: Inspection) => Promise<void>) {
    this.#connection = connection;
    this.#view = view;
    this.#onSelected = onSelected;
  }

  /** The name by which `pinNamed` brings back what is selected, with the place on a lane. */
  get name(): string | undefined {
    const { id, lane } = this.selected ?? {};
    if (!lane) return id;
    const [s = "", offset = ""] = [lane.s, lane.offset].map((length) => String(Number(length.toFixed(3))));
    return `${id ?? ""} at ${s}${offset === "0" ? "" : ` offset ${offset}`}`;
  }

  pick(point: Point): Promise<Inspection | null> {
    const ray = this.#view.ray(point.x, point.y);
    return this.#connection.ask((remote) => remote.pick(ray));
  }

  /** Says whether the answer was still wanted when it came. */
  async #show(slot: Slot, answer: Promise<Inspection | null> | Inspection | null): Promise<boolean> {
    const connection = this.#connection;
    const { graphics, listener } = connection;
    const [request, isPinning] = [++this.#requests[slot], slot === "selected"];
    const found = await answer;
    const isOther = found?.id !== this[slot]?.id;
    const [lit, spellings] = await Promise.all([
      found && isOther ? connection.ask((remote) => remote.highlight(found.id)) : null,
      found && isPinning ? connection.ask((remote) => remote.spellings(found.position, found.id, found.lane?.s)) : null,
    ]);
    if (connection.isGone || request !== this.#requests[slot]) return false;
    this[slot] = found;
    if (isPinning) this.spellings = spellings ?? [];
    if (isOther) {
      if (lit) this.#view.highlight(graphics.screen, isPinning, lit.feature, lit.tile);
      else this.#view.clearHighlight(isPinning);
      listener.onRedraw();
      if (isPinning) listener.onSelect(found?.id ?? null);
    }
    if (isPinning && found) await this.#onSelected(found);
    listener.onChange();
    return true;
  }

  hover(pointer: Point | null): Promise<void> {
    return this.#picking.run(async () => {
      if (this.#connection.isGone) return;
      const ground = pointer && this.#view.groundPoint(pointer.x, pointer.y);
      await this.#show("hovered", pointer && this.pick(pointer));
      this.cursor = this.hovered?.position ?? ground?.slice(0, 2) ?? null;
      this.#connection.listener.onChange();
    });
  }

  /** Selects an item and leaves the camera. Says whether that was still wanted, of a map that is still there. */
  async pin(item: Promise<Inspection | null> | Inspection | null): Promise<boolean> {
    const showing = this.#show("selected", item);
    this.settled = Promise.allSettled([showing]);
    return (await showing) && !this.#connection.isGone;
  }

  pinNamed(id: string | null): Promise<boolean> {
    return this.pin(id === null ? null : this.#connection.ask((remote) => remote.inspect(id)));
  }

  /** Selects an item and brings it into view. */
  async select(id: string): Promise<void> {
    const found = await this.#connection.worker.call((remote) => remote.inspect(id));
    if (!found) throw new Error(`The map has no lane "${id}".`);
    if (!(await this.pin(found))) return;
    this.#view.reveal(...found.position);
    this.#connection.listener.onRedraw();
  }

  /** Selects an item and fills the view with it. */
  async visit(id: string): Promise<void> {
    if (!(await this.pinNamed(id))) return;
    this.#view.fitSelection();
    this.#connection.listener.onRedraw();
  }
}
