"""`roadlens diff` on small maps with known changes, on real versions, and in git."""

import json
import math
import os
import re
import subprocess

import pytest

from command import BINARY, FIXTURES, ROOT, SAMPLE_TOWN, find_map, roadlens
from xodr import crossroads, document, lane, linked, road, section, signal

UTM = "<geoReference>+proj=utm +zone=32 +datum=WGS84</geoReference>"


def changes(old, new, *options):
    done = subprocess.run([BINARY, "diff", old, new, "--json", *options], capture_output=True, text=True, check=False)
    assert done.returncode < 2, done.stderr
    found = json.loads(done.stdout)["changes"]
    assert done.returncode == bool(found)
    return found


def brief(found):
    return [(it["kind"], it["old"], it["new"], it["fields"]) for it in found]


@pytest.fixture
def compare(tmp_path):
    def compare(old, new, *options):
        paths = [tmp_path / name for name in ("old.xodr", "new.xodr")]
        for path, text in zip(paths, (old, new), strict=True):
            path.write_text(text)
        return changes(*paths, *options)

    return compare


def street(lanes=None, start=(0, 0, 0), inside="", curvature=0.01):
    return document(road(1, start, 100, section(0, lanes or lane(-1), lane(1)), inside, curvature=curvature))


def with_header(text, inside):
    return text.replace('revMinor="8"/>', f'revMinor="8">{inside}</header>')


def test_a_move_counts_from_the_tolerance_on(compare):
    wider = street(lane(-1, width='a="4.03" b="0"'))
    assert compare(street(), wider) == []
    (change,) = compare(street(), wider, "--tolerance", "0.02")
    assert (change["kind"], change["old"], change["distance"]) == ("moved", "1/0/-1", pytest.approx(0.03, abs=0.002))


def test_a_move_is_placed_where_it_is_largest(compare):
    (change,) = compare(street(curvature=0), street(lane(-1, width='a="4" b="-0.01"'), curvature=0))
    assert change["distance"] == pytest.approx(1, abs=0.002)
    assert math.dist(change["position"], [100, -3.5, 0]) < 0.51


def test_other_cuts_are_no_change(compare):
    def lanes(before, after):
        return lane(-1, linked(before and -1, after and -1)), lane(1, linked(before and 1, after and 1))

    sections = section(0, *lanes(0, 1)) + section(37, *lanes(1, 0))
    assert compare(street(), document(road(1, [0, 0, 0], 100, sections, curvature=0.01))) == []
    cut = [100 * math.sin(0.6), 100 - 100 * math.cos(0.6), 0.6]
    first = road(7, [0, 0, 0], 60, section(0, *lanes(0, 1)), after=(8, "start"), curvature=0.01)
    second = road(8, cut, 40, section(0, *lanes(1, 0)), before=(7, "end"), curvature=0.01)
    assert compare(street(), document(second, first)) == []


def test_a_road_that_is_drawn_from_its_other_end_is_no_change(compare):
    end = [100 * math.sin(1), 100 - 100 * math.cos(1), 1 + math.pi]
    assert compare(street(), street(start=end, curvature=-0.01)) == []


@pytest.mark.parametrize(
    ("new", "fields"),
    [
        (lane(-1, attributes='direction="reversed"'), ["direction"]),
        (lane(-1, kind="biking"), ["type", "users"]),
        (lane(-1, '<speed sOffset="80" max="30" unit="km/h"/>'), ["speed_limit"]),
    ],
)
def test_a_rule_is_a_field(compare, new, fields):
    old, new = (document(road(1, [0, 0, 0], 100, section(0, it))) for it in (lane(-1), new))
    assert brief(compare(old, new)) == [("changed", "1/0/-1", "1/0/-1", fields)]


def test_a_limit_in_another_unit_is_no_change(compare):
    limits = ['max="36" unit="km/h"', 'max="10" unit="m/s"']
    assert compare(*(street(lane(-1, f'<speed sOffset="0" {it}/>')) for it in limits)) == []


def test_a_sign_is_followed_to_its_new_place_and_id(compare):
    old, new = (street(inside=f"<signals>{signal(*it, '206')}</signals>", curvature=0) for it in (("a", 50), ("b", 52)))
    (change,) = compare(old, new)
    assert (change["old"], change["new"], change["distance"]) == ("signal:a", "signal:b", pytest.approx(2))


def test_a_shift_of_the_whole_map_is_one_change(compare):
    old = crossroads([""] * 4)
    new = re.sub(r' ([xy])="([^"]+)"', lambda it: f' {it[1]}="{float(it[2]) + (300 if it[1] == "x" else 400)}"', old)
    (change,) = compare(old, new)
    assert (change["subject"], change["fields"], change["distance"]) == ("map", ["position"], pytest.approx(500))


def test_a_shift_of_the_georeference_is_one_change(compare):
    places = [f'{UTM}<offset x="{x}" y="5400000" z="0" hdg="0"/>' for x in (500_000, 500_025)]
    (change,) = compare(*(with_header(street(), place) for place in places))
    assert (change["subject"], change["fields"]) == ("map", ["georeference"])
    assert change["distance"] == pytest.approx(25, abs=0.01)


def version(name):
    path = ROOT / f"../shared/data/versions/{name}.gz"
    if not path.exists():
        pytest.skip(f"{name} is not there")
    return path


def new_successors(found):
    assert all((it["fields"], it["values"][0]["old"]) == (["successors"], "none") for it in found)
    return {it["old"]: it["values"][0]["new"] for it in found}


def test_soderleden_gains_the_links_that_its_text_gains():
    """Roads 1 to 5, 2 to 0, 5 to 0 and 7 to 1 get lane links. Traffic on the left lanes runs from 0 to 2."""
    found = changes(version("soderleden-1.xodr"), version("soderleden-2.xodr"))
    assert new_successors(found) == {
        **{f"1/0/{it}": f"5/0/{it}" for it in (-1, -2, -3)},
        **{f"2/1/{it}": f"0/0/{it}" for it in (-1, -2)},
        **{f"0/0/{it}": f"2/1/{it}" for it in (1, 2)},
        **{f"5/0/{it}": f"0/0/{it - 2}" for it in (-1, -2, -3)},
        **{f"7/0/{it}": f"1/0/{-it}" for it in (-1, -2)},
    }


def test_soderleden_gains_a_georeference_and_one_link():
    """Two solid lines also get another `length`, which paints the same, and road 7 moves by 14 nm."""
    of_map, *others = changes(version("soderleden-2.xodr"), version("soderleden-3.xodr"))
    assert (of_map["subject"], of_map["fields"], of_map["values"][0]["old"]) == ("map", ["georeference"], "none")
    assert new_successors(others) == {"0/0/-3": "0/1/-2"}


def test_a_direct_junction_in_place_of_the_same_links_is_no_change():
    assert changes(version("soderleden-3.xodr"), version("soderleden-4.xodr")) == []


def test_an_overwritten_map_has_lost_its_lanelets():
    found = changes(version("kashiwanoha-good.osm"), version("kashiwanoha-overwritten.osm"))
    assert sum(it["subject"] == "lane" and it["kind"] == "removed" for it in found) == 81 - 18
    assert {it["kind"] for it in found} == {"removed"}


def against_its_export(source, folder):
    warnings = roadlens("export", source, "-o", folder / "map.osm").stderr
    return changes(source, folder / "map.osm"), warnings


def roads_of(found):
    return {it["old"].removeprefix("marking:").split("/")[0] for it in found if it["old"]}


def junction_roads(path):
    return {
        row["id"] for row in json.loads(roadlens("table", path, "--of", "roads", "--json").stdout) if row["junction"]
    }


def test_an_export_differs_only_by_what_lanelet2_lacks(tmp_path):
    found, warnings = against_its_export(SAMPLE_TOWN, tmp_path)
    left_out = re.search(r"nobody travels along are left out: (.*)", warnings)[1].split(", ")
    of_lanes = [it for it in found if it["subject"] == "lane"]
    assert {it["old"] for it in of_lanes if it["kind"] == "removed"} == set(left_out)
    # The sample town has six crosswalks and parking lanes, which become lanelets and shoulders.
    assert [it["message"].endswith("(crosswalk)") for it in of_lanes if it["kind"] == "added"] == [True] * 6
    values = {tuple(value.values()) for it in of_lanes for value in it["values"]}
    assert values == {("type", "parking", "road_shoulder")}
    assert {it["kind"] for it in found if it["subject"] != "lane"} == {"removed"}
    assert not any(it["subject"] in ("signal", "map") for it in found)
    assert roads_of(it for it in found if it["subject"] == "marking") <= junction_roads(SAMPLE_TOWN)
    # The manual lets the export move a corner by up to 0.5 m.
    moved = [it for it in found if it["kind"] == "moved"]
    assert all(it["distance"] <= 0.5 for it in moved)
    assert roads_of(moved) <= junction_roads(SAMPLE_TOWN)


def test_the_export_of_a_real_town_differs_only_in_its_junctions(tmp_path):
    """A way through a junction gets the limit of the roads around it, and loses its markings."""
    town = find_map("Town01.xodr")
    found, _ = against_its_export(town, tmp_path)
    assert {(it["subject"], *it["fields"]) for it in found} == {("lane", "speed_limit"), ("marking", "marking")}
    assert roads_of(found) <= junction_roads(town)


def test_the_recipes_for_git_work(tmp_path):
    def shell(script):
        path = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"
        environment = {"PATH": path, "HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=environment, text=True)

    part = (ROOT / "docs/review.md").read_text().split("### In git")[1]
    as_tool, as_driver = re.findall(r"```sh\n(.*?)```", part, re.DOTALL)[:2]
    shell("git init --quiet && git config user.name Tester && git config user.email tester@example.org")
    for text in (street(), street(lane(-1, width='a="4.5" b="0"'))):
        (tmp_path / "town.xodr").write_text(text)
        shell("git add town.xodr && git commit --quiet --message Deliver")
    assert "lane 1/0/-1 moved by 0.50" in shell(as_tool)
    log = shell(f"{as_driver}git log --patch --ext-diff")
    assert re.findall(r"\d+ removed.*", log) == [
        "0 removed, 0 added, 1 moved, 0 changed",
        "0 removed, 2 added, 0 moved, 0 changed",
    ]


def test_what_cannot_be_compared_exits_with_2(tmp_path):
    ring = FIXTURES / "ring.xodr"
    assert "absent.xodr" in roadlens("diff", ring, tmp_path / "absent.xodr", status=2).stderr
    assert "negative" in roadlens("diff", ring, ring, "--tolerance=-1", status=2).stderr


@pytest.mark.parametrize(
    ("kind", "old", "new", "field"),
    [
        ("206", "", 'hOffset="3.14159"', "facing"),
        ("1000001", "", 'hOffset="3.14159"', "facing"),
        ("265", 'value="3.8" unit="m"', 'value="2.8" unit="m"', "value"),
    ],
)
def test_a_signal_that_is_turned_about_or_has_another_value_has_changed(compare, kind, old, new, field):
    signals = (signal(7, 40, kind, attributes=f'orientation="+" {it}') for it in (old, new))
    [change] = compare(*(street(inside=f"<signals>{it}</signals>") for it in signals))
    assert (change["new"], change["fields"]) == ("signal:7", [field])


def test_a_marking_that_changes_twice_is_shown_at_the_first_place(compare):
    def marked(*starts):
        marks = (f'<roadMark sOffset="{s}" type="{["solid", "none"][at % 2]}"/>' for at, s in enumerate(starts))
        return street(lane(-1, "".join(marks)), curvature=0)

    [change] = compare(marked(0), marked(0, 20, 30, 60, 70))
    assert 20 <= change["position"][0] <= 30
