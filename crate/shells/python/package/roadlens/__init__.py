"""Reads, checks, queries and shows OpenDRIVE, Lanelet2, Apollo and Autoware Vector Map road maps."""

from ._errors import MapWarning, ReadError
from ._map import Map, open  # noqa: A004
from ._native import VERSION
from ._results import Changes, Columns, Findings, Info, Location, Route

__version__: str = VERSION
__all__ = ["Changes", "Columns", "Findings", "Info", "Location", "Map", "MapWarning", "ReadError", "Route", "open"]
