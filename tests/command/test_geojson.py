"""Exported features, as GDAL reads and projects them."""

import json
import re
import subprocess

import pytest
import shapely

from command import FIXTURES, SAMPLE_TOWN, find_map, roadlens

CROSSROADS = FIXTURES / "crossroads.xodr"


def gdal(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return done.stdout


def projected(path, definition):
    """Each feature's properties, with its shape in metres."""
    features = json.loads(gdal("ogr2ogr", "-f", "GeoJSON", "-t_srs", definition, "/vsistdout/", path))["features"]
    return [{**each["properties"], "shape": shapely.geometry.shape(each["geometry"])} for each in features]


@pytest.mark.parametrize("name", ["sample-town.xodr", "Town10HD.xodr", "tartu_demo.osm", "aisan_zone7"])
def test_ogrinfo_finds_every_lane_and_signal(name, tmp_path):
    source, output = find_map(name), tmp_path / "map.geojson"
    roadlens("export", source, "-o", output, "--origin", "48,11")
    roadlens("export", source, "-o", tmp_path / "graph.json")
    graph = json.loads((tmp_path / "graph.json").read_text())

    def count(kind):
        summary = gdal("ogrinfo", "-so", "-al", "-where", f"kind = '{kind}'", output)
        assert "WGS 84" in summary
        return int(re.search(r"Feature Count: (\d+)", summary)[1])

    lanes = {lane["id"].removesuffix("r") for lane in graph["lanes"]}
    assert (count("lane"), count("signal")) == (len(lanes), len(graph["signals"]))
    assert count("boundary") > len(lanes)


def test_shapes_lie_where_the_georeference_says(tmp_path):
    definition = "+proj=tmerc +lat_0=-33.9 +lon_0=151.2 +k=0.9996 +x_0=1000 +datum=WGS84"
    source = tmp_path / "map.xodr"
    header = f'name="Crossroads"><geoReference>{definition}</geoReference></header>'
    source.write_text(CROSSROADS.read_text().replace('name="Crossroads"/>', header))
    roadlens("export", source, "-o", tmp_path / "map.geojson", "--only", "road:1")
    lane, right, left, signal = projected(tmp_path / "map.geojson", definition)
    assert lane["shape"].bounds == pytest.approx([-40, -2, -4, 2], abs=1e-3)
    assert lane["shape"].exterior.is_ccw
    assert (lane["name"], lane["type"], lane["length"], lane["signals"]) == ("1/0/-1", "driving", 36, ["east"])
    assert (right["left"], left["right"]) == ("1/0/-1", "1/0/-1")
    assert left["shape"].bounds == pytest.approx([-40, 2, -4, 2], abs=1e-3)
    assert signal["shape"].coords[0] == pytest.approx([-8, -3, 2], abs=1e-3)


def test_neighbours_share_a_boundary_with_its_marking(tmp_path):
    roadlens("export", FIXTURES / "fork.osm", "-o", tmp_path / "fork.geojson", "--origin=-10.5, 20", "--only", "101")
    features = projected(tmp_path / "fork.geojson", "+proj=tmerc +lat_0=-10.5 +lon_0=20 +datum=WGS84")
    markings = {each["marking"]: each["shape"].bounds[1] for each in features if each["kind"] == "boundary"}
    assert markings == pytest.approx({"kerb": -4, "dashed": 4}, abs=1e-3)
    roadlens("export", SAMPLE_TOWN, "-o", tmp_path / "town.geojson", "--origin", "0,0", "--only", "road:12")
    boundaries = [each["properties"] for each in json.loads((tmp_path / "town.geojson").read_text())["features"]]
    assert any((each.get("right"), each.get("left")) == ("12/0/-1", "12/0/1") for each in boundaries)


def test_a_map_with_no_place_on_earth_needs_an_origin(tmp_path):
    output = tmp_path / "map.geojson"
    assert "--origin LAT,LON" in roadlens("export", CROSSROADS, "-o", output, status=2).stderr
    assert "decimal points" in roadlens("export", CROSSROADS, "-o", output, "--origin", "48,1 11,5", status=2).stderr
    assert list(tmp_path.iterdir()) == []
