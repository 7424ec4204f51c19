"""The tests use the wheel that scripts/lib/wheel/install-for-tests.sh has installed."""

import pytest

import roadlens
from command import FIXTURES, SAMPLE_TOWN


@pytest.fixture(scope="session")
def town():
    return roadlens.open(SAMPLE_TOWN)


@pytest.fixture(scope="session")
def ring():
    """Lanes 1/0/-1 and 2/0/-1 run anticlockwise about the origin, 25 to 33 m from it. The first is the eastern half."""
    return roadlens.open(FIXTURES / "ring.xodr")
