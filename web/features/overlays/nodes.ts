// Keeps the nodes of one dataset in a view in step with the camera.

import type { DatasetNode, Viewpoint } from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Tools } from "./overlay.js";

/** After so many nodes, the camera is looked at again. */
const NODES_AT_ONCE = 6;
/** While the camera keeps moving, at most so many tiles stand in for those that have not come. */
const MAX_STALE = 200;
/** A node's number has its level in the high bits, so that finer tiles cover coarser ones. */
const LEVEL_STEP = 2 ** 24;
const POINT_BYTES = 16;

type Key = [number, number, number];

export interface NodeRequest {
  worker: Tools;
  viewpoint: Viewpoint;
  /** Nodes of another look are replaced. */
  look: { version: number; isDraped: boolean; colour: number };
  /** Points add to one another, so those that are not wanted need not stand in for others. */
  isAdditive: boolean;
  pictureOf?: (key: Key) => Promise<ImageData | undefined>;
  /** Is called once all wanted nodes are in the view. */
  onComplete?: () => void;
}

export interface NodeStyle {
  opacity: number;
  /** Says whether it covers the lanes that lie about as high. */
  isOnTop: boolean;
  /** These are the heights that are shown, and perhaps those of the colour scale. */
  ranges: number[];
}

export class Nodes {
  /** Holds the view's number of each node, and the count of its points. */
  readonly #shown = new Map<string, { number: number; points: number }>();
  readonly #updating = new LatestOnly();
  #request: NodeRequest | undefined;
  #style: NodeStyle | undefined;
  #count = 0;

  constructor(
    private readonly map: OpenMap,
    private readonly slot: number,
  ) {}

  get isBusy(): boolean {
    return this.#updating.isBusy;
  }

  get pointCount(): number {
    return [...this.#shown.values()].reduce((sum, { points }) => sum + points, 0);
  }

  /** Without a request, all nodes go. Nothing happens unless something has changed. */
  show(request: NodeRequest | undefined, style = this.#style): void {
    const [before, isRestyled] = [this.#request, JSON.stringify(style) !== JSON.stringify(this.#style)];
    const text = (request?: NodeRequest) => JSON.stringify([request?.viewpoint, request?.look]);
    [this.#request, this.#style] = [request, style];
    if (isRestyled) this.#restyle();
    if (request?.worker !== before?.worker) this.#drop([...this.#shown.keys()]);
    if (request?.worker !== before?.worker || text(request) !== text(before)) this.#updateSoon();
  }

  #updateSoon(): void {
    void this.#updating.run(async () => this.#request && this.#update(this.#request).catch(() => undefined));
  }

  #restyle(): void {
    const [style, { view, connection }] = [this.#style, this.map];
    if (style && !connection.isGone)
      view.styleNodes(this.slot, style.opacity, style.isOnTop, Float64Array.from(style.ranges));
  }

  #drop(names: string[]): void {
    const { view, connection } = this.map;
    for (const name of names) {
      if (!connection.isGone)
        view.setLinesNode(connection.graphics.screen, this.slot, this.#shown.get(name)?.number ?? 0);
      this.#shown.delete(name);
    }
  }

  #upload(node: DatasetNode, number: number, picture: ImageData | undefined): void {
    const [{ view, graphics }, { slot }] = [this.map, this];
    if (node.shape === "points")
      view.setPointsNode(graphics.screen, slot, number, Float64Array.from(node.origin), node.points);
    else if (node.shape === "lines") view.setLinesNode(graphics.screen, slot, number, node.tile);
    else {
      const image = picture
        ? ([picture.width, picture.height, new Uint8Array(picture.data.buffer)] as const)
        : node.image;
      if (image)
        view.setRasterNode(
          graphics.screen,
          slot,
          number,
          Float64Array.of(...node.origin, image[0], image[1]),
          node.grid,
          image[2],
        );
    }
    this.#restyle();
  }

  async #update({ worker, viewpoint, look, isAdditive, pictureOf, onComplete }: NodeRequest): Promise<void> {
    const isCurrent = () => this.#request?.worker === worker && !this.map.connection.isGone;
    const keys = await worker.call("wantedNodes", viewpoint);
    if (!isCurrent()) return;
    const wanted = new Map(keys.map((key) => [[...key, ...Object.values(look)].join(), key]));
    const stale = () => [...this.#shown.keys()].filter((name) => !wanted.has(name));
    const lacking = [...wanted].filter(([name]) => !this.#shown.has(name));
    this.#drop(isAdditive ? stale() : stale().slice(0, -MAX_STALE));
    const fetchNode = async ([name, key]: [string, Key]) => {
      const [node, picture] = await Promise.all([
        worker.call("datasetNode", key, look.isDraped, look.colour),
        pictureOf?.(key),
      ]);
      if (!isCurrent()) return;
      const number = key[0] * LEVEL_STEP + (this.#count++ % LEVEL_STEP);
      this.#shown.set(name, { number, points: node?.shape === "points" ? node.points.length / POINT_BYTES : 0 });
      if (node) this.#upload(node, number, picture);
    };
    await Promise.all(lacking.slice(0, NODES_AT_ONCE).map(fetchNode));
    if (lacking.length > NODES_AT_ONCE) this.#updateSoon();
    else {
      this.#drop(stale());
      onComplete?.();
    }
  }
}
