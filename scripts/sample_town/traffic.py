"""Lights, signs and paint that tell traffic what to do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree import ElementTree as ET

from elements import Attributes, element, row, side_markings, signal, thing
from street import LaneEnd, Mouth, Street

# From the junction.
LIGHT_SETBACK = 1.0
CROSSWALK_SETBACK = 3.2
STOP_LINE_SETBACK = 6.0
ARROW_SETBACKS = (11.0, 23.0)
ARROW_WIDTHS = {"Left": 0.9, "StraightRight": 1.1, "StraightLeftRight": 1.6}
CROSSWALK_WIDTH = 3.2
SETBACK_FROM_KERB = 0.6
BAY_LENGTH = 5.5


@dataclass(frozen=True)
class Controller:
    """Lights that turn green together."""

    id: int
    name: str
    junction_id: int
    signal_ids: Sequence[str]


class Approach:
    """The lanes that lead out of a street's end."""

    def __init__(self, mouth: Mouth) -> None:
        self.street = mouth.street
        self.forwards = 1 if mouth.contact == "end" else -1
        self.end = self.street.plan.length if mouth.contact == "end" else 0.0
        self.mouth = mouth
        self.driving = [lane for lane in mouth.leaving if lane.kind == "driving"]
        self.lane_ids = [lane.lane.lane_id for lane in self.driving]

    def s(self, setback: float) -> float:
        return self.end - self.forwards * setback

    def t(self, lane_index: int, inwards: float = 0.0, lanes: Sequence[LaneEnd] = ()) -> float:
        """Some way in from a lane's outer edge."""
        edge = (lanes or self.mouth.leaving)[lane_index].outer_edge
        return self.forwards * (edge.seen_from(self.mouth.pose).y + inwards)

    @property
    def roadside(self) -> float:
        return self.t(-1, self.mouth.leaving[-1].width - SETBACK_FROM_KERB)

    def add_light(self) -> str:
        """Stand a light on the pavement and return its id."""
        name = f"{self.street.road.name} traffic light"
        look: Attributes = {"dynamic": "yes", "width": 0.36, "height": 1.05}
        light = signal("1000001", name, self.s(LIGHT_SETBACK), self.roadside, self.lane_ids, zOffset=2.3, **look)
        light.set("id", str(self.street.id))
        self.street.roadside.append(light)
        return str(self.street.id)

    def add_sign(self, code: str, name: str) -> None:
        self.street.roadside.append(signal(code, name, self.s(STOP_LINE_SETBACK), self.roadside, self.lane_ids))

    def add_line(self, code: str, name: str, setback: float = STOP_LINE_SETBACK) -> None:
        width = sum(lane.width for lane in self.driving)
        t = self.t(-1, width / 2, self.driving)
        flat: Attributes = {
            "zOffset": 0,
            "width": width,
            "height": 0.01,
            "orientation": "+" if self.forwards > 0 else "-",
        }
        self.street.roadside.append(signal(code, name, self.s(setback), t, self.lane_ids, **flat))

    def add_crosswalk(self) -> None:
        near = self.t(-1, self.mouth.leaving[-1].width)
        far = self.t(-1, -self.mouth.entering[-1].width, self.mouth.entering)
        size = {"length": CROSSWALK_WIDTH, "width": abs(far - near) - 0.4}
        self.street.roadside.append(thing("crosswalk zebra", self.s(CROSSWALK_SETBACK), (near + far) / 2, **size))

    def add_arrows(self) -> None:
        turns = ["Left", "StraightRight"] if len(self.driving) > 1 else ["StraightLeftRight"]
        for index, turn in enumerate(turns):
            t = self.t(index, self.driving[index].width / 2, self.driving)
            look = {"length": 4.5, "width": ARROW_WIDTHS[turn], "hdg": 0 if self.forwards > 0 else math.pi}
            self.street.roadside += [thing(f"roadMark arrow{turn}", self.s(back), t, **look) for back in ARROW_SETBACKS]


def signalise(street: Street) -> str:
    """Furnish a street's end for a junction with lights, and return its light's id."""
    approach = Approach(street.end)
    approach.add_crosswalk()
    approach.add_line("294", "Stop line")
    approach.add_arrows()
    return approach.add_light()


def give_way(mouth: Mouth) -> None:
    approach = Approach(mouth)
    approach.add_sign("205", "Give way")
    approach.add_line("341", "Give-way line", setback=0.6)


def stop(mouth: Mouth) -> None:
    approach = Approach(mouth)
    approach.add_crosswalk()
    approach.add_sign("206", "Stop")
    approach.add_line("294", "Stop line")


def post_limit(street: Street, s: float, t: float, **more: float) -> None:
    limit: Attributes = {"subtype": street.speed_kmh, "value": street.speed_kmh, "unit": "km/h", **more}
    street.roadside.append(signal("274", "Speed limit", s, t, **limit))


def add_gantry(street: Street, s: float, reach: float, height: float) -> None:
    """With the street's limit over each lane."""
    joints = [(-reach, 0), (-reach, height), (reach, height), (reach, 0)]
    vertices = (element("vertexRoad", s=s, t=t, dz=dz, radius=0.14, id=n) for n, (t, dz) in enumerate(joints, 1))
    skeleton = element("skeleton", [element("polyline", vertices, id=1)])
    street.roadside.append(thing("gantry", s, 0, [skeleton], length=0.3, width=2 * reach + 0.3, height=height + 0.2))
    for side in (-1, 1):
        post_limit(street, s + side * 0.2, side * 1.75, zOffset=height - 0.5, width=1.0, height=1.0)


def mark_bays(street: Street, stretch: tuple[float, float], t: float, width: float) -> None:
    """On both sides."""
    start, end = stretch
    for side in (-1, 1):
        middles = (start + BAY_LENGTH / 2, end - BAY_LENGTH / 2)
        bays = row("parkingSpace openSpace", middles, side * t, BAY_LENGTH, length=BAY_LENGTH, width=width)
        bays.extend([element("parkingSpace", access="all"), side_markings(["front", "rear"])])
        street.roadside.append(bays)


def add_road_works(street: Street, lane_width: float, narrowest: float) -> None:
    """Temporary lanes that narrow toward the middle of a street, and join its neighbours' permanent ones."""
    half, fall = street.plan.length / 2, lane_width - narrowest

    def lane(lane_id: int) -> ET.Element:
        links = element("link", (element(end, id=lane_id, layer="permanent") for end in ("predecessor", "successor")))
        ease = {"b": 0, "c": 3 * fall / half**2, "d": -2 * fall / half**3}
        narrowing = element("width", sOffset=0, a=lane_width, **{name: -value for name, value in ease.items()})
        widening = element("width", sOffset=half, a=narrowest, **ease)
        mark = element("roadMark", sOffset=0, type="solid", weight="bold", color="yellow", laneChange="none")
        return element("lane", [links, narrowing, widening, mark], id=lane_id, type="driving")

    sides = [element("left", [lane(1)]), element("center", [element("lane", id=0)]), element("right", [lane(-1)])]
    street.roadside.append(element("lanes", [element("laneSection", sides, s=0)], layer="temporary"))
