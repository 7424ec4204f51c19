"""What Autoware needs of a converted map, and the links that a conversion must keep."""

import json
import math
import xml.etree.ElementTree as ET

import pytest
from lanelet2 import traffic_rules
from shapely import Polygon

from command import roadlens
from converted import CARS, Converted, length, names_of, plan
from xodr import crossroads, document, lane, linked, road, section, signal

LIGHT, WALK_LIGHT = "1000001", "1000002"
ONE_LANE = section(0, lane(-1))


@pytest.fixture
def convert(tmp_path):
    def converted(text):
        (source := tmp_path / "map.xodr").write_text(text)
        result = Converted(source, tmp_path)
        findings = json.loads(roadlens("check", result.path, "--json").stdout)["findings"]
        assert (result.errors, [it["message"] for it in findings if it["severity"] != "note"]) == ([], [])
        return result

    return converted


def signals(*each):
    return f"<signals>{''.join(each)}</signals>"


def turn(converted, name):
    (lanelet,) = converted.pieces[f"{name}/0/-1"]
    return lanelet


def waiting_for(converted, name):
    elements = turn(converted, name).rightOfWay()
    assert [[it.id for it in element.rightOfWayLanelets()] for element in elements] in (
        [],
        [[turn(converted, name).id]],
    )
    return {names_of(other)[0].partition("/")[0] for element in elements for other in element.yieldLanelets()}


def in_order(converted, name):
    return sorted(converted.pieces[name], key=lambda piece: piece.leftBound[0].x)


def test_a_way_through_a_junction_is_one_lanelet_in_its_area_with_the_limit_around(convert):
    def limit(speed):
        return f'<type s="0" type="rural"><speed max="{speed}" unit="km/h"/></type>'

    converted = convert(crossroads([limit(70), limit(30), limit(70), limit(70)]))
    (area,) = converted.map.polygonLayer
    outline = Polygon([(point.x, point.y) for point in area])
    assert (area.attributes["type"], outline.is_valid, outline.bounds) == (
        "intersection_area",
        True,
        pytest.approx((-10, -10, 10, 10), abs=0.01),
    )
    for name, direction, speed in [("0L", "left", "70"), ("0S", "straight", "70"), ("0R", "right", "30")]:
        lanelet = turn(converted, name)
        assert names_of(lanelet) == [f"{name}/{index}/-1" for index in range(3)]
        keys = ["turn_direction", "intersection_area", "speed_limit", "location"]
        assert [lanelet.attributes[key] for key in keys] == [direction, str(area.id), speed, "nonurban"]
        assert outline.buffer(0.02).contains(Polygon([(point.x, point.y) for point in lanelet.polygon2d()]))
    assert waiting_for(converted, "0S") == set()


def test_lights_are_on_the_turns_and_give_right_of_way(convert):
    def heads(arm):
        return signals(signal(f"near{arm}", 47, LIGHT), signal(f"high{arm}", 49, LIGHT, t=-2))

    converted = convert(crossroads(map(heads, range(4))))
    assert converted.pieces["0/0/-1"][0].trafficLights() == []
    for name in ("0L", "0S", "0R"):
        (light,) = turn(converted, name).trafficLights()
        assert {head.attributes["source_signal"] for head in light.trafficLights} == {"near0", "high0"}
        assert plan(light.stopLine) == pytest.approx([-13, 0, -13, -4], abs=1e-3)
    # The oncoming left turn waits for those who go straight on or right. Crossing traffic has red.
    assert waiting_for(converted, "0R") == {"2L", "3S"}
    assert waiting_for(converted, "0S") >= {"2L", "1S", "3S", "1R"}
    assert waiting_for(converted, "0L") >= {"1S", "3S"}
    assert not waiting_for(converted, "0L") & {"2S", "2R", "0S"}


def test_signs_give_right_of_way_to_the_road_without_one(convert):
    converted = convert(crossroads(["", signals(signal("stop", 48, "206")), "", signals(signal("yield", 48, "205"))]))
    assert [waiting_for(converted, name) for name in ("0R", "1S", "3S")] == [{"2L", "3S"}, set(), set()]
    (sign,) = converted.pieces["1/0/-1"][0].trafficSigns()
    assert (sign.type(), plan(sign.refLines()[0])) == ("stop_sign", pytest.approx([0, -12, 4, -12], abs=1e-3))
    # A sign that stands further back may still be for the junction.
    doubtful = convert(crossroads([signals(signal("far", 10, "206")), signals(signal("stop", 48, "206")), "", ""]))
    assert waiting_for(doubtful, "0S") == set()


def test_a_stated_priority_gives_right_of_way(convert):
    converted = convert(crossroads([""] * 4, '<priority high="1S" low="0S"/>'))
    assert [waiting_for(converted, name) for name in ("1S", "0S")] == [{"0S"}, set()]


def test_each_light_along_a_road_has_a_lanelet_of_its_own(convert):
    converted = convert(
        document(road(1, [0, 0, 0], 100, ONE_LANE, signals(*(signal(s, s, LIGHT) for s in (20, 50, 90)))))
    )
    lines = [[light.stopLine[0].x for light in piece.trafficLights()] for piece in in_order(converted, "1/0/-1")]
    assert lines == [[pytest.approx(s, abs=1e-3)] for s in (20, 50, 90)]


def test_a_crosswalk_has_its_lanelet_polygon_element_and_light(convert):
    # It is longer along the road than across it.
    corners = "".join(
        f'<cornerRoad s="{s}" t="{t}" dz="0" height="0"/>' for s, t in [(40, -5), (48, -5), (48, 1), (40, 1)]
    )
    painted = f'<object id="c" type="crosswalk" s="44" t="0"><outlines><outline>{corners}</outline></outlines></object>'
    light = signal("walk", 49, WALK_LIGHT, -6, f'orientation="+" hOffset="{-math.pi / 2}"')
    converted = convert(document(road(1, [0, 0, 0], 100, ONE_LANE, f"<objects>{painted}</objects>{signals(light)}")))
    (crosswalk,) = (it for it in converted.map.laneletLayer if it.attributes["subtype"] == "crosswalk")
    assert sorted(round(bound[0].x + bound[-1].x) / 2 for bound in (crosswalk.leftBound, crosswalk.rightBound)) == [
        40,
        48,
    ]
    walkers = traffic_rules.create("de", "pedestrian")
    assert [walkers.canPass(crosswalk), walkers.canPass(crosswalk.invert()), CARS.canPass(crosswalk)] == [
        True,
        True,
        False,
    ]
    assert [head.attributes["subtype"] for head in crosswalk.trafficLights()[0].trafficLights] == ["red_green"]
    root, (polygon,) = ET.parse(converted.path).getroot(), converted.map.polygonLayer
    assert Polygon([(point.x, point.y) for point in polygon]).area == pytest.approx(48, abs=0.01)
    (element,) = (it for it in root.findall("relation/tag[@v='crosswalk']/..") if it.get("id") != str(crosswalk.id))
    assert [(it.get("role"), int(it.get("ref"))) for it in element.iter("member")] == [
        ("refers", crosswalk.id),
        ("crosswalk_polygon", polygon.id),
    ]
    referring = root.findall(f"relation/member[@ref='{element.get('id')}']/..")
    assert [int(it.get("id")) for it in referring] == [converted.pieces["1/0/-1"][0].id]


def test_the_kind_of_road_sets_the_default_limit_and_a_silent_map_is_reported(convert):
    kinds = ["motorway", "rural", "town", "townPlayStreet"]
    converted = convert(
        document(*(road(n, [0, 9 * n, 0], 50, ONE_LANE, f'<type s="0" type="{it}"/>') for n, it in enumerate(kinds)))
    )
    assert [round(CARS.speedLimit(converted.pieces[f"{n}/0/-1"][0]).speedLimit) for n in range(4)] == [130, 100, 50, 7]
    assert "default will hold, on the lanes: 0/0/-1 and 3 more" in converted.warnings


def test_a_limit_for_trucks_alone_leaves_cars_the_default(convert):
    sign = signal("60", 0, "274", attributes='orientation="+" value="60" unit="km/h"')
    plate = signal("trucks", 0, "1048", attributes='orientation="+" subtype="12"')
    converted = convert(document(road(1, [0, 0, 0], 50, ONE_LANE, '<type s="0" type="rural"/>' + signals(sign, plate))))
    rules = [CARS, traffic_rules.create("de", "vehicle:truck")]
    assert [round(each.speedLimit(converted.pieces["1/0/-1"][0]).speedLimit) for each in rules] == [100, 60]


def test_lane_changes_are_allowed_where_the_map_allows_them(convert):
    marks = "".join(
        f'<roadMark sOffset="{s}" type="broken" laneChange="{change}"/>'
        for s, change in [(0, "both"), (30, "none"), (33, "increase")]
    )
    converted = convert(document(road(1, [0, 0, 0], 60, section(0, lane(-1, marks) + lane(-2)))))
    to_right = [(round(it.leftBound[0].x), bool(converted.graph.right(it))) for it in in_order(converted, "1/0/-1")]
    assert to_right == [(0, True), (30, False), (33, False)]
    assert [bool(converted.graph.left(it)) for it in in_order(converted, "1/0/-2")] == [True, False, True]


def test_very_short_sections_become_part_of_their_neighbours(convert):
    both = lane(-1, linked(-1, -1)) + lane(-2, linked(-2, -2))
    converted = convert(document(road(1, [0, 0, 0], 40, "".join(section(s, both) for s in (0, 20, 20.02, 20.3)))))
    assert sorted(length(it) for it in converted.map.laneletLayer) == pytest.approx([19.7, 19.7, 20.3, 20.3], abs=1e-3)
    assert converted.following("1/2/-2") == {"1/3/-2"}
    assert converted.graph.right(converted.pieces["1/0/-1"][0])


def test_a_link_through_lanes_of_no_width_is_kept(convert):
    widths = [(0, 4), (20, 0), (25, 0), (30, 4)]
    sections = "".join(section(s, lane(-1, linked(-1, -1), width=f'a="{width}" b="0"')) for s, width in widths)
    converted = convert(document(road(1, [0, 0, 0], 50, sections, curvature=0.02)))
    assert [converted.following(f"1/{index}/-1") for index in range(3)] == [{"1/1/-1"}, {"1/2/-1"}, {"1/3/-1"}]
    assert converted.named("moved by") == {"1/1/-1", "1/2/-1"}


def test_a_link_into_a_lane_that_opens_is_kept_with_the_lane_change(convert):
    opening = lane(-1, linked(-1)) + lane(-2, linked(-1), width='a="0" b="0.1"')
    converted = convert(document(road(1, [0, 0, 0], 60, section(0, lane(-1, linked(None, -1))) + section(20, opening))))
    assert converted.following("1/0/-1") == {"1/1/-1", "1/1/-2"}
    assert any(map(converted.graph.right, converted.pieces["1/1/-1"]))


@pytest.mark.parametrize("radius", [3, 3.99, 4, 4.01])
def test_a_turn_about_as_tight_as_its_lane_is_wide_keeps_its_direction(convert, radius):
    through = section(0, lane(-1, linked(-1, -1)))
    converted = convert(
        document(
            road(1, [-20, 0, 0], 20, through),
            road(2, [0, 0, 0], radius * math.pi / 2, through, "", -1, (1, "end"), (3, "start"), -1 / radius),
            road(3, [radius, -radius, -math.pi / 2], 20, through),
        )
    )
    assert [converted.following(f"{number}/0/-1") for number in (1, 2)] == [{"2/0/-1"}, {"3/0/-1"}]


def test_a_lane_with_no_width_at_its_middle_keeps_its_direction(convert, tmp_path):
    late = '<width sOffset="40" a="0" b="0.4" c="0" d="0"/><width sOffset="50" a="4" b="0" c="0" d="0"/>'
    first = section(0, lane(-1, linked(None, -1) + late, width='a="0" b="0"'))
    converted = convert(document(road(1, [0, 0, 0], 80, first + section(55, lane(-1, linked(-1))), curvature=0.01)))
    assert converted.following("1/0/-1") == {"1/1/-1"}
    roadlens("export", converted.path, "-o", tmp_path / "again.json")
    assert [it["next"] for it in json.loads((tmp_path / "again.json").read_text())["lanes"]] == [["2"], []]


def test_the_main_road_of_a_virtual_junction_is_cut_at_its_branch(convert):
    branch = road(2, [40, 0, 0], 5 * math.pi, section(0, lane(-1, linked(-1))), "", 9, (1, "start"), None, -0.1)
    branch = branch.replace('contactPoint="start"', 'elementS="40" elementDir="+"')
    junction = '<junction id="9" type="virtual" mainRoad="1" sStart="35" sEnd="55" orientation="+"/>'
    converted = convert(document(road(1, [0, 0, 0], 100, ONE_LANE), branch, junction))
    before, after = in_order(converted, "1/0/-1")
    assert {it.id for it in converted.graph.following(before)} == {after.id, turn(converted, 2).id}


def test_all_that_is_left_out_is_named_or_counted(convert):
    lanes = lane(-1) + "".join(lane(-number, kind="border") for number in range(2, 10)) + lane(-10, width='a="0" b="0"')
    trees = "".join(f'<object id="{s}" type="tree" s="{s}" t="3" radius="1" height="5"/>' for s in (5, 9))
    converted = convert(document(road(1, [0, 0, 0], 50, section(0, lanes), f"<objects>{trees}</objects>")))
    assert converted.named("nobody travels") == {f"1/0/-{number}" for number in range(2, 10)}
    assert converted.named("no width") == {"1/0/-10"}
    assert 'object "tree" (2)' in converted.warnings


def test_the_inner_bound_of_a_kink_is_cut_where_it_crosses_itself(convert):
    second = f'<geometry s="20" x="20" y="0" hdg="{-math.pi / 2 - 0.1}" length="20"><line/></geometry></planView>'
    kinked = road(1, [0, 0, 0], 20, ONE_LANE).replace("</planView>", second).replace('length="20" j', 'length="40" j')
    converted = convert(document(kinked))
    corner = [20 - 4 * math.tan(math.pi / 4 + 0.05), -4]
    assert plan(converted.pieces["1/0/-1"][0].rightBound)[:4] == pytest.approx([0, -4, *corner], abs=1e-3)
    assert converted.named("moved by") == {"1/0/-1"}


def test_a_light_has_a_bulb_for_each_of_its_lamps(convert):
    sized = 'orientation="+" width="{}" height="{}"'
    heads = [
        signal("three", 20, LIGHT, -5, sized.format(0.3, 0.9)),
        signal("two", 70, "1000009", -5, sized.format(1, 0.4)),
    ]
    converted = convert(document(road(1, [0, 0, 0], 100, ONE_LANE, signals(*heads))))
    found = []
    for (light,) in (piece.trafficLights() for piece in in_order(converted, "1/0/-1")):
        (bulbs,) = light.parameters["light_bulbs"]
        assert bulbs.attributes["traffic_light_id"] == str(light.trafficLights[0].id)
        found.append([(bulb.attributes["color"], round(bulb.y, 2), round(bulb.z, 2)) for bulb in bulbs])
    assert found == [
        [("red", -5, 2.75), ("yellow", -5, 2.45), ("green", -5, 2.15)],
        [("red", -4.75, 2.2), ("green", -5.25, 2.2)],
    ]
