import type { Route } from "../generated/Route.js";

type Find = (from: string, to: string, eitherWay: boolean) => Promise<{ route: Route; tile: Uint8Array }>;

/** The route on a map, and the picking of its ends. */
export class Routing {
  isPicking = false;
  from: string | undefined;
  to: string | undefined;
  route: Route | undefined;

  readonly #find: Find;
  readonly #draw: (tile?: Uint8Array) => void;
  /** Counts requests, so that an answer that has been overtaken is not drawn. */
  #request = 0;

  constructor(find: Find, draw: (tile?: Uint8Array) => void) {
    this.#find = find;
    this.#draw = draw;
  }

  /** Those of the route, or of the nearest way where there is none. */
  get lanes(): string[] {
    return this.route?.lanes ?? this.route?.nearest?.lanes ?? [];
  }

  clear(): void {
    this.#request++;
    this.isPicking = false;
    this.from = this.to = this.route = undefined;
    this.#draw();
  }

  startPicking(): void {
    this.clear();
    this.isPicking = true;
  }

  /** Takes a lane that has been selected as the next end, if one is wanted. */
  async offer(lane: string): Promise<void> {
    if (!this.isPicking || lane === this.from) return;
    if (this.from === undefined) this.from = lane;
    // A click does not say which way a two-way lane is meant.
    else await this.show(this.from, lane, true);
  }

  async show(from: string, to: string, eitherWay: boolean): Promise<Route> {
    const request = ++this.#request;
    const { route, tile } = await this.#find(from, to, eitherWay);
    if (request === this.#request) {
      [this.isPicking, this.from, this.to, this.route] = [false, from, to, route];
      this.#draw(tile);
    }
    return route;
  }
}
