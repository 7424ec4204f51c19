"""Georeferences against PROJ: the right place, or no place and a finding."""

import json
from pathlib import Path

import pytest
from pyproj import CRS, Geod, Transformer

from command import roadlens
from placed_maps import Point, georeference_findings, road

pytestmark = pytest.mark.filterwarnings("ignore:.*init=")

# In metres. PROJ has several shifts for an old datum, and chooses one by the place.
SAME_DATUM, OTHER_SHIFT = 0.01, 5
MODERN_CODES = [
    *range(32601, 32661, 4),
    *range(32702, 32761, 6),
    *range(25828, 25838),
    *range(6669, 6688, 2),
    *range(26910, 26920, 2),
    *range(4547, 4552),
    *[2154, 2176, 2180, 2193, 3006, 3011, 3034, 3035, 3067, 3301, 3346, 3395, 3414, 3763, 3765, 3794, 3812],
    *[3826, 3857, 3948, 4647, 5110, 5179, 5186, 5187, 5243, 5555, 5650, 6339, 6419, 7855, 7856, 28355, 31983],
]
SHIFTED_CODES = [2056, 2100, 2326, 3003, 3021, 21781, 23700, 27700, 28992, 29903, 31256, 31287, 31370, 31467, 31468]
BESSEL_SHIFT = "+towgs84=-115.8,474.99,674.11,1.16,-2.31,-1.63,6.43"
STRINGS = [
    "+proj=utm +zone=32 +datum=WGS84 +geoidgrids=egm96_15.gtx +vunits=m",
    "+proj=utm +zone=32 +south +ellps=GRS80",
    "+proj=utm +zone=32 +datum=WGS84 +ellps=bessel",
    "+proj=utm +zone=32 +lat_0=48 +lon_0=11 +k_0=1 +x_0=0 +datum=WGS84",
    "+proj=utm +zone=32 +ellps=intl +towgs84=-87,-98,-121",
    "proj=utm zone=33 datum=WGS84",
    "+proj=tmerc lat_0=48 +lon_0 = 11 +lon_0=12",
    "+proj=tmerc +lat_0=48d30'N +lon_0=11d15'30\"E +k=2 +k_0=0.9999",
    "+proj=tmerc +lon_0=9 +k=0.9996 +x_0=-190000 +y_0=-5330000 +datum=WGS84",
    "+proj=tmerc +lat_0=48 +lon_0=9 +pm=paris +datum=WGS84",
    "+proj=tmerc +lat_0=48 +lon_0=11 +axis=wsu +datum=WGS84",
    "+proj=tmerc +a=6378137 +b=6378137 +lon_0=11 +nadgrids=@null +wktext",
    "+proj=etmerc +lat_0=48 +lon_0=11",
    "+proj=merc +a=6378137 +b=6378137 +nadgrids=@null",
    "+proj=merc +lat_ts=48 +datum=WGS84",
    "+proj=eqc +lat_ts=48 +lat_0=48 +lon_0=11 +R=6371000",
    "+proj=lcc +lat_1=47 +lat_2=49 +lat_0=46 +lon_0=10 +ellps=GRS80",
    "+proj=lcc +lat_1=48 +lat_0=48 +lon_0=10 +k_0=0.9998 +ellps=GRS80",
    "+proj=aea +lat_1=47 +lat_2=49 +lat_0=46 +lon_0=10 +datum=WGS84",
    "+proj=laea +lat_0=48 +lon_0=11 +datum=WGS84",
    "+proj=stere +lat_0=48 +lon_0=11 +datum=WGS84",
    "+proj=sterea +lat_0=48 +lon_0=11 +k=0.9999 +datum=WGS84",
    "+proj=cass +lat_0=48 +lon_0=11 +datum=WGS84",
    "+proj=ortho +lat_0=48 +lon_0=11 +datum=WGS84",
    "+proj=omerc +lat_0=48 +lonc=11 +alpha=30 +gamma=20 +datum=WGS84",
    "+proj=somerc +lat_0=48 +lon_0=11 +datum=WGS84",
    "+init=epsg:32632 +zone=33",
    "+init=EPSG:32632 +south",
    "+init=epsg:25832 +units=m +no_defs",
    "+init=epsg:31467 +datum=WGS84",
    "+x_0=5 +init=epsg:3035",
    "+init=epsg:3035 +lon_0=12 +y_0=0",
    "EPSG:25832+7837",
    "urn:ogc:def:crs:EPSG::25832",
]
REFUSED = {
    "+proj=utm +datum=WGS84": "needs a +zone",
    "+proj=utm +lon_0=9 +datum=WGS84": "needs a +zone",
    "+proj=utm +zone=32 +ellps=intl": "+towgs84",
    "+proj=tmerc +lon_0=9 +ellps=bessel +nadgrids=@BETA2007.gsb,null": "grid",
    "+proj=utm +zone=32 +datum=WGS84 +towgs84=100,0,0": "contradicts",
    "+proj=tmerc +lon_0=9 +axis=neu": "+axis=neu",
    "+proj=pipeline +step +proj=utm +zone=32": "+step",
    "+proj=geocent +datum=WGS84": "geocent",
    "+proj=tmerc +lon_0=9 +x_0=-4e7": "outside",
    "+lat_0=48": "neither",
    "+init=nad83:3104": "not supported",
    "EPSG:5174": "+towgs84",
    "EPSG:26717": "grid",
    "EPSG:2263": "+units=m",
    "EPSG:4326": "degrees",
    "EPSG:6991": "+towgs84",
    "EPSG:31281": "+towgs84",
    "EPSG:6996": "not supported",
    "EPSG:5513": "not supported",
    "EPSG:1": "not a known code",
}


def located(path: Path) -> Point | None:
    place = json.loads(roadlens("locate", "--json", path, 1, -1).stdout)
    return None if place["lat"] is None else (place["lon"], place["lat"])


def miss(folder: Path, system: str, place: Point) -> float:
    """In metres, for a map that lies at about a place."""
    x, y = Transformer.from_crs(4326, CRS(system).to_2d(), always_xy=True).transform(*place)
    right = Transformer.from_crs(CRS(system).to_2d(), 4326, always_xy=True).transform(x + 1, y - 1)
    own = located(road(folder, system, f'x="{x}" y="{y}"'))
    assert own, "it has no place"
    return float(Geod(ellps="WGS84").inv(*own, *right)[2])


def middle(code: int) -> Point:
    west, south, east, north = CRS(code).area_of_use.bounds
    return (0.45 * west + 0.55 * east, 0.45 * south + 0.55 * north)


@pytest.mark.parametrize("code", MODERN_CODES + SHIFTED_CODES)
def test_a_code_gives_the_place_that_proj_gives(code: int, tmp_path: Path) -> None:
    assert miss(tmp_path, f"EPSG:{code}", middle(code)) < (SAME_DATUM if code in MODERN_CODES else OTHER_SHIFT)


@pytest.mark.parametrize("system", STRINGS)
def test_a_string_gives_the_place_that_proj_gives(system: str, tmp_path: Path) -> None:
    assert miss(tmp_path, system, (11.6, 48.1)) < SAME_DATUM


def test_words_after_a_code_supply_what_it_lacks(tmp_path: Path) -> None:
    assert miss(tmp_path, f"+init=epsg:5174 {BESSEL_SHIFT}", middle(5174)) < SAME_DATUM
    assert miss(tmp_path, "+init=epsg:2263 +units=m", middle(2263)) < OTHER_SHIFT


@pytest.mark.parametrize("system", REFUSED)
def test_what_would_be_a_guess_has_no_place_and_a_finding(system: str, tmp_path: Path) -> None:
    path = road(tmp_path, system, 'x="200000" y="450000"')
    (finding,) = georeference_findings(path)
    assert located(path) is None
    assert REFUSED[system] in finding


def test_an_offset_of_the_wrong_sign_gives_no_place(tmp_path: Path) -> None:
    path = road(tmp_path, "+proj=utm +zone=16 +datum=WGS84", 'x="-667000" y="-3878000"')
    assert located(path) is None
    assert "wrong sign" in georeference_findings(path)[0]


def test_heights_on_earth_include_the_offset(tmp_path: Path) -> None:
    path = road(tmp_path, "EPSG:32632", 'x="690000" y="5330000" z="520"')
    for options in ([], ["--origin", "48,11"]):
        roadlens("export", path, "-o", tmp_path / "road.geojson", *options)
        (ring,) = json.loads((tmp_path / "road.geojson").read_text())["features"][0]["geometry"]["coordinates"]
        assert {point[2] for point in ring} == {520}
