"""`match` and `locate`, on files that osi-python, mcap, rosbags and pyproj make."""

import csv
import json
import math
import re
import struct
import subprocess

import numpy as np
import pyproj
import pytest
from mcap.writer import CompressionType, Writer
from osi3.osi_groundtruth_pb2 import GroundTruth
from osi3.osi_sensordata_pb2 import SensorData
from osi3.osi_sensorview_pb2 import SensorView
from rosbags.typesys import Stores, get_typestore

from command import BINARY, FIXTURES, SAMPLE_TOWN, roadlens

UTM = "+proj=utm +zone=32 +datum=WGS84"
ORIGIN = (690_000, 5_335_000)
# One lane, 3 m wide, runs east from the origin with its centre at y = -1.5.
ROAD = f"""<OpenDRIVE><header revMajor="1" revMinor="7"><geoReference>{UTM}</geoReference>
<offset x="{ORIGIN[0]}" y="{ORIGIN[1]}" z="0" hdg="0"/></header>
<road id="1" length="100" junction="-1"><planView><geometry s="0" x="0" y="0" hdg="0" length="100"><line/></geometry>
</planView><lanes><laneSection s="0"><center><lane id="0" type="none"/></center><right><lane id="-1" type="driving">
<width sOffset="0" a="3" b="0" c="0" d="0"/></lane></right></laneSection></lanes></road></OpenDRIVE>"""
STEPS = 40
EXPECTED = [(step / 4, "1/0/-1", 10 + 2 * step, 0.5, 0) for step in range(STEPS)]


@pytest.fixture
def road(tmp_path):
    path = tmp_path / "road.xodr"
    path.write_text(ROAD)
    return path


def match(road, content, *options, status=0):
    path = road.with_name("tracks")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return roadlens("match", road, path, *options, status=status)


def places(done):
    rows = csv.DictReader(done.stdout.splitlines())
    return [
        (float(row["time"]), row["lane"], *(float(row[key]) for key in ("s", "offset", "distance"))) for row in rows
    ]


def ground_truth(step):
    base = {"position": {"x": 10 + 2 * step, "y": -1, "z": 0.7}, "orientation": {"yaw": 0}}
    time = {"seconds": step // 4, "nanos": step % 4 * 250_000_000}
    return GroundTruth(timestamp=time, moving_object=[{"id": {"value": 7}, "base": base}], traffic_light=[{"id": {}}])


WRAPPERS = {
    "GroundTruth": ground_truth,
    "SensorView": lambda step: SensorView(
        global_ground_truth=ground_truth(step), mounting_position_rmse={"position": {"x": 1}}
    ),
    "SensorData": lambda step: SensorData(sensor_view=[SensorView(global_ground_truth=ground_truth(step))]),
}


def trace(make):
    messages = [make(step).SerializeToString() for step in range(STEPS)]
    return b"".join(struct.pack("<I", len(message)) + message for message in messages)


def mcap(folder, topics, compression=CompressionType.ZSTD, attachment=None):
    """Each topic has its schema's name and its messages."""
    with (folder / "made.mcap").open("wb") as file:
        writer = Writer(file, chunk_size=400, compression=compression)
        writer.start()
        for topic, (schema, messages) in topics.items():
            channel = writer.register_channel(topic, "any", writer.register_schema(schema, "any", b""))
            for message in messages:
                writer.add_message(channel, 0, message, 0)
        if attachment:
            writer.add_attachment(0, 0, attachment, "application/xml", ROAD.encode())
        writer.finish()
    return (folder / "made.mcap").read_bytes()


OSI_TOPIC = {"truth": ("osi3.GroundTruth", [ground_truth(step).SerializeToString() for step in range(STEPS)])}


@pytest.mark.parametrize("kind", WRAPPERS)
def test_an_osi_trace_of_any_type_is_matched(road, kind):
    done = match(road, trace(WRAPPERS[kind]))
    assert (places(done), done.stderr) == (EXPECTED, "")


@pytest.mark.parametrize("compression", CompressionType)
def test_osi_in_mcap_is_matched(road, compression):
    done = match(road, mcap(road.parent, OSI_TOPIC, compression))
    assert (places(done), done.stderr) == (EXPECTED, "")


def test_a_cut_or_damaged_recording_costs_only_that_part(road):
    whole = mcap(road.parent, OSI_TOPIC, CompressionType.NONE)
    place = whole.index(OSI_TOPIC["truth"][1][20])
    for content, cause in [
        (trace(ground_truth)[:-9], "cut short"),
        (whole[:place], "cut short"),
        (whole[:place] + b"\xff" + whole[place + 1 :], "its checksum is wrong"),
    ]:
        done = match(road, content)
        assert cause in done.stderr
        assert STEPS / 3 < len(places(done)) < STEPS
        assert set(places(done)) < set(EXPECTED)


def ros_poses(kind, frame, is_little_endian):
    store = get_typestore(Stores.ROS2_HUMBLE)

    def make(name, *fields):
        return store.types[name.replace("/", "/msg/")](*fields)

    def message(step):
        header = make("std_msgs/Header", make("builtin_interfaces/Time", step // 4, step % 4 * 250_000_000), frame)
        point, turn = make("geometry_msgs/Point", 10 + 2 * step, -1, 0), make("geometry_msgs/Quaternion", 0, 0, 0, 1)
        pose = make("geometry_msgs/Pose", point, turn)
        if kind != "PoseStamped":
            pose = make("geometry_msgs/PoseWithCovariance", pose, np.zeros(36))
        return make(f"geometry_msgs/{kind}", header, pose)

    name = f"geometry_msgs/msg/{kind}"
    return name, [
        bytes(store.serialize_cdr(message(step), name, little_endian=is_little_endian)) for step in range(STEPS)
    ]


@pytest.mark.parametrize(("kind", "is_little_endian"), [("PoseStamped", True), ("PoseWithCovarianceStamped", False)])
def test_ros_poses_in_the_map_frame_are_matched(road, kind, is_little_endian):
    road.write_text(re.sub("<geoReference>.*</geoReference>|<offset .*?>", "", ROAD))
    topics = {"/pose": ros_poses(kind, "map", is_little_endian), "/wheels": ros_poses(kind, "odom", is_little_endian)}
    done = match(road, mcap(road.parent, topics))
    assert places(done) == EXPECTED
    assert done.stderr.count('the topic /wheels is in the frame "odom"') == 1
    assert places(match(road, mcap(road.parent, topics), "--topic", "/wheels")) == EXPECTED
    assert "no topic /other has" in match(road, mcap(road.parent, topics), "--topic", "/other", status=2).stderr


def test_our_own_recording_and_table_give_the_lanes_that_were_driven(tmp_path):
    drive = [SAMPLE_TOWN, "--seconds", 40, "--seed", 3]
    table = roadlens("drive", *drive).stdout
    roadlens("record", *drive, "-o", tmp_path / "drive.mcap")
    piped = subprocess.run([BINARY, "match", SAMPLE_TOWN, "-"], input=table, capture_output=True, text=True, check=True)
    driven = [row["lane"] for row in csv.DictReader(table.splitlines())]
    for done in (piped, roadlens("match", SAMPLE_TOWN, tmp_path / "drive.mcap")):
        right = [lane == place[1] for lane, place in zip(driven, places(done), strict=True)]
        assert sum(right) >= 0.99 * len(right)


def test_a_map_inside_an_mcap_file_opens(road):
    text = ROAD.encode()
    message = b"\x12" + bytes([len(text) % 128 + 128, len(text) // 128]) + text
    for more, attachment in [({"map": ("osi3.MapAsamOpenDrive", [message])}, None), ({}, "Town.XODR")]:
        mcap(road.parent, OSI_TOPIC | more, attachment=attachment)
        assert places(roadlens("match", *[road.with_name("made.mcap")] * 2)) == EXPECTED
    mcap(road.parent, OSI_TOPIC)
    assert "holds no OpenDRIVE map" in roadlens("info", road.with_name("made.mcap"), status=2).stderr


def on_earth(x, y):
    lon, lat = pyproj.Proj(UTM)(ORIGIN[0] + x, ORIGIN[1] + y, inverse=True)
    return lat, lon


def test_latitudes_and_courses_are_brought_into_the_map(road):
    (lat, lon), (next_lat, next_lon) = on_earth(20, -1), on_earth(21, -1)
    course = pyproj.Geod(ellps="WGS84").inv(lon, lat, next_lon, next_lat)[0]
    (row,) = json.loads(match(road, f"lat,lon,course\n{lat},{lon},{course}\n", "--json").stdout)
    assert [row[key] for key in ("x", "y", "heading", "s", "offset")] == pytest.approx([20, -1, 0, 20, 0.5], abs=1e-3)
    assert (row["time"], row["track"], row["z"]) == (None, None, None)
    assert "not georeferenced" in roadlens("match", FIXTURES / "ring.xodr", road.with_name("tracks"), status=2).stderr


@pytest.mark.parametrize(
    "moved",
    [on_earth, lambda x, y: on_earth(x, y)[::-1], lambda x, y: (x + ORIGIN[0], y + ORIGIN[1]), lambda x, y: (y, x)],
)
def test_the_options_that_a_warning_gives_bring_the_poses_onto_the_map(road, moved):
    table = "t,x,y\n" + "".join(f"{time},{','.join(map(str, moved(s, -1)))}\n" for time, _, s, _, _ in EXPECTED)
    advice = re.search(r"from any lane; they fit .*\. (--.*) does that", match(road, table).stderr)
    done = match(road, table, *advice[1].split())
    assert (places(done), done.stderr) == (EXPECTED, "")


def test_what_is_ambiguous_names_its_option_and_ids_stay_text(road):
    table = "stamp,id,a,b\n0,=1+1,10,-1\n250,\x1b[2J,12,-1\n500,=1+1,14,-1\n750,-5,16,-1\n"
    assert "give --column x=NAME --column y=NAME" in match(road, table, status=2).stderr
    columns = ["--column", "x=a", "--column", "y=b"]
    assert "give --time-unit" in match(road, table, *columns, status=2).stderr
    done = match(road, table, *columns, "--time-unit", "ms")
    assert places(done) == EXPECTED[:4]
    assert [line.split(",")[1] for line in done.stdout.splitlines()[1:]] == ["'=1+1", "\\u{1b}[2J", "'=1+1", "-5"]


def test_locate_gives_the_offset_or_the_nearest_lane(road):
    lat, lon = on_earth(20, -1)
    found = json.loads(roadlens("locate", road, "--lat", lat, "--lon", lon, "--json").stdout)
    assert found["lanes"] == [pytest.approx({"id": "1/0/-1", "s": 20, "t": -1, "offset": 0.5}, abs=1e-3)]
    assert (found["nearest"], math.dist((found["x"], found["y"]), (20, -1)) < 1e-3) == (None, True)
    found = json.loads(roadlens("locate", road, 103, -7, "--json").stdout)
    assert (found["lanes"], found["nearest"]) == ([], {"id": "1/0/-1", "s": 100, "offset": -5.5, "distance": 5})


def test_events_name_the_moment_and_need_times(road):
    table = "t,id,x,y\n" + "".join(f"{step / 2},car,{5 * step},{-1.5 if step < 8 else -6}\n" for step in range(12))
    lines = match(road, table, "--events").stdout.splitlines()
    assert lines[0] == "time,end,track,event,from,lane,x,y,top_speed"
    assert [line.rsplit(",", 1)[0] for line in lines[1:]] == ["4.0,5.5,car,departure,1/0/-1,1/0/-1,40.0,-6.0"]
    assert "no times" in match(road, "x,y\n1,-1\n", "--events", status=2).stderr
