"""Maps converted to Lanelet2, as the Lanelet2 library loads and routes them."""

import itertools
import json
import random
import shutil
from collections import defaultdict

import pytest
from lanelet2 import geometry, io, projection, routing, traffic_rules

from command import FIXTURES, find_map, roadlens

TOWNS = ["sample-town.xodr", *(f"Town{number}.xodr" for number in ["01", "02", "03", "04", "05", "06", "07", "10HD"])]
CARS = traffic_rules.create(traffic_rules.Locations.Germany, traffic_rules.Participants.Vehicle)


def length(lanelet):
    return sum(geometry.length(geometry.to2D(bound)) for bound in (lanelet.leftBound, lanelet.rightBound)) / 2


class Length(routing.RoutingCost):
    """As the command's manual defines it. The library's own only estimates the length of one bound."""

    def getCostSucceeding(self, _rules, before, after):  # noqa: N802
        return (length(before) + length(after)) / 2

    def getCostLaneChange(self, _rules, _before, _after):  # noqa: N802
        return 10


class Converted:
    def __init__(self, source, folder, *options):
        self.source, self.path = source, folder / "converted.osm"
        self.warnings = roadlens("export", source, "-o", self.path, "--origin", "49,8.4", *options).stderr
        self.map, self.errors = io.loadRobust(str(self.path), projection.LocalCartesianProjector(io.Origin(49, 8.4)))
        self.graph = routing.RoutingGraph(self.map, CARS, [Length()])
        roadlens("export", source, "-o", folder / "graph.json")
        lanes = json.loads((folder / "graph.json").read_text())["lanes"]
        self.lanes = {lane["id"]: lane for lane in lanes if lane["drivable"]}
        self.pieces = defaultdict(list)
        for lanelet in self.map.laneletLayer:
            for way in filter(CARS.canPass, [lanelet, lanelet.invert()]):
                self.pieces[name_of(way)].append(way)

    def ends(self, name):
        """The first and the last lanelet of a lane."""
        pieces = self.pieces[name]
        return [
            next((piece for piece in pieces if name not in map(name_of, beyond(piece))), pieces[0])
            for beyond in (self.graph.previous, self.graph.following)
        ]

    def successors(self, name):
        """Ours, past the lanes that are too short to have a lanelet."""
        onward = [after for after in self.lanes[name]["next"] if after in self.lanes]
        return {last for after in onward for last in ([after] if after in self.pieces else self.successors(after))}


def name_of(lanelet):
    name = lanelet.attributes["source_lane"] if "source_lane" in lanelet.attributes else str(lanelet.id)
    return name + "r" * lanelet.inverted()


def plan(line):
    return [value for point in line for value in (point.x, point.y)]


@pytest.fixture(scope="module", params=TOWNS)
def town(request, tmp_path_factory):
    return Converted(find_map(request.param), tmp_path_factory.mktemp("town"))


def test_it_loads_without_errors_and_lacks_no_lane(town):
    assert (town.errors, town.warnings) == ([], "")
    lacking = [lane["centre"] for name, lane in town.lanes.items() if name not in town.pieces]
    assert all(abs(complex(*line[0][:2]) - complex(*line[-1][:2])) < 0.1 for line in lacking)


def test_successors_agree(town):
    for name in list(town.pieces):
        assert set(map(name_of, town.graph.following(town.ends(name)[1]))) == town.successors(name), name


def test_lane_changes_and_limits_agree(town):
    for name, pieces in town.pieces.items():
        lane = town.lanes[name]
        for side, beside in [("change_left", town.graph.left), ("change_right", town.graph.right)]:
            assert {name_of(other) for other in map(beside, pieces) if other} == {lane[side]} - {None}, name
        if lane["speed_limit"]:
            limits = [CARS.speedLimit(piece).speedLimit / 3.6 for piece in pieces]
            assert min(abs(limit - lane["speed_limit"]) for limit in limits) < 0.01


def test_routes_agree(town):
    uncut = sorted(name for name, pieces in town.pieces.items() if len(pieces) == 1)
    chance, found = random.Random(1), 0
    for start, goal in (chance.sample(uncut, 2) for _ in range(12)):
        path = town.graph.shortestPath(town.pieces[start][0], town.pieces[goal][0])
        ours = json.loads(roadlens("route", town.source, "--json", "--", start, goal, status=0 if path else 1).stdout)
        if path:
            steps = itertools.pairwise(path)
            between = sum((length(a) + length(b)) / 2 if b in town.graph.following(a) else 10 for a, b in steps)
            whole = between + (length(path[0]) + length(path[len(path) - 1])) / 2
            assert whole == pytest.approx(ours["length"], rel=0.002), (start, goal)
            found += 1
    assert found > 0


def test_local_coordinates_are_the_points_own(town):
    for point in itertools.islice(town.map.pointLayer, 0, None, 50):
        local = [float(point.attributes[key]) for key in ("local_x", "local_y")]
        assert local == pytest.approx([point.x, point.y], abs=0.01)


def test_a_light_has_its_head_and_its_stop_line(tmp_path):
    converted = Converted(FIXTURES / "crossroads.xodr", tmp_path)
    (light,) = converted.pieces["1/0/-1"][0].trafficLights()
    assert plan(light.stopLine) == pytest.approx([-8, 2, -8, -2], abs=1e-3)
    (head,) = light.trafficLights
    assert plan(head) == pytest.approx([-8, -2.84, -8, -3.16], abs=1e-3)
    assert converted.pieces["2/0/-1"][0].attributes["turn_direction"] == "straight"


def test_a_lane_is_cut_where_its_marking_or_limit_changes(tmp_path):
    marks = '<roadMark sOffset="0" type="broken" color="yellow"/><roadMark sOffset="10" type="solid"/>'
    limit = '<speed sOffset="20" max="25" unit="mph"/>'
    source = tmp_path / "marked.xodr"
    source.write_text(
        (FIXTURES / "crossroads.xodr")
        .read_text()
        .replace("</link>\n            <width", f"</link>{marks}{limit}<width", 1)
    )
    pieces = Converted(source, tmp_path).pieces["1/0/-1"]
    facts = [
        (
            round(each.rightBound[0].x),
            *(each.rightBound.attributes[key] for key in ("subtype", "color")),
            dict(each.attributes).get("speed_limit"),
        )
        for each in pieces
    ]
    assert sorted(facts) == [
        (-40, "dashed", "yellow", None),
        (-30, "solid", "white", None),
        (-20, "solid", "white", "40.23"),
    ]


def test_a_link_across_a_gap_is_left_out_and_named(tmp_path):
    source = tmp_path / "torn.xodr"
    source.write_text((FIXTURES / "crossroads.xodr").read_text().replace('x="-40"', 'x="-45"', 1))
    converted = Converted(source, tmp_path)
    assert "corners do not meet: 1/0/-1 to 2/0/-1" in converted.warnings
    assert converted.graph.following(converted.pieces["1/0/-1"][0]) == []


def test_a_lanelet2_map_keeps_all_that_it_has(tmp_path):
    converted = Converted(FIXTURES / "fork.osm", tmp_path)
    assert converted.errors == []
    assert {each.id for each in converted.graph.following(converted.map.laneletLayer[101])} == {102, 103}
    assert converted.map.laneletLayer[101].attributes["surveyed"] == "2024"
    assert plan([converted.map.pointLayer[9]]) == pytest.approx([62, 40], abs=1e-3)


def test_a_vector_map_is_converted(tmp_path):
    converted = Converted(find_map("aisan_zone7"), tmp_path)
    assert converted.errors == []
    links = [(name, after) for name in list(converted.pieces) for after in converted.successors(name)]
    kept = [after in map(name_of, converted.graph.following(converted.ends(name)[1])) for name, after in links]
    assert all(kept)


def test_the_map_is_written_over_only_when_asked(tmp_path):
    own = shutil.copy(FIXTURES / "fork.osm", tmp_path)
    for source in (own, tmp_path):
        assert "is the map itself" in roadlens("export", source, "-o", own, status=2).stderr
    assert "no place on Earth" in roadlens("export", own, "-o", own, "--replace-map").stderr
    assert '<node id="1" lat="-0.0000' in (tmp_path / "fork.osm").read_text()
