"""Buildings, trees, lamps and barriers."""

from random import Random

from cross_section import KERB_HEIGHT
from elements import circle, element, outline, row, thing
from street import Street

STOREY = 3.2
BUILDING_GAP = 2.5
LAMP_SPACING = 24.0
BOTH_SIDES = (-1, 1)


def add_buildings(street: Street, stretch: tuple[float, float], frontage: float, most_storeys: int) -> None:
    """A row on each side, `frontage` from the reference line. Every third has a wing at the back."""
    chance = Random(street.id)
    for side in BOTH_SIDES:
        s, end = stretch
        count = 0
        while end - s > 9:
            length, depth = min(11 + round(7 * chance.random()), end - s), 10 + round(3 * chance.random())
            height = STOREY * (2 + int((most_storeys - 1) * chance.random()))
            u, v = length / 2, side * depth / 2
            ell = [(-u, -v), (u, -v), (u, v), (0, v), (0, v / 5), (-u, v / 5)][::side]
            shape = [outline(ell, height)] if count % 3 == 2 else []
            size = {"length": length, "width": depth, "height": height}
            street.roadside.append(thing("building", s + u, side * frontage + v, shape, **size))
            s, count = s + length + BUILDING_GAP, count + 1


def add_lamps(street: Street, t: float, margin: float = 12.0) -> None:
    for side, start in zip(BOTH_SIDES, (margin, margin + LAMP_SPACING / 2), strict=True):
        stretch = (start, street.plan.length - margin)
        street.roadside.append(row("pole streetLamp", stretch, side * t, LAMP_SPACING, radius=0.1, height=7))


def line_with_trees(street: Street, stretch: tuple[float, float], t: float, size: float = 1.0) -> None:
    street.roadside.append(row("tree leaf", stretch, t, 11, radius=2.5 * size, height=7.5 * size))


def plant_grove(street: Street, s: float, t: float, radius: float, count: int) -> None:
    chance = Random(round(street.id * 1000 + s))
    for _ in range(count):
        along, across = (radius * (2 * chance.random() - 1) for _ in range(2))
        kind, slimness = ("tree needle", 0.24) if chance.random() < 0.4 else ("tree leaf", 0.36)
        height = round(6 + 5 * chance.random(), 1)
        size = {"radius": round(slimness * height, 1), "height": height, "hdg": round(chance.random(), 2)}
        street.roadside.append(thing(kind, round(s + along, 1), round(t + across, 1), **size))


def add_island(street: Street, t: float, radius: float) -> None:
    """A round lawn with a tree and bushes, which fills a ring that the street is part of."""
    lawn = outline(circle(radius), KERB_HEIGHT + 0.05, fillType="grass")
    kerb = element("borders", [element("border", width=0.3, type="curb", outlineId=0, useCompleteOutline="true")])
    street.roadside.append(thing("trafficIsland island", 0, t, [lawn, kerb], radius=radius, height=0.22))
    street.roadside.append(thing("tree leaf", 0, t, radius=4.2, height=11))
    around = (1.0, street.plan.length - 1)
    street.roadside.append(row("vegetation bush", around, t - 0.7 * radius, 4, radius=0.9, height=1.3))


def add_guard_rails(street: Street, stretch: tuple[float, float], t: float) -> None:
    for side in BOTH_SIDES:
        street.roadside.append(row("barrier guardRail", stretch, side * t, 0, zOffset=0.44, width=0.1, height=0.31))
