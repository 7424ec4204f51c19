"""Roads, and the ends by which they are linked."""

from dataclasses import dataclass
from xml.etree import ElementTree as ET

from scenariogeneration import xodr

from cross_section import LEFT, RIGHT, CrossSection
from cubics import Profile
from plan import Plan, Pose

NO_JUNCTION = -1


@dataclass(frozen=True)
class LaneEnd:
    lane: xodr.Lane
    kind: str
    width: float
    outer_edge: Pose


@dataclass(frozen=True)
class Mouth:
    """One end of a street. Its poses point out of the street and its lanes run from the centre outwards."""

    street: "Street"
    contact: str
    pose: Pose
    leaving: list[LaneEnd]
    entering: list[LaneEnd]

    @property
    def lanes(self) -> list[LaneEnd]:
        return self.leaving + self.entering

    def link_road(self, element_type: str, element_id: int, contact: str | None = None) -> None:
        road = self.street.road
        add_link = road.add_predecessor if self.contact == "start" else road.add_successor
        add_link(element_type, element_id, contact)

    def link_to(self, other: "Mouth", facing_lanes: list[LaneEnd]) -> None:
        """Link one way to the other street, given the lanes there that face this end's lanes."""
        self.link_road("road", other.street.id, other.contact)
        for own, facing in zip(self.lanes, facing_lanes, strict=True):
            own.lane.add_link("predecessor" if self.contact == "start" else "successor", facing.lane.lane_id)


class Street:
    def __init__(
        self, road_id: int, name: str, speed_kmh: int, plan: Plan, layout: CrossSection, junction_id: int = NO_JUNCTION
    ) -> None:
        self.id = road_id
        self.speed_kmh = speed_kmh
        self.plan = plan
        self.layout = layout
        self.roadside: list[ET.Element] = []
        """Objects, signals, bridges, tunnels and temporary lanes, none of which the library can write in full."""
        lanes, self._sections = layout.build(plan.length)
        self.road = xodr.Road(road_id, plan.view, lanes, road_type=junction_id, name=name)
        self.road.add_type("town", speed=speed_kmh, speed_unit="km/h")
        self.start = self._mouth("start")
        self.end = self._mouth("end")

    def elevate(self, height: Profile) -> None:
        for cubic in height.cubics(0, self.plan.length):
            self.road.add_elevation(*cubic)

    def bank(self, roll: Profile) -> None:
        """Tilt the road by an angle in radians; positive falls to the right."""
        for cubic in roll.cubics(0, self.plan.length):
            self.road.add_superelevation(*cubic)

    def _mouth(self, contact: str) -> Mouth:
        if contact == "start":
            s, pose, lane_of, forwards = 0.0, self.plan.start.reversed(), self._sections[0], -1
        else:
            s, pose, lane_of, forwards = self.plan.length, self.plan.end, self._sections[-1], 1

        def lane_ends(side: int) -> list[LaneEnd]:
            ends = []
            t = self.layout.offset.at(s).value
            for strip in self.layout.strips_at(s, side):
                width = strip.width.at(s).value
                t += side * width
                ends.append(LaneEnd(lane_of[side, strip], strip.kind, width, pose.moved(left=forwards * t)))
            return ends

        return Mouth(self, contact, pose, leaving=lane_ends(forwards * RIGHT), entering=lane_ends(forwards * LEFT))


def join(first: Street, second: Street) -> None:
    """Link the end of one street directly to the start of the next."""
    for near, far in ((first.end, second.start), (second.start, first.end)):
        near.link_to(far, far.entering + far.leaving)
