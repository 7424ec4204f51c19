"""Lanelet2 maps and their projector files, projected as Autoware's map loader does it."""

import math
import shutil
import xml.etree.ElementTree as ET
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import yaml
from lanelet2 import core, io, projection
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from pyproj import Proj

from command import roadlens
from placed_maps import Point, first_lane, georeference_findings, lanelet, road

PROJECTOR_FILE = "map_projector_info.yaml"
UTM_54 = Proj("EPSG:32654")
# The south-west corner of the MGRS square 54SUE.
EAST, NORTH = 300_000, 3_900_000


def autoware_point(info: dict[str, Any], lon: float, lat: float, ele: float = 0) -> Point:
    origin = info.get("map_origin", {})
    match info["projector_type"]:
        case "MGRS":
            x, y = Proj(proj="utm", zone=int(info["mgrs_grid"][:2]), south=lat < 0, datum="WGS84")(lon, lat)
            return (x % 1e5, y % 1e5)
        case "TransverseMercator":
            scale = float(np.float32(info["scale_factor"]))
            x, y = Proj(proj="tmerc", lon_0=origin["longitude"], lat_0=origin["latitude"], k=scale)(lon, lat)
            return (x, y)
        case kind:
            projector = {"LocalCartesianUTM": projection.UtmProjector}.get(kind, projection.LocalCartesianProjector)
            point = projector(io.Origin(origin["latitude"], origin["longitude"])).forward(core.GPSPoint(lat, lon, ele))
            return (point.x, point.y)


class Exported:
    def __init__(self, source: Path, *options: str, folder: str = "out") -> None:
        self.path = source.parent / folder / "map.osm"
        self.path.parent.mkdir(exist_ok=True)
        self.warnings = roadlens("export", source, "-o", self.path, *options).stderr
        self.info = yaml.safe_load(self.path.with_name(PROJECTOR_FILE).read_text())
        self.root = ET.parse(self.path).getroot()
        self.nodes = [
            node.attrib | {tag.attrib["k"]: tag.attrib["v"] for tag in node} for node in self.root.iter("node")
        ]

    def numbers(self, *keys: str) -> list[tuple[float, ...]]:
        return [tuple(float(node[key]) for key in keys) for node in self.nodes]

    def assert_agreement(self) -> None:
        assert self.info["vertical_datum"] in ("WGS84", "EGM2008")
        projected = [autoware_point(self.info, *place) for place in self.numbers("lon", "lat", "ele")]
        np.testing.assert_allclose(self.numbers("local_x", "local_y"), projected, atol=0.002, rtol=0)


def in_square(x: float, y: float) -> Point:
    lon, lat = UTM_54(EAST + x, NORTH + y, inverse=True)
    return (lon, lat)


@pytest.mark.parametrize(
    ("system", "offset", "start", "kind", "keeps_coordinates"),
    [
        ("+lat_0=49 +lon_0=8", (0, 0, 0), (30, 40), "TransverseMercator", True),
        ("EPSG:6675", (0, 0, 0), (-18000, -93000), "TransverseMercator", True),
        ("EPSG:32654", (EAST, NORTH, 0), (80000, 50000), "MGRS", True),
        ("EPSG:32632", (690123, 5330456, 0), (0, 0), "LocalCartesianUTM", True),
        ("EPSG:32756", (334000, 6252000, 0), (0, 0), "LocalCartesianUTM", True),
        ("EPSG:32632", (0, 0, 0), (690123, 5330456), "MGRS", False),
        ("EPSG:32632", (690123, 5330456, 1), (0, 0), "MGRS", False),
        ("EPSG:32632", (0, 0, 0), (699900, 5330456), "TransverseMercator", False),
        ("EPSG:2056", (2683000, 1248000, 0), (0, 0), "MGRS", False),
    ],
)
def test_a_converted_map_agrees_with_its_projector(
    system: str, offset: tuple[float, float, float], start: Point, kind: str, keeps_coordinates: bool, tmp_path: Path
) -> None:
    source = road(tmp_path, system, 'x="{}" y="{}" hdg="{}" z="520"'.format(*offset), start)
    exported = Exported(source)
    exported.assert_agreement()
    assert exported.info["projector_type"] == kind
    assert (start in exported.numbers("local_x", "local_y")) == keeps_coordinates == (exported.warnings == "")
    assert set(exported.numbers("ele")) == {(520,)}
    assert io.loadRobust(str(exported.path), projection.GeocentricProjector())[1] == []
    again = Exported(exported.path)
    assert (again.nodes, again.info, again.warnings) == (exported.nodes, exported.info, "")
    # It opens where its source does, with its projector file or without it.
    for _ in range(2):
        assert first_lane(exported.path)["left"][0][:2] == pytest.approx(start, abs=0.002)
        exported.path.with_name(PROJECTOR_FILE).unlink(missing_ok=True)
    if not keeps_coordinates:
        Exported(shutil.copy(exported.path, tmp_path / "alone.osm"), folder="alone").assert_agreement()


def test_a_map_that_is_not_georeferenced_or_is_distorted_is_local(tmp_path: Path) -> None:
    for system in ("", "EPSG:3857"):
        exported = Exported(road(tmp_path, system, 'x="1200000" y="6100000"'))
        assert exported.info == {"projector_type": "Local"}
        assert (200, -3.5) in exported.numbers("local_x", "local_y")
        assert exported.root.findall("MetaInfo[@format_version='1.0']")


def test_another_projector_file_is_left_alone(tmp_path: Path) -> None:
    source = road(tmp_path, "+lat_0=49 +lon_0=8")
    path = Exported(source).path.with_name(PROJECTOR_FILE)
    path.write_text(own := "# Ours\n" + path.read_text())
    assert Exported(source).warnings == ""
    assert "another projector" in Exported(source, "--origin", "48,11").warnings
    assert path.read_text() == own
    path.unlink()
    path.with_name("other.osm").touch()
    assert "also applies to" in Exported(source).warnings


def test_with_only_lat_and_lon_the_export_and_ros_are_in_mgrs(tmp_path: Path) -> None:
    source = lanelet(tmp_path, lambda x, y: (in_square(80000 + x, 50000 + y), {}))
    exported = Exported(source)
    exported.assert_agreement()
    assert (exported.info["mgrs_grid"], exported.numbers("local_x", "local_y")[0]) == ("54SUE", (80000, 50000))
    roadlens("record", source, "--from", 7, "--seconds", 3, "-o", tmp_path / "drive.mcap")
    with (tmp_path / "drive.mcap").open("rb") as file:
        *_, last = make_reader(file, decoder_factories=[DecoderFactory()]).iter_decoded_messages("/roadlens/odometry")
    pose = last.decoded_message.pose.pose
    assert 80000 < pose.position.x < 80100
    assert (pose.position.y, pose.orientation.z) == pytest.approx((50002, 0), abs=1e-3)


@pytest.mark.parametrize(
    ("lon", "lat", "square"),
    [
        (0.01, 0.01, "31NAA"),
        (-0.01, -0.01, "30MZE"),
        (151.21, -33.86, "56HLH"),
        (-157.9, 21.3, "04QFJ"),
        (5, 60, "32VKM"),
    ],
)
def test_the_square_is_named_anywhere(lon: float, lat: float, square: str, tmp_path: Path) -> None:
    exported = Exported(lanelet(tmp_path, lambda x, y: ((lon + x / 1e5, lat + y / 1e5), {})))
    exported.assert_agreement()
    assert (exported.info["mgrs_grid"], georeference_findings(exported.path)) == (square, [])


def test_placeholders_for_lat_and_lon_are_replaced(tmp_path: Path) -> None:
    exported = Exported(lanelet(tmp_path, lambda x, y: ((0, 0), {"local_x": x, "local_y": y})))
    assert exported.info == {"projector_type": "Local"}
    assert exported.numbers("lon", "lat")[3] == pytest.approx(Proj(proj="tmerc")(100, 4, inverse=True), abs=1e-9)


def test_local_coordinates_on_most_nodes_give_the_frame_for_the_rest(tmp_path: Path) -> None:
    projector = projection.UtmProjector(io.Origin(0, 0))

    def node(x: float, y: float) -> tuple[Point, dict[str, float]]:
        place = projector.reverse(core.BasicPoint3d(x - 50, y - 200, 0))
        return (place.lon, place.lat), {} if x == y else {"local_x": x - 50, "local_y": y - 200}

    exported = Exported(lanelet(tmp_path, node))
    exported.assert_agreement()
    assert exported.numbers("local_x", "local_y")[0] == pytest.approx((-50, -200), abs=0.002)


def test_a_map_keeps_its_own_local_coordinates(tmp_path: Path) -> None:
    def node(x: float, y: float) -> tuple[Point, dict[str, float]]:
        return in_square(80000 + x, 50000 + y), {"local_x": 5, "local_y": 6} if x == y else {}

    exported = Exported(lanelet(tmp_path, node))
    assert [node.get("local_x") for node in exported.nodes] == ["5", None, None, None]
    assert "1 nodes keep" in exported.warnings


@pytest.mark.parametrize(("origin", "kind"), [(0, "MGRS"), (79000, "LocalCartesianUTM"), (-1e6, "Local")])
def test_the_projector_of_local_coordinates_is_found(origin: float, kind: str, tmp_path: Path) -> None:
    def node(x: float, y: float) -> tuple[Point, dict[str, float]]:
        return in_square(80000 + x, 50000 + y), {"local_x": 80000 + x - origin, "local_y": 50000 + y}

    exported = Exported(lanelet(tmp_path, node))
    assert (exported.info["projector_type"], exported.warnings) == (kind, "")
    if kind != "Local":
        exported.assert_agreement()


@pytest.mark.parametrize("evidence", ["lat and lon", "mgrs_code", "the jump"])
def test_local_coordinates_that_wrap_are_counted_on(evidence: str, tmp_path: Path) -> None:
    def node(x: float, y: float) -> tuple[Point | None, dict[str, object]]:
        code = {"mgrs_code": "54SVE000500" if x else "54SUE999500"} if evidence == "mgrs_code" else {}
        place = in_square(99950 + x, 50000 + y) if evidence == "lat and lon" else None
        return place, {"local_x": (99950 + x) % 1e5, "local_y": 50000 + y, **code}

    source = lanelet(tmp_path, node)
    assert first_lane(source)["right"] == [[99950, 50000, 0], [100050, 50000, 0]]
    assert "another MGRS square" in georeference_findings(source)[0]
    if evidence != "the jump":
        exported = Exported(source)
        start, end, *_ = (autoware_point(exported.info, *place) for place in exported.numbers("lon", "lat"))
        assert [*start, *end] == pytest.approx([99950, 50000, 100050, 50000], abs=0.002)


def test_local_coordinates_that_wrap_at_a_zone_are_counted_on(tmp_path: Path) -> None:
    edge = UTM_54(144, 36)

    def node(x: float, y: float) -> tuple[Point, dict[str, float]]:
        place = UTM_54(edge[0] - 50 + x, edge[1] + y, inverse=True)
        local = autoware_point({"projector_type": "MGRS", "mgrs_grid": "55" if x else "54"}, *place)
        return place, {"local_x": local[0], "local_y": local[1]}

    assert math.dist(*first_lane(lanelet(tmp_path, node))["right"]) == pytest.approx(100, abs=0.002)


def test_local_cartesian_is_exact_far_from_its_origin_and_high_up(tmp_path: Path) -> None:
    projector = projection.LocalCartesianProjector(io.Origin(39.7, -105))

    def node(x: float, y: float) -> tuple[Point, dict[str, float]]:
        place = projector.reverse(core.BasicPoint3d(9000 + x, 7000 + y, 1600 + x / 10))
        return (place.lon, place.lat), {"ele": place.alt}

    source = lanelet(tmp_path, node)
    origin = "map_origin: {latitude: 39.7, longitude: -105}"
    (tmp_path / PROJECTOR_FILE).write_text(f"projector_type: LocalCartesian\nvertical_datum: WGS84\n{origin}")
    np.testing.assert_allclose(first_lane(source)["right"], [[9000, 7000, 1600], [9100, 7000, 1610]], atol=1e-3, rtol=0)
    place = yaml.safe_load(roadlens("locate", "--json", source, 9010, 7002).stdout)
    assert (place["lon"], place["lat"]) == pytest.approx(node(10, 2)[0], abs=1e-8)
    Exported(source).assert_agreement()
