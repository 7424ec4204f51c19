"""An open map. Its methods are the command's verbs, and their keywords are its options."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from typing import TYPE_CHECKING, Literal, TypeAlias, cast, overload

from numpy.typing import ArrayLike

from ._arguments import Name, Path, finite, name, names, pair
from ._native import NativeMap
from ._poses import pose_columns
from ._results import Changes, Columns, Findings, Info, Location, Route
from ._tracks import Tracks

if TYPE_CHECKING:
    from ._widget import MapWidget

Axes: TypeAlias = Literal["map", "swapped", "left-handed", "lon-lat", "lat-lon"]


class Map:
    """A road map, as `roadlens.open` gives it. It never changes, so threads may share it. A pickle holds its files."""

    __module__ = "roadlens"

    def __init__(self, native: NativeMap) -> None:
        if not isinstance(native, NativeMap):
            raise TypeError("a map is made by roadlens.open")
        self._native = native

    def __repr__(self) -> str:
        info = self.info()
        return f"<roadlens.Map {self._native.origin()['path']!r}: {info['format']}, {info['counts']['lanes']} lanes>"

    def info(self) -> Info:
        """Gives the map's format, name and counts."""
        return cast(Info, json.loads(self._native.info()))

    @overload
    def locate(self, x: float, y: float, z: float | None = None) -> Location: ...
    @overload
    def locate(self, *, lat: float, lon: float, z: float | None = None) -> Location: ...
    def locate(
        self,
        x: float | None = None,
        y: float | None = None,
        z: float | None = None,
        *,
        lat: float | None = None,
        lon: float | None = None,
    ) -> Location:
        """Gives the lanes, latitude and longitude at one position. `z` decides between stacked roads."""
        height = None if z is None else finite("z", z)
        if lat is None and lon is None:
            answer = self._native.locate(finite("x", x), finite("y", y), height)
        elif x is None and y is None:
            answer = self._native.locate_on_earth(finite("lat", lat), finite("lon", lon), height)
        else:
            raise TypeError("give x and y, or lat and lon")
        return cast(Location, json.loads(answer))

    def route(self, start: Name, goal: Name) -> Route:
        """Gives the shortest way from one lane to another. Its `lanes` are None where there is no way."""
        return cast(Route, json.loads(self._native.route(name("start", start), name("goal", goal))))

    def table(
        self,
        of: Literal["lanes", "roads", "junctions", "signals"] = "lanes",
        *,
        where: str | None = None,
        sort: str | None = None,
    ) -> Columns:
        """Gives a row for each item that passes `where`, such as "min_radius < 30". "-length" sorts longest first."""
        return self._native.table(of, where, sort)

    def check(
        self,
        *,
        ignore: str | Iterable[str] = (),
        enable: str | Iterable[str] = (),
        profile: Literal["autoware"] | None = None,
        config: Path | None = None,
    ) -> Findings:
        """Gives what is wrong with the map. Without `config`, the nearest roadlens.toml applies."""
        findings = self._native.check(names("ignore", ignore), names("enable", enable), profile, config)
        return cast(Findings, json.loads(findings))

    def diff(self, new: "Map | Path", *, tolerance: float | None = None) -> Changes:
        """Gives what has changed from this map to a later version. A move under `tolerance` metres is no change."""
        if tolerance is not None and finite("tolerance", tolerance) < 0:
            raise ValueError(f"tolerance must not be negative, and is {tolerance}")
        later = new._native if isinstance(new, Map) else self._native.open_version(_paths(new))
        return cast(Changes, json.loads(self._native.diff(later, tolerance)))

    def export(
        self,
        output: Path,
        *,
        only: Name | Iterable[Name] | None = None,
        tolerance: float | None = None,
        origin: tuple[float, float] | None = None,
        rht: bool = False,
        replace_map: bool = False,
    ) -> None:
        """Writes the format that the extension names, and warns of each loss. `origin` is a latitude and longitude."""
        items = [] if only is None else names("only", only)
        if only is not None and not items:
            raise ValueError("only names no item")
        place = None if origin is None else "{},{}".format(*pair("origin", origin))
        self._native.export(output, (list(items), tolerance, place, bool(rht)), replace_map)

    def render(
        self,
        output: Path,
        *,
        width: int = 1280,
        height: int = 720,
        scale: float = 1,
        view: Name | None = None,
        selection: Name | None = None,
        route: str | None = None,
        layers: str | None = None,
        colouring: str | None = None,
        theme: Literal["light", "dark"] | None = None,
        annotations: Mapping[str, object] | Path | None = None,
        step: Name | None = None,
    ) -> None:
        """Writes a .png or an .svg. The options are the attributes of `<road-lens>`; `annotations` may be a dict."""
        size = (max(int(finite("width", width)), 0), max(int(finite("height", height)), 0))
        figure = None
        if annotations is not None:
            figure = json.dumps(annotations) if isinstance(annotations, Mapping) else fspath(annotations)
        given = {"view": view, "selection": selection, "route": route, "layers": layers, "colouring": colouring}
        given |= {"theme": theme, "annotations": figure, "step": step}
        options = {key: name(key, value) for key, value in given.items() if value is not None}
        self._native.render(output, size, finite("scale", scale), json.dumps(options))

    @overload
    def match(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike | None = None,
        *,
        heading: ArrayLike | None = None,
        time: ArrayLike | None = None,
        track: ArrayLike | None = None,
        axes: Axes = "map",
        turn: float = 0,
        shift: tuple[float, float] = (0, 0),
    ) -> Columns: ...
    @overload
    def match(
        self,
        recording: Path,
        /,
        *,
        column: Mapping[str, str] | None = None,
        time_unit: Literal["s", "ms", "us", "ns"] | None = None,
        heading_unit: Literal["rad", "deg", "compass"] | None = None,
        frame_rate: float | None = None,
        topic: str | None = None,
        axes: Axes = "map",
        turn: float = 0,
        shift: tuple[float, float] = (0, 0),
    ) -> Columns: ...
    def match(
        self,
        x: ArrayLike | Path,
        y: ArrayLike | None = None,
        z: ArrayLike | None = None,
        *,
        heading: ArrayLike | None = None,
        time: ArrayLike | None = None,
        track: ArrayLike | None = None,
        column: Mapping[str, str] | None = None,
        time_unit: str | None = None,
        heading_unit: str | None = None,
        frame_rate: float | None = None,
        topic: str | None = None,
        axes: Axes = "map",
        turn: float = 0,
        shift: tuple[float, float] = (0, 0),
    ) -> Columns:
        """Gives the lane of each pose, for columns of equal length or for the path of a recording.

        The result has time, track, x, y, z, heading, lane, s, offset and distance. Given columns, it has a row for each
        of theirs, and a pose whose position or time is missing gets no lane.
        """
        alignment = (str(axes), finite("turn", turn), pair("shift", shift))
        poses = {"y": y, "z": z, "heading": heading, "time": time, "track": track}
        rate = None if frame_rate is None else finite("frame_rate", frame_rate)
        options = {"time_unit": time_unit, "heading_unit": heading_unit, "frame_rate": rate, "topic": topic}
        if isinstance(x, str | PathLike):
            _refuse(poses, "columns, not for the path of a recording")
            return self._native.match_file(x, {**options, "column": list(dict(column or {}).items())}, alignment)
        _refuse({**options, "column": column}, "the path of a recording, not for columns")
        if x is None or y is None:
            raise TypeError('give the columns x and y, as in match(frame["x"], frame["y"]), or the path of a recording')
        return self._native.match_columns(pose_columns({"x": x, **poses}), alignment)

    def show(
        self,
        tracks: Tracks | None = None,
        *,
        selection: Name | None = None,
        height: int = 480,
        **attributes: str | float | Mapping[str, object] | None,
    ) -> "MapWidget":
        """Gives a notebook widget. `tracks` is a data frame, columns or a recording's path.

        Further keywords are attributes of `<road-lens>`, such as view and colouring. `annotations` may be a dict.
        """
        # Jupyter's packages take most of a second to import.
        from ._widget import MapWidget  # noqa: PLC0415

        return MapWidget(self._native, tracks, selection, height, attributes)


def _refuse(options: Mapping[str, object], purpose: str) -> None:
    for option, value in options.items():
        if value is not None:
            raise TypeError(f"{option} is for {purpose}")


def _paths(source: Path | Iterable[Path]) -> list[Path]:
    if isinstance(source, str | PathLike):
        return [source]
    paths = list(source) if isinstance(source, Iterable) else [source]
    if not all(isinstance(path, str | PathLike) for path in paths):
        raise TypeError(f"a map is opened from a path or a list of paths, not from {type(source).__name__}")
    return paths


def open(source: Path | Iterable[Path], *, dem: Path | None = None) -> Map:  # noqa: A001
    """Opens a file, a zip or a folder, or several files that make one map. `dem` drapes it on a GeoTIFF.

    It raises ReadError for a map that cannot be read, and warns where it goes on without bad records.
    """
    return Map(NativeMap.open(_paths(source), dem))
