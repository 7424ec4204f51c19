// Draws one topic on the map. Only its latest message is kept, so a slow screen does not fall behind.

import type { Channel } from "@foxglove/ws-protocol";
import { MESSAGE_KINDS } from "../../engine/protocol.js";
import { LatestOnly } from "../../util/latest-only.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Bridge } from "./bridge.js";
import { bytesOf, type Kind, typeOf } from "./kinds.js";
import type { Transforms } from "./transforms.js";

/** These topics are never chosen by default: our own would echo, and a map's point cloud can take gigabytes. */
const NEVER_DEFAULT = /^\/(roadlens|map)\//;
/** `heardAt` is measured by `performance.now()`. */
const NO_COUNTS = { received: 0, dropped: 0, heardAt: 0 };

export interface FeedContext {
  map: OpenMap | undefined;
  readonly transforms: Transforms;
  readonly mapFrame: string;
  onDrawn(feed: Feed): void;
}

export class Feed {
  /** Is undefined until the user chooses, and empty for no topic. */
  @reactive accessor choice: string | undefined;
  @reactive accessor channel: Channel | undefined;
  /** These are published once per drawn message, so that a fast topic does not render the card more often. */
  @reactive accessor counts = { ...NO_COUNTS };
  @reactive accessor fault: string | undefined;
  lacksTransform = false;
  /** Holds the centre of what is drawn, in map coordinates. It is empty while nothing is drawn. */
  @reactive accessor middle: number[] = [];

  #counts = { ...NO_COUNTS };
  #latest: { channel: Channel; data: ArrayBufferView; isTaken: boolean } | undefined;
  #unsubscribe: (() => void) | undefined;
  readonly #drawing = new LatestOnly();

  /** `slot` says which of the view's overlays this feed draws to. */
  constructor(
    readonly kind: Kind,
    private readonly slot: number,
    private readonly context: FeedContext,
  ) {}

  offered(bridge: Bridge | undefined): Channel[] {
    return [...(bridge?.channels.values() ?? [])].filter(
      ({ schemaName }) => MESSAGE_KINDS[schemaName] === this.kind.name,
    );
  }

  /** Subscribes to the chosen topic, or else to the likeliest. What was drawn stays if the connection is lost. */
  subscribe(bridge: Bridge | undefined): void {
    const offered = this.offered(bridge);
    const likeliest = () =>
      offered.find(({ topic }) => this.kind.defaultTopic.test(topic)) ??
      offered.find(({ topic }) => !NEVER_DEFAULT.test(topic));
    const channel = this.choice === undefined ? likeliest() : offered.find(({ topic }) => topic === this.choice);
    const isOther = channel ? channel.topic !== this.#latest?.channel.topic : !bridge || this.choice === "";
    if (isOther && this.#latest) {
      [this.#latest, this.#counts] = [undefined, { ...NO_COUNTS }];
      this.draw();
    }
    if (channel === this.channel) return;
    this.#unsubscribe?.();
    this.channel = channel;
    this.#unsubscribe =
      channel &&
      bridge?.subscribe(channel, (data) => {
        if (this.#latest?.isTaken === false) this.#counts.dropped++;
        [this.#latest, this.#counts.heardAt] = [{ channel, data, isTaken: false }, performance.now()];
        this.#counts.received++;
        this.draw();
      });
  }

  async #tile(map: OpenMap) {
    if (!this.#latest) return undefined;
    this.#latest.isTaken = true;
    const [{ transforms, mapFrame }, { channel, data }] = [this.context, this.#latest];
    // A transform that comes before the answer must have the message drawn again.
    this.lacksTransform ||= this.middle.length === 0;
    transforms.send(map.connection);
    const observation = await map.connection.tools.call("placeObservation", typeOf(channel), bytesOf(data), mapFrame);
    this.lacksTransform = "unplaced" in observation;
    if ("unplaced" in observation) throw new Error(`no transform leads from ${mapFrame} to ${observation.unplaced}`);
    return observation.tile;
  }

  draw(): void {
    void this.#drawing.run(async () => {
      const { map } = this.context;
      if (!map) return;
      const [outcome] = await Promise.allSettled([this.#tile(map)]);
      if (map !== this.context.map || map.connection.isGone) return;
      this.counts = { ...this.#counts };
      this.fault = outcome.status === "rejected" ? messageOf(outcome.reason) : undefined;
      this.middle = Array.from(
        map.view.setObservation(map.graphics.screen, this.slot, outcome.status === "fulfilled" ? outcome.value : null),
      );
      this.context.onDrawn(this);
      await new Promise(requestAnimationFrame);
    });
  }
}
