// Holds the latest messages of /tf and /tf_static, since each map's worker has a tree of frames of its own.

import type { Channel } from "@foxglove/ws-protocol";
import type { Bytes } from "../../engine/protocol.js";
import { messageOf } from "../../util/message-of.js";
import type { Connection } from "../../viewer/connection.js";
import { bytesOf, typeOf } from "./kinds.js";

const MAX_MESSAGES = 1000;

export class Transforms {
  readonly #topics = new Map<string, { channel: Channel; messages: Bytes[]; unsent: number }>();
  #sentTo: Connection | undefined;

  constructor(private readonly onFault: (message: string) => void) {}

  add(channel: Channel, data: ArrayBufferView): void {
    const { messages = [], unsent = 0 } = this.#topics.get(channel.topic) ?? {};
    if (messages.push(bytesOf(data)) > MAX_MESSAGES) messages.shift();
    this.#topics.set(channel.topic, { channel, messages, unsent: unsent + 1 });
  }

  /** A worker takes its requests in order, so any that is sent after this finds the frames. */
  send(connection: Connection): void {
    const isNew = connection !== this.#sentTo;
    this.#sentTo = connection;
    if (isNew) void Promise.allSettled([connection.tools.call("forgetTransforms")]);
    for (const topic of this.#topics.values()) {
      const { channel, messages, unsent } = topic;
      topic.unsent = 0;
      if (!isNew && unsent === 0) continue;
      connection.tools
        .call("addTransforms", typeOf(channel), messages.slice(isNew ? 0 : -unsent))
        .catch((error: unknown) => {
          if (!connection.isGone) this.onFault(`${channel.topic} cannot be read: ${messageOf(error)}`);
        });
    }
  }
}
