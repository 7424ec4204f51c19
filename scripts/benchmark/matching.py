"""Times `roadlens match` on a million poses, beside the matching module of the Lanelet2 library."""

import cmath
import gzip
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import lanelet2

COMMAND = "target/release/roadlens"
MAP = next(Path("../shared/maps/lanelet2").rglob("tartu_demo.osm.gz"))
RUNS = int(os.environ.get("RUNS", "3"))
POSES = 1_000_000
# Roadlens also weighs the lanes within this many metres.
REACH = 1.5


def write_poses(map_path: Path, path: Path) -> None:
    drive = [COMMAND, "drive", str(map_path), "--vehicles", "100", "--seconds", "600"]
    lines = subprocess.run(drive, capture_output=True, text=True, check=True).stdout.splitlines(keepends=True)
    if len(lines) <= POSES:
        raise SystemExit(f"the drive has only {len(lines)} rows")
    path.write_text("".join(lines[: POSES + 1]), encoding="utf-8")


def ours(map_path: Path, path: Path, threads: int) -> float:
    start = time.perf_counter()
    subprocess.run([COMMAND, "match", map_path, path, f"--threads={threads}"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def located(map_path: Path, latitude: str, longitude: str) -> complex:
    locate = [COMMAND, "locate", str(map_path), "--json", "--lat", latitude, "--lon", longitude]
    place = json.loads(subprocess.check_output(locate))
    return complex(place["x"], place["y"])


def theirs(map_path: Path, path: Path) -> float:
    """Only the calls are timed. Two nodes show how the library's frame is shifted, turned and scaled from ours."""
    text = map_path.read_text(encoding="utf-8")
    nodes = sorted(zip(*(re.findall(rf"""\b{name}=["']([^"']+)""", text) for name in ("lat", "lon")), strict=True))
    projector = lanelet2.projection.UtmProjector(lanelet2.io.Origin(*map(float, nodes[0])))
    loaded, _ = lanelet2.io.loadRobust(str(map_path), projector)
    origin, far = (located(map_path, *node) for node in (nodes[0], nodes[-1]))
    their_far = projector.forward(lanelet2.core.GPSPoint(*map(float, nodes[-1])))
    turn = complex(their_far.x, their_far.y) / (far - origin)
    rows = (line.split(",") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    places = (((complex(float(row[3]), float(row[4])) - origin) * turn, float(row[6])) for row in rows)
    poses = [(place.real, place.imag, heading + cmath.phase(turn)) for place, heading in places]
    matching, found = lanelet2.matching, 0
    covariance = matching.PositionCovariance2d(0.09, 0.09, 0.0)
    start = time.perf_counter()
    for pose in poses:
        car = matching.ObjectWithCovariance2d(1, matching.Pose2d(*pose), [], covariance, 365.0)
        found += bool(matching.getProbabilisticMatches(loaded, car, REACH))
    seconds = time.perf_counter() - start
    if found < 0.99 * len(poses):
        raise SystemExit(f"Lanelet2 found a lane for only {found} poses")
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        town, table = Path(scratch, "map.osm"), Path(scratch, "poses.csv")
        town.write_bytes(gzip.decompress(MAP.read_bytes()))
        write_poses(town, table)
        # They take turns, so that a busy spell on the machine falls on all.
        times = [(ours(town, table, 2), ours(town, table, 1), theirs(town, table)) for _ in range(RUNS)]
        two, one, peer = map(median, zip(*times, strict=True))
        print("\n| A million poses | Roadlens | Lanelet2 | Times as fast |\n| --- | ---: | ---: | ---: |")
        for threads, own in (("Two threads", two), ("One thread", one)):
            print(f"| {threads} | {own:.1f} s | {peer:.1f} s | {peer / own:.1f} |")
