"""Runs the built command."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLE_TOWN = ROOT / "static/sample-town.xodr"
FIXTURES = ROOT / "tests/maps"
BINARY = ROOT / "target/debug/roadlens"


def find_map(name):
    """The sample town, one of our own maps, or else a shared one. Where that is absent, the test is skipped."""
    own = [path for path in (SAMPLE_TOWN, FIXTURES / name) if path.name == name and path.exists()]
    found = own or sorted((ROOT / "../shared/maps").rglob(f"{name}*"))
    if not found:
        pytest.skip(f"{name} is not there")
    return found[0]


def roadlens(*arguments, status=0):
    command = [BINARY, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done
