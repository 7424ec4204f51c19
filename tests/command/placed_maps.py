"""Writes small maps that are georeferenced."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from command import roadlens

Point = tuple[float, float]


def road(folder: Path, system: str, offset: str = "", start: Point = (0, 0), slope: float = 0) -> Path:
    """One lane, 200 m along x. `offset` has the attributes of the header's offset."""
    path = folder / "road.xodr"
    path.write_text(
        f"""<OpenDRIVE><header revMajor="1" revMinor="8">
        <geoReference><![CDATA[{system}]]></geoReference><offset {offset}/></header>
        <road id="1" length="200" junction="-1"><planView>
        <geometry s="0" x="{start[0]}" y="{start[1]}" hdg="0" length="200"><line/></geometry></planView>
        <elevationProfile><elevation s="0" a="0" b="{slope}" c="0" d="0"/></elevationProfile>
        <lanes><laneSection s="0"><center><lane id="0"/></center><right><lane id="-1" type="driving">
        <width sOffset="0" a="3.5" b="0" c="0" d="0"/><speed sOffset="0" max="50" unit="km/h"/>
        </lane></right></laneSection></lanes></road></OpenDRIVE>"""
    )
    return path


def lanelet(folder: Path, node: Callable[[float, float], tuple[Point | None, dict[str, Any]]]) -> Path:
    """Lanelet 7, 100 m along x and 4 m wide. `node` gives a corner's longitude and latitude, and its tags."""
    text = "<osm version='0.6'>"
    for number, corner in enumerate([(0, 0), (100, 0), (0, 4), (100, 4)], 1):
        place, tags = node(*corner)
        text += f"<node id='{number}' " + (f"lon='{place[0]}' lat='{place[1]}'>" if place else "lon='' lat=''>")
        text += "".join(f"<tag k='{key}' v='{value}'/>" for key, value in tags.items()) + "</node>"
    path = folder / "lanelet.osm"
    path.write_text(
        text + "<way id='5'><nd ref='1'/><nd ref='2'/></way><way id='6'><nd ref='3'/><nd ref='4'/></way>"
        "<relation id='7'><member type='way' role='right' ref='5'/><member type='way' role='left' ref='6'/>"
        "<tag k='type' v='lanelet'/><tag k='subtype' v='road'/></relation></osm>"
    )
    return path


def first_lane(path: Path, *options: object) -> dict[str, Any]:
    output = path.with_suffix(".json")
    roadlens("export", path, "-o", output, *options)
    return dict(json.loads(output.read_text())["lanes"][0])


def georeference_findings(path: Path) -> list[str]:
    findings = json.loads(roadlens("check", "--json", path).stdout)["findings"]
    return [finding["message"] for finding in findings if finding["rule"] == "georeference.unusable"]
