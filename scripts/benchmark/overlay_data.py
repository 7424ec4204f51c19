"""Makes a long recording and a large point cloud for a map, unless they are there. Usage: overlay_data.py MAP FOLDER"""

import subprocess
import sys
from pathlib import Path

import numpy as np

COMMAND = "target/release/roadlens"
POINTS = 50_000_000
POINTS_AT_ONCE = 1_000_000


def write_drive(map_path: str, path: Path) -> None:
    """An hour of 100 cars at 10 Hz has 3.6 million poses."""
    drive = [COMMAND, "drive", map_path, "--vehicles", "100", "--seconds", "3600"]
    with subprocess.Popen(drive, stdout=subprocess.PIPE, text=True) as process, path.open("w", encoding="utf-8") as out:
        for number, line in enumerate(process.stdout or []):
            if number == 0 or round(float(line.partition(",")[0]) * 20) % 2 == 0:
                out.write(line)


def write_cloud(drive: Path, path: Path) -> None:
    """The points lie around the driven places: most on the ground, and the others on the walls of a grid."""
    places = np.loadtxt(drive, delimiter=",", skiprows=1, usecols=(3, 4, 5), max_rows=500_000)
    random = np.random.default_rng(1)
    with path.open("wb") as out:
        out.write(f"FIELDS x y z intensity\nSIZE 4 4 4 4\nTYPE F F F F\nPOINTS {POINTS}\nDATA binary\n".encode())
        for _ in range(POINTS // POINTS_AT_ONCE):
            points = random.choice(places, POINTS_AT_ONCE) + random.normal(0, (8, 8, 0.02), (POINTS_AT_ONCE, 3))
            walls = points[::4]
            walls[:, 0] = np.round(walls[:, 0] / 25) * 25
            walls[:, 2] += random.uniform(0, 8, len(walls))
            out.write(np.column_stack((points, random.uniform(0, 255, POINTS_AT_ONCE))).astype("<f4").tobytes())


if __name__ == "__main__":
    table, cloud, draft = (Path(sys.argv[2], name) for name in ("hour.csv", "cloud.pcd", "draft"))
    if not table.exists():
        write_drive(sys.argv[1], draft)
        draft.rename(table)
    if not cloud.exists():
        write_cloud(table, draft)
        draft.rename(cloud)
