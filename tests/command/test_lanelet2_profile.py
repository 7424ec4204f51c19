"""Our Lanelet2 exports keep Autoware's rules, but for the listed ones. docs/exports.md gives the reasons at length."""

import json
import subprocess
import xml.etree.ElementTree as ET

import pytest
from shapely import LineString, Polygon

from command import BINARY, find_map, roadlens
from converted import Converted, plan
from xodr import crossroads, document, lane, linked, road, section, signal

TOWNS = ["01", "02", "03", "04", "05", "06", "07", "10HD"]
# Each code has the towns that get it. The source lacks what Autoware asks for, or states something else.
OF_THE_SOURCE = {
    # A junction has no light, sign or priority.
    "Intersection.RightOfWayWithoutTrafficLights-005": " ".join(TOWNS),
    # No lane crosses a turn at a light, and Lanelet2 refuses a right of way to which none yields.
    "Intersection.RightOfWayWithTrafficLights-001": "10HD",
    # Traffic keeps to the right, and the validator takes it to keep to the left.
    "Intersection.RightOfWayWithTrafficLights-004": "10HD",
    "Intersection.RightOfWayWithTrafficLights-005": "10HD",
    # The lane changes that are allowed change inside a junction.
    "Intersection.LaneletDivision-001": "04 06",
    # Lanes lie side by side without the same ends, or with a lane of almost no width between them.
    "Lane.BorderSharing-001": "03",
    "Lane.BorderSharing-002": "05 06 07",
    # A line may be crossed from one side alone.
    "Lane.LaneChangeAttribute-001": "03",
    # A lane tapers to nothing.
    "Lane.LaneletGeometry-001": "03 06 07",
    # A lane is for both directions.
    "Lane.RoadLaneletAttribute-002": "03",
    # No lane beside a shoulder runs its way, or lanes cross its outer edge.
    "Lane.RoadShoulder-001": "03 06 07 10HD",
    "Lane.RoadShoulder-003": "03 04 05 07 10HD",
    # A limit is 50 mph or more.
    "Lane.SpeedLimitValidity-002": "03 04 05 06 10HD",
    # A painted stop line has no light or sign.
    "StopLine.MissingRegulatoryElements-001": "10HD",
    # A sign says give way.
    "StopLine.RegulatoryElementDetailsForTrafficSigns-002": "10HD",
}
# The export keeps pavements, and Autoware has a walkway only where it crosses a road.
OF_PAVEMENTS = {
    "Lane.LateralSubtypeConnection-001",
    "Lane.LongitudinalSubtypeConnection-001",
    "Lane.WalkwayIntersection-001",
    "Lane.WalkwayIntersection-002",
}


def faults(path):
    """The errors and warnings of the profile, as their codes and messages."""
    done = subprocess.run([BINARY, "check", "--json", "--profile", "autoware", path], capture_output=True, check=False)
    found = (it for it in json.loads(done.stdout)["findings"] if it["severity"] != "note")
    return [(it["rule"].partition(":")[2], it["message"]) for it in found if it["rule"].startswith("autoware:")]


@pytest.mark.parametrize("town", TOWNS)
def test_a_town_breaks_only_the_listed_rules(town, tmp_path):
    roadlens("export", find_map(f"Town{town}.xodr"), "-o", path := tmp_path / "town.osm")
    left = {code for code, message in faults(path) if not (code in OF_PAVEMENTS and "walkway" in message)}
    assert left == {code for code, towns in OF_THE_SOURCE.items() if town in towns.split()}
    # Shapely is the judge of our own check of polygons.
    root = ET.parse(path).getroot()
    tags = {node.get("id"): {tag.get("k"): tag.get("v") for tag in node} for node in root.iter("node")}
    for area in root.findall("way/tag[@v='intersection_area']/.."):
        points = [[float(tags[node.get("ref")][key]) for key in ("local_x", "local_y")] for node in area.iter("nd")]
        assert Polygon(points).is_valid


def convert(text, folder):
    (source := folder / "map.xodr").write_text(text)
    return Converted(source, folder)


def test_a_crossroads_with_lights_breaks_only_the_rules_for_left_hand_traffic(tmp_path):
    lights = [f"<signals>{signal(arm, 48, '1000001')}</signals>" for arm in range(4)]
    codes = {code for code, _ in faults(convert(crossroads(lights), tmp_path).path)}
    assert codes == {"Intersection.RightOfWayWithTrafficLights-004", "Intersection.RightOfWayWithTrafficLights-005"}


def test_a_street_with_a_shoulder_and_a_stop_sign_keeps_every_rule(tmp_path):
    lanes, sign = section(0, lane(-1) + lane(-2, kind="shoulder")), f"<signals>{signal('a', 40, '206')}</signals>"
    assert faults(convert(document(road(1, [0, 0, 0], 50, lanes, sign)), tmp_path).path) == []


def test_paint_in_a_junction_is_a_line_of_its_own_on_a_virtual_bound(tmp_path):
    lanes = section(0, lane(-1, '<roadMark sOffset="0" type="broken" laneChange="both"/>') + lane(-2))
    converted = convert(document(road(1, [0, 0, 0], 20, lanes, junction=9), '<junction id="9"/>'), tmp_path)
    along = [line for line in converted.map.lineStringLayer if plan(line) == pytest.approx([0, -4, 20, -4], abs=1e-3)]
    assert sorted(line.attributes["type"] for line in along) == ["line_thin", "virtual"]
    (lanelet,) = converted.pieces["1/0/-1"]
    assert (lanelet.rightBound.attributes["type"], bool(converted.graph.right(lanelet))) == ("virtual", True)


def test_ways_through_a_junction_that_lie_side_by_side_share_the_line_between_them(tmp_path):
    arms = [road(name, [x, 0, 0], 20, section(0, lane(-1), lane(1))) for name, x in [("w", -20), ("e", 20)]]
    east = road(1, [0, 0, 0], 20, section(0, lane(-1, linked(-1, -1))), "", 9, ("w", "end"), ("e", "start"))
    # The other one bows out by 0.2 m at its middle.
    bowed = '<laneOffset s="0" a="0" b="0.04" c="-0.002" d="0"/>' + section(0, "", lane(1, linked(1, 1)))
    west = road(2, [0, 0, 0], 20, bowed, "", 9, ("w", "end"), ("e", "start"))
    converted = convert(document(*arms, east, west, '<junction id="9"/>'), tmp_path)
    (own,), (other,) = converted.pieces["1/0/-1"], converted.pieces["2/0/1"]
    assert own.leftBound.id == other.leftBound.id
    line = LineString([(point.x, point.y) for point in own.leftBound])
    assert line.interpolate(0.5, normalized=True).y == pytest.approx(0.1, abs=0.02)


def test_a_light_with_its_back_to_its_cars_is_turned_about(tmp_path):
    light = signal("a", 40, "1000001", attributes='orientation="+" hOffset="3.14"')
    converted = convert(document(road(1, [0, 0, 0], 50, section(0, lane(-1)), f"<signals>{light}</signals>")), tmp_path)
    (head,) = converted.pieces["1/0/-1"][0].trafficLights()[0].trafficLights
    assert head[0].y > head[1].y
