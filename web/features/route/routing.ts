import type { Inspection, Route } from "../../engine/protocol.js";
import type { Options } from "../../io/option-names.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import { type MapState, mapState, type OpenMap, type PointerTool } from "../../viewer/open-map.js";
import type { OptionError, ViewOptions } from "../../viewer/options.js";

/** Holds the route on a map, and the picking of its ends. */
export class Routing implements MapState {
  @reactive accessor from: string | undefined;
  @reactive accessor to: string | undefined;
  @reactive accessor route: Route | undefined;

  /** Counts requests, so that an outdated answer is not drawn. */
  #request = 0;
  readonly #tool: PointerTool = {
    onEnd: () => {
      if (!this.route) this.clear();
    },
  };

  constructor(private readonly map: OpenMap) {}

  get isPicking(): boolean {
    return this.map.tool === this.#tool;
  }

  /** Lists the lanes of the route, or of the nearest way if there is no route. */
  get lanes(): string[] {
    return this.route?.lanes ?? this.route?.nearest?.lanes ?? [];
  }

  get chosenIds(): string[] {
    return [...this.lanes, ...(this.route?.nearest && this.to ? [this.to] : [])];
  }

  get options(): Options {
    const lanes = this.route?.lanes;
    return this.route ? { route: [lanes?.[0] ?? this.from, lanes?.at(-1) ?? this.to].join(" to ") } : {};
  }

  clear(): void {
    this.#request++;
    this.from = this.to = this.route = undefined;
    this.#draw();
  }

  startPicking(): void {
    this.clear();
    this.map.setTool(this.#tool);
  }

  async show(from: string, to: string, eitherWay: boolean): Promise<Route> {
    const request = ++this.#request;
    const { route, tile } = await this.map.connection.engine.call("route", from, to, eitherWay);
    if (request === this.#request) {
      [this.from, this.to, this.route] = [from, to, route];
      this.#draw(tile);
    }
    return route;
  }

  /** A change of route also ends the picking. */
  #draw(tile?: Uint8Array): void {
    const { connection, view, graphics } = this.map;
    if (this.isPicking) this.map.setTool(undefined);
    if (!connection.isGone) view.setRoute(graphics.screen, tile);
  }

  async onSelect({ id, lane }: Inspection): Promise<void> {
    if (!this.isPicking || !lane || id === this.from) return;
    if (this.from === undefined) this.from = id;
    // A click does not say which way a two-way lane is meant.
    else await this.show(this.from, id, true);
  }

  async applyOptions({ route }: Partial<ViewOptions>): Promise<OptionError | undefined> {
    try {
      if (route === null) this.clear();
      else if (route) await this.show(...route, false);
      return undefined;
    } catch (error) {
      return { subject: "route", message: messageOf(error) };
    }
  }

  restoreFrom(old: OpenMap) {
    const { from, to } = routingOf(old);
    const restore = () => {
      this.clear();
      return this.applyOptions(from && to ? { route: [from, to] } : {});
    };
    return { key: [from, to], restore };
  }

  copyFrom(old: OpenMap): void {
    if (!routingOf(old).isPicking) return;
    this.startPicking();
    this.from = routingOf(old).from;
  }
}

export const routingOf: (map: OpenMap) => Routing = mapState((map) => new Routing(map));
