"""Elevation models, as GDAL writes them."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from command import roadlens
from placed_maps import first_lane, road

EAST, NORTH = 690_000, 5_330_000
OFFSET = f'x="{EAST}" y="{NORTH}"'
CELLS, CELL = 70, 10


def model(folder: Path, value: Callable[[float], float], options: str, unit: str = "") -> Path:
    """Reaching 350 m each way from the map's origin. `value` goes by x; `options` are gdal_translate's."""
    corner = -CELLS * CELL / 2
    row = " ".join(str(value(corner + (column + 0.5) * CELL)) for column in range(CELLS))
    header = f"ncols {CELLS}\nnrows {CELLS}\nxllcorner {EAST + corner}\nyllcorner {NORTH + corner}\ncellsize {CELL}\n"
    grid, output = folder / "model.asc", folder / "model.tif"
    grid.write_text(header + f"{row}\n" * CELLS)
    band = f'<PAMRasterBand band="1"><UnitType>{unit}</UnitType></PAMRasterBand>'
    (folder / "model.asc.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
    system = [] if "-a_srs" in options else ["-a_srs", "EPSG:32632"]
    subprocess.run(["gdal_translate", "-q", *system, *options.split(), grid, output], check=True)
    return output


def ends(folder: Path, heights: Path, offset: str = OFFSET, slope: float = 0) -> list[float]:
    centre = first_lane(road(folder, "EPSG:32632", offset, slope=slope), "--dem", heights)["centre"]
    return [centre[0][2], centre[-1][2]]


@pytest.mark.parametrize("layout", ["-co BLOCKYSIZE=16", "-co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16"])
@pytest.mark.parametrize(
    "encoding",
    [
        "-ot Float32 -co COMPRESS=ZSTD",
        "-ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=3",
        "-ot Float64 -co COMPRESS=ZSTD -co PREDICTOR=3 -co BIGTIFF=YES",
        "-ot Int16 -co COMPRESS=ZSTD -co PREDICTOR=2 -co ENDIANNESS=BIG",
        "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3",
        "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2",
        "-ot Int32 -co COMPRESS=PACKBITS",
    ],
)
def test_every_encoding_gives_the_same_slope(layout: str, encoding: str, tmp_path: Path) -> None:
    heights = model(tmp_path, lambda x: x / 5 - 30, f"{layout} {encoding}")
    assert ends(tmp_path, heights) == pytest.approx([-30, 10], abs=0.01)


@pytest.mark.parametrize("compression", ["NONE", "ZSTD"])
@pytest.mark.parametrize(("absent", "no_data", "height"), [(-9999, "-a_nodata -9999", 40), (0, "", 0)])
def test_blocks_left_out_are_gaps_or_zero(
    compression: str, absent: int, no_data: str, height: int, tmp_path: Path
) -> None:
    layout = f"-co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co COMPRESS={compression}"
    heights = model(tmp_path, lambda x: 40 if x < 100 else absent, f"{layout} {no_data}")
    assert ends(tmp_path, heights) == pytest.approx([40, height], abs=0.01)


@pytest.mark.parametrize(
    ("options", "unit", "metres"),
    [
        ("-a_scale 0.1 -a_offset 20", "", 520),
        ("-a_scale 0.1 -a_offset 20 -a_srs EPSG:32632+5773", "", 520),
        ("-a_offset -4500 -a_srs EPSG:32632+5773", "", 500),
        ("-a_scale 0.1 -a_srs EPSG:32632+8228", "", 500 * 0.3048),
        ("-a_srs EPSG:32632+6360", "", 5000 * 1200 / 3937),
        ("-a_srs EPSG:32632+6360 -co GEOTIFF_VERSION=1.0", "", 5000 * 1200 / 3937),
        ("-a_scale 0.1 -a_offset 20 -co PROFILE=GeoTIFF", "", 520),
        ("-co PROFILE=GeoTIFF", "ft", 5000 * 0.3048),
        ("", "ft", 5000 * 0.3048),
        ("", "US survey foot", 5000 * 1200 / 3937),
        ("", "cm", 50),
        ("", "Meters", 5000),
    ],
)
def test_scale_offset_and_unit_are_applied(options: str, unit: str, metres: float, tmp_path: Path) -> None:
    assert ends(tmp_path, model(tmp_path, lambda _: 5000, options, unit)) == pytest.approx([metres] * 2, abs=1e-3)


def test_a_unit_that_is_no_length_is_refused(tmp_path: Path) -> None:
    options = ["--dem", model(tmp_path, lambda _: 5, "", "degC")]
    assert "not a known length" in roadlens("info", road(tmp_path, "EPSG:32632", OFFSET), *options, status=2).stderr


@pytest.mark.parametrize(
    ("ground", "slope", "z", "expected"),
    [
        (0.05, 0, 0, [500, 510]),
        (0.05, 0, 480, [20, 30]),
        (0.05, 0.05, 0, [500, 510]),
        (0.05, 0.05, 501, [0, 10]),
        (0.002, 0.002, 500, [0, 0.4]),
    ],
)
def test_hills_are_counted_once(ground: float, slope: float, z: float, expected: list[float], tmp_path: Path) -> None:
    heights = model(tmp_path, lambda x: 500 + ground * x, "-ot Float32")
    assert ends(tmp_path, heights, f'{OFFSET} z="{z}"', slope) == pytest.approx(expected, abs=0.01)
