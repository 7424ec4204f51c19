"""A map converted to Lanelet2, as the Lanelet2 library loads and routes it."""

import functools
import json
import re
from collections import defaultdict

from lanelet2 import geometry, io, projection, routing, traffic_rules

from command import roadlens

CARS = traffic_rules.create(traffic_rules.Locations.Germany, traffic_rules.Participants.Vehicle)
UNKNOWN_CROSSWALK = re.compile(
    r"primitive (\d+): Creating a regulatory element of type crosswalk failed: No regulatory"
)


def length(lanelet):
    return sum(geometry.length(geometry.to2D(bound)) for bound in (lanelet.leftBound, lanelet.rightBound)) / 2


def plan(line):
    return [value for point in line for value in (point.x, point.y)]


def names_of(lanelet):
    """The lanes that it was made from, in the order of travel."""
    tags = dict(lanelet.attributes)
    names = tags.get("source_lanes", tags.get("source_lane", str(lanelet.id))).split(";")
    return [name + "r" for name in reversed(names)] if lanelet.inverted() else names


def without_crosswalks(errors):
    """The plain library lacks Autoware's element for a crosswalk, and then misses it in each lanelet that has it."""
    unknown = {found[1] for error in errors if (found := UNKNOWN_CROSSWALK.search(error))}
    missed = re.compile(r"Failed to get id (\d+) from map")
    others = (error for error in errors[1:] if not UNKNOWN_CROSSWALK.search(error))
    return [error for error in others if not ((found := missed.search(error)) and found[1] in unknown)]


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
        self.map, errors = io.loadRobust(str(self.path), projection.LocalCartesianProjector(io.Origin(49, 8.4)))
        self.errors = without_crosswalks(errors)
        roadlens("export", source, "-o", folder / "graph.json")
        self.all_lanes = {lane["id"]: lane for lane in json.loads((folder / "graph.json").read_text())["lanes"]}
        self.lanes = {name: lane for name, lane in self.all_lanes.items() if lane["drivable"]}
        self.pieces = defaultdict(list)
        for lanelet in self.map.laneletLayer:
            for way in filter(CARS.canPass, [lanelet, lanelet.invert()]):
                for name in names_of(way):
                    self.pieces[name].append(way)

    @functools.cached_property
    def graph(self):
        return routing.RoutingGraph(self.map, CARS, [Length()])

    def named(self, words):
        """The lanes in the warning that has these words."""
        lists = [line.rpartition(": ")[2] for line in self.warnings.splitlines() if words in line]
        return {name for names in lists for name in re.split(", | to ", names)}

    def following(self, name):
        """The lanes that the library drives onto from a lane, also within a lanelet of several."""
        found = set()
        for piece in self.pieces[name]:
            names = names_of(piece)
            found |= set(names[names.index(name) + 1 :][:1] or (names_of(it)[0] for it in self.graph.following(piece)))
        return found - {name}

    def successors(self, name):
        """Ours, past the lanes that are too short to have a lanelet."""
        onward = [after for after in self.lanes[name]["next"] if after in self.lanes]
        found = {last for after in onward for last in ([after] if after in self.pieces else self.successors(after))}
        return found - {name}
