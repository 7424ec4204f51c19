"""Small maps with closed forms, converted to OpenDRIVE."""

import itertools
import math
import re
import xml.etree.ElementTree as ET

import pyproj
import pytest
import shapely

from command import FIXTURES, SAMPLE_TOWN, roadlens
from lanelet_maps import Lanelets
from opendrive_conversion import Conversion, sources


def along_x(y, start=0, end=100):
    return [(start, y), (end, y)]


def converted(town, folder, *options):
    return Conversion(town.save(folder / "map.osm"), folder, *options)


def lanes_of(conversion):
    return {name: lane for lane in conversion.root.iter("lane") for name in sources(lane)}


def numbers(element, *keys):
    return [float(element.get(key)) for key in keys]


def street(side):
    """Two lanes eastward on one side of the x axis, and one westward on the other."""
    town = Lanelets()
    centre, between, outer, far = (along_x(side * y) for y in (0, 3, 6.5, -4))
    town.way(centre, type="line_thick", subtype="solid", color="yellow")
    town.way(between, type="line_thin", subtype="dashed_solid")
    town.lanelet("1", *[between, centre][::side])
    town.lanelet("2", *[outer, between][::side], subtype="highway", speed_limit="30 mph")
    town.lanelet("3", *[far[::-1], centre[::-1]][::side])
    return town


@pytest.mark.parametrize(("side", "rule"), [(-1, "RHT"), (1, "LHT")])
def test_lanes_side_by_side_are_one_road_of_one_line(side, rule, tmp_path):
    conversion = converted(street(side), tmp_path)
    [road], lanes = conversion.root.findall("road"), lanes_of(conversion)
    [geometry] = road.iter("geometry")
    assert (road.get("rule"), geometry[0].tag, conversion.warnings) == (rule, "line", "")
    assert numbers(geometry, "x", "y", "hdg", "length") == [0, 0, 0, 100]
    assert [int(lanes[name].get("id")) for name in "123"] == [side, 2 * side, -side]
    widths = [numbers(width, *"abcd") for name in "123" for width in lanes[name].iter("width")]
    assert widths == [[3, 0, 0, 0], [3.5, 0, 0, 0], [4, 0, 0, 0]]
    assert [(it.get("max"), it.get("unit")) for name in "12" for it in lanes[name].iter("speed")] == [
        ("40", "km/h"),
        ("30", "mph"),
    ]
    assert [it.attrib for it in lanes["2"].iter("access")] == [
        {"sOffset": "0", "rule": "deny", "restriction": "bicycle"}
    ]
    centre, between = road.find(".//center/lane/roadMark"), lanes["1"].find("roadMark")
    assert [centre.get(key) for key in ("type", "color", "laneChange")] == ["solid", "yellow", "none"]
    # The dashes are on the left, so traffic may change to the right. OpenDRIVE lists the inner line first.
    assert (between.get("type"), between.get("laneChange")) == (
        "broken solid" if side < 0 else "solid broken",
        "decrease",
    )
    assert conversion.changes() == []


def test_the_right_hand_rule_gives_each_direction_of_a_left_hand_street_a_road(tmp_path):
    conversion = converted(street(1), tmp_path, "--rht")
    assert [road.get("rule") for road in conversion.root.iter("road")] == ["RHT", "RHT"]
    assert [lanes_of(conversion)[name].get("id") for name in "213"] == ["-1", "-2", "-1"]
    assert conversion.changes() == []


def end_heading(geometry):
    [heading, length], form = numbers(geometry, "hdg", "length"), geometry[0]
    if form.tag == "paramPoly3":
        u, v = (sum(power * float(form.get(key + axis)) for power, key in enumerate("abcd")) for axis in "UV")
        return heading + math.atan2(v, u)
    return heading + length * float(form.get("curvature", 0))


@pytest.mark.parametrize("tolerance", [0.05, 0.01])
def test_a_climbing_banked_bend_keeps_within_the_tolerance_with_few_records(tolerance, tmp_path):
    def height(radius, angle):
        return 2 * angle + 0.05 * (radius - 50)

    def arc(radius):
        angles = (math.radians(step / 2) for step in range(541))
        return [(radius * math.cos(it), radius * math.sin(it), height(radius, it)) for it in angles]

    town = Lanelets()
    town.lanelet("1", arc(50), arc(53.5))
    conversion = converted(town, tmp_path, "--tolerance", tolerance)
    for side, radius in (("left", 50), ("right", 53.5)):
        for x, y, z in conversion.after["1/0/-1"][side]:
            angle = (math.atan2(y, x) + 0.1) % math.tau - 0.1
            assert math.hypot(math.hypot(x, y) - radius, z - height(radius, angle)) < tolerance
    geometries = list(conversion.root.iter("geometry"))
    for before, after in itertools.pairwise(geometries):
        assert abs(math.remainder(end_heading(before) - float(after.get("hdg")), math.tau)) < 1e-5
    counts = conversion.record_counts()
    assert len(geometries) <= 6
    assert [counts[name] for name in ("elevation", "superelevation", "width", "height")] == [1, 1, 1, 0]
    assert float(conversion.root.find(".//superelevation").get("a")) == pytest.approx(-math.atan(0.05), abs=1e-3)


def test_a_crowned_road_keeps_its_heights(tmp_path):
    town, (right, crown, left) = Lanelets(), ([(0, y, z), (50, y, z)] for y, z in ((-4, 0), (0, 0.2), (4, 0)))
    town.lanelet("1", crown, right)
    town.lanelet("2", crown[::-1], left[::-1])
    for lane in converted(town, tmp_path).after.values():
        assert [point[2] for point in lane["left"]] == pytest.approx([0.2] * len(lane["left"]), abs=0.01)
        assert [point[2] for point in lane["right"]] == pytest.approx([0] * len(lane["right"]), abs=0.01)


def test_an_edge_that_cannot_be_kept_is_named_with_its_distance(tmp_path):
    town, (right, middle, left) = Lanelets(), (along_x(0), along_x(3, end=102), along_x(6))
    town.lanelet("1", middle, right)
    town.lanelet("2", left, middle)
    town.lanelet("3", along_x(23), along_x(20))
    # One straight end for the road lies halfway between the corners.
    assert converted(town, tmp_path).moves() == pytest.approx({"1": 1, "2": 1}, abs=0.011)


# A road can end square to a small slant. A large one becomes a taper, which is reported with its length.
@pytest.mark.parametrize(("slant", "tapers"), [(2, []), (30, [math.hypot(30, 3)])])
def test_an_open_end_keeps_its_slant(slant, tapers, tmp_path):
    town = Lanelets()
    town.lanelet("1", along_x(3, end=50), along_x(0, end=50 + slant))
    conversion = converted(town, tmp_path)
    [lane] = conversion.after.values()
    reported = re.findall(r"one of their edges now follows: 1 \((\S+) m\)", conversion.warnings)
    assert [float(length) for length in reported] == pytest.approx(tapers, abs=0.05)
    assert len(conversion.warnings.splitlines()) == len(tapers)
    assert (
        shapely.Polygon(lane["left"] + lane["right"][::-1]).hausdorff_distance(
            shapely.Polygon([(0, 3), (50, 3), (50 + slant, 0), (0, 0)])
        )
        < 0.05
    )


def test_a_light_has_its_controller_its_place_and_its_stop_line(tmp_path):
    town = Lanelets()
    heads = [town.way([(110, y + 0.5, 5), (110, y - 0.5, 5)], type="traffic_light") for y in (1, 3)]
    line = town.way([(90, 0), (90, 4)], type="stop_line")
    members = [("way", "refers", head) for head in heads] + [("way", "ref_line", line)]
    town.relation("7", members, type="regulatory_element", subtype="traffic_light")
    town.lanelet("1", along_x(4), along_x(0), rules=["7"])
    town.lanelet("2", [(93, -1), (93, 5)], [(97, -1), (97, 5)], subtype="crosswalk")
    conversion = converted(town, tmp_path)
    signals = list(conversion.root.iter("signal"))
    assert [(it.get("type"), it.get("orientation"), round(float(it.get("s")), 3)) for it in signals] == [
        ("1000001", "+", 90)
    ] * 2
    assert [numbers(it.find("positionInertial"), *"xyz") for it in signals] == [[110, 1, 5], [110, 3, 5]]
    [controller] = conversion.root.findall("controller")
    assert [it.get("signalId") for it in controller] == [it.get("id") for it in signals]
    objects = {it.get("name"): numbers(it, "s", "t", "length", "width") for it in conversion.root.iter("object")}
    assert objects == {"Crosswalk": [95, -2, 6, 4], "StopLine": [90, -2, 4, 0.4]}
    assert [(change["kind"], change["old"]) for change in conversion.changes()] == [("removed", "2")]
    assert conversion.named("Crosswalks") == {"2"}


def with_light_at(x, y, z):
    """A map whose rule 7 has one light, the way 10000."""
    town = Lanelets()
    head = town.way([(x, y + 0.5, z), (x, y - 0.5, z)], type="traffic_light")
    town.relation("7", [("way", "refers", head)], type="regulatory_element", subtype="traffic_light")
    return town


def heights_of_heads(conversion):
    return [float(it.get("z")) for it in conversion.root.iter("positionInertial")]


def test_a_light_with_no_height_is_named_and_hangs_over_its_hill(tmp_path):
    town = with_light_at(150, -1, 0)
    town.lanelet("1", *([(0, y, 0), (200, y, 10)] for y in (4, 0)), rules=["7"])
    conversion = converted(town, tmp_path)
    assert heights_of_heads(conversion) == [pytest.approx(7.5 + 2.2, abs=0.13)]
    assert conversion.named("Lights and signs that have no height") == {"10000"}
    assert conversion.changes() == []


def test_a_light_under_a_bridge_keeps_its_height(tmp_path):
    town = with_light_at(50, 12, 5)
    town.lanelet("1", along_x(4), along_x(0), rules=["7"])
    town.lanelet("2", *([(x, -38, 8), (x, 62, 8)] for x in (48, 52)))
    conversion = converted(town, tmp_path)
    assert heights_of_heads(conversion) == [5]
    assert "no height" not in conversion.warnings
    assert conversion.changes() == []


def test_a_stop_that_a_squared_end_moves_is_named_with_its_distance(tmp_path):
    town = with_light_at(70, 2, 5)
    town.lanelet("1", along_x(4, 0, 52), along_x(0, 0, 50), rules=["7"])
    town.lanelet("2", along_x(4, 52, 100), along_x(0, 50, 100))
    town.lanelet("3", [(52, 4), (60, 3), (100, -16)], [(50, 0), (59, -1), (98, -20)])
    conversion = converted(town, tmp_path)
    [signal] = conversion.root.iter("signal")
    distance = abs(51 - float(signal.get("s")))
    assert distance > 0.5
    assert conversion.distances("Rules take effect") == {"7": pytest.approx(distance, abs=0.02)}


def test_a_sign_that_governs_nothing_stops_nobody(tmp_path):
    town = Lanelets()
    town.way([(50, -1, 2), (50, -1.6, 2)], type="traffic_sign", subtype="de206")
    town.lanelet("1", along_x(4), along_x(0))
    conversion = converted(town, tmp_path)
    assert conversion.named("Lights and signs get no type") == {"10000"}
    assert conversion.changes() == []


def test_the_header_has_the_version_and_the_georeference(tmp_path):
    header = converted(street(-1), tmp_path, "--origin", "48.5,11.25").root.find("header")
    assert header.find("userData").attrib == {"code": "roadlens_format", "value": "1"}
    assert pyproj.Proj(header.findtext("geoReference"))(0, 0, inverse=True) == pytest.approx((11.25, 48.5), abs=1e-9)


def test_a_name_stays_text(tmp_path):
    town = Lanelets()
    town.lanelet("<a b='c'>&]]>", along_x(4), along_x(0))
    conversion = converted(town, tmp_path)
    assert list(lanes_of(conversion)) == list(conversion.before)


def test_a_selection_has_only_its_lanes(tmp_path):
    assert list(lanes_of(converted(street(-1), tmp_path, "--only", "2"))) == ["2"]


def test_a_map_with_no_lane_is_refused(tmp_path):
    town, output = Lanelets(), tmp_path / "map.xodr"
    town.lanelet("1", along_x(4), along_x(0), subtype="crosswalk")
    assert "no lane to export" in roadlens("export", town.save(tmp_path / "map.osm"), "-o", output, status=2).stderr
    assert not output.exists()


def test_an_opendrive_map_keeps_its_text(tmp_path):
    output = tmp_path / "town.xodr"
    assert roadlens("export", SAMPLE_TOWN, "-o", output).stderr == ""
    assert output.read_bytes().partition(b"?>")[2] == SAMPLE_TOWN.read_bytes().partition(b"?>")[2]
    assert "keeps its own header" in roadlens("export", SAMPLE_TOWN, "-o", output, "--origin", "1,2").stderr


def test_the_right_hand_rule_is_not_passed_over_in_silence(tmp_path):
    assert "right-hand rule" in roadlens("export", SAMPLE_TOWN, "--rht", "-o", tmp_path / "copy.xodr").stderr


def test_a_part_of_an_opendrive_map_is_its_own_roads(tmp_path):
    source, output = FIXTURES / "crossroads.xodr", tmp_path / "part.xodr"
    roadlens("export", source, "-o", output, "--only", "road:1")
    whole, part = (ET.parse(path).getroot() for path in (source, output))
    assert 0 < len(part.findall("road")) < len(whole.findall("road"))
    assert ET.tostring(part.find("road[@id='1']/planView")) == ET.tostring(whole.find("road[@id='1']/planView"))
