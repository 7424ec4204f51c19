"""Reads, checks, queries and shows OpenDRIVE, Lanelet2, Apollo and Autoware Vector Map road maps."""

from ._errors import MapWarning, ReadError
from ._map import Map, open  # noqa: A004
from ._native import VERSION

__version__: str = VERSION
__all__ = ["Map", "MapWarning", "ReadError", "open"]
