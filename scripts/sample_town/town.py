"""The town's design. x runs east and y north, in metres."""

from dataclasses import dataclass
from itertools import pairwise
from xml.etree import ElementTree as ET

from scenariogeneration import xodr

import layouts
import scenery
import traffic
from cubics import constant, incline, plateau
from elements import element, row
from junction import Junction, intersection
from plan import Plan, Pose
from roundabout import APRON_WIDTH, INNER_RADIUS, ISLAND_RIM_WIDTH, Roundabout
from street import Street, join
from traffic import Controller, signalise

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
RAILWAY_START = Pose(-170, -142)
RAILWAY_LENGTH = 270.0
PLATFORM = (125.0, 175.0)


@dataclass(frozen=True)
class Town:
    streets: list[Street]
    junctions: list[Junction]
    controllers: list[Controller]
    roundabout: xodr.JunctionGroup
    station: ET.Element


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
        Controller(1, "High Street", crossing.id, [signalise(high_west), signalise(high_east)]),
        Controller(2, "Market Street", crossing.id, [signalise(market_south), signalise(market_north)]),
    ]
    railway = Street(31, "Harbour Line", 80, Plan(RAILWAY_START).straight(RAILWAY_LENGTH), layouts.railway())
    _furnish_centre(*approaches)
    _furnish_outskirts(*outer_streets)
    _furnish_viaduct(*viaduct)
    scenery.add_island(ring[0], INNER_RADIUS, INNER_RADIUS - APRON_WIDTH - ISLAND_RIM_WIDTH)
    streets = [*approaches, *outer_streets, *viaduct, *ring, railway]
    return Town(streets, [crossing, *tees, *circus], controllers, ROUNDABOUT.group(1, circus), _station(railway))


def _station(railway: Street) -> ET.Element:
    segment = element("segment", roadId=railway.id, sStart=PLATFORM[0], sEnd=PLATFORM[1], side="left")
    return element("station", [element("platform", [segment], id=1)], id=1, name="South Gate", type="small")


def _furnish_centre(high_west: Street, high_east: Street, market_south: Street, market_north: Street) -> None:
    scenery.add_buildings(high_west, (16, high_west.plan.length), frontage=13, most_storeys=4)
    scenery.add_buildings(high_east, (40, high_east.plan.length), frontage=13, most_storeys=4)
    scenery.line_with_trees(high_west, (12, 35), 0, size=0.7)
    scenery.add_lamps(high_west, 9)
    scenery.add_lamps(high_east, 8.4)
    traffic.give_way(high_west.start)
    traffic.give_way(high_east.start)
    traffic.post_limit(high_east, 16, -6.5)
    for market in (market_south, market_north):
        scenery.add_buildings(market, (8, 62), frontage=13, most_storeys=3)
        traffic.stop(market.start)
        traffic.post_limit(market, 16, -6)
        bays = (20 + layouts.PARKING_TAPER, market.plan.length - 8 - layouts.PARKING_TAPER)
        middle = layouts.LANE_WIDTH + layouts.CYCLE_LANE_WIDTH + layouts.PARKING_WIDTH / 2
        traffic.mark_bays(market, bays, middle, layouts.PARKING_WIDTH)
        for t in (-58, 58):
            scenery.plant_grove(market, 33, t, radius=17, count=14)


def _furnish_outskirts(crescent: Street, orchard: Street, harbour: Street) -> None:
    for street, outside in ((crescent, 1), (orchard, -1)):
        traffic.give_way(street.start)
        scenery.line_with_trees(street, (16, street.plan.length - 8), outside * 13)
        scenery.add_lamps(street, 6.0, margin=30)
    crescent.roadside.append(row("barrier hedge", (30, 80), -8, 0, width=0.9, height=1.2))
    harbour.roadside.append(element("tunnel", s=44, length=48, name="Harbour Gallery", type="standard"))
    scenery.line_with_trees(harbour, (112, harbour.plan.length - 20), -12)
    traffic.post_limit(harbour, 12, -4.2)


def _furnish_viaduct(underpass: Street, ramp: Street, bridge: Street, descent: Street) -> None:
    edge = layouts.LANE_WIDTH + layouts.SHOULDER_WIDTH - 0.2
    scenery.add_guard_rails(ramp, (0, ramp.plan.length), edge)
    scenery.add_guard_rails(descent, (0, descent.plan.length - 30), edge)
    underpass.roadside += [row("pole permanentDelineator", (30, 55), t, 12, radius=0.06, height=1) for t in (-5.7, 5.7)]
    bridge.roadside.append(element("bridge", s=0, length=BRIDGE_LENGTH, name="Viaduct", type="concrete"))
    traffic.add_road_works(bridge, layouts.LANE_WIDTH, narrowest=2.8)
    traffic.add_gantry(descent, 14, edge + 0.5, height=5.8)
    scenery.plant_grove(ramp, ramp.plan.length / 2, -RAMP_RADIUS, radius=1, count=1)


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
