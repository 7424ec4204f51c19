"""Matching columns and recordings."""

import json
import math

import numpy as np
import pandas as pd
import pyproj
import pytest

import command
import roadlens
from command import FIXTURES, SAMPLE_TOWN
from placed_maps import road

DRIVE = SAMPLE_TOWN.with_name("sample-drive.csv")
EAST, WEST = "1/0/-1", "2/0/-1"


def test_poses_on_a_circle_have_their_lane_place_and_offset(ring):
    angles = np.linspace(0.1, 2 * math.pi - 0.1, 50)
    for radius, distance in [(27, 0), (35, 2)]:
        found = ring.match(radius * np.sin(angles), -radius * np.cos(angles), heading=angles)
        assert found["lane"].tolist() == [EAST] * 25 + [WEST] * 25
        assert found["s"] == pytest.approx(25 * (angles % math.pi), abs=1e-3)
        assert found["offset"] == pytest.approx(29 - radius, abs=1e-3)
        assert found["distance"] == pytest.approx(distance, abs=0.05)


def test_columns_and_a_file_give_the_commands_rows(town):
    expected = pd.DataFrame(json.loads(command.roadlens("match", SAMPLE_TOWN, DRIVE, "--json").stdout))
    drive = pd.read_csv(DRIVE)
    columns = town.match(drive.x, drive.y, drive.z, heading=drive.heading, time=drive.time, track=drive.id)
    for found in (columns, town.match(DRIVE)):
        pd.testing.assert_frame_equal(pd.DataFrame(found), expected, check_exact=True)


@pytest.mark.parametrize(
    "x",
    [
        [29, -29],
        (29.0, -29.0),
        range(29, -30, -58),
        np.array([29, -29], np.int8),
        np.array([29, -29], np.float16),
        np.array([29, -29], ">f8"),
        np.array([29, -29], object),
        np.array([-29.0, 0, 29])[::-2],
        pd.Series([29, -29], [7, 3], "Int64"),
    ],
    ids=lambda x: str(getattr(x, "dtype", type(x).__name__)),
)
def test_any_sequence_of_numbers_is_a_column(ring, x):
    assert ring.match(x, [0, 0])["lane"].tolist() == [EAST, WEST]


@pytest.mark.parametrize(
    "x",
    [
        *([29, gap, -29] for gap in (math.nan, math.inf, 1e300, None)),
        np.ma.array([29, 29, -29], mask=[0, 1, 0]),
        pd.Series([29, pd.NA, -29], dtype="Float64"),
    ],
)
def test_a_pose_without_a_position_keeps_its_row(ring, x):
    found = ring.match(x, [0, 0, 0], time=[0, 10, 20])
    assert found["lane"].tolist() == [EAST, None, WEST]
    assert np.isnan([found[name] for name in ("x", "s", "offset", "distance")]).tolist() == [[False, True, False]] * 4


def test_only_a_missing_time_among_others_costs_a_pose_its_lane(ring):
    gaps = [math.nan, math.inf]
    assert ring.match([29, 29], [0, 1], gaps, heading=gaps, time=gaps)["lane"].tolist() == [EAST, EAST]
    assert ring.match([29, 29], [0, 1], time=[0, math.nan])["lane"].tolist() == [EAST, None]


def test_no_poses_and_no_lanes_give_the_same_columns(ring):
    usual = {name: column.dtype for name, column in ring.match([29], [0]).items()}
    nothing = ring.match([], [], time=[], track=[])
    nowhere = roadlens.open(FIXTURES / "empty.xodr").match([29], [0])
    assert (len(pd.DataFrame(nothing)), nowhere["lane"].tolist()) == (0, [None])
    assert [{name: column.dtype for name, column in it.items()} for it in (nothing, nowhere)] == [usual, usual]


def test_dates_and_durations_become_seconds(ring):
    dates = pd.Series(pd.to_datetime(["2001-09-09 01:46:40.25", None], utc=True))
    for times, first in [
        (dates, 1e9 + 0.25),
        (dates.dt.tz_convert("Asia/Tokyo"), 1e9 + 0.25),
        (np.array(["2001-09-09T01:46:40", "NaT"], "M8[s]"), 1e9),
        (np.array(["1570-01-01", "NaT"], "M8[D]"), -146_097 * 86_400),
        (pd.to_timedelta([1500, None], "ms"), 1.5),
    ]:
        np.testing.assert_equal(ring.match([29, 29], [0, 1], time=times)["time"], [first, math.nan])


def test_ids_become_text(ring):
    for ids, expected in [
        ([7, 2**62 + 1, 7], ["7", str(2**62 + 1), "7"]),
        ([7.0, math.nan, 0.5], ["7", None, "0.5"]),
        (pd.Series(["=a", None, "ü"], dtype="string"), ["=a", None, "ü"]),
        (pd.Categorical(["b", "a", None]), ["b", "a", None]),
    ]:
        assert ring.match([29] * 3, [0] * 3, track=ids)["track"].tolist() == expected


def test_the_keyword_that_a_warning_gives_brings_the_poses_onto_the_map(tmp_path):
    placed = roadlens.open(road(tmp_path, "EPSG:32632", 'x="690000" y="5330000"'))
    lon, lat = pyproj.Transformer.from_crs(32632, 4326, always_xy=True).transform(690_100, 5_329_998)
    with pytest.warns(roadlens.MapWarning, match='axes="lon-lat" does that') as warned:
        placed.match([lon], [lat])
    assert warned[0].filename == __file__
    found = placed.match([lon], [lat], axes="lon-lat")
    assert (found["x"][0], found["y"][0]) == pytest.approx((100, -2), abs=1e-3)


def test_a_recording_takes_the_commands_options(ring, tmp_path):
    path = tmp_path / "drive.csv"
    path.write_text("time,a,b,yaw\n500,0,-28,0\n600,none,0,0\n")
    with pytest.raises(ValueError, match=r'give column=\{"x": NAME, "y": NAME\}'):
        ring.match(path)
    with pytest.warns(roadlens.MapWarning, match="drive.csv: line 3"):
        found = ring.match(path, column={"x": "a", "y": "b"}, time_unit="ms", turn=math.pi / 2, shift=(1, 0))
    assert [found[name].item() for name in ("time", "x", "y", "heading")] == pytest.approx([0.5, 29, 0, math.pi / 2])
