"""The Lanelet2 library reads from our exports the limits, directions and permissions that our model has."""

import itertools
from collections import defaultdict

import pytest
from lanelet2 import traffic_rules
from shapely import LineString, Point

from command import FIXTURES, ROOT, SAMPLE_TOWN, roadlens
from converted import Converted, length, names_of
from xodr import RULED_ROAD

MOTOR_VEHICLES = ["car", "bus", "taxi", "truck", "motorcycle", "emergency"]
THEIR_NAMES = {name: f"vehicle:{name}" for name in MOTOR_VEHICLES} | {"pedestrian": "pedestrian", "bicycle": "bicycle"}
RULES = {name: traffic_rules.create("de", theirs) for name, theirs in THEIR_NAMES.items()}
# A rule may start up to a metre early or late, so one that holds for under two may go.
SHORTEST = 2
SHARED = ROOT / "../shared/maps"
MAPS = [SAMPLE_TOWN, *sorted(FIXTURES.glob("*.xodr")), *sorted(SHARED.rglob("*.xodr*"))]
MAPS += sorted(table.parent for table in SHARED.glob("vectormap/*/lane.csv*"))
# These have no lane to convert, or cannot be opened.
REFUSED = ["empty.xodr", "TownEmpty", "test_sign.", "manual_stitchTwoStraightRoads_noShoulder_RR_20230404"]
REFUSED += ["root_tag_is_opendrive/negative", "xml.valid_xml_document.negative"]


def distinct(values):
    return [value for value, _ in itertools.groupby(values)]


def holds_in_order(whole, part):
    rest = iter(whole)
    return all(any(value == other for other in rest) for value in part)


def agree(zones, read):
    """Whether values that are read along a lane are those of its zones, of which short ones may be missing."""
    long, every = distinct(value for size, value in zones if size >= SHORTEST), [value for _, value in zones]
    return holds_in_order(distinct(read), long) and holds_in_order(every, distinct(read))


def zones(records, value):
    return [(record["to"] - record["from"], value(record)) for record in records]


def users(lanelet):
    return {name for name, rules in RULES.items() if rules.canPass(lanelet)}


def limit(lanelet, who):
    """In km/h. Nothing for advice, and for a default."""
    read = RULES[who].speedLimit(lanelet)
    return round(read.speedLimit, 2) if read.isMandatory and "speed_limit" in lanelet.attributes else None


def fills_silence(lanelet):
    """A junction takes the limit of the roads around, and a limit for trucks alone needs one for the rest."""
    return any(key == "turn_direction" or key.startswith("speed_limit:") for key in dict(lanelet.attributes))


def along(lane, lanelets):
    """In the order of travel."""
    centre = LineString([point[:2] for point in lane["centre"]])

    def station(lanelet):
        bound = LineString([(point.x, point.y) for point in lanelet.leftBound])
        return centre.project(bound.interpolate(0.5, normalized=True))

    return sorted(lanelets, key=station)


def runs_forward(lane, lanelet):
    """The ends of its bounds fit those of the lane's edges at least as well as they would if either were turned."""
    ends = [Point(lane[side][index][:2]) for side in ("left", "right") for index in (0, -1)]
    bounds = (lanelet.leftBound, lanelet.rightBound)
    corners = [Point(bound[index].x, bound[index].y) for bound in bounds for index in (0, -1)]
    orders = [[0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 3, 2], [1, 0, 3, 2]]
    misses = [sum(ends[own].distance(corners[other]) for own, other in enumerate(order)) for order in orders]
    return misses[0] <= min(misses) + 1


def users_agree(lane, back, pieces, is_opened):
    """`back` is the same lane in the other direction, if the lane graph has that."""

    def admitted(record):
        own = set(record["participants"]) & RULES.keys()
        return own | set(MOTOR_VEHICLES) if is_opened and "car" in own else own

    if not agree(zones(lane["access"], admitted), [users(piece) for piece in pieces]):
        return False
    against = [users(piece.invert()) for piece in pieces]
    # The lane graph does not list a one-way lane again for pedestrians, who may always walk back.
    return agree(zones(back["access"], admitted), against) if back else set().union(*against) <= {"pedestrian"}


def limits_agree(lane, pieces, is_slowed):
    ours = zones(lane["speed_limits"], lambda zone: zone["limit"] and round(zone["limit"] * 3.6, 2))
    who = next((who for who in RULES if who in lane["participants"]), None)
    if not who or sum(size for size, _ in ours) < SHORTEST:
        return True
    read, stated = [limit(piece, who) for piece in pieces], [(size, value) for size, value in ours if value]
    if is_slowed:
        return not stated or min(filter(None, read)) <= min(value for _, value in stated)
    if any(not zone["source"] for zone in lane["speed_limits"]) and any(map(fills_silence, pieces)):
        return all(value in read for size, value in stated if size >= SHORTEST)
    return agree(ours, read)


def differences(converted):
    by_lane = defaultdict(list)
    for lanelet in converted.map.laneletLayer:
        for name in names_of(lanelet) if "source_lane" in lanelet.attributes else ():
            by_lane[name].append(lanelet)
    left_out, opened, slowed, moved = map(converted.named, ["Lanes of", "users of", "lowest limit", "moved by"])
    left_out |= converted.named("fold over")
    for name, lane in converted.all_lanes.items():
        if name.endswith("r") and name[:-1] in converted.all_lanes:
            continue
        if name not in by_lane:
            yield from [] if name in left_out else [(name, "is left out without a word")]
            continue
        pieces = along(lane, by_lane[name])
        is_whole = list(map(names_of, pieces)) == [[name]] and name not in moved and length(pieces[0]) > SHORTEST
        if is_whole and not runs_forward(lane, pieces[0]):
            yield name, "is read backward"
        # The lane graph has its zones in order of s, which may run against the traffic.
        orders, back = (pieces, pieces[::-1]), converted.all_lanes.get(name + "r")
        if not any(users_agree(lane, back, order, name in opened) for order in orders):
            yield name, "has other users"
        if not any(limits_agree(lane, order, name in slowed) for order in orders):
            yield name, "has other limits"


@pytest.mark.parametrize("source", MAPS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_library_reads_our_rules(source, tmp_path):
    if any(part in source.as_posix() for part in REFUSED):
        roadlens("export", source, "-o", tmp_path / "refused.osm", status=2)
        return
    converted = Converted(source, tmp_path)
    assert converted.errors == []
    assert list(differences(converted)) == []


def test_the_library_reads_every_kind_of_rule(tmp_path):
    (source := tmp_path / "ruled.xodr").write_text(RULED_ROAD)
    converted = Converted(source, tmp_path)
    assert (converted.errors, list(differences(converted))) == ([], [])
    assert converted.named("users of") == {"1/0/-3"}
