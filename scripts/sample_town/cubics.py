"""Quantities that vary smoothly along a road: widths, offsets, height and banking."""

from itertools import pairwise
from typing import NamedTuple


class Knot(NamedTuple):
    s: float
    value: float
    slope: float = 0.0


class Cubic(NamedTuple):
    """An OpenDRIVE record: a + b ds + c ds^2 + d ds^3, where ds is measured from s."""

    s: float
    a: float
    b: float
    c: float
    d: float

    @classmethod
    def between(cls, start: Knot, end: Knot) -> "Cubic":
        span = end.s - start.s
        mean_slope = (end.value - start.value) / span
        c = (3 * mean_slope - 2 * start.slope - end.slope) / span
        d = (start.slope + end.slope - 2 * mean_slope) / span**2
        return cls(start.s, start.value, start.slope, c, d)

    def at(self, s: float) -> Knot:
        ds = s - self.s
        value = self.a + ds * (self.b + ds * (self.c + ds * self.d))
        return Knot(s, value, self.b + ds * (2 * self.c + 3 * ds * self.d))


class Profile:
    """A kink-free curve through knots, constant before the first and after the last."""

    def __init__(self, *knots: tuple[float, float] | Knot) -> None:
        self.knots = [Knot(*knot) for knot in knots]

    def at(self, s: float) -> Knot:
        for start, end in pairwise(self.knots):
            if start.s <= s < end.s:
                return Cubic.between(start, end).at(s)
        nearest = self.knots[0] if s < self.knots[0].s else self.knots[-1]
        return Knot(s, nearest.value)

    def cubics(self, start: float, end: float) -> list[Cubic]:
        stations = [start, *(knot.s for knot in self.knots if start < knot.s < end), end]
        return [Cubic.between(self.at(first), self.at(second)) for first, second in pairwise(stations)]

    def scaled(self, factor: float) -> "Profile":
        return Profile(*(Knot(s, value * factor, slope * factor) for s, value, slope in self.knots))


def constant(value: float) -> Profile:
    return Profile((0, value))


def plateau(value: float, start: float, end: float, taper: float) -> Profile:
    """Ease from zero up to the value and back again, all between start and end."""
    return Profile((start, 0), (start + taper, value), (end - taper, value), (end, 0))


def incline(start_height: float, end_height: float, length: float, rounding: float) -> Profile:
    """A steady gradient between a parabolic sag and crest, each `rounding` long."""
    gradient = (end_height - start_height) / (length - rounding)
    rounding_rise = gradient * rounding / 2
    return Profile(
        (0, start_height),
        Knot(rounding, start_height + rounding_rise, gradient),
        Knot(length - rounding, end_height - rounding_rise, gradient),
        (length, end_height),
    )
