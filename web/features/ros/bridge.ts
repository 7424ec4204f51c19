// Connects to a foxglove_bridge, and reconnects whenever the connection is lost.

import { type Channel, FoxgloveClient, type IWebSocket, ServerCapability, StatusLevel } from "@foxglove/ws-protocol";
import { reactive } from "../../util/reactive.js";
import { pause } from "../../util/pause.js";

/** The bridge has had both names for one protocol. */
const PROTOCOLS = ["foxglove.sdk.v1", FoxgloveClient.SUPPORTED_SUBPROTOCOL];
const RETRY_MS = { first: 500, longest: 5000 };
const MAX_UNSENT_BYTES = 256 * 2 ** 10;
/** A socket has no event for having sent its data, so it is polled. */
const DRAIN_POLL_MS = 10;
/** The bridge announces a new topic before it has noted it, and so can refuse a prompt subscription in these words. */
const UNKNOWN_CHANNEL = /^Unknown channel ID: (\d+)$/;

export interface Outgoing {
  topic: string;
  schemaName: string;
  schema: string;
  bytes: Uint8Array;
}

/** Accepts an address as users type it: `host`, `host:port`, or with `ws://` or `wss://`. */
export function bridgeAddress(typed: string): URL {
  const text = typed.trim().replace(/^http/i, "ws");
  const whole = text.includes("://") ? text : `ws://${text}${/:\d+(\/|$)/.test(text) ? "" : ":8765"}`;
  if (!URL.canParse(whole) || !/^wss?:\/\//i.test(whole)) throw new Error("an address looks like ws://localhost:8765");
  return new URL(whole);
}

/** A bridge leaves fields out where it cannot find a type. */
function whyUnreadable({ encoding, schema, schemaName, schemaEncoding }: Partial<Channel>): string | undefined {
  if (encoding !== "cdr") return `its messages are ${encoding ?? "in no known encoding"}, not CDR`;
  // Empty types have no fields, and so no schema text.
  if (!schema?.trim() && !schemaName?.endsWith("/Empty"))
    return `the bridge has no schema for ${schemaName?.length ? schemaName : "its type"}; source its package before you start the bridge`;
  const isKnown = !schemaEncoding || ["ros2msg", "ros2idl"].includes(schemaEncoding);
  return isKnown ? undefined : `its schema is ${schemaEncoding}, not ros2msg or ros2idl`;
}

export class Bridge {
  @reactive accessor isConnected = false;
  @reactive accessor hasBeenConnected = false;
  /** Counts the failed attempts since the last connection. */
  @reactive accessor failures = 0;
  @reactive accessor takesMessages = false;
  /** Holds the last warning that the bridge has sent. */
  @reactive accessor warning: string | undefined;
  @reactive accessor channels = new Map<number, Channel>();
  /** Holds the topics whose messages cannot be read, each with the reason. */
  @reactive accessor unreadable = new Map<number, [topic: string, reason: string]>();

  #socket: WebSocket;
  #client: FoxgloveClient;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;
  readonly #listeners = new Map<number, (data: ArrayBufferView) => void>();
  readonly #advertised = new Map<string, number>();

  /** Throws if the browser refuses the address outright. */
  constructor(readonly address: URL) {
    [this.#socket, this.#client] = this.#connect();
  }

  #connect(): [WebSocket, FoxgloveClient] {
    const socket = new WebSocket(this.address, PROTOCOLS);
    const client = new FoxgloveClient({ ws: socket as unknown as IWebSocket });
    client.on("serverInfo", ({ capabilities, supportedEncodings = ["cdr"] }) => {
      [this.isConnected, this.hasBeenConnected, this.failures, this.warning] = [true, true, 0, undefined];
      this.takesMessages = capabilities.includes(ServerCapability.clientPublish) && supportedEncodings.includes("cdr");
    });
    client.on("advertise", (added) => {
      const [channels, unreadable] = [new Map(this.channels), new Map(this.unreadable)];
      for (const channel of added) {
        const reason = whyUnreadable(channel);
        if (reason) unreadable.set(channel.id, [channel.topic, reason]);
        else channels.set(channel.id, channel);
      }
      [this.channels, this.unreadable] = [channels, unreadable];
    });
    client.on("unadvertise", (ids) => {
      const without = <T>(table: Map<number, T>) => new Map([...table].filter(([id]) => !ids.includes(id)));
      [this.channels, this.unreadable] = [without(this.channels), without(this.unreadable)];
    });
    client.on("status", ({ level, message }) => {
      const refused = UNKNOWN_CHANNEL.exec(message)?.[1];
      if (refused) setTimeout(this.#offerAgain.bind(this), RETRY_MS.first, Number(refused));
      else if (level !== StatusLevel.INFO) this.warning = message;
    });
    client.on("message", ({ subscriptionId, data }) => this.#listeners.get(subscriptionId)?.(data));
    client.on("close", () => {
      for (const table of [this.#listeners, this.#advertised]) table.clear();
      this.channels = new Map();
      this.unreadable = new Map();
      this.isConnected = false;
      if (this.#isClosed) return;
      const again = () => ([this.#socket, this.#client] = this.#connect());
      this.#retry = setTimeout(again, Math.min(RETRY_MS.first * 2 ** this.failures++, RETRY_MS.longest));
    });
    return [socket, client];
  }

  /** A copy of a channel counts as a new one, so whoever wants it subscribes again. */
  #offerAgain(id: number): void {
    const channel = this.channels.get(id);
    if (channel) this.channels = new Map(this.channels).set(id, { ...channel });
  }

  get #isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** Returns a function that ends the subscription. */
  subscribe(channel: Channel, listener: (data: ArrayBufferView) => void): () => void {
    if (!this.#isOpen) return () => undefined;
    const [client, id] = [this.#client, this.#client.subscribe(channel.id)];
    this.#listeners.set(id, listener);
    return () => {
      const isActive = client === this.#client && this.#listeners.delete(id);
      if (isActive && this.#isOpen && this.channels.has(channel.id)) client.unsubscribe(id);
    };
  }

  get isReady(): boolean {
    return this.isConnected && this.#isOpen && this.takesMessages;
  }

  /** Resolves once little data waits to be sent, or the connection is lost. */
  async drain(): Promise<void> {
    while (this.#isOpen && this.#socket.bufferedAmount > MAX_UNSENT_BYTES) await pause(DRAIN_POLL_MS);
  }

  publish({ topic, schemaName, schema, bytes }: Outgoing): void {
    if (!this.#isOpen) return;
    const id =
      this.#advertised.get(topic) ??
      this.#client.advertise({ topic, encoding: "cdr", schemaName, schema, schemaEncoding: "ros2msg" });
    this.#advertised.set(topic, id);
    this.#client.sendMessage(id, bytes);
  }

  close(): void {
    this.#isClosed = true;
    this.#listeners.clear();
    clearTimeout(this.#retry);
    this.#client.close();
  }
}
