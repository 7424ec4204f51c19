"""Makes a city-sized Lanelet2 map by repeating a real one. Copies have their own ids, and are not connected."""

import copy
import math
import xml.etree.ElementTree as ET
from collections.abc import Iterator

from lanelet2.core import BasicPoint3d, GPSPoint
from lanelet2.io import Origin
from lanelet2.projection import UtmProjector

MARGIN = 200.0
"""Metres between copies."""
KINDS = ("node", "way", "relation")


def _position(node: ET.Element, projector: UtmProjector) -> tuple[float, float]:
    point = projector.forward(GPSPoint(float(node.attrib["lat"]), float(node.attrib["lon"])))
    return point.x, point.y


def _move(node: ET.Element, east: float, north: float, projector: UtmProjector) -> None:
    """Local coordinates are written anew, since the original's own frame need not agree with its latitudes."""
    x, y = _position(node, projector)
    moved = projector.reverse(BasicPoint3d(x + east, y + north, 0))
    node.attrib.update(lat=f"{moved.lat:.11f}", lon=f"{moved.lon:.11f}")
    local = {"local_x": x + east, "local_y": y + north}
    for tag in node:
        if (key := tag.attrib["k"]) in local:
            tag.set("v", f"{local[key]:.4f}")


def _renumber(element: ET.Element, offset: int) -> None:
    for part in element.iter():
        for name in {"id", "ref"} & part.attrib.keys():
            old = int(part.attrib[name])
            part.set(name, str(old + offset if old > 0 else old - offset))


def tile_lanelets(contents: bytes, copies: int) -> Iterator[str]:
    """The new file, piece by piece."""
    root = ET.fromstring(contents)
    nodes = root.findall("node")
    projector = UtmProjector(Origin(float(nodes[0].attrib["lat"]), float(nodes[0].attrib["lon"])))
    axes = zip(*(_position(node, projector) for node in nodes), strict=True)
    width, height = (max(axis) - min(axis) + MARGIN for axis in axes)
    stride = 1 + max(abs(int(element.attrib["id"])) for kind in KINDS for element in root.findall(kind))
    columns = math.ceil(math.sqrt(copies))
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n  '
    for kind in KINDS:
        for index in range(copies):
            row, column = divmod(index, columns)
            for element in map(copy.deepcopy, root.findall(kind)):
                _renumber(element, index * stride)
                if kind == "node":
                    _move(element, column * width, row * height, projector)
                yield ET.tostring(element, encoding="unicode")
    yield "</osm>\n"
