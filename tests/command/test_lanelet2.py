"""Maps converted to Lanelet2, as the Lanelet2 library loads and routes them."""

import itertools
import json
import random
import shutil

import pytest

from command import FIXTURES, find_map, roadlens
from converted import Converted, length, names_of, plan

TOWNS = ["sample-town.xodr", *(f"Town{number}.xodr" for number in ["01", "02", "03", "04", "05", "06", "07", "10HD"])]


@pytest.fixture(scope="module", params=TOWNS)
def town(request, tmp_path_factory):
    return Converted(find_map(request.param), tmp_path_factory.mktemp("town"))


def test_it_loads_without_errors_and_lacks_no_lane(town):
    assert town.errors == []
    assert not town.lanes.keys() & set().union(*map(town.named, ["Links are", "sees links"]))
    assert min(map(length, town.map.laneletLayer)) > 0.1
    lacking = [lane["centre"] for name, lane in town.lanes.items() if name not in town.pieces]
    assert all(abs(complex(*line[0][:2]) - complex(*line[-1][:2])) < 0.1 for line in lacking)


def test_successors_agree(town):
    for name in list(town.pieces):
        assert town.following(name) == town.successors(name), name


def test_lane_changes_agree(town):
    lost = town.named("Lane changes are")
    for name, pieces in town.pieces.items():
        if any(part in lost for piece in pieces for part in names_of(piece)):
            # These are changes that the map allows for under a metre.
            assert len(lost) <= 4
            continue
        for side, beside in [("change_left", town.graph.left), ("change_right", town.graph.right)]:
            read = {other for lanelet in map(beside, pieces) if lanelet for other in names_of(lanelet)}
            ours = {town.lanes[part][side] for piece in pieces for part in names_of(piece)} - {None}
            assert (bool(read), ours <= read) == (bool(ours), True), name


def test_routes_agree(town):
    uncut = sorted(name for name, pieces in town.pieces.items() if list(map(names_of, pieces)) == [[name]])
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
    (light,) = converted.pieces["2/0/-1"][0].trafficLights()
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
    assert all(converted.successors(name) <= converted.following(name) for name in list(converted.pieces))


def test_the_map_is_written_over_only_when_asked(tmp_path):
    own = shutil.copy(FIXTURES / "fork.osm", tmp_path)
    for source in (own, tmp_path):
        assert "is the map itself" in roadlens("export", source, "-o", own, status=2).stderr
    assert "not georeferenced" in roadlens("export", own, "-o", own, "--replace-map").stderr
    assert '<node id="1" lat="-0.0000' in (tmp_path / "fork.osm").read_text()
