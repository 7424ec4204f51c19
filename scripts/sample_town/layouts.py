"""The cross-section of each kind of street. Distances are in metres along the street."""

from collections.abc import Sequence

from cross_section import NO_OFFSET, CrossSection, Paint, Strip
from cubics import Profile, constant, plateau

LANE_WIDTH = 3.5
TURN_LANE_WIDTH = 3.25
PAVEMENT_WIDTH = 2.8
CYCLE_LANE_WIDTH = 1.6
PARKING_WIDTH = 2.3
SHOULDER_WIDTH = 1.8
TRACK_WIDTH = 3.6
PARKING_TAPER = 6.0
MEDIAN_TAPER = 24.0
TURN_LANE_TAPER = 25.0
TURN_LANE_QUEUE = 28.0

LANE = Strip("driving", constant(LANE_WIDTH))
PAVEMENT = Strip("sidewalk", constant(PAVEMENT_WIDTH))
CYCLE_LANE = Strip("biking", Profile((2, 0), (14, CYCLE_LANE_WIDTH)))


def avenue(length: float) -> CrossSection:
    """Ends at the crossing, where its median gives way to a left-turn lane."""
    turn_lane = _turn_lane(length)
    median = Profile(*((s, TURN_LANE_WIDTH - width) for s, width, _ in turn_lane.width.knots))
    centre = [Strip("median", median), turn_lane]
    return _two_way([CYCLE_LANE, PAVEMENT], Paint.DOUBLE_YELLOW, centre, constant(TURN_LANE_WIDTH))


def main_street(length: float) -> CrossSection:
    """Ends at the crossing, where its two sides part to make room for a left-turn lane."""
    turn_lane = _turn_lane(length)
    return _two_way([CYCLE_LANE, PAVEMENT], Paint.DOUBLE_YELLOW, [turn_lane], turn_lane.width)


def shopping_street(length: float) -> CrossSection:
    """Ends at the crossing, with parking bays behind its cycle lanes."""
    return _two_way([CYCLE_LANE, _parking(20, length - 8), PAVEMENT], Paint.BROKEN)


def residential_street(parking_start: float, parking_end: float) -> CrossSection:
    """Starts at the roundabout with a splitter island."""
    splitter = Profile((4, TURN_LANE_WIDTH), (4 + MEDIAN_TAPER, 0))
    return _two_way(
        [_parking(parking_start, parking_end), PAVEMENT], Paint.BROKEN, [Strip("median", splitter)], splitter
    )


def boulevard(median_start: float, median_end: float) -> CrossSection:
    median = plateau(TURN_LANE_WIDTH, median_start, median_end, MEDIAN_TAPER)
    return _two_way([PAVEMENT], Paint.BROKEN, [Strip("median", median)], median)


def highway() -> CrossSection:
    return _two_way([Strip("shoulder", constant(SHOULDER_WIDTH))], Paint.DOUBLE_YELLOW)


def railway() -> CrossSection:
    """One track, with the reference line in its middle."""
    return CrossSection([], [Strip("rail", constant(TRACK_WIDTH))], offset=constant(TRACK_WIDTH / 2))


def town_edge(town_s: float, highway_s: float) -> CrossSection:
    """Pavements at one station become a highway's shoulders at the other."""

    def changing(kind: str, in_town: float, on_highway: float) -> Strip:
        return Strip(kind, Profile(*sorted([(town_s, in_town), (highway_s, on_highway)])))

    return _two_way(
        [changing("shoulder", 0, SHOULDER_WIDTH), changing("sidewalk", PAVEMENT_WIDTH, 0)], Paint.DOUBLE_YELLOW
    )


def _two_way(
    kerbside: Sequence[Strip],
    centre_paint: Paint,
    centre: Sequence[Strip] = (),
    centre_width: Profile = NO_OFFSET,
) -> CrossSection:
    """One lane each way, either side of centre strips that straddle the reference line."""
    return CrossSection([LANE, *kerbside], [*centre, LANE, *kerbside], centre_paint, centre_width.scaled(0.5))


def _turn_lane(length: float) -> Strip:
    full_width_from = length - TURN_LANE_QUEUE
    return Strip("driving", Profile((full_width_from - TURN_LANE_TAPER, 0), (full_width_from, TURN_LANE_WIDTH)))


def _parking(start: float, end: float) -> Strip:
    return Strip("parking", plateau(PARKING_WIDTH, start, end, PARKING_TAPER))
