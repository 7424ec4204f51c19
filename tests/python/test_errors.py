"""Bad files and bad arguments raise exceptions that name the cause."""

import itertools
import math
import pickle

import numpy as np
import pytest

import roadlens
from command import FIXTURES

RING = FIXTURES / "ring.xodr"
NAN = math.nan


def test_a_map_that_cannot_be_read_names_its_line(tmp_path):
    path = tmp_path / "bad.xodr"
    path.write_text("<OpenDRIVE>\n<header/>\n<road></lanes>\n</OpenDRIVE>")
    with pytest.raises(roadlens.ReadError, match=r"bad\.xodr: line 3, column \d+: ") as raised:
        roadlens.open(path)
    # A cluster's worker pickles the exception.
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.line, copy.column, str(copy)) == (3, raised.value.column, str(raised.value))


def test_a_bad_record_is_a_warning_with_its_line(tmp_path):
    path = tmp_path / "damaged.xodr"
    path.write_text(RING.read_text().replace('x="0" y="-25"', 'x="west" y="-25"'))
    with pytest.warns(roadlens.MapWarning, match=r"damaged\.xodr: line 5: road 1 "):
        assert "2/0/-1" in roadlens.open(path).table()["id"]


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda _: roadlens.open("missing.xodr"), FileNotFoundError, "missing.xodr"),
        (lambda _: roadlens.open([]), ValueError, "empty"),
        (lambda _: roadlens.open(None), TypeError, "a path"),
        (lambda _: roadlens.open(b"<OpenDRIVE/>"), TypeError, "a path"),
        (lambda _: roadlens.open([RING, FIXTURES / "fork.osm"]), roadlens.ReadError, "two maps"),
        (lambda _: roadlens.open(RING, dem=RING), ValueError, "not a GeoTIFF"),
        (lambda _: roadlens.Map(RING), TypeError, "roadlens.open"),
        (lambda ring: ring.locate(NAN, 0), ValueError, "x must be a finite number"),
        (lambda ring: ring.locate([1, 2], [3, 4]), TypeError, "x must be a number"),
        (lambda ring: ring.locate(1), TypeError, "y must be a number"),
        (lambda ring: ring.locate(1, 2, lat=3, lon=4), TypeError, "or lat and lon"),
        (lambda ring: ring.locate(lat=3, lon=4), ValueError, "not georeferenced"),
        (lambda ring: ring.route("1/0/-1", "9/0/-1"), ValueError, "9/0/-1"),
        (lambda ring: ring.route("1/0/-1", None), TypeError, "goal must be a name"),
        (lambda ring: ring.table("cars"), ValueError, "of: .*lanes"),
        (lambda ring: ring.table(where="colour = red"), ValueError, "^where: .*colour"),
        (lambda ring: ring.table(sort="colour"), ValueError, "^sort: .*colour"),
        (lambda ring: ring.check(ignore="no.such-rule"), ValueError, "^ignore: .*no.such-rule"),
        (lambda ring: ring.check(profile="apollo"), ValueError, "only autoware"),
        (lambda ring: ring.check(profile="autoware"), ValueError, "export this one first"),
        (lambda ring: ring.check(config="missing.toml"), FileNotFoundError, "missing.toml"),
        (lambda ring: ring.diff(ring, tolerance=-1), ValueError, "negative"),
        (lambda ring: ring.diff(ring, tolerance=NAN), ValueError, "finite"),
        (lambda ring: ring.export("out.txt"), ValueError, "must end in"),
        (lambda ring: ring.export("missing/out.glb"), FileNotFoundError, "cannot write"),
        (lambda ring: ring.export("out.geojson"), ValueError, r"origin=\(LAT, LON\)"),
        (lambda ring: ring.export("out.glb", tolerance=NAN), ValueError, "tolerance"),
        (lambda ring: ring.export("out.glb", only=[]), ValueError, "no item"),
        (lambda ring: ring.export("out.osm", origin=48), TypeError, "two numbers"),
        (lambda ring: ring.match([1, 2], [1]), ValueError, "x has 2 values, but y has 1"),
        (lambda ring: ring.match([1], [1], heading=[]), ValueError, "but heading has 0"),
        (lambda ring: ring.match([], [], track=["a"]), ValueError, "but track has 1"),
        (lambda ring: ring.match([[1, 2]], [[1, 2]]), ValueError, "one dimension"),
        (lambda ring: ring.match(["1"], [1]), TypeError, "x must hold numbers"),
        (lambda ring: ring.match([1], [1j]), TypeError, "y must hold numbers"),
        (lambda ring: ring.match([1], [1], time=[{}]), TypeError, "time must hold numbers"),
        (lambda ring: ring.match([1]), TypeError, "x and y"),
        (lambda ring: ring.match([1], [1], time_unit="ms"), TypeError, "time_unit is for the path"),
        (lambda ring: ring.match([1], [1], axes="lon-lat"), ValueError, "not georeferenced"),
        (lambda ring: ring.match([1], [1], axes="polar"), ValueError, "axes: .*swapped"),
        (lambda ring: ring.match([1], [1], turn=NAN), ValueError, "turn must be a finite"),
        (lambda ring: ring.match("missing.csv"), FileNotFoundError, "missing.csv"),
        (lambda ring: ring.match(RING, heading=[1]), TypeError, "heading is for columns"),
        (lambda ring: ring.match(RING, frame_rate=0), ValueError, "frame_rate"),
        (lambda ring: ring.match(RING), ValueError, "ring.xodr: "),
    ],
)
def test_a_bad_argument_is_named_and_leaves_no_file(ring, call, kind, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(kind, match=message):
        call(ring)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.filterwarnings("ignore::roadlens.MapWarning")
def test_extreme_numbers_give_an_answer(town):
    extremes = [0, 5e-324, 178, -1e7, 1e15, -1.7e308, 1.7e308]
    poses = np.array(list(itertools.product([*extremes, NAN, math.inf], repeat=4))).T
    found = town.match(poses[0], poses[1], poses[2], heading=poses[2], time=poses[3])
    assert (np.isnan(found["distance"]) == np.equal(found["lane"], None)).all()
    for x, y, z in itertools.product(extremes, repeat=3):
        assert town.locate(x, y, z)["x"] == x
