// Lists what can be shown of a running stack.

import type { Channel } from "@foxglove/ws-protocol";
import type { MessageKind, MessageType } from "../../engine/protocol.js";

export interface Kind {
  name: MessageKind;
  title: string;
  /** A topic that matches this is chosen by default. */
  defaultTopic: RegExp;
}

export const KINDS = {
  path: { name: "path", title: "Path", defaultTopic: /^\/planning(\/scenario_planning)?\/trajectory$/ },
  pose: { name: "pose", title: "Ego pose", defaultTopic: /^\/localization\/kinematic_state$/ },
  objects: { name: "objects", title: "Objects", defaultTopic: /^\/perception\/object_recognition\/objects$/ },
  cloud: { name: "cloud", title: "Point cloud", defaultTopic: /\/concatenated\/pointcloud$/ },
} satisfies Record<string, Kind>;

export const typeOf = ({ schemaName, schemaEncoding = "", schema }: Channel): MessageType => ({
  name: schemaName,
  encoding: schemaEncoding,
  schema,
});

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);
