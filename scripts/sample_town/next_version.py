"""Makes a second version of the town, for the app's examples and the guides."""

from xml.etree import ElementTree as ET

NAME = "Roadlens sample town, version 2"
NARROWING = 0.9


def _only(root: ET.Element, path: str) -> ET.Element:
    (element,) = root.findall(path)
    return element


def _break_a_link(root: ET.Element) -> None:
    """The ramp no longer leads onto the viaduct."""
    for road, end in (("12", "successor"), ("13", "predecessor")):
        for link in root.findall(f"road[@id='{road}']/lanes/laneSection/right/lane[@id='-1']/link"):
            link.remove(_only(link, end))


def _narrow_a_lane(root: ET.Element) -> None:
    """Harbour Road narrows along its bend, by a parabola that keeps the widths at both ends."""
    lane = _only(root, "road[@id='7']/lanes/laneSection[2]/right/lane[@id='-2']")
    width, (start, length) = _only(lane, "width"), (80, 80)
    slope = 4 * NARROWING / length
    narrow = width.attrib | {"b": f"{-slope:.9g}", "c": f"{slope / length:.9g}", "sOffset": str(start)}
    after = width.attrib | {"sOffset": str(start + length)}
    at = list(lane).index(width) + 1
    lane[at:at] = [ET.Element("width", narrow), ET.Element("width", after)]


def _change_signs(root: ET.Element) -> None:
    """Market Street North gets a higher limit, and Market Street South loses its stop sign."""
    _only(root, "road[@id='4']/signals/signal[@type='274']").attrib |= {"subtype": "50", "value": "50"}
    signals = _only(root, "road[@id='3']/signals")
    signals.remove(_only(signals, "signal[@type='206']"))


def revise(root: ET.Element) -> None:
    _only(root, "header").set("name", NAME)
    _break_a_link(root)
    _narrow_a_lane(root)
    _change_signs(root)
