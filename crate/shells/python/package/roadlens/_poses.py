"""Turns the user's columns of poses into those that the compiled half takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _column(name: str, values: ArrayLike, dtype: str | None = None) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        values = values.tolist()
    array = np.atleast_1d(np.asarray(values, dtype))
    if array.ndim != 1:
        raise ValueError(f"{name} must have one dimension, not the shape {array.shape}")
    return array


def numbers(name: str, values: ArrayLike) -> NDArray[np.float64]:
    """What is missing or masked becomes NaN."""
    array = _column(name, values)
    if array.dtype.kind not in "fiuO":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}")
    try:
        return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise TypeError(f"{name} must hold numbers: {error}") from None


def seconds(name: str, values: ArrayLike) -> NDArray[np.float64]:
    """Dates count from 1970 in UTC, as in the command."""
    # Without the dtype, pandas would give dates that have a time zone as objects.
    has_zone = getattr(getattr(values, "dtype", None), "tz", None) is not None
    times = _column(name, values, "M8[ns]" if has_zone else None)
    if times.dtype.kind == "M":
        times = times - np.datetime64(0, "s")
    if times.dtype.kind != "m":
        return numbers(name, times)
    # Nanoseconds since 1970 have more digits than a float, so whole seconds are taken out first.
    whole = times.astype("m8[s]")
    return numbers(name, whole / np.timedelta64(1, "s") + (times - whole) / np.timedelta64(1, "s"))


def _id_text(value: object) -> str:
    if isinstance(value, float | np.floating):
        # A data frame turns whole ids into floats where one is missing.
        return "" if np.isnan(value) else str(int(value) if float(value).is_integer() else value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    # pandas.NA is known by its name, since pandas need not be installed.
    return "" if value is None or type(value).__name__ == "NAType" else str(value)


def ids(name: str, values: ArrayLike) -> tuple[list[str], NDArray[np.uint32]]:
    """Gives the distinct ids as text, and each row's index among them. A missing id is empty."""
    array = _column(name, values)
    if array.dtype.kind in "fiu":
        distinct, codes = np.unique(array, return_inverse=True)
        return [_id_text(value) for value in distinct.tolist()], codes.astype(np.uint32)
    index: dict[str, int] = {}
    texts = (value if type(value) is str else _id_text(value) for value in array.tolist())
    rows = np.fromiter((index.setdefault(text, len(index)) for text in texts), np.uint32, len(array))
    return list(index), rows


def pose_columns(given: dict[str, ArrayLike | None]) -> dict[str, object]:
    """A column that is not given is empty in the result."""
    columns: dict[str, NDArray[Any]] = {}
    track_ids = [""]
    for name, values in given.items():
        if values is None:
            columns[name] = np.empty(0, np.uint32 if name == "track" else np.float64)
            continue
        if name == "track":
            track_ids, columns[name] = ids(name, values)
        else:
            columns[name] = (seconds if name == "time" else numbers)(name, values)
        if len(columns[name]) != len(columns["x"]):
            raise ValueError(f"x has {len(columns['x'])} values, but {name} has {len(columns[name])}")
    return {**columns, "ids": track_ids}
