"""Times locate, route and loading in process, the last beside the Lanelet2 library."""

import gzip
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import lanelet2

from street_grid import street_grid

SHARED = Path("../shared")
TIMER = "target/release/examples/time_queries"
RUNS = int(os.environ.get("RUNS", "21"))
GRID_SIZE = 42


def ours(*arguments: object) -> float:
    return float(subprocess.check_output([TIMER, *map(str, arguments)]))


def theirs(path: Path) -> float:
    text = path.read_text(encoding="utf-8")
    latitude, longitude = (float(re.findall(rf"""\b{name}=["']([^"']+)""", text)[0]) for name in ("lat", "lon"))
    projector = lanelet2.projection.UtmProjector(lanelet2.io.Origin(latitude, longitude))
    traffic = lanelet2.traffic_rules
    rules = traffic.create(traffic.Locations.Germany, traffic.Participants.Vehicle)
    start = time.perf_counter()
    loaded, _ = lanelet2.io.loadRobust(str(path), projector)
    graph = lanelet2.routing.RoutingGraph(loaded, rules)
    seconds = time.perf_counter() - start
    del graph
    return seconds


def print_queries(scratch: Path) -> None:
    city, grid = scratch / "city.xodr", scratch / "grid.osm"
    town = SHARED / "maps/opendrive/carla/Town05.xodr.gz"
    city.write_bytes(subprocess.check_output([sys.executable, SHARED / "tools/tile_map.py", town, "10"]))
    contents, lanes = street_grid(GRID_SIZE)
    grid.write_bytes(contents)
    locate = median(ours("locate", city) for _ in range(RUNS))
    route = median(ours("route", grid, 1, lanes) for _ in range(RUNS))
    print("| Query | Time |\n| --- | ---: |")
    print(f"| `locate` on ten copies of Town05 | {locate * 1e6:.1f} µs |")
    print(f"| `route` corner to corner on a grid of {lanes:,} lanes | {route * 1e3:.1f} ms |")


def print_loading(scratch: Path) -> None:
    folder = SHARED / "maps/lanelet2"
    maps = {packed: gzip.decompress(packed.read_bytes()) for packed in folder.rglob("*.osm.gz")}
    print("| Load and graph | Size | Roadlens | Lanelet2 | Times as fast |\n| --- | ---: | ---: | ---: | ---: |")
    for packed in sorted(maps, key=lambda packed: -len(maps[packed]))[:3]:
        path = scratch / packed.stem
        size = path.write_bytes(maps[packed]) / 1e6
        # They take turns, so that a busy spell on the machine falls on both.
        own, peer = map(median, zip(*((ours("load", path), theirs(path)) for _ in range(RUNS)), strict=True))
        name = f"{packed.parent.name}/{packed.stem}"
        print(f"| {name} | {size:.1f} MB | {own * 1e3:.0f} ms | {peer * 1e3:.0f} ms | {peer / own:.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch_folder:
        print(f"\nNative, in process; median of {RUNS}\n")
        print_queries(Path(scratch_folder))
        print()
        print_loading(Path(scratch_folder))
