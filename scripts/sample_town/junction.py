"""Junctions and the connecting roads inside them."""

from collections.abc import Sequence
from typing import NamedTuple

from scenariogeneration import xodr

from cross_section import CrossSection, Strip
from cubics import Profile, constant
from plan import NEGLIGIBLE, Plan
from street import LaneEnd, Mouth, Street

TURNING_SPEED_KMH = 30
# Turns swell on their outer side, which paves the slivers that would be left between connecting roads.
TURN_WIDENING = 1.5
MAX_TURN_RADIUS = 13.0
INNERMOST, OUTERMOST = 0, -1


class Gate(NamedTuple):
    """The lanes of a mouth that one connecting road continues, by its own right and left side."""

    mouth: Mouth
    right: Sequence[LaneEnd]
    left: Sequence[LaneEnd] = ()


class Junction:
    """Connecting roads are numbered upwards from the junction's own id."""

    def __init__(self, junction_id: int, name: str, mouths: Sequence[Mouth]) -> None:
        self.id = junction_id
        self.name = name
        self.mouths = mouths
        self.record = xodr.Junction(name, junction_id)
        self.connectors: list[Street] = []
        for mouth in mouths:
            mouth.link_road("junction", junction_id)

    def add_connector(self, source: Gate, target: Gate, plan: Plan, layout: CrossSection, speed_kmh: int) -> None:
        connector = Street(self.id + len(self.connectors) + 1, self.name, speed_kmh, plan, layout, self.id)
        connector.start.link_to(source.mouth, [*source.left, *source.right])
        connector.end.link_to(target.mouth, [*target.right, *target.left])
        connection = xodr.Connection(source.mouth.street.id, connector.id, "start")
        for outside, inside in zip(source.right, connector.start.entering, strict=True):
            connection.add_lanelink(outside.lane.lane_id, inside.lane.lane_id)
        self.record.add_connection(connection)
        self.connectors.append(connector)

    def connect(
        self, source: Mouth, target: Mouth, *, along_kerb: bool, from_lane: int = OUTERMOST, widening: float = 0.0
    ) -> None:
        """Lead one of the source's driving lanes into the target; along a kerb, the lanes outside it come too."""
        incoming = _outwards_from_driving_lane(source.leaving, from_lane)
        outgoing = _outwards_from_driving_lane(target.entering, OUTERMOST)
        if not along_kerb:
            incoming, outgoing = incoming[:1], outgoing[:1]
        # The reference line is the lane's right-hand edge, which along a kerb is the kerb's own line.
        plan = Plan(incoming[0].outer_edge).turn_to(outgoing[0].outer_edge.reversed(), MAX_TURN_RADIUS)
        angle = plan.end.seen_from(plan.start).heading
        is_turn = abs(angle) > NEGLIGIBLE
        first, last = (0, incoming[0].width), (plan.length, outgoing[0].width)
        swell = [(plan.length / 2, outgoing[0].width + widening)] if is_turn and widening else []
        width = Profile(first, *swell, last)
        left_edge = width if angle < 0 else Profile(first, last)
        kerbside = [Strip(lane.kind, constant(lane.width)) for lane in incoming[1:]]
        layout = CrossSection([], [Strip("driving", width), *kerbside], offset=left_edge)
        speed_kmh = TURNING_SPEED_KMH if is_turn else min(source.street.speed_kmh, target.street.speed_kmh)
        self.add_connector(Gate(source, incoming), Gate(target, outgoing), plan, layout, speed_kmh)


def intersection(junction_id: int, name: str, mouths: Sequence[Mouth]) -> Junction:
    """Connect each of the mouths, listed anticlockwise, to every other."""
    junction = Junction(junction_id, name, mouths)
    for index, source in enumerate(mouths):
        rightmost, *ahead, leftmost = [*mouths[index + 1 :], *mouths[:index]]
        junction.connect(source, rightmost, along_kerb=True, widening=TURN_WIDENING)
        for target in ahead:
            junction.connect(source, target, along_kerb=False)
        # Without a turn lane to start from, a swelling left turn would run onto the pavement.
        has_turn_lane = sum(lane.kind == "driving" for lane in source.leaving) > 1
        widening = TURN_WIDENING if has_turn_lane else 0.0
        junction.connect(source, leftmost, along_kerb=False, from_lane=INNERMOST, widening=widening)
    return junction


def _outwards_from_driving_lane(lanes: list[LaneEnd], which: int) -> list[LaneEnd]:
    driving = [index for index, lane in enumerate(lanes) if lane.kind == "driving"]
    return lanes[driving[which] :]
