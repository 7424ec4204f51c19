"""Recorded drives, as mcap-ros2-support and rosbags read them."""

import csv
import math
from collections import defaultdict

import numpy as np
import pytest
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from command import FIXTURES, SAMPLE_TOWN, roadlens


def topics(path):
    by_topic = defaultdict(list)
    with path.open("rb") as file:
        for each in make_reader(file, validate_crcs=True, decoder_factories=[DecoderFactory()]).iter_decoded_messages():
            by_topic[each.channel.topic].append(each)
    return by_topic


def seconds(stamp):
    return stamp.sec + stamp.nanosec / 1e9


def test_odometry_clock_and_transforms_follow_the_drive(tmp_path):
    options = [SAMPLE_TOWN, "--seconds", 20, "--seed", 3]
    roadlens("record", *options, "-o", tmp_path / "drive.mcap")
    rows = list(csv.DictReader(roadlens("drive", *options).stdout.splitlines()))
    recorded = topics(tmp_path / "drive.mcap")
    assert recorded.keys() == {"/clock", "/tf", "/roadlens/odometry"}
    for row, clock, tf, odometry in zip(rows, *recorded.values(), strict=True):
        time, x, y, z, heading, speed = (float(row[key]) for key in ("time", "x", "y", "z", "heading", "speed"))
        message, (link,) = odometry.decoded_message, tf.decoded_message.transforms
        at, turn = message.pose.pose.position, message.pose.pose.orientation
        assert [
            seconds(clock.decoded_message.clock),
            seconds(message.header.stamp),
            odometry.message.log_time / 1e9,
        ] == pytest.approx([time] * 3)
        assert [at.x, at.y, at.z, message.twist.twist.linear.x] == pytest.approx([x, y, z, speed], abs=1e-4)
        yaw = math.atan2(2 * (turn.w * turn.z + turn.x * turn.y), 1 - 2 * (turn.y**2 + turn.z**2))
        assert math.remainder(yaw - heading, math.tau) == pytest.approx(0, abs=1e-4)
        assert (link.header.frame_id, link.child_frame_id, link.transform.translation.x) == (
            "map",
            message.child_frame_id,
            at.x,
        )
    turned = sum(each.decoded_message.twist.twist.angular.z for each in recorded["/roadlens/odometry"][1:]) * 0.05
    headings = np.unwrap([float(row["heading"]) for row in rows])
    assert turned == pytest.approx(headings[-1] - headings[0], abs=0.01)


def test_the_lidar_sees_the_road_below_it_and_every_type_is_the_standard_one(tmp_path):
    options = ["--from", "1/0/-1", "--seconds", 1, "--lidar", "--preset", 16, "--rate", 5, "--mount", "0,0,2"]
    roadlens("record", FIXTURES / "crossroads.xodr", *options, "-o", tmp_path / "drive.mcap")
    recorded = topics(tmp_path / "drive.mcap")
    clouds = [each.decoded_message for each in recorded["/roadlens/lidar/points"]]
    assert [seconds(cloud.header.stamp) for cloud in clouds] == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1])
    fields = {field.name: ({7: "<f4", 2: "u1", 4: "<u2"}[field.datatype], field.offset) for field in clouds[0].fields}
    points = np.frombuffer(clouds[0].data, np.dtype(fields), clouds[0].width)
    # Autoware's PointXYZIRC, which its ground filter insists on.
    xyzirc = [("x", 0, 7), ("y", 4, 7), ("z", 8, 7), ("intensity", 12, 2), ("return_type", 13, 2), ("channel", 14, 4)]
    assert [(field.name, field.offset, field.datatype) for field in clouds[0].fields[:6]] == xyzirc
    assert (clouds[0].point_step, set(points["return_type"])) == (points.itemsize, {1})
    assert (points["ring"] == points["channel"]).all()
    assert set(points[points["class"] == 1]["intensity"]) <= set(range(1, 11))
    road = points[(points["channel"] == 0) & (abs(points["y"]) < 1.5) & (points["x"] > 0)]
    assert len(road) > 50
    assert np.hypot(road["x"], road["y"]) == pytest.approx(2 / math.tan(math.radians(15)), abs=0.01)
    assert recorded["/tf"][0].decoded_message.transforms[1].child_frame_id == clouds[0].header.frame_id
    standard = get_typestore(Stores.ROS2_JAZZY).fielddefs
    for first, *_ in recorded.values():
        for name, (_, own) in get_types_from_msg(first.schema.data.decode(), first.schema.name).items():
            assert own == standard[name][1], name


@pytest.mark.parametrize(
    ("options", "cause"), [(["-o", "drive.bag"], "must end in .mcap"), (["-o", "drive.mcap", "--range", 9], "--lidar")]
)
def test_bad_options_are_refused(options, cause):
    assert cause in roadlens("record", SAMPLE_TOWN, *options, status=2).stderr
