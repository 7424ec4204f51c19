"""Ten minutes of fifty cars, held against the exported lanes with Shapely. Absent maps are skipped."""

import csv
import gzip
import io
import json
import subprocess
from collections import defaultdict
from xml.etree import ElementTree as ET

import numpy as np
import pytest
import shapely

import xodr
from command import BINARY, ROOT, SAMPLE_TOWN, find_map, roadlens

MAPS = [
    "sample-town.xodr",
    "Town03.xodr",
    "Town10HD.xodr",
    "UC_2Lane-RoundAbout-3Arms.xodr",
    "UC_LHT_Complex-TrafficLights.xodr",
    "carla_Town10HD.osm",
    "tartu_demo.osm",
]
WITHOUT_LIGHTS = ["Town03.xodr", "UC_2Lane-RoundAbout-3Arms.xodr"]
STEP = 0.05
BODY = np.array([2.18 + 0.9j, -2.15 + 0.9j, -2.15 - 0.9j, 2.18 - 0.9j])


class Run:
    def __init__(self, path, folder):
        self.path, self.folder = path, folder
        self.arguments = ["drive", path, "--vehicles", 50, "--seconds", 600, "--seed", 7]
        done = roadlens(*self.arguments, "--lights", folder / "lights.csv")
        self.text, self.warnings = done.stdout, done.stderr
        kinds = [(name, object if name == "lane" else float) for name in self.text.split("\n", 1)[0].split(",")]
        rows = np.loadtxt(io.StringIO(self.text), dtype=kinds, delimiter=",", skiprows=1)
        self.rows = rows[np.lexsort((rows["time"], rows["vehicle"]))]
        same_car = np.diff(self.rows["vehicle"]) == 0
        self.before, self.after = self.rows[:-1][same_car], self.rows[1:][same_car]
        roadlens("export", path, "-o", folder / "graph.json")
        self.lanes = {lane["id"]: lane for lane in json.loads((folder / "graph.json").read_text())["lanes"]}
        self.lights = defaultdict(list)
        for row in csv.DictReader((folder / "lights.csv").read_text().splitlines()):
            self.lights[row["signal"]].append((float(row["time"]), row["state"]))

    def red_for(self, signal, time):
        since, state = [change for change in self.lights[signal] if change[0] <= time][-1]
        return time - since if state == "red" else 0

    def paint(self, root):
        """The points of each group of the exported mesh, once every stop line has the type that gets it drawn."""
        lines = {member.get("ref") for member in root.findall(".//member[@role='ref_line']")}
        for way in root.iter("way"):
            if way.get("id") in lines and way.find("tag[@k='type']") is None:
                ET.SubElement(way, "tag", k="type", v="stop_line")
        ET.ElementTree(root).write(self.folder / "painted.xml")
        roadlens("export", self.folder / "painted.xml", "-o", self.folder / "mesh.obj")
        groups, points = defaultdict(list), []
        for line in (self.folder / "mesh.obj").read_text().splitlines():
            if line.startswith("g "):
                points = groups[line[2:]]
            elif line.startswith("v "):
                points.append([float(number) for number in line.split()[1:3]])
        return groups

    def stop_lines(self):
        """Lanelet2's by the lights that name them; OpenDRIVE's by no light."""
        text = self.path.read_bytes()
        root = ET.fromstring(gzip.decompress(text) if self.path.suffix == ".gz" else text)
        groups = self.paint(root)
        named = [
            (rule.get("id"), f"marking:{member.get('ref')}")
            for rule in root.iter("relation")
            for member in rule.findall("member[@role='ref_line']")
            if rule.get("id") in self.lights
        ]
        named += [(None, f"signal:{line.get('id')}") for line in root.findall(".//signal[@type='294']")]
        return [(light, shapely.MultiPoint(groups[name]).convex_hull) for light, name in named if groups[name]]


def plan(rows):
    return np.stack([rows["x"], rows["y"]], axis=1)


@pytest.fixture(scope="module", params=MAPS)
def run(request, tmp_path_factory):
    return Run(find_map(request.param), tmp_path_factory.mktemp("drive"))


def test_no_step_is_longer_than_its_speed_allows_and_no_speed_over_the_limit(run):
    moved = np.linalg.norm([run.after[axis] - run.before[axis] for axis in "xyz"], axis=0)
    assert np.allclose(run.after["time"] - run.before["time"], STEP)
    assert (moved - run.after["speed"] * STEP).max() < 1e-3
    limits = {name: lane["speed_limit"] or 20 for name, lane in run.lanes.items()}
    assert (run.rows["speed"] - np.vectorize(limits.get, otypes=[float])(run.rows["lane"])).max() < 0.01


@pytest.mark.parametrize("run", ["Town03.xodr", "tartu_demo.osm"], indirect=True)
def test_noisy_poses_are_matched_to_the_lanes_that_were_driven(run):
    rows = run.rows[np.argsort(run.rows["time"], kind="stable")]
    noise = np.random.default_rng(1).normal(0, [0, 0, 0.3, 0.3, 0.3, np.radians(3)], (len(rows), 6))
    names = ["time", "vehicle", "x", "y", "z", "heading"]
    poses = np.stack([rows[name] for name in names], axis=1) + noise
    np.savetxt(run.folder / "noisy.csv", poses, "%.3f", ",", header=",".join(names), comments="")
    lines = roadlens("match", run.path, run.folder / "noisy.csv").stdout.splitlines()[1:]
    is_right = np.array([line.split(",")[6] for line in lines]) == rows["lane"]
    assert is_right.mean() >= 0.99
    events = json.loads(roadlens("match", run.path, run.folder / "noisy.csv", "--events", "--json").stdout)
    assert {event["event"] for event in events} == {"lane-change"}


def test_every_car_is_on_its_lane_and_goes_its_way(run):
    moving = np.flatnonzero(run.after["speed"] > 0.1)[::5]
    before, after = run.before[moving], run.after[moving]
    for name in set(after["lane"]):
        lane, own = run.lanes[name], after["lane"] == name
        centre, points = shapely.LineString(np.array(lane["centre"])[:, :2]), shapely.points(plan(after[own]))
        along = shapely.line_locate_point(centre, points)
        ends = [shapely.get_coordinates(centre.interpolate(np.maximum(along + by, 0))) for by in (-0.5, 0.5)]
        assert lane["drivable"]
        assert shapely.distance(centre, points).max() < 3
        assert ((ends[1] - ends[0]) * (plan(after[own]) - plan(before[own]))).sum(axis=1).min() > 0, name


def test_no_two_cars_overlap(run):
    rows = run.rows[np.argsort(run.rows["time"], kind="stable")]
    pairs = 0
    for apart in range(1, 50):
        a, b = rows[:-apart], rows[apart:]
        near = (a["time"] == b["time"]) & (np.hypot(*(plan(a) - plan(b)).T) < 5) & (abs(a["z"] - b["z"]) < 2)
        corners = [
            (c["x"] + 1j * c["y"])[:, None] + np.exp(1j * c["heading"])[:, None] * BODY for c in (a[near], b[near])
        ]
        touching = shapely.intersects(*(shapely.polygons(np.stack([c.real, c.imag], axis=2)) for c in corners))
        assert not touching.any(), (a[near][touching][0], b[near][touching][0])
        pairs += near.sum()
    assert pairs > 0


def test_no_car_stands_for_over_two_minutes_and_the_map_stays_full(run):
    rows = run.rows
    is_new = np.diff(rows["vehicle"], prepend=-1) != 0
    last_moved = np.maximum.accumulate(np.where(is_new | (rows["speed"] > 0.1), np.arange(len(rows)), 0))
    assert (rows["time"] - rows["time"][last_moved]).max() <= 120
    assert "taken off" not in run.warnings
    assert len(rows) * STEP / 600 > 45


def test_no_red_light_is_run(run):
    assert bool(run.lights) != any(run.path.name.startswith(name) for name in WITHOUT_LIGHTS)
    ruled = {name: set(lane["signals"]) & set(run.lights) for name, lane in run.lanes.items()}
    passes = []
    for light, line in run.stop_lines():
        inside = [shapely.contains_xy(line.buffer(0.6), rows["x"], rows["y"]) for rows in (run.before, run.after)]
        for car in run.after[inside[1] & ~inside[0]]:
            lights = ruled[car["lane"]].union(*(ruled[name] for name in run.lanes[car["lane"]]["next"]))
            passes += [(car, run.red_for(each, car["time"])) for each in lights if light in (each, None)]
    if not passes:
        # CARLA's lights govern the lanes in the junction, which start a little after the line.
        entering = run.after[run.before["lane"] != run.after["lane"]]
        passes = [(car, run.red_for(light, car["time"]) - 1) for car in entering for light in ruled[car["lane"]]]
    assert [car for car, red_for in passes if red_for > 0] == []
    assert len(passes) > 20 or not run.lights


def test_pedestrians_lock_up_no_street(run):
    options = ["--vehicles", 50, "--pedestrians", 60, "--seconds", 600, "--report"]
    assert "taken off" not in roadlens("drive", run.path, *options).stderr


def test_one_seed_gives_one_trace(run):
    assert roadlens(*run.arguments).stdout == run.text


def test_a_route_ends_on_arrival_and_has_a_report():
    ends = ["--from", "1/0/-2", "--to", "3/0/-1"]
    lanes = json.loads(roadlens("route", SAMPLE_TOWN, ends[1], ends[3], "--json").stdout)["lanes"]
    report = json.loads(roadlens("drive", SAMPLE_TOWN, *ends, "--report", "--json").stdout)
    assert [report["lanes"][0], report["lanes"][-1], report["lengths_differ"]] == [lanes[0], lanes[-1], False]
    assert roadlens("drive", SAMPLE_TOWN, *ends).stdout.splitlines()[-1].split(",")[2] == "3/0/-1"


def test_faults_set_the_exit_status(tmp_path):
    lights = ROOT / "tests/maps/lights.xodr"
    assert "no route" in roadlens("drive", lights, "--from", "1/0/-1", "--to", "2/0/-1", status=1).stderr
    assert "no lane for a car" in roadlens("drive", ROOT / "tests/maps/empty.xodr", status=2).stderr
    unlinked = tmp_path / "unlinked.xodr"
    unlinked.write_text(lights.read_text().replace('x="0" y="12"', 'x="20" y="0"'))
    assert "although lane 2/0/-1 starts there" in roadlens("drive", unlinked, "--every-lane", status=1).stdout
    findings = json.loads(roadlens("drive", tmp_path, "--every-lane", "--json", status=1).stdout)["findings"]
    assert {finding["file"] for finding in findings} == {str(unlinked)}
    assert "0 errors" in roadlens("drive", SAMPLE_TOWN, "--every-lane").stdout


def test_an_id_is_no_formula_in_a_table(tmp_path):
    source, lights = tmp_path / "map.xodr", tmp_path / "lights.csv"
    light = f"<signals>{xodr.signal('=2+2', 90, '1000001')}</signals>"
    source.write_text(xodr.document(xodr.road("=1+1", [0, 0, 0], 100, xodr.section(0, xodr.lane(-1)), light)))
    trace = roadlens("drive", source, "--seconds", 1, "--lights", lights).stdout
    assert {row["lane"] for row in csv.DictReader(trace.splitlines())} == {"'=1+1/0/-1"}
    assert {row["signal"] for row in csv.DictReader(lights.read_text().splitlines())} == {"'=2+2"}
    sampled = subprocess.check_output([BINARY, "sample", source], input="road,s,lane\n=1+1,5,-1\n", text=True)
    assert sampled.splitlines()[1].startswith("'=1+1,")
