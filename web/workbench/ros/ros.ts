// The link to ROS 2. It is made only when the user asks for it, and outlasts a change of map.

import type { Channel } from "@foxglove/ws-protocol";
import { html } from "lit";
import type { Desk } from "../../element/desk.js";
import type { OpenMap } from "../../element/open-map.js";
import { mark } from "../../element/panels/marks.js";
import { causeOf } from "../../element/cause.js";
import { wearStyles } from "../styles.js";
import type { Tool } from "../tool.js";
import { Bridge, bridgeAddress } from "./bridge.js";
import { rosCard } from "./card.js";
import { Feed, type Surroundings } from "./feed.js";
import { Frames } from "./frames.js";
import { decode, KINDS, poseOf, secondsOf, type TransformsMessage } from "./messages.js";
import { Recorder } from "./recorder.js";
import { Publisher } from "./telemetry.js";

/** So that the age of a silent topic is shown. */
const TICK_MS = 1000;

export class Ros implements Tool, Surroundings {
  isOpen = false;
  map: OpenMap | undefined;
  bridge: Bridge | undefined;
  refusal: string | undefined;
  frames = new Frames();
  mapFrame = "map";
  followsEgo = false;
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

  constructor(readonly desk: Desk) {
    wearStyles(desk);
    this.recorder = new Recorder(desk.shelf);
  }

  get hasUnsavedWork(): boolean {
    return this.recorder.progress !== undefined;
  }

  toggle(): void {
    this.isOpen = !this.isOpen;
  }

  connect(typed: string): void {
    this.disconnect();
    try {
      this.bridge = new Bridge(bridgeAddress(typed), this.tune);
      this.#ticker = setInterval(this.desk.refresh, TICK_MS);
    } catch (error) {
      const isMixed = error instanceof DOMException && error.name === "SecurityError";
      this.refusal = isMixed
        ? "a page on https may reach only wss:// or localhost; use roadlens serve, or forward the port"
        : causeOf(error);
    }
  }

  disconnect(): void {
    this.bridge?.close();
    clearInterval(this.#ticker);
    [this.bridge, this.refusal, this.frames] = [undefined, undefined, new Frames()];
    this.tune();
  }

  /** After the topics on offer, or the choice among them, have changed. */
  readonly tune = (): void => {
    for (const channel of this.bridge?.channels.values() ?? []) {
      if (!/^\/tf(_static)?$/.test(channel.topic) || this.#transformChannels.has(channel)) continue;
      this.#transformChannels.add(channel);
      this.bridge?.subscribe(channel, (data) => {
        this.#addTransforms(channel, data);
      });
    }
    for (const feed of this.feeds) feed.tune(this.bridge);
    this.desk.refresh();
  };

  /** None is dropped, since each message tells of other frames. */
  #addTransforms(channel: Channel, data: ArrayBufferView): void {
    try {
      for (const each of (decode(channel, data) as TransformsMessage).transforms) {
        const { translation, rotation } = each.transform;
        this.frames.add(each.header.frame_id, each.child_frame_id, secondsOf(each), poseOf(translation, rotation));
      }
    } catch (error) {
      if (this.bridge) this.bridge.complaint = `${channel.topic} cannot be read: ${causeOf(error)}`;
    }
    this.#placeAdrift();
  }

  /** After a frame has become known. */
  #placeAdrift(except?: Feed): void {
    for (const feed of this.feeds) if (feed.isAdrift && feed !== except) feed.draw();
  }

  setMapFrame(frame: string): void {
    this.mapFrame = frame.trim() || "map";
    for (const feed of this.feeds) feed.draw();
  }

  onDrawn(drawn: Feed): void {
    // Odometry tells of a frame too.
    if (drawn === this.ego) this.#placeAdrift(drawn);
    this.keepUpWithEgo();
  }

  keepUpWithEgo(): void {
    this.desk.run(({ view }) => {
      const { middle } = this.ego;
      if (this.followsEgo && middle.length > 0)
        view.restoreCamera(Float64Array.of(...middle, ...view.camera.slice(middle.length)));
    });
  }

  follow(map: OpenMap): void {
    this.publisher.follow(map.car.driving, this.bridge);
    if (map === this.map) return;
    const left = this.map;
    if (left && !left.connection.isGone)
      for (const slot of this.feeds.keys()) left.view.setSighting(left.graphics.screen, slot);
    this.map = map;
    for (const feed of this.feeds) feed.draw();
  }

  readonly parts = {
    left: (map: OpenMap) => (this.isOpen || this.bridge || this.recorder.progress ? rosCard(this, map) : undefined),
    marks: ({ view }: OpenMap) => {
      const [x, y = 0, z = 0] = this.ego.middle;
      return x === undefined
        ? undefined
        : html`<div class="marks" aria-hidden="true">${mark(view, "length of-ego", [x, y, z + 1.5], "Ego")}</div>`;
    },
  };
}
