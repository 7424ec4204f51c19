"""OpenDRIVE elements for what stands on and beside a street. Their ids are given when the town is written."""

import math
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree as ET

Attributes = dict[str, str | float]

SIGN_SIZE = 0.75
SIGN_CLEARANCE = 2.2


def element(tag: str, children: Iterable[ET.Element] = (), /, **attributes: str | float) -> ET.Element:
    made = ET.Element(tag, {name: str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def thing(kind: str, s: float, t: float, children: Iterable[ET.Element] = (), /, **more: str | float) -> ET.Element:
    """The kind is a type, and perhaps a subtype after a space."""
    names = dict(zip(("type", "subtype"), kind.split(), strict=False))
    return element("object", children, **{**names, "s": s, "t": t, "zOffset": 0, "orientation": "none", **more})


def row(kind: str, stretch: tuple[float, float], t: float, spacing: float, **more: str | float) -> ET.Element:
    """With a spacing of 0, one unbroken thing."""
    start, end = stretch
    z = more.get("zOffset", 0)
    ends = {"tStart": t, "tEnd": t, "zOffsetStart": z, "zOffsetEnd": z}
    return thing(kind, start, t, [element("repeat", s=start, length=end - start, distance=spacing, **ends)], **more)


def outline(corners: Iterable[tuple[float, float]], height: float, **more: str) -> ET.Element:
    local = (element("cornerLocal", u=u, v=v, z=0, height=height, id=index) for index, (u, v) in enumerate(corners))
    return element("outlines", [element("outline", local, id=0, closed="true", **more)])


def circle(radius: float, corners: int = 32) -> list[tuple[float, float]]:
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def side_markings(sides: Sequence[str]) -> ET.Element:
    solid = {"width": 0.1, "spaceLength": 0, "lineLength": 1, "startOffset": 0, "stopOffset": 0}
    return element("markings", (element("marking", side=side, color="white", **solid) for side in sides))


def signal(code: str, name: str, s: float, t: float, lanes: Sequence[int] = (), /, **more: str | float) -> ET.Element:
    """A German sign for the traffic on its side of the street."""
    validity = [element("validity", fromLane=min(lanes), toLane=max(lanes))] if lanes else []
    usual: Attributes = {"name": name, "s": s, "t": t, "zOffset": SIGN_CLEARANCE, "orientation": "+" if t < 0 else "-"}
    look: Attributes = {
        "dynamic": "no",
        "country": "DE",
        "type": code,
        "subtype": -1,
        "width": SIGN_SIZE,
        "height": SIGN_SIZE,
    }
    return element("signal", validity, **{**usual, **look, **more})
