"""A single-lane roundabout: one junction for each arm, and ordinary roads between them."""

from collections.abc import Sequence
from itertools import pairwise

from scenariogeneration import xodr

from cross_section import CrossSection, Paint, Strip
from cubics import constant
from junction import TURNING_SPEED_KMH, Gate, Junction
from layouts import PAVEMENT
from plan import Plan, Pose
from street import Mouth, Street

INNER_RADIUS = 16.0
RING_WIDTH = 5.5
APRON_WIDTH = 1.2
ISLAND_RIM_WIDTH = 3.0
ARM_DISTANCE = 29.0
JUNCTION_HALF_ANGLE = 32.0
JUNCTION_ID_STEP = 10


class Roundabout:
    def __init__(self, name: str, centre: Pose, bearings: Sequence[float]) -> None:
        """The bearings of the arms are in degrees, listed anticlockwise."""
        self.name = name
        self.centre = centre
        self.bearings = bearings
        self.arms = [centre.turned(bearing).moved(ARM_DISTANCE) for bearing in bearings]

    def ring(self, first_road_id: int) -> list[Street]:
        """The roads that lead from each arm's junction to the next."""
        streets = []
        for index, (bearing, following) in enumerate(pairwise([*self.bearings, self.bearings[0]])):
            plan = Plan(self._on_ring(bearing + JUNCTION_HALF_ANGLE))
            plan.turn_to(self._on_ring(following - JUNCTION_HALF_ANGLE))
            layout = _ring_layout(Strip("driving", constant(RING_WIDTH)), PAVEMENT)
            streets.append(Street(first_road_id + index, self.name, TURNING_SPEED_KMH, plan, layout))
        return streets

    def junctions(self, first_id: int, ring: Sequence[Street], arms: Sequence[Mouth]) -> list[Junction]:
        return [
            self._junction(first_id + JUNCTION_ID_STEP * index, ring[index - 1].end, arm, ring[index].start)
            for index, arm in enumerate(arms)
        ]

    def group(self, group_id: int, junctions: Sequence[Junction]) -> xodr.JunctionGroup:
        group = xodr.JunctionGroup(self.name, group_id)
        for junction in junctions:
            group.add_junction(junction.id)
        return group

    def _on_ring(self, bearing: float) -> Pose:
        return self.centre.turned(bearing).moved(INNER_RADIUS).turned(90)

    def _junction(self, junction_id: int, before: Mouth, arm: Mouth, after: Mouth) -> Junction:
        junction = Junction(junction_id, self.name, [before, arm, after])
        junction.add_connector(
            Gate(before, before.leaving[:1], before.entering),
            Gate(after, after.entering[:1], after.leaving),
            Plan(before.pose).turn_to(after.pose.reversed()),
            _ring_layout(Strip("driving", constant(RING_WIDTH), Paint.BROKEN)),
            TURNING_SPEED_KMH,
        )
        junction.connect(before, arm, along_kerb=True)
        junction.connect(arm, after, along_kerb=True)
        return junction


def _ring_layout(*right: Strip) -> CrossSection:
    island = [Strip("shoulder", constant(APRON_WIDTH)), Strip("median", constant(ISLAND_RIM_WIDTH))]
    return CrossSection(island, right, Paint.SOLID)
