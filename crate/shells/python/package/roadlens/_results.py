"""The shapes of answers. Their keys are those of the command's JSON."""

from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import NDArray

Columns: TypeAlias = dict[str, NDArray[Any]]


class Info(TypedDict):
    format: str
    name: str
    revision: str | None
    counts: dict[str, int]
    coordinates: str
    terrain: str | None
    undrawn: dict[str, int]


class LanePlace(TypedDict):
    id: str
    s: float
    t: float
    offset: float


class NearestLane(TypedDict):
    id: str
    s: float
    offset: float
    distance: float


class Location(TypedDict):
    lanes: list[LanePlace]
    nearest: NearestLane | None
    lat: float | None
    lon: float | None
    x: float
    y: float


class NearestRoute(TypedDict):
    lanes: list[str]
    length: float
    gap: float


class Route(TypedDict):
    lanes: list[str] | None
    length: float | None
    nearest: NearestRoute | None


class Finding(TypedDict):
    file: str
    rule: str
    severity: Literal["error", "warning", "note"]
    message: str
    line: int
    column: int
    position: list[float] | None
    item: str | None
    unlisted: int
    affects_driving: bool
    cause: int | None


class Findings(TypedDict):
    findings: list[Finding]


class Difference(TypedDict):
    field: str
    old: str
    new: str


class Change(TypedDict):
    kind: Literal["added", "removed", "moved", "changed"]
    subject: str
    old: str | None
    new: str | None
    distance: float | None
    fields: list[str]
    values: list[Difference]
    position: list[float] | None
    message: str


class Changes(TypedDict):
    changes: list[Change]
