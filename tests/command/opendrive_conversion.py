"""A map converted to OpenDRIVE, held against its source."""

import functools
import itertools
import json
import re
import subprocess
import xml.etree.ElementTree as ET
from collections import defaultdict

import numpy as np
import shapely

from command import BINARY, roadlens
from opendrive_checkers import sumo_links

RECORDS = ("geometry", "elevation", "superelevation", "laneOffset", "width", "height")


def lane_graph(path, output):
    roadlens("export", path, "-o", output, "--tolerance", 0.001)
    return {lane["id"]: lane for lane in json.loads(output.read_text())["lanes"]}


def sources(lane):
    return [data.get("value") for data in lane.iterfind("userData[@code='source_lane']")]


def beside(lane):
    return [(lane[0], str(int(lane[1]) + step)) for step in (-1, 1)]


def links_among(lanes, kept, is_passable):
    """The pairs of kept lanes that follow one another, directly or by way of lanes that are not kept."""
    links = set()
    for name in kept:
        waiting, seen = list(lanes[name]["next"]), set()
        while waiting:
            if (other := waiting.pop()) not in seen and is_passable(other):
                seen.add(other)
                if other in kept:
                    links.add((name, other))
                else:
                    waiting += lanes[other]["next"]
    return {(name, other) for name, other in links if name != other}


class Conversion:
    def __init__(self, source, folder, *options):
        self.source, self.folder, self.path = source, folder, folder / "converted.xodr"
        self.warnings = roadlens("export", source, "-o", self.path, *options).stderr
        self.root = ET.parse(self.path).getroot()

    @functools.cached_property
    def before(self):
        return lane_graph(self.source, self.folder / "before.json")

    @functools.cached_property
    def after(self):
        return lane_graph(self.path, self.folder / "after.json")

    @functools.cached_property
    def origins(self):
        """The source's lanes that each lane of the export names, by the name that it has when it is read."""
        return {
            f"{road.get('id')}/{number}/{lane.get('id')}": sources(lane)
            for road in self.root.iter("road")
            for number, section in enumerate(road.iter("laneSection"))
            for lane in section.iter("lane")
            if sources(lane)
        }

    def named(self, start=""):
        """The words in the lists of the warnings that start so. Warnings that only count name nothing."""
        lines = (line.removeprefix("roadlens: warning: ") for line in self.warnings.splitlines())
        lists = (line.partition(": ")[2] for line in lines if line.startswith(start) and "states no limit" not in line)
        return {word for items in lists for word in re.split(r",? ", re.sub(r" \([\d.]+( m)?\)", "", items))}

    def distances(self, start):
        """The names in the warning that starts so, each with its distance."""
        lines = (line for line in self.warnings.splitlines() if line.startswith(f"roadlens: warning: {start}"))
        return {name: float(metres) for line in lines for name, metres in re.findall(r"(\S+) \(([\d.]+) m\)", line)}

    def moves(self):
        return self.distances("Lanes have an edge moved")

    def record_counts(self):
        return {name: sum(1 for _ in self.root.iter(name)) for name in ("road", "junction", *RECORDS)}

    def deviations(self):
        """For each lane of the source, how far its edges lie in plan from those of the export, as GEOS measures it."""
        lines = [
            line
            for lane in self.after.values()
            for side in ("left", "right")
            for line in itertools.pairwise(lane[side])
        ]
        edges, found = shapely.STRtree(shapely.linestrings(lines)), {}
        for name in {name for names in self.origins.values() for name in names}:
            own = shapely.segmentize([shapely.LineString(self.before[name][side]) for side in ("left", "right")], 0.25)
            _, distances = edges.query_nearest(shapely.points(shapely.get_coordinates(own)), return_distance=True)
            found[name] = float(np.max(distances))
        return found

    def unreported_moves(self, tolerance=0.05):
        moves = self.moves()
        return [
            (name, found) for name, found in self.deviations().items() if found > moves.get(name, tolerance) + 0.003
        ]

    def unreported_links(self):
        lost, gained = self.link_differences()
        named = {it for name in self.named("Links") for it in (name, name.removesuffix("r"))}
        return [link for link in lost if not link <= named] + list(gained)

    def unreported_lane_changes(self):
        """The lane changes of the source that the export has nowhere, and that no warning names."""

        def changes(lanes):
            return {
                (name, lane[side])
                for name, lane in lanes.items()
                for side in ("change_left", "change_right")
                if lane[side]
            }

        pairs = ([self.origins[name.removesuffix("r")] for name in change] for change in changes(self.after))
        kept = {change for pair in pairs for change in itertools.product(*pair)}
        said = "".join(line + "," for line in self.warnings.splitlines() if "not side by side" in line)
        return [
            (a, b) for a, b in changes(self.before) - kept if not {a, b} & self._two_way and f" {a} to {b}," not in said
        ]

    def link_differences(self):
        """The links of the source that the export lacks, and those that it has gained."""
        links = set()
        for name, lane in self.after.items():
            here = self.origins[name.removesuffix("r")]
            links |= {frozenset(pair) for pair in itertools.pairwise(here)}
            for other in lane["next"]:
                there = self.origins[other.removesuffix("r")]
                pairs = {frozenset((a, b)) for a in here for b in there}
                links |= pairs & self._source_links or (set() if set(here) & set(there) else pairs)
        links = {link for link in links if len(link) == 2}
        return self._source_links - links, links - self._source_links

    @functools.cached_property
    def _source_links(self):
        exported = {name for names in self.origins.values() for name in names}
        own = {name: name if name in exported else name.removesuffix("r") for name in self.before}
        links = (frozenset((own[name], own[other])) for name, lane in self.before.items() for other in lane["next"])
        return {link for link in links if len(link) == 2 and link <= exported}

    def for_sumo(self):
        """SUMO takes every road for one of right-hand traffic."""
        if self.root.find("road").get("rule") == "RHT":
            return self
        (self.folder / "rht").mkdir(exist_ok=True)
        return Conversion(self.source, self.folder / "rht", "--rht")

    def sumo_differences(self):
        """The number of links between one-way lanes for cars outside junctions; those that SUMO lacks, and adds."""
        tracks = defaultdict(list)
        for road in self.root.iterfind("road[@junction='-1']"):
            for lane in road.iter("lane"):
                tracks[road.get("id"), lane.get("id")] += sources(lane)
        tracks = {key: names if key[1].startswith("-") else names[::-1] for key, names in tracks.items()}
        one_way = {name for name, lane in self.before.items() if lane["drivable"]} - self._two_way
        kept = {name for names in tracks.values() for name in names} & one_way
        links = sumo_links(self.path)
        found = {(tracks[a][-1], tracks[b][0]) for a, b in links}
        # Of the lanes of one edge that merge into the same lane, netconvert links only one. Its routes go by edges.
        merging = {(tracks[it][-1], tracks[b][0]) for a, b in links for it in beside(a) if tracks.get(it)}
        found |= {pair for names in tracks.values() for pair in itertools.pairwise(names)}
        found = {(a, b) for a, b in found if a != b and {a, b} <= kept}
        wanted = links_among(self.before, kept, one_way.__contains__)
        return len(wanted), wanted - found - merging, found - links_among(self.before, kept, lambda _: True)

    @functools.cached_property
    def _two_way(self):
        return {it for name in self.before if name + "r" in self.before for it in (name, name + "r")}

    def changes(self, tolerance=0.05):
        command = [BINARY, "diff", "--json", "--tolerance", str(tolerance), self.source, self.path]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["changes"]

    def unreported_changes(self):
        """The changes to items that no warning names. Things that are left out are counted by their type."""
        named = self.named()
        moves, lanes = self.moves(), (lane for name, lane in self.before.items() if name in named)
        outlines = ((shapely.Polygon(it["left"] + it["right"][::-1]), moves.get(it["id"], 0)) for it in lanes)
        areas = shapely.STRtree([outline.buffer(0.1 + move) for outline, move in outlines])

        signals = {it.get("id"): it.find("userData").get("value") for it in self.root.iter("signal")}

        def is_reported(change):
            if change["subject"] == "marking":
                return len(areas.query(shapely.Point(change["position"]), "within")) > 0
            if change["subject"] == "object" and change["kind"] == "removed":
                return change["message"].rpartition("(")[2].removesuffix(")") in self.warnings
            new_signal = signals.get((change["new"] or "").partition(":")[2])
            return named & {(change["old"] or "").rpartition(":")[2], new_signal, *self.origins.get(change["new"], [])}

        return [change["message"] for change in self.changes() if not is_reported(change)]
