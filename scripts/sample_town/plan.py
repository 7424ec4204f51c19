"""Reference lines seen from above."""

import math
from dataclasses import dataclass
from typing import Self

from scenariogeneration import xodr

NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Pose:
    x: float
    y: float
    heading: float = 0.0

    def moved(self, ahead: float = 0.0, left: float = 0.0) -> "Pose":
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return Pose(self.x + ahead * cos - left * sin, self.y + ahead * sin + left * cos, self.heading)

    def turned(self, degrees: float) -> "Pose":
        return Pose(self.x, self.y, self.heading + math.radians(degrees))

    def reversed(self) -> "Pose":
        return self.turned(180)

    def seen_from(self, origin: "Pose") -> "Pose":
        local = Pose(0, 0, -origin.heading).moved(self.x - origin.x, self.y - origin.y)
        return Pose(local.x, local.y, math.remainder(self.heading - origin.heading, math.tau))


class Plan:
    """A reference line, drawn piece by piece from a starting pose."""

    def __init__(self, start: Pose) -> None:
        self.start = start
        self.end = start
        self.length = 0.0
        self.view = xodr.PlanView()

    def straight(self, length: float) -> Self:
        return self._append(xodr.Line(length)) if length > NEGLIGIBLE else self

    def turn_to(self, target: Pose, max_radius: float = math.inf) -> Self:
        """Reach the target by the widest line-arc-line that fits, or by a line if it lies dead ahead."""
        local = target.seen_from(self.end)
        if abs(local.heading) < NEGLIGIBLE and abs(local.y) < NEGLIGIBLE:
            return self.straight(local.x)
        after_corner = local.y / math.sin(local.heading)
        before_corner = local.x - after_corner * math.cos(local.heading)
        tangent_per_radius = math.tan(abs(local.heading) / 2)
        tangent = min(before_corner, after_corner, max_radius * tangent_per_radius)
        if tangent <= 0:
            raise ValueError(f"no single turn leads from {self.end} to {target}")
        self.straight(before_corner - tangent)
        self._append(xodr.Arc(math.copysign(tangent_per_radius / tangent, local.heading), angle=local.heading))
        return self.straight(after_corner - tangent)

    def swerve_to(self, target: Pose) -> Self:
        """Reach the target by one parametric cubic, which unlike a turn may bend both ways."""
        local = target.seen_from(self.end)
        chord = math.hypot(local.x, local.y)
        end_du, end_dv = chord * math.cos(local.heading), chord * math.sin(local.heading)
        u = (0, chord, 3 * local.x - 2 * chord - end_du, chord + end_du - 2 * local.x)
        v = (0, 0, 3 * local.y - end_dv, end_dv - 2 * local.y)
        return self._append(xodr.ParamPoly3(*u, *v))

    def loop(self, degrees: float, radius: float, transition: float) -> Self:
        """Turn by spiral, arc and spiral; negative degrees turn right."""
        curvature = math.copysign(1 / radius, degrees)
        self._append(xodr.Spiral(0, curvature, length=transition))
        self._append(xodr.Arc(curvature, length=math.radians(abs(degrees)) * radius - transition))
        return self._append(xodr.Spiral(curvature, 0, length=transition))

    def _append(self, geometry: object) -> Self:
        self.view.add_fixed_geometry(geometry, self.end.x, self.end.y, self.end.heading)
        self.end = Pose(*self.view.get_end_point())
        self.length = self.view.get_total_length()
        return self
