"""Runs the built command."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLE_TOWN = ROOT / "static/sample-town.xodr"


def roadlens(*arguments, status=0):
    command = [ROOT / "target/release/roadlens", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done
