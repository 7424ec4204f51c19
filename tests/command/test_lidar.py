"""Scans, as the PyPI package pypcd4 reads them."""

import json

import numpy as np
import pytest
from pypcd4 import PointCloud

from command import SAMPLE_TOWN, roadlens

WIDE_LANE = '<lane id="{}" type="driving"><width sOffset="0" a="40" b="0" c="0" d="0"/></lane>'
YARD = f"""<OpenDRIVE><header revMajor="1" revMinor="8"/><road id="1" length="100" junction="-1">
<planView><geometry s="0" x="0" y="0" hdg="0" length="100"><line/></geometry></planView>
<lanes><laneSection s="0"><left>{WIDE_LANE.format(1)}</left><right>{WIDE_LANE.format(-1)}</right></laneSection></lanes>
<objects><object id="wall" type="building" s="61" t="0" length="2" width="80" height="20"/></objects>
</road></OpenDRIVE>"""


@pytest.mark.parametrize(("preset", "lowest", "highest"), [(16, -15, 15), (32, -30, 10), (64, -25, 2)])
def test_ranges_are_those_of_a_plane_and_a_wall(tmp_path, preset, lowest, highest):
    (tmp_path / "yard.xodr").write_text(YARD)
    scan = tmp_path / "scan.pcd"
    roadlens("lidar", tmp_path / "yard.xodr", "-o", scan, "--at", "45,0,2", "--preset", preset, "--range", 39)
    cloud = PointCloud.from_path(scan)
    points = cloud.pc_data
    assert cloud.metadata.viewpoint == (45, 0, 2, 1, 0, 0, 0)
    assert set(points["ring"]) == set(range(preset))
    elevation = np.radians(np.linspace(lowest, highest, preset))[points["ring"]]
    ahead = np.cos(elevation) * np.cos(np.arctan2(points["y"], points["x"]))
    to_plane = np.where(elevation < 0, -2 / np.sin(elevation), np.inf)
    to_wall = np.where(ahead > 0, 15 / ahead, np.inf)
    assert np.abs(points["range"] - np.minimum(to_plane, to_wall)).max() < 0.01
    assert np.abs(np.linalg.norm(cloud.numpy(("x", "y", "z")), axis=1) - points["range"]).max() < 1e-4
    assert (points["class"] == np.where(to_wall < to_plane, 5, 1)).all()
    assert np.allclose(np.where(to_wall < to_plane, -points["normal_x"], points["normal_z"]), 1)


def test_scans_follow_the_drive_at_their_rate(tmp_path):
    drive = [SAMPLE_TOWN, "--vehicles", 60, "--seed", 3]
    options = ["--time", 5, "--scans", 3, "--rate", 2, "--columns", 360, "--json"]
    scans = json.loads(roadlens("lidar", *drive, "-o", tmp_path / "town.pcd", *options).stdout)["scans"]
    trace = json.loads(roadlens("drive", *drive, "--seconds", 6, "--json").stdout)
    assert [scan["time"] for scan in scans] == [5, 5.5, 6]
    for scan in scans:
        car = next(row for row in trace if row["time"] == scan["time"])
        cloud = PointCloud.from_path(scan["file"])
        assert np.allclose(cloud.metadata.viewpoint[:3], [car["x"], car["y"], car["z"] + 1.8], atol=0.2)
        assert cloud.points == scan["points"]
        assert {1, 2, 9} <= set(cloud.pc_data["class"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--channels", 0], "channels must be from 1 to 512"),
        (["--columns", 10**9], "columns must be"),
        (["--at", "1,2"], "three numbers"),
        (["--from", "nowhere"], 'no lane "nowhere"'),
    ],
)
def test_bad_options_are_refused_and_nothing_is_written(tmp_path, options, cause):
    assert cause in roadlens("lidar", SAMPLE_TOWN, "-o", tmp_path / "scan.pcd", *options, status=2).stderr
    assert list(tmp_path.iterdir()) == []
