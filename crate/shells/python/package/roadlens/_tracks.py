"""Turns tracks into a file for the viewer, whose own reader finds out what each column holds."""

import csv
import io
import os
import pathlib
from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias

import numpy as np

from ._arguments import Path
from ._poses import ids, seconds


class Table(Protocol):
    """A data frame, or a dict of columns."""

    def __getitem__(self, name: str, /) -> Any: ...  # noqa: ANN401


Tracks: TypeAlias = Table | Path


def _cells(name: str, values: Any) -> list[str]:  # noqa: ANN401
    is_time = getattr(getattr(values, "dtype", None), "kind", "") in ("m", "M")
    texts, codes = ids(name, seconds(name, values) if is_time else values)
    return list(np.array(texts, object)[codes])


def recording(tracks: Tracks) -> tuple[str, bytes]:
    """Gives the file's name and its bytes."""
    if isinstance(tracks, str | os.PathLike):
        path = pathlib.Path(tracks)
        return path.name, path.read_bytes()
    names: Iterable[str] | None = tracks if isinstance(tracks, dict) else getattr(tracks, "columns", None)
    if names is None:
        raise TypeError(f"tracks must be a data frame, a dict of columns or a path, not {type(tracks).__name__}")
    columns = {name: _cells(name, tracks[name]) for name in names}
    # A data frame often has its times as its index.
    index = getattr(tracks, "index", None)
    for level in getattr(index, "names", []):
        if index is not None and level is not None:
            columns.setdefault(level, _cells(level, index.get_level_values(level)))
    if len({len(cells) for cells in columns.values()}) > 1:
        raise ValueError("the columns of tracks differ in length")
    # The result of `match` has columns with nothing in them, and a row with an empty time would be left out.
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    if not columns:
        raise ValueError("tracks has no rows")
    text = io.StringIO()
    csv.writer(text).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return "tracks.csv", text.getvalue().encode()
