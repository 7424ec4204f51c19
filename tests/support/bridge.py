"""Stands in for foxglove_bridge on loopback, with the server that the bridge itself is built on.

Each line of standard input is a message to publish, as JSON. Each line of output tells of the port, a subscription,
or a message from a client, decoded by the standard definition of its type.
"""

import dataclasses
import json
import sys

import foxglove
import numpy as np
from foxglove.websocket import Capability, ServerListener
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from ros_messages import serialised

PERCEPTION, PLANNING = "autoware_perception_msgs/msg/", "autoware_planning_msgs/msg/"
# Only the fields that are shown, and some that lie between them.
AUTOWARE = {
    f"{PERCEPTION}ObjectClassification": "uint8 label,float32 probability",
    f"{PERCEPTION}Shape": "uint8 type,geometry_msgs/Polygon footprint,geometry_msgs/Vector3 dimensions",
    f"{PERCEPTION}DetectedObjectKinematics": "geometry_msgs/PoseWithCovariance pose_with_covariance,bool has_twist",
    f"{PERCEPTION}DetectedObject": (
        "ObjectClassification[] classification,DetectedObjectKinematics kinematics,Shape shape"
    ),
    f"{PERCEPTION}DetectedObjects": "std_msgs/Header header,DetectedObject[] objects",
    f"{PLANNING}TrajectoryPoint": "builtin_interfaces/Duration time_from_start,geometry_msgs/Pose pose",
    f"{PLANNING}Trajectory": "std_msgs/Header header,TrajectoryPoint[] points",
}
TYPES = get_typestore(Stores.ROS2_JAZZY)
for name, fields in AUTOWARE.items():
    TYPES.register(get_types_from_msg(fields.replace(",", "\n"), name))


def tell(**facts):
    def plain(value):
        return value[:64].tolist() if isinstance(value, np.ndarray) else dataclasses.asdict(value)

    sys.stdout.write(json.dumps(facts, default=plain) + "\n")
    sys.stdout.flush()


class Listener(ServerListener):
    def __init__(self):
        self.channels = {}

    def on_subscribe(self, _client, channel):
        tell(subscribed=channel.topic)

    def on_client_advertise(self, _client, channel):
        self.channels[channel.id] = channel

    def on_message_data(self, _client, channel_id, data):
        channel = self.channels[channel_id]
        tell(topic=channel.topic, message=TYPES.deserialize_cdr(data, channel.schema_name))


def main():
    server = foxglove.start_server(
        host="127.0.0.1",
        port=int(sys.argv[1]),
        capabilities=[Capability.ClientPublish],
        supported_encodings=["cdr"],
        server_listener=Listener(),
    )
    channels = {}
    tell(port=server.port)
    for order in map(json.loads, sys.stdin):
        topic, kind = order["topic"], order["type"]
        if topic not in channels:
            # The bridge advertises a type that it cannot find with an empty schema.
            definition = TYPES.generate_msgdef(kind, ros_version=2)[0] if kind in TYPES.types else ""
            schema = foxglove.Schema(name=kind, encoding="ros2msg", data=definition.encode())
            channels[topic] = foxglove.Channel(topic, schema=schema, message_encoding="cdr")
        for message in order["messages"]:
            # Text is sent as it is, to stand for a message that is damaged.
            channels[topic].log(message if isinstance(message, str) else serialised(TYPES, kind, message))
    server.stop()


main()
