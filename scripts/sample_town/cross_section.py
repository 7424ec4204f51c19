"""Turns strips that run the length of a road into linked, marked lane sections."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

from scenariogeneration import xodr

from cubics import Profile, constant

KERB_HEIGHT = 0.15
RAISED_KINDS = ("sidewalk", "median")
LINE_WIDTH = 0.15
LEFT, RIGHT = 1, -1
NO_OFFSET = constant(0)


class Paint(Enum):
    NONE = ("none", "standard")
    BROKEN = ("broken", "white")
    SOLID = ("solid", "white")
    DOUBLE_YELLOW = ("solid_solid", "yellow")


PAINT_BETWEEN = {
    ("driving", "driving"): Paint.BROKEN,
    ("driving", "biking"): Paint.SOLID,
    ("driving", "shoulder"): Paint.SOLID,
    ("driving", "parking"): Paint.SOLID,
    ("biking", "parking"): Paint.SOLID,
}


@dataclass(frozen=True, eq=False)
class Strip:
    """A lane of the given OpenDRIVE type wherever its width is above zero."""

    kind: str
    width: Profile
    outer_paint: Paint | None = None


LanesByStrip = dict[tuple[int, Strip], xodr.Lane]


@dataclass(frozen=True)
class CrossSection:
    """The strips of a road, each side listed from the centre outwards."""

    left: Sequence[Strip]
    right: Sequence[Strip]
    centre_paint: Paint = Paint.NONE
    offset: Profile = NO_OFFSET

    def strips_at(self, s: float, side: int) -> list[Strip]:
        return [strip for strip in (self.left if side == LEFT else self.right) if strip.width.at(s).value > 0]

    def build(self, length: float) -> tuple[xodr.Lanes, list[LanesByStrip]]:
        """Return the road's lanes and, for each lane section, the lane that each side's strips became."""
        lanes = xodr.Lanes()
        if any(knot.value for knot in self.offset.knots):
            for cubic in self.offset.cubics(0, length):
                lanes.add_laneoffset(xodr.LaneOffset(*cubic))
        sections = [self._add_section(lanes, start, end) for start, end in pairwise(self._section_borders(length))]
        for before, after in pairwise(sections):
            for key in before.keys() & after.keys():
                before[key].add_link("successor", after[key].lane_id)
                after[key].add_link("predecessor", before[key].lane_id)
        return lanes, sections

    def _section_borders(self, length: float) -> list[float]:
        strips = [*self.left, *self.right]
        return sorted({0, length, *(knot.s for strip in strips for knot in strip.width.knots if knot.value == 0)})

    def _add_section(self, lanes: xodr.Lanes, start: float, end: float) -> LanesByStrip:
        left, right = (self.strips_at((start + end) / 2, side) for side in (LEFT, RIGHT))
        kerb_divides = right[0].kind in RAISED_KINDS
        section = xodr.LaneSection(start, _painted(xodr.Lane(), Paint.NONE if kerb_divides else self.centre_paint))
        lane_of = {}
        for side, strips, add_lane in ((LEFT, left, section.add_left_lane), (RIGHT, right, section.add_right_lane)):
            outer_kinds = [*(strip.kind for strip in strips[1:]), "none"]
            for strip, outer_kind in zip(strips, outer_kinds, strict=False):
                paint = strip.outer_paint or PAINT_BETWEEN.get((strip.kind, outer_kind), Paint.NONE)
                lane_of[side, strip] = _painted(_lane(strip, start, end), paint)
                add_lane(lane_of[side, strip])
        lanes.add_lanesection(section)
        return lane_of


def _lane(strip: Strip, start: float, end: float) -> xodr.Lane:
    first, *others = strip.width.cubics(start, end)
    lane = xodr.Lane(strip.kind, first.a, first.b, first.c, first.d)
    for cubic in others:
        lane.add_lane_width(cubic.a, cubic.b, cubic.c, cubic.d, soffset=cubic.s - start)
    if strip.kind in RAISED_KINDS:
        lane.add_height(KERB_HEIGHT)
    return lane


def _painted(lane: xodr.Lane, paint: Paint) -> xodr.Lane:
    if paint is not Paint.NONE:
        pattern, colour = paint.value
        lane_change = "both" if paint is Paint.BROKEN else "none"
        lane.add_roadmark(xodr.RoadMark(pattern, LINE_WIDTH, color=colour, laneChange=lane_change))
    return lane
