// Holds the link to ROS 2. It is made only when the user asks for it, and outlasts a change of map.

import type { Channel } from "@foxglove/ws-protocol";
import { messageOf } from "../../util/message-of.js";
import { reactive, watch } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { carOf } from "../drive/car.js";
import { Bridge, bridgeAddress } from "./bridge.js";
import { Feed, type FeedContext } from "./feed.js";
import { KINDS } from "./kinds.js";
import { Recorder } from "./recorder.js";
import { Publisher } from "./telemetry.js";
import { Transforms } from "./transforms.js";

const TICK_MS = 1000;

export class Ros implements FeedContext {
  @reactive accessor isOpen = false;
  map: OpenMap | undefined;
  @reactive accessor bridge: Bridge | undefined;
  @reactive accessor refusal: string | undefined;
  /** Ticks by `performance.now()`, so that the age of a silent topic is kept up to date. */
  @reactive accessor now = 0;
  transforms = this.#noTransforms();
  @reactive accessor mapFrame = "map";
  @reactive accessor followsEgo = false;
  readonly ego = new Feed(KINDS.pose, 1, this);
  readonly feeds = [
    this.ego,
    new Feed(KINDS.path, 0, this),
    new Feed(KINDS.objects, 2, this),
    new Feed(KINDS.cloud, 3, this),
  ];
  readonly publisher = new Publisher();
  readonly recorder: Recorder;

  readonly #transformChannels = new WeakSet<Channel>();
  #ticker: ReturnType<typeof setInterval> | undefined;

  constructor({ maps }: Viewer) {
    this.recorder = new Recorder(maps);
    watch(() => {
      this.#subscribe();
    });
    watch(() => {
      if (maps.current) this.#follow(maps.current);
    });
    addEventListener("beforeunload", (event) => {
      if (this.recorder.progress) event.preventDefault();
    });
  }

  toggle(): void {
    this.isOpen = !this.isOpen;
  }

  connect(typed: string): void {
    this.disconnect();
    try {
      this.bridge = new Bridge(bridgeAddress(typed));
      this.#ticker = setInterval(() => (this.now = performance.now()), TICK_MS);
    } catch (error) {
      const isMixed = error instanceof DOMException && error.name === "SecurityError";
      this.refusal = isMixed
        ? "a page on https may reach only wss://, and in some browsers localhost; use roadlens serve"
        : messageOf(error);
    }
  }

  disconnect(): void {
    this.bridge?.close();
    clearInterval(this.#ticker);
    [this.bridge, this.refusal, this.transforms] = [undefined, undefined, this.#noTransforms()];
  }

  /** Keeps the subscriptions in step with the topics on offer and the user's choices. */
  #subscribe(): void {
    for (const channel of this.bridge?.channels.values() ?? []) {
      if (!/^\/tf(_static)?$/.test(channel.topic) || this.#transformChannels.has(channel)) continue;
      this.#transformChannels.add(channel);
      this.bridge?.subscribe(channel, (data) => {
        this.transforms.add(channel, data);
        this.#retryUnplaced();
      });
    }
    for (const feed of this.feeds) feed.subscribe(this.bridge);
  }

  #noTransforms(): Transforms {
    return new Transforms((message) => {
      if (this.bridge) this.bridge.warning = message;
    });
  }

  /** Draws the feeds again that lacked a transform, after a frame has become known. */
  #retryUnplaced(except?: Feed): void {
    for (const feed of this.feeds) if (feed.lacksTransform && feed !== except) feed.draw();
  }

  setMapFrame(frame: string): void {
    this.mapFrame = frame.trim() || "map";
    for (const feed of this.feeds) feed.draw();
  }

  onDrawn(drawn: Feed): void {
    // Odometry defines a frame too.
    if (drawn === this.ego) this.#retryUnplaced(drawn);
    this.keepUpWithEgo();
  }

  keepUpWithEgo(): void {
    const [{ middle }, view] = [this.ego, this.map?.view];
    if (view && this.followsEgo && middle.length > 0)
      view.restoreCamera(Float64Array.of(...middle, ...view.camera.slice(middle.length)));
  }

  #follow(map: OpenMap): void {
    this.publisher.follow(carOf(map).driving, this.bridge);
    if (map === this.map) return;
    const left = this.map;
    if (left && !left.connection.isGone)
      for (const slot of this.feeds.keys()) left.view.setObservation(left.graphics.screen, slot);
    this.map = map;
    for (const feed of this.feeds) feed.draw();
  }
}
