"""Maps with forks, merges and crossings, converted to OpenDRIVE and read by ASAM's checker and by SUMO."""

import itertools
import math

import pytest

from command import ROOT, find_map
from lanelet_maps import Lanelets
from opendrive_checkers import asam_issues
from opendrive_conversion import Conversion, sources

WIDTH = 3.5


def eastward(town, name, start, end, slant=0, **tags):
    """Leads from one point on the right edge to another by a cosine. The left corners lie `slant` further east."""
    shares = [step / 20 for step in range(21)]
    right = [
        (
            round(start[0] + (end[0] - start[0]) * share, 6),
            round(start[1] + (end[1] - start[1]) * (1 - math.cos(math.pi * share)) / 2, 6),
        )
        for share in shares
    ]
    town.lanelet(name, [(x + slant, y + WIDTH) for x, y in right], right, **tags)


def fork(town, y, slant=0):
    ends = {"trunk": ((0, y), (50, y)), "on": ((50, y), (150, y)), "off": ((50, y), (150, y - 40))}
    for name, (start, end) in ends.items():
        eastward(town, f"{name}{y}", start, end, slant)


def build():
    """The cases lie 100 m apart."""
    town = Lanelets()
    fork(town, 0)
    fork(town, 100, slant=2)
    for name, y in (("a", 190), ("b", 210)):
        eastward(town, f"in-{name}", (0, y), (50, 200))
        eastward(town, f"out-{name}", (50, 200), (100, y))
    eastward(town, "east", (0, 300), (100, 300))
    town.lanelet("north", [(50, 260), (50, 340)], [(50 + WIDTH, 260), (50 + WIDTH, 340)])
    eastward(town, "ending", (0, 400 + WIDTH), (50, 400 + WIDTH))
    eastward(town, "wide", (0, 400), (50, 400))
    eastward(town, "narrow", (50, 400), (100, 400))
    for step in range(12):
        for name, y in (("straight", 500), ("round", 501)):
            right = [(10 * step, 500), (10 * step + 5, y), (10 * step + 10, 500)]
            town.lanelet(f"{name}{step}", [(x, y + WIDTH) for x, y in right], right)
    for quarter in range(4):
        angles = [math.radians(90 * quarter + step * 5) for step in range(19)]
        left, right = (
            [(round(50 + radius * math.cos(it), 6), round(600 + radius * math.sin(it), 6)) for it in angles]
            for radius in (20, 20 + WIDTH)
        )
        town.lanelet(f"ring{quarter}", left, right)
    return town


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    return Conversion(build().save(folder / "cases.osm"), folder)


def junctions_of(conversion, name):
    roads = (road for road in conversion.root.iter("road") if any(name in sources(it) for it in road.iter("lane")))
    return [road.get("junction") for road in roads]


@pytest.mark.parametrize(
    "names", [("on0", "off0"), ("on100", "off100"), ("in-a", "in-b", "out-a", "out-b"), ("east", "north")]
)
def test_lanes_that_fork_merge_or_cross_share_a_junction_and_are_roads_beyond_it(cases, names):
    [(junction, outside)] = {tuple(sorted(set(junctions_of(cases, name)), reverse=True)) for name in names}
    assert outside == "-1"
    assert cases.root.find(f"junction[@id='{junction}']/connection/laneLink") is not None


@pytest.mark.parametrize("name", ["trunk0", "ending", "wide", "narrow", "ring0"])
def test_lanes_with_one_way_on_need_no_junction(cases, name):
    assert junctions_of(cases, name) == ["-1"]


def test_a_chain_of_forks_does_not_become_a_road_for_each_of_its_4096_ways(cases):
    copies = (
        junctions_of(cases, f"{name}{step}") for name, step in itertools.product(("straight", "round"), range(12))
    )
    assert max(map(len, copies)) <= 8


def test_every_edge_keeps_within_the_tolerance(cases):
    assert cases.moves() == {}
    assert max(cases.deviations().values()) <= 0.05


def test_a_light_at_the_far_end_of_a_junction_still_stops_cars_there(tmp_path):
    town = Lanelets()
    head = town.way([(20, 2.5, 5), (20, 1.5, 5)], type="traffic_light")
    line = town.way([(12, 0), (12, WIDTH)], type="stop_line")
    members = [("way", "refers", head), ("way", "ref_line", line)]
    town.relation("7", members, type="regulatory_element", subtype="traffic_light")
    eastward(town, "in", (-50, 0), (0, 0))
    eastward(town, "across", (0, 0), (12, 0), rules=["7"])
    eastward(town, "out", (12, 0), (60, 0))
    town.lanelet("north", [(4, -30), (4, 30)], [(4 + WIDTH, -30), (4 + WIDTH, 30)])
    conversion = Conversion(town.save(tmp_path / "map.osm"), tmp_path)
    assert conversion.root.find("road/signals/signal/../..").get("junction") != "-1"
    assert conversion.changes() == []


def real(name):
    path = ROOT / "../shared/data/apollo" / name
    return path if path.exists() else find_map(name)


@pytest.fixture(scope="module", params=["cases", "kashiwanoha.osm", "borregas_ave.bin.gz"])
def conversion(request, tmp_path_factory):
    if request.param == "cases":
        return request.getfixturevalue("cases")
    return Conversion(real(request.param), tmp_path_factory.mktemp("real"))


def test_asams_checker_finds_no_error(conversion):
    assert [rule for level, rule in asam_issues(conversion.path) if level == "error"] == []


def test_no_link_is_lost_or_gained(conversion):
    assert conversion.link_differences() == (set(), set())


def test_sumo_has_the_same_links(conversion):
    count, lacking, added = conversion.for_sumo().sumo_differences()
    assert count > 10
    assert (lacking, added) == (set(), set())


def test_whatever_differs_is_reported(conversion):
    assert conversion.unreported_moves() == []
    assert conversion.unreported_changes() == []
    assert conversion.unreported_lane_changes() == []
