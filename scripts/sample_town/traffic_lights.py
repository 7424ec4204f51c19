"""Traffic lights for streets that end at a junction."""

from collections.abc import Sequence
from dataclasses import dataclass

from scenariogeneration import xodr

from street import Street

SETBACK_FROM_JUNCTION = 1.0
SETBACK_FROM_KERB = 0.6


@dataclass(frozen=True)
class Controller:
    """Lights that turn green together."""

    id: int
    name: str
    junction_id: int
    signal_ids: Sequence[str]


def add_traffic_light(street: Street) -> str:
    """Stand a light on the right-hand pavement at the street's end and return its id."""
    lanes = street.end.leaving
    kerb = lanes[-1].outer_edge.moved(left=lanes[-1].width).seen_from(street.end.pose)
    signal_id = str(street.id)
    light = xodr.Signal(
        s=street.plan.length - SETBACK_FROM_JUNCTION,
        t=kerb.y - SETBACK_FROM_KERB,
        country="DE",
        Type="1000001",
        id=signal_id,
        name=f"{street.road.name} traffic light",
        dynamic=xodr.Dynamic.yes,
        orientation=xodr.Orientation.positive,
        zOffset=2.3,
        height=0.9,
        width=0.3,
    )
    driving_ids = [end.lane.lane_id for end in lanes if end.kind == "driving"]
    light.add_validity(min(driving_ids), max(driving_ids))
    street.road.add_signal(light)
    return signal_id
