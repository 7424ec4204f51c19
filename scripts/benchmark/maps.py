"""Makes those of the benchmark's maps that are not there yet, and prints their paths. Usage: maps.py [NAME...]"""

import gzip
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tile_lanelets import tile_lanelets

SHARED = Path("../shared")
FOLDER = Path("target/benchmark")
TOWN = "opendrive/carla/Town05.xodr"
KREUZ = "opendrive/atlatec/kreuz-frankfurt-sample-generic-2019-02-08.xodr"
LANELET_COPIES = 27
GRID_SIZE = 28


def _packed(name: str) -> Path:
    return SHARED / "maps" / f"{name}.gz"


def _contents(name: str) -> bytes:
    return gzip.decompress(_packed(name).read_bytes())


def _unpack(name: str, path: Path) -> None:
    path.write_bytes(_contents(name))


def _tile(name: str, copies: int, path: Path) -> None:
    with path.open("wb") as file:
        subprocess.run(
            [sys.executable, SHARED / "tools/tile_map.py", _packed(name), str(copies)], stdout=file, check=True
        )


def _tile_lanelets(path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(tile_lanelets(_contents("lanelet2/mcity/mcity_v42.osm"), LANELET_COPIES))


def _generate_grid(path: Path) -> None:
    options = ["--grid", f"--grid.number={GRID_SIZE}", "--grid.length=100", "--default.lanenumber=2"]
    generator = Path(sys.executable).with_name("netgenerate")
    subprocess.run([generator, *options, "--opendrive-output", path], stdout=sys.stderr, check=True)


RECIPES: dict[str, Callable[[Path], None]] = {
    "x1.xodr": partial(_unpack, TOWN),
    **{f"x{copies}.xodr": partial(_tile, TOWN, copies) for copies in (10, 40, 160, 350)},
    "kreuz-x10.xodr": partial(_tile, KREUZ, 10),
    "lanelets.osm": _tile_lanelets,
    "grid.xodr": _generate_grid,
    "kreuz.xodr": partial(_unpack, KREUZ),
    "zalazone.xodr": partial(_unpack, "opendrive/zalazone/ZalaZONE_full.xodr"),
    "long-road.xodr": partial(_unpack, "opendrive/maliput/LongRoad.xodr"),
}


def made(name: str) -> Path:
    path = FOLDER / name
    if not path.exists():
        print(f"Making {path}", file=sys.stderr)
        FOLDER.mkdir(parents=True, exist_ok=True)
        # A run that is interrupted must not leave half a map under the final name.
        unfinished = path.with_suffix(".part")
        RECIPES[name](unfinished)
        unfinished.rename(path)
    return path


if __name__ == "__main__":
    for wanted in sys.argv[1:] or RECIPES:
        print(made(wanted))
