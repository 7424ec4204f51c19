"""`roadlens table` on maps whose values have closed forms."""

import csv
import json
import math

import pytest

from command import roadlens
from xodr import RULED_ROAD, crossroads, document, lane, road, section, signal

# The width is 3 + 0.08 s - 0.001 s², which peaks at s = 40 and ends at 1.
BULGING = lane(-1).replace('a="4" b="0" c="0"', 'a="3" b="0.08" c="-0.001"')
# The slope is 0.003 s - 0.00003 s², which peaks at s = 50.
HILL = '<elevationProfile><elevation s="0" a="0" b="0" c="0.0015" d="-0.00001"/></elevationProfile>'
TOWN = document(
    road(9, [0, 0, 0], 50, section(0, lane(-1), lane(1, kind="sidewalk")), curvature=0.04),
    road(10, [0, 100, 0], 100, section(0, BULGING)),
    road(11, [0, 200, 0], 100, section(0, lane(-1)), HILL + '<type s="0" type="town"><speed max="15"/></type>'),
)


@pytest.fixture
def table(tmp_path):
    def table(*options, text=TOWN, status=0):
        (tmp_path / "map.xodr").write_text(text)
        done = roadlens("table", tmp_path / "map.xodr", *options, status=status)
        if status:
            return done.stderr
        rows = json.loads(done.stdout) if "--json" in options else csv.DictReader(done.stdout.splitlines())
        return {row["id"]: row for row in rows}

    return table


def test_an_arc_is_measured_on_the_centre_of_each_lane(table):
    rows = table("--json")
    for name, radius in (("9/0/-1", 27), ("9/0/1", 23)):
        values = [rows[name][key] for key in ("min_radius", "length", "min_width", "max_width", "max_slope")]
        assert values == pytest.approx([radius, 2 * radius, 4, 4, 0], abs=0.001)


def test_extremes_are_found_between_the_ends(table):
    rows = table("--json")
    bulge, hill = rows["10/0/-1"], rows["11/0/-1"]
    assert [bulge["min_width"], bulge["max_width"], hill["max_slope"]] == pytest.approx([1, 4.6, 0.075], abs=1e-5)
    # The centre is a parabola with a second derivative of 0.001.
    assert bulge["min_radius"] == pytest.approx(1000, rel=1e-4)
    assert bulge["positions"]["max_width"] == pytest.approx([40, 97.7, 0], abs=0.02)
    assert hill["positions"]["max_slope"] == pytest.approx([50, 198, 2.5], abs=0.05)


def test_the_columns_are_those_of_the_interface(table):
    row = table()["11/0/-1"]
    columns = "id,type,drivable,road,junction,length,min_width,max_width,min_radius,max_slope,speed_limit"
    assert list(row) == columns.split(",")
    assert [row[key] for key in ("drivable", "junction", "min_radius", "speed_limit")] == ["true", "", "inf", "15"]


def test_a_lane_has_its_lowest_limit(table):
    assert table("--json", text=RULED_ROAD)["1/0/-1"]["speed_limit"] == pytest.approx(20 * 0.44704)


def test_roads_junctions_and_signals_have_tables(table):
    roads = table("--of", "roads", "--json")
    assert [roads["9"][key] for key in ("lanes", "length", "min_radius")] == [2, 50, 25]
    assert roads["11"]["max_slope"] == pytest.approx(0.075, abs=1e-5)
    text = crossroads([f"<signals>{signal('s', 48, '206')}</signals>", "", "", ""])
    junction = table("--of", "junctions", "--json", text=text)["9"]
    assert [junction[key] for key in ("roads", "lanes", "signals", "min_radius")] == [12, 36, 1, 8]
    sign = table("--of", "signals", "--json", text=text)["s"]
    assert (sign["kind"], math.dist([sign["x"], sign["y"]], [-12, -5]) < 0.1) == ("sign", True)


@pytest.mark.parametrize(
    ("expression", "names"),
    [
        ("min_radius < 30 and type = driving", "9/0/-1"),
        ("MIN_RADIUS<=23", "9/0/1"),
        ("min_radius < 23", ""),
        ("not drivable or max_slope > 7 % and road = 11", "9/0/1 11/0/-1"),
        ("(not drivable or max_slope > 7%) and road = 11", "11/0/-1"),
        ("speed_limit = 54 km/h", "11/0/-1"),
        ("speed_limit < 100", "11/0/-1"),
        ('speed_limit = "" and min_width < 150cm', "10/0/-1"),
        ("max_width > 4,5", "10/0/-1"),
        ("type ~ WALK", "9/0/1"),
        ("id = 9/0/-1 || min_radius = inf", "9/0/-1 11/0/-1"),
    ],
)
def test_a_filter_keeps_its_rows(table, expression, names):
    assert set(table("--where", expression)) == set(names.split())


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("radius < 30", 'no column "radius"; it has id, type'),
        ("length <", "a value for length at the end"),
        ("length < far", 'a number for length in place of "far"'),
        ("length < 3 km/h", 'in place of "km/h"'),
        ("type < driving", "which is no number"),
        ("(drivable", '")" at the end'),
        ("type = 'driving", "a closing '"),
        ("(" * 1000, "nested"),
    ],
)
def test_a_faulty_filter_is_explained(table, expression, cause):
    assert cause in table("--where", expression, status=2)


def test_sorting_takes_numbers_in_text_for_numbers_and_puts_empty_cells_last(table):
    assert list(table("--of", "roads", "--sort", "-id")) == ["11", "10", "9"]
    assert list(table("--sort", "min_radius")) == ["9/0/1", "9/0/-1", "10/0/-1", "11/0/-1"]
    assert [next(iter(table("--sort", order))) for order in ("speed_limit", "-speed_limit")] == ["11/0/-1"] * 2
    assert 'no column "size"' in table("--sort", "size", status=2)


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2+3+cmd|x", "@SUM(A1)"])
def test_a_name_is_no_formula(table, name):
    assert table("--of", "roads", text=TOWN.replace('id="9"', f'id="9" name="{name}"'))["9"]["name"] == f"'{name}"


def test_a_flag_has_no_order(table):
    assert "no number" in table("--where", "drivable > false", status=2)


def test_a_short_ramp_of_a_cross_section_surface_has_its_slope(table):
    records = '<coefficients s="0" a="0"/><coefficients s="40.3" a="0" b="0.5"/><coefficients s="40.7" a="0.2"/>'
    strips = f'<surfaceStrips><strip id="-1"><constant>{records}</constant></strip></surfaceStrips>'
    surface = f"<lateralProfile><crossSectionSurface>{strips}</crossSectionSurface></lateralProfile>"
    rows = table("--json", text=document(road(1, [0, 0, 0], 100, section(0, lane(-1)), surface)))
    assert rows["1/0/-1"]["max_slope"] == pytest.approx(0.5, abs=1e-3)
