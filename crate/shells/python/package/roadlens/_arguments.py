"""Checks single arguments, with messages that name them."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from os import PathLike
from typing import SupportsIndex, TypeAlias

Path: TypeAlias = str | PathLike[str]
Name: TypeAlias = str | SupportsIndex


def finite(option: str, value: object) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{option} must be a number, not {type(value).__name__}")
    if not math.isfinite(value):
        raise ValueError(f"{option} must be a finite number, not {value}")
    return float(value)


def pair(option: str, value: Iterable[float]) -> tuple[float, float]:
    numbers = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else []
    if len(numbers) != 2:
        raise TypeError(f"{option} must be two numbers")
    return finite(option, numbers[0]), finite(option, numbers[1])


def name(option: str, value: object) -> str:
    """A lanelet's name may be given as a whole number."""
    if not isinstance(value, str | Integral):
        raise TypeError(f"{option} must be a name, not {type(value).__name__}")
    return str(value)


def names(option: str, values: Name | Iterable[Name]) -> list[str]:
    if isinstance(values, Iterable) and not isinstance(values, str | bytes):
        return [name(option, value) for value in values]
    return [name(option, values)]
