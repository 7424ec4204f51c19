"""The town's design. x runs east and y north, in metres."""

from dataclasses import dataclass
from itertools import pairwise

from scenariogeneration import xodr

import layouts
from cubics import constant, incline, plateau
from junction import Junction, intersection
from plan import Plan, Pose
from roundabout import Roundabout
from street import Street, join
from traffic_lights import Controller, add_traffic_light

# The centre of each junction, facing along its own "east" arm.
CROSSING = Pose(-20, -10)
NORTH_TEE = Pose(-20, 96)
SOUTH_TEE = Pose(-20, -116)
EAST_TEE = Pose(130, 0).turned(15)
ROUNDABOUT = Roundabout("Orchard Circus", Pose(-156, -10), bearings=(0, 110, 250))
EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
CROSSING_REACH = 17.0
TEE_REACH = 13.0

RAMP_FOOT = Pose(116, 70).turned(NORTH)
RAMP_RADIUS = 36.0
RAMP_TRANSITION = 40.0
RAMP_BANK = 0.08
BRIDGE_HEIGHT = 6.5
BRIDGE_LENGTH = 38.0


@dataclass(frozen=True)
class Town:
    streets: list[Street]
    junctions: list[Junction]
    controllers: list[Controller]
    roundabout: xodr.JunctionGroup


def build_town() -> Town:
    high_west, high_east, market_south, market_north = approaches = _crossing_approaches()
    crescent, orchard, harbour = outer_streets = _outer_streets()
    viaduct = _viaduct()
    ring = ROUNDABOUT.ring(first_road_id=21)

    crossing = intersection(100, "Market Cross", [high_east.end, market_north.end, high_west.end, market_south.end])
    tees = [
        intersection(200, "North Gate", [viaduct[-1].end, crescent.end, market_north.start]),
        intersection(300, "South Gate", [harbour.start, market_south.start, orchard.end]),
        intersection(400, "East Gate", [viaduct[0].start, high_east.start, harbour.end]),
    ]
    circus = ROUNDABOUT.junctions(500, ring, [high_west.start, crescent.start, orchard.start])
    controllers = [
        Controller(1, "High Street", crossing.id, [add_traffic_light(high_west), add_traffic_light(high_east)]),
        Controller(2, "Market Street", crossing.id, [add_traffic_light(market_south), add_traffic_light(market_north)]),
    ]
    streets = [*approaches, *outer_streets, *viaduct, *ring]
    return Town(streets, [crossing, *tees, *circus], controllers, ROUNDABOUT.group(1, circus))


def _out_of(junction: Pose, bearing: float, reach: float = TEE_REACH) -> Pose:
    return junction.turned(bearing).moved(reach)


def _into(junction: Pose, bearing: float, reach: float = TEE_REACH) -> Pose:
    return _out_of(junction, bearing, reach).reversed()


def _crossing_approaches() -> list[Street]:
    west = Plan(ROUNDABOUT.arms[0]).turn_to(_into(CROSSING, WEST, CROSSING_REACH))
    east = Plan(_out_of(EAST_TEE, WEST)).turn_to(_into(CROSSING, EAST, CROSSING_REACH))
    south = Plan(_out_of(SOUTH_TEE, NORTH)).turn_to(_into(CROSSING, SOUTH, CROSSING_REACH))
    north = Plan(_out_of(NORTH_TEE, SOUTH)).turn_to(_into(CROSSING, NORTH, CROSSING_REACH))
    return [
        Street(1, "High Street West", 50, west, layouts.avenue(west.length)),
        Street(2, "High Street East", 50, east, layouts.main_street(east.length)),
        Street(3, "Market Street South", 30, south, layouts.shopping_street(south.length)),
        Street(4, "Market Street North", 30, north, layouts.shopping_street(north.length)),
    ]


def _outer_streets() -> list[Street]:
    crescent = Plan(ROUNDABOUT.arms[1]).turn_to(_into(NORTH_TEE, WEST), max_radius=48)
    orchard = Plan(ROUNDABOUT.arms[2]).turn_to(Pose(-140, -98), max_radius=30).straight(40)
    parking_end = orchard.length
    orchard.swerve_to(_into(SOUTH_TEE, WEST, reach=25)).turn_to(_into(SOUTH_TEE, WEST))
    harbour = Plan(_out_of(SOUTH_TEE, EAST)).turn_to(_into(EAST_TEE, SOUTH), max_radius=48)
    return [
        Street(
            5, "Park Crescent", 30, crescent, layouts.residential_street(crescent.length - 85, crescent.length - 15)
        ),
        Street(6, "Orchard Road", 30, orchard, layouts.residential_street(parking_end - 44, parking_end)),
        Street(7, "Harbour Road", 50, harbour, layouts.boulevard(15, harbour.length - 30)),
    ]


def _viaduct() -> list[Street]:
    """From the east junction under the bridge, up the loop, over the bridge and down to the north junction."""
    under = Plan(_out_of(EAST_TEE, NORTH)).turn_to(RAMP_FOOT)
    loop = Plan(under.end).loop(-270, RAMP_RADIUS, RAMP_TRANSITION)
    span = Plan(loop.end).straight(BRIDGE_LENGTH)
    down = Plan(span.end).swerve_to(_into(NORTH_TEE, EAST, reach=20)).turn_to(_into(NORTH_TEE, EAST))

    underpass = Street(11, "Viaduct Approach", 50, under, layouts.town_edge(town_s=8, highway_s=26))
    ramp = Street(12, "Viaduct Loop", 50, loop, layouts.highway())
    ramp.elevate(incline(0, BRIDGE_HEIGHT, loop.length, rounding=25))
    ramp.bank(plateau(RAMP_BANK, 0, loop.length, RAMP_TRANSITION))
    bridge = Street(13, "Viaduct Bridge", 70, span, layouts.highway())
    bridge.elevate(constant(BRIDGE_HEIGHT))
    descent = Street(14, "Viaduct Hill", 70, down, layouts.town_edge(down.length - 6, highway_s=down.length - 24))
    descent.elevate(incline(BRIDGE_HEIGHT, 0, down.length, rounding=25))

    streets = [underpass, ramp, bridge, descent]
    for first, second in pairwise(streets):
        join(first, second)
    return streets
