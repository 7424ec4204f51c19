"""Writes the town as OpenDRIVE XML that is the same on every run."""

import re
from collections.abc import Iterator
from itertools import count
from xml.etree import ElementTree as ET

from scenariogeneration import xodr

from street import Street
from town import Town
from traffic import Controller

NAME = "Roadlens sample town"
DATE = "2026-01-01T00:00:00"
DIGITS = 12
FIRST_ROADSIDE_ID = 1001
FLOAT = re.compile(r"-?\d+(\.\d+(e[-+]\d+)?|e[-+]\d+)")


def document(town: Town) -> ET.Element:
    drive = xodr.OpenDrive(NAME, revMajor="1", revMinor="9")
    for street in town.streets:
        drive.add_road(street.road)
    for junction in town.junctions:
        drive.add_junction(junction.record)
        for connector in junction.connectors:
            drive.add_road(connector.road)

    root: ET.Element = drive.get_element()
    # Replacing the attributes drops the library's clock reading and its all-zero bounding box.
    root[0].attrib = {"revMajor": drive.revMajor, "revMinor": drive.revMinor, "name": NAME, "date": DATE}
    ids = count(FIRST_ROADSIDE_ID)
    for street in town.streets:
        _add_roadside(root, street, ids)
    for controller in town.controllers:
        _add_controller(root, controller)
    root.append(town.roundabout.get_element())
    root.append(town.station)
    _round_numbers(root)
    return root


def serialise(root: ET.Element) -> bytes:
    ET.indent(root)
    text: bytes = ET.tostring(root, encoding="UTF-8", xml_declaration=True)
    return text + b"\n"


def _add_roadside(root: ET.Element, street: Street, ids: Iterator[int]) -> None:
    """In the order that the schema wants."""
    (road,) = root.findall(f"road[@id='{street.id}']")
    road.extend(element for element in street.roadside if element.tag == "lanes")
    for group, tags in (("objects", ("object", "tunnel", "bridge")), ("signals", ("signal",))):
        if elements := [element for tag in tags for element in street.roadside if element.tag == tag]:
            ET.SubElement(road, group).extend(elements)
        for element in elements:
            element.attrib = {"id": element.get("id") or str(next(ids)), **element.attrib}


def _add_controller(root: ET.Element, controller: Controller) -> None:
    """The library has no controllers. The schema wants them after the roads and before the junctions."""
    element = ET.Element("controller", id=str(controller.id), name=controller.name)
    for signal_id in controller.signal_ids:
        ET.SubElement(element, "control", signalId=signal_id)
    root.insert(list(root).index(root.findall("junction")[0]), element)
    (junction,) = root.findall(f"junction[@id='{controller.junction_id}']")
    ET.SubElement(junction, "controller", id=str(controller.id))


def _round_numbers(root: ET.Element) -> None:
    """Drop the last bits, where maths libraries disagree."""
    for element in root.iter():
        for name, text in element.items():
            if FLOAT.fullmatch(text):
                # Rounding to decimals flushes noise around zero; adding zero turns -0 into 0.
                element.set(name, f"{round(float(text), DIGITS) + 0.0:.{DIGITS}g}")
