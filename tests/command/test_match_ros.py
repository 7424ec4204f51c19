"""`match` on ROS 2 recordings with transforms, paths and Autoware's objects, which rosbags and mcap write."""

import csv

import pytest
from mcap.writer import Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from command import FIXTURES, roadlens
from ros_messages import serialised

# Road 508 runs east from the origin and climbs 1 in 10. Up to s = 30, the centre of its lane -1 is at y = -2.
HILL = FIXTURES / "hill.xodr"
PERCEPTION = "autoware_perception_msgs/msg/"
OBJECT = "ObjectClassification[] classification,Kinematics kinematics,Shape shape"
AUTOWARE = {
    "ObjectClassification": "uint8 UNKNOWN=0,uint8 label,float32 probability",
    "Shape": "uint8 type,geometry_msgs/Polygon footprint,geometry_msgs/Vector3 dimensions",
    "Kinematics": "geometry_msgs/PoseWithCovariance pose_with_covariance,bool is_stationary",
    "DetectedObject": OBJECT,
    "TrackedObject": f"unique_identifier_msgs/UUID object_id,{OBJECT}",
    "DetectedObjects": "std_msgs/Header header,DetectedObject[] objects",
    "TrackedObjects": "std_msgs/Header header,TrackedObject[] objects",
}
TYPES = get_typestore(Stores.ROS2_JAZZY)
for name, fields in AUTOWARE.items():
    TYPES.register(get_types_from_msg(fields.replace(",", "\n"), PERCEPTION + name))


def header(step, frame):
    return {"header": {"stamp": {"nanosec": step * 100_000_000}, "frame_id": frame}}


def pose(x, y):
    return {"pose": {"position": {"x": x, "y": y, "z": 2}, "orientation": {"w": 1}}}


def transform(step):
    """The frame base_link goes east at 10 m/s."""
    moved = {"translation": {"x": 10 + step, "y": -2}, "rotation": {"w": 1}}
    message = {"transforms": [header(step, "map") | {"child_frame_id": "base_link", "transform": moved}]}
    return "/tf", "tf2_msgs/msg/TFMessage", message


def objects(topic, kind, step):
    """Two objects keep 5 and 12 m ahead of base_link, and change their order in each message."""
    both = [{"object_id": {"uuid": [x] * 16}, "kinematics": {"pose_with_covariance": pose(x, 0.5)}} for x in (5, 12)]
    return topic, PERCEPTION + kind, header(step, "base_link") | {"objects": both[:: 1 - 2 * (step % 2)]}


def match(folder, messages, *options, is_little_endian=True):
    with (folder / "bag.mcap").open("wb") as file:
        writer, channels = Writer(file), {}
        writer.start()
        for topic, kind, message in messages:
            if topic not in channels:
                schema = writer.register_schema(kind, "ros2msg", TYPES.generate_msgdef(kind, ros_version=2)[0].encode())
                channels[topic] = writer.register_channel(topic, "cdr", schema)
            writer.add_message(channels[topic], 0, serialised(TYPES, kind, message, is_little_endian), 0)
        writer.finish()
    done = roadlens("match", HILL, folder / "bag.mcap", *options)
    tracks = {}
    for row in csv.DictReader(done.stdout.splitlines()):
        tracks.setdefault(row["track"], []).append((row["lane"], float(row["x"]), round(float(row["offset"]), 2)))
    return tracks, done.stderr


AHEAD = [[("508/0/-1", start + step, 0.5) for step in range(6)] for start in (15, 22)]


@pytest.mark.parametrize("is_little_endian", [True, False])
def test_tracked_objects_are_placed_by_the_transforms_and_go_before_detections(tmp_path, is_little_endian):
    kinds = {"/detected": "DetectedObjects", "/tracked": "TrackedObjects"}
    messages = [each for step in range(6) for each in (transform(step), *(objects(*it, step) for it in kinds.items()))]
    tracks, warnings = match(tmp_path, messages, is_little_endian=is_little_endian)
    assert tracks == {"05" * 16: AHEAD[0], "0c" * 16: AHEAD[1]}
    assert warnings.count("the topic /detected has objects, as /tracked does") == 1
    assert list(match(tmp_path, messages, "--topic", "/detected")[0].values()) == AHEAD


def test_a_path_alone_is_a_track_without_times(tmp_path):
    paths = [header(0, "map") | {"poses": [pose(x, -2) for x in range(10, end)]} for end in (12, 14)]
    tracks, _ = match(tmp_path, [("/path", "nav_msgs/msg/Path", path) for path in paths])
    assert tracks == {"/path": [("508/0/-1", x, 0) for x in range(10, 14)]}
    bag = tmp_path / "bag.mcap"
    bag.write_bytes(bag.read_bytes()[:-4])
    assert len(roadlens("match", HILL, bag).stdout.splitlines()) == 1 + 4
