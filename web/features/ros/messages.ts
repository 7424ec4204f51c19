// Reads the messages that are shown. Their layout comes from the bridge, so every release of Autoware is read alike.

import { parseRos2idl } from "@foxglove/ros2idl-parser";
import { parse } from "@foxglove/rosmsg";
import { MessageReader } from "@foxglove/rosmsg2-serialization";
import type { Channel } from "@foxglove/ws-protocol";
import type { Bytes, ExternalObservation, Obstacle } from "../../engine/protocol.js";

type Vector = Record<"x" | "y" | "z", number>;
type Rotation = Vector & { w: number };

/** A pose is a position and then a quaternion. */
export type Pose = Obstacle["pose"];

export interface Stamped {
  header: { frame_id: string; stamp: { sec: number; nanosec?: number; nsec?: number } };
}

interface RosPose {
  position: Vector;
  orientation: Rotation;
}

export interface PoseMessage extends Stamped {
  child_frame_id?: string;
  pose: RosPose | { pose: RosPose };
}

export interface TransformsMessage {
  transforms: (Stamped & { child_frame_id: string; transform: { translation: Vector; rotation: Rotation } })[];
}

type PathMessage = Partial<Record<"poses" | "points", { pose: RosPose }[]>>;

interface ObjectsMessage {
  objects: {
    classification: { label: number; probability: number }[];
    kinematics: Partial<Record<"pose_with_covariance" | "initial_pose_with_covariance", { pose: RosPose }>>;
    shape: { type: number; dimensions: Vector; footprint: { points: Vector[] } };
  }[];
}

interface CloudMessage extends Record<"width" | "height" | "point_step" | "row_step", number> {
  fields: { name: string; offset: number; datatype: number }[];
  is_bigendian: boolean;
  data: Bytes;
}

export interface Kind {
  title: string;
  types: RegExp;
  /** A topic that matches this is chosen by default. */
  defaultTopic: RegExp;
  /** The second result holds a cloud's points. */
  read(message: never): [ExternalObservation, Bytes?];
}

const triple = ({ x, y, z }: Vector): [number, number, number] => [x, y, z];

export const poseOf = (position: Vector, rotation: Rotation): Pose => [
  ...triple(position),
  ...triple(rotation),
  rotation.w,
];

export function egoPose({ pose }: PoseMessage): Pose {
  const { position, orientation } = "pose" in pose ? pose.pose : pose;
  return poseOf(position, orientation);
}

export const secondsOf = ({ header: { stamp } }: Stamped) => stamp.sec + (stamp.nanosec ?? stamp.nsec ?? 0) / 1e9;

function obstacles({ objects }: ObjectsMessage): Obstacle[] {
  return objects.flatMap(({ classification, kinematics, shape }) => {
    const pose = (kinematics.pose_with_covariance ?? kinematics.initial_pose_with_covariance)?.pose;
    if (!pose) return [];
    const label = classification.toSorted((a, b) => b.probability - a.probability)[0]?.label ?? 0;
    const footprint = shape.footprint.points.map(({ x, y }): [number, number] => [x, y]);
    return {
      pose: poseOf(pose.position, pose.orientation),
      label,
      shape: shape.type,
      size: triple(shape.dimensions),
      footprint,
    };
  });
}

function cloud({
  width,
  height,
  point_step,
  row_step,
  fields,
  is_bigendian,
  data,
}: CloudMessage): [ExternalObservation, Bytes] {
  const axis = (name: string): [number, number] => {
    const field = fields.find((each) => each.name === name);
    if (!field) throw new Error(`its points have no ${name}`);
    return [field.offset, field.datatype];
  };
  const layout = { width, height, pointStep: point_step, rowStep: row_step, isBigEndian: is_bigendian };
  return [{ cloud: { ...layout, axes: [axis("x"), axis("y"), axis("z")] } }, data];
}

export const KINDS = {
  path: {
    title: "Path",
    types: /^(nav_msgs\/msg\/Path|autoware_(auto_)?planning_msgs\/msg\/(Trajectory|Path))$/,
    defaultTopic: /^\/planning(\/scenario_planning)?\/trajectory$/,
    read: ({ poses, points }: PathMessage) => [
      { path: (poses ?? points ?? []).map(({ pose }) => triple(pose.position)) },
    ],
  },
  pose: {
    title: "Ego pose",
    types: /^(nav_msgs\/msg\/Odometry|geometry_msgs\/msg\/Pose(WithCovariance)?Stamped)$/,
    defaultTopic: /^\/localization\/kinematic_state$/,
    read: (message: PoseMessage) => [{ pose: egoPose(message) }],
  },
  objects: {
    title: "Objects",
    types: /^autoware_(auto_)?perception_msgs\/msg\/(Detected|Tracked|Predicted)Objects$/,
    defaultTopic: /^\/perception\/object_recognition\/objects$/,
    read: (message: ObjectsMessage) => [{ objects: obstacles(message) }],
  },
  cloud: {
    title: "Point cloud",
    types: /^sensor_msgs\/msg\/PointCloud2$/,
    defaultTopic: /\/concatenated\/pointcloud$/,
    read: cloud,
  },
} satisfies Record<string, Kind>;

const readers = new WeakMap<Channel, MessageReader>();

export function decode(channel: Channel, data: ArrayBufferView): unknown {
  const { schema, schemaEncoding, schemaName } = channel;
  let reader = readers.get(channel);
  if (!reader) {
    const types = schemaEncoding === "ros2idl" ? parseRos2idl(schema) : parse(schema, { ros2: true });
    // A reader takes the first type for the message's own.
    reader = new MessageReader(types.toSorted((a, b) => Number(b.name === schemaName) - Number(a.name === schemaName)));
    readers.set(channel, reader);
  }
  return reader.readMessage(data);
}
