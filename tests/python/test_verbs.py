"""Each method gives what the command gives."""

import io
import json
import math
import shutil
import warnings

import pandas as pd
import pytest

import command
import roadlens
from command import FIXTURES, SAMPLE_TOWN
from placed_maps import road
from test_elevation import OFFSET, model

FORK, RING = FIXTURES / "fork.osm", FIXTURES / "ring.xodr"


def answer(*arguments, status=0):
    return json.loads(command.roadlens(*arguments, "--json", status=status).stdout)


def test_info_locate_and_route_are_the_commands(town, tmp_path):
    assert town.info() == answer("info", SAMPLE_TOWN)
    assert town.locate(178, 114, 2) == answer("locate", SAMPLE_TOWN, 178, 114, 2)
    placed = road(tmp_path, "EPSG:32632", OFFSET)
    assert roadlens.open(placed).locate(lat=48.1, lon=11.5) == answer("locate", placed, "--lat", 48.1, "--lon", 11.5)
    assert town.route("12/0/-1", "11/2/-1") == answer("route", SAMPLE_TOWN, "12/0/-1", "11/2/-1")
    assert roadlens.open(FORK).route(101, 104) == answer("route", FORK, 101, 104, status=1)


def test_answers_have_the_keys_that_their_types_declare(town, ring):
    results = roadlens._results
    for value, shape in [
        (town.info(), results.Info),
        (ring.locate(29, 0), results.Location),
        (ring.locate(29, 0)["lanes"][0], results.LanePlace),
        (ring.locate(40, 0)["nearest"], results.NearestLane),
        (ring.route("1/0/-1", "2/0/-1"), results.Route),
        (roadlens.open(FORK).route(101, 104)["nearest"], results.NearestRoute),
        (roadlens.open(FORK).check()["findings"][0], results.Finding),
        (ring.diff(FORK)["changes"][0], results.Change),
    ]:
        assert value.keys() == shape.__annotations__.keys()


@pytest.mark.parametrize("kind", ["lanes", "roads", "junctions", "signals"])
def test_a_table_is_the_commands(town, kind):
    own = pd.DataFrame(town.table(kind, sort="-id"))
    texts = {name: object for name, column in town.table(kind).items() if column.dtype == object}
    text = command.roadlens("table", SAMPLE_TOWN, "--of", kind, "--sort", "-id").stdout
    expected = pd.read_csv(io.StringIO(text), dtype=texts)
    assert len(own) > 0
    assert list(own) == list(expected)
    assert own.astype(object).fillna("").to_numpy().tolist() == expected.astype(object).fillna("").to_numpy().tolist()


def test_a_table_has_the_rings_measures_and_keeps_its_types_when_empty(ring):
    lanes, none = ring.table(), ring.table(where="length > 1000")
    assert lanes["length"] == pytest.approx([29 * math.pi] * 2, abs=1e-3)
    assert lanes["junction"].tolist() == [None, None]
    assert [column.dtype.kind for column in lanes.values()] == list("OObOOffffff")
    assert {name: (0, column.dtype) for name, column in lanes.items()} == {
        name: (len(column), column.dtype) for name, column in none.items()
    }


def test_findings_are_the_commands_with_its_settings(tmp_path, monkeypatch):
    shutil.copy(FORK, tmp_path)
    (tmp_path / "roadlens.toml").write_text('ignore = ["topology.dead-end"]')
    monkeypatch.chdir(tmp_path)
    for path in ["fork.osm", "."]:
        expected = answer("check", path, "--profile", "autoware", status=1)
        assert roadlens.open(path).check(profile="autoware") == expected
    fork = roadlens.open("fork.osm")
    monkeypatch.chdir("/")

    def rules(**options):
        return {finding["rule"] for finding in fork.check(**options)["findings"]}

    assert rules(enable="topology.dead-end") - rules() == {"topology.dead-end"}
    assert rules(ignore=rules()) == set()


def test_a_diff_finds_a_wider_lane(ring, tmp_path):
    wider = tmp_path / "wider.xodr"
    wider.write_text(RING.read_text().replace('a="8"', 'a="8.5"', 1))
    changes = ring.diff(roadlens.open(wider))
    assert changes == ring.diff(wider) == answer("diff", RING, wider, status=1)
    assert [(it["new"], it["distance"]) for it in changes["changes"]] == [("1/0/-1", pytest.approx(0.5, abs=0.01))]
    assert ring.diff(wider, tolerance=0.6) == {"changes": []}


@pytest.mark.parametrize("name", ["out.glb", "out.osm", "out.xodr", "out.geojson", "out.json"])
def test_an_export_and_its_losses_are_the_commands(ring, name, tmp_path):
    own, theirs = tmp_path / "own", tmp_path / "theirs"
    for folder in (own, theirs):
        folder.mkdir()
    origin = (48.5, 11.25) if name.endswith((".osm", ".geojson")) else None
    options = ["--only", "road:1", "--tolerance", 0.1, *(["--origin", "48.5,11.25"] if origin else [])]
    said = command.roadlens("export", RING, "-o", theirs / name, *options).stderr
    with warnings.catch_warnings(record=True, action="always") as losses:
        ring.export(own / name, only="road:1", tolerance=0.1, origin=origin)
    assert "".join(f"roadlens: warning: {loss.message}\n" for loss in losses) == said
    assert {it.name: it.read_bytes() for it in own.iterdir()} == {it.name: it.read_bytes() for it in theirs.iterdir()}


def test_an_export_spares_its_own_map_from_any_working_directory(tmp_path, monkeypatch):
    shutil.copy(FORK, tmp_path)
    monkeypatch.chdir(tmp_path)
    fork = roadlens.open("fork.osm")
    monkeypatch.chdir("/")
    with pytest.raises(ValueError, match="is the map itself"):
        fork.export(tmp_path / "fork.osm")


def test_a_projector_in_the_list_wins_over_one_beside_the_map(tmp_path):
    shutil.copy(FORK, tmp_path)
    for name, lat in [("map_projector_info.yaml", 10), ("other.yaml", 20)]:
        origin = f"map_origin: {{latitude: {lat}, longitude: 9, altitude: 0}}"
        (tmp_path / name).write_text(f"projector_type: TransverseMercator\nvertical_datum: WGS84\n{origin}\n")
    parts = [tmp_path / "fork.osm", tmp_path / "other.yaml"]
    found = [roadlens.open(source).locate(0, 0)["lat"] for source in (parts[0], parts, reversed(parts))]
    assert found == pytest.approx([10, 20, 20])


def test_a_map_is_draped_but_checked_as_it_is_written(tmp_path):
    heights = model(tmp_path, lambda x: x / 20, "-ot Float32")
    path = road(tmp_path, "EPSG:32632", OFFSET)
    draped = roadlens.open(path, dem=heights)
    (tmp_path / "roadlens.toml").write_text('[[threshold]]\nname = "steep"\nwhere = "max_slope > 0.01"\n')
    assert draped.check() == answer("check", path)
    assert draped.table()["max_slope"] == pytest.approx([0.05], abs=1e-3)
    assert draped.diff(path) == {"changes": []}
    assert "draped" in draped.show().get_state()["_attributes"]["layers"]


@pytest.mark.parametrize("extension", ["svg", "png"])
def test_a_picture_is_the_commands(ring, tmp_path, extension):
    figure = {"marks": [{"kind": "dimension", "at": "1/0/-1"}]}
    own, other = tmp_path / f"own.{extension}", tmp_path / f"other.{extension}"
    ring.render(own, width=300, height=200, view="road:1", colouring="width", annotations=figure)
    options = ["--width", 300, "--height", 200, "--view", "road:1", "--colouring", "width"]
    command.roadlens("render", RING, "-o", other, *options, "--annotations", json.dumps(figure))
    assert own.read_bytes() == other.read_bytes()
    with pytest.raises(ValueError, match="from 16 to"):
        ring.render(own, width=-1)
