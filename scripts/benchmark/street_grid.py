"""A Lanelet2 map of one-way streets that run east and north, with every turn at every crossing."""

import xml.etree.ElementTree as ET
from itertools import product

Point = tuple[int, int]
Gate = tuple[Point, Point]
"""The right and left corner of a lane's end."""

BLOCK = 60
"""Metres between crossings."""


def _gates(column: int, row: int) -> tuple[list[Gate], list[Gate]]:
    """The ways into a crossing and out of it: eastward, then northward."""
    x, y = column * BLOCK, row * BLOCK
    inward, outward = ([((x + d, y - 2), (x + d, y + 2)), ((x + 2, y + d), (x - 2, y + d))] for d in (-8, 8))
    return inward, outward


def street_grid(size: int) -> tuple[bytes, int]:
    """The file and its count of lanelets. Their ids rise from 1 in the south-west to the count in the north-east."""
    lanes: list[tuple[Gate, Gate]] = []
    for column, row in product(range(size), repeat=2):
        inward, outward = _gates(column, row)
        if column > 0:
            lanes.append((_gates(column - 1, row)[1][0], inward[0]))
        if row > 0:
            lanes.append((_gates(column, row - 1)[1][1], inward[1]))
        lanes.extend(product(inward, outward))
    root = ET.Element("osm")
    points = dict.fromkeys(point for lane in lanes for gate in lane for point in gate)
    node_ids = {point: str(number) for number, point in enumerate(points, 1)}
    for (x, y), node_id in node_ids.items():
        node = ET.SubElement(root, "node", id=node_id)
        ET.SubElement(node, "tag", k="local_x", v=str(x))
        ET.SubElement(node, "tag", k="local_y", v=str(y))
    for number, gates in enumerate(lanes, 1):
        lanelet = ET.SubElement(root, "relation", id=str(number))
        ET.SubElement(lanelet, "tag", k="type", v="lanelet")
        for side, role in enumerate(("right", "left")):
            way = ET.SubElement(root, "way", id=str(2 * number + side))
            way.extend([ET.Element("nd", ref=node_ids[gate[side]]) for gate in gates])
            ET.SubElement(lanelet, "member", type="way", role=role, ref=way.attrib["id"])
    return ET.tostring(root), len(lanes)
