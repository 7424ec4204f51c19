"""Exported meshes, as Khronos's validator and trimesh read them."""

import json
import subprocess

import numpy as np
import pytest
import shapely
import trimesh

from command import FIXTURES, ROOT, SAMPLE_TOWN, find_map, roadlens

VALIDATE = """
import { readFileSync } from "node:fs";
import { validateBytes } from "gltf-validator";
const { issues } = await validateBytes(readFileSync(process.argv[1]), { ignoredIssues: ["UNUSED_OBJECT"] });
console.log(JSON.stringify(issues.messages));
"""


class Glb:
    def __init__(self, source, folder, *options):
        self.path = folder / "map.glb"
        roadlens("export", source, "-o", self.path, *options)
        data = self.path.read_bytes()
        self.document = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])
        self.nodes = {node["name"]: node for node in self.document["nodes"]}
        self.origin = self.document["asset"]["extras"]["origin"]

    def meshes(self, *kinds):
        """Those whose names start with one of the kinds, in the map's own frame."""
        scene = trimesh.load_scene(self.path, process=False)
        meshes = [mesh for name, mesh in scene.geometry.items() if name.startswith(kinds)]
        for mesh in meshes:
            mesh.vertices = mesh.vertices[:, [0, 2, 1]] * [1, -1, 1] + self.origin
        return meshes


def validate(glb):
    command = ["node", "--input-type=module", "--eval", VALIDATE, glb.path]
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)


def straight_road(folder, lanes, objects=""):
    plan = '<planView><geometry s="0" x="0" y="0" hdg="0" length="200"><line/></geometry></planView>'
    road = f'<road id="1" length="200">{plan}<lanes><laneSection s="0">{lanes}</laneSection></lanes>{objects}</road>'
    (path := folder / "road.xodr").write_text(f"<OpenDRIVE>{road}</OpenDRIVE>")
    return path


@pytest.mark.parametrize(
    "name",
    ["sample-town.xodr", "objects.xodr", "fork.osm", "Town10HD.xodr", "far_from_origin.xodr", "tartu_demo.osm"],
)
def test_the_validator_finds_nothing(name, tmp_path):
    assert validate(Glb(find_map(name), tmp_path)) == []


def test_nodes_are_named_and_y_is_up(tmp_path):
    glb = Glb(FIXTURES / "crossroads.xodr", tmp_path)
    road = glb.nodes["road:1"]
    assert road["extras"] == {"kind": "road", "id": "1", "name": "", "lanes": ["1/0/-1"]}
    assert "2/0/-1" in glb.nodes["junction:9"]["extras"]["lanes"]
    assert "road:2" not in glb.nodes
    assert {glb.document["nodes"][child]["name"] for child in road["children"]} == {"object:post", "signal:east"}
    geometry = trimesh.load_scene(glb.path, process=False).geometry
    assert geometry["object:post"].bounds == pytest.approx(np.array([[-25.08, 0, -4.08], [-24.92, 3, -3.92]]), abs=0.01)
    lane = geometry["road:1"]
    assert lane.vertex_normals == pytest.approx(np.tile([0, 1, 0], (4, 1)))
    assert lane.face_normals == pytest.approx(np.tile([0, 1, 0], (2, 1)))
    assert np.ptp(lane.visual.uv, axis=0) == pytest.approx([36, 4])
    assert lane.visual.material.name == "Asphalt"


def test_a_far_map_is_shifted_to_the_origin(tmp_path):
    far = tmp_path / "far.xodr"
    far.write_text((FIXTURES / "crossroads.xodr").read_text().replace('x="-40" y="0"', 'x="500123.456" y="5400000.5"'))
    glb = Glb(far, tmp_path, "--only", "1/0/-1")
    assert glb.origin == [500_000, 5_400_000, 0]
    (lane,) = glb.meshes("road:")
    assert lane.bounds[0] == pytest.approx([500_123.456, 5_399_998.5, 0], abs=1e-4, rel=0)


@pytest.mark.parametrize("tolerance", [0.002, 0.2])
def test_the_tolerance_is_kept_and_used(tolerance, tmp_path):
    """The ring's lanes lie between circles about the origin."""
    mesh = trimesh.util.concatenate(Glb(FIXTURES / "ring.xodr", tmp_path, "--tolerance", tolerance).meshes("road:"))
    radii = np.hypot(*mesh.vertices[:, :2].T)
    outer = mesh.edges[(radii[mesh.edges] > radii.max() - 1e-4).all(axis=1)]
    sag = radii.max() - np.hypot(*mesh.vertices[outer].mean(axis=1)[:, :2].T)
    assert tolerance / 20 < sag.max() <= tolerance


@pytest.mark.parametrize("name", ["sample-town.xodr", "Town10HD.xodr", "Town04.xodr"])
def test_the_surface_is_one_layer_with_no_crack_along_any_lane(name, tmp_path):
    source = find_map(name)
    roadlens("export", source, "-o", tmp_path / "graph.json")
    lanes = [lane for lane in json.loads((tmp_path / "graph.json").read_text())["lanes"] if lane["drivable"]]
    mesh = trimesh.util.concatenate(Glb(source, tmp_path).meshes("road:", "junction:"))
    triangles = mesh.triangles[abs(mesh.face_normals[:, 2]) > 0.5]
    tree = shapely.STRtree(shapely.polygons(triangles[:, :, :2]))
    by_id = {lane["id"]: lane for lane in lanes}
    joints = np.array([lane["centre"][-1] for lane in lanes if set(lane["next"]) & set(by_id)])
    # Points a tenth of a millimetre apart, across each joint in two directions.
    steps = np.arange(-20, 20)[:, None] * 1e-4 + 1.7e-5
    probes = (joints[:, None] + np.concatenate([steps * [1, 0.31, 0], steps * [-0.29, 1, 0]])).reshape(-1, 3)
    probe, triangle = tree.query(shapely.points(probes[:, :2]), predicate="within")
    heights = triangles[triangle][:, :, 2]
    is_level = (heights.min(axis=1) - 0.5 < probes[probe, 2]) & (probes[probe, 2] < heights.max(axis=1) + 0.5)
    layers = np.bincount(probe[is_level], minlength=len(probes))
    assert len(joints) > 50
    assert (layers.min(), layers.max()) == (1, 1)


def test_a_selection_has_only_its_own(tmp_path):
    glb = Glb(SAMPLE_TOWN, tmp_path, "--only", "road:12", "--only", "11/2/-1")
    groups = {name: node["extras"]["lanes"] for name, node in glb.nodes.items() if "lanes" in node["extras"]}
    assert groups.keys() == {"road:11", "road:12"}
    assert groups["road:11"] == ["11/2/-1"]


def test_a_selected_lane_has_the_paint_on_both_its_edges_and_no_other(tmp_path):
    mark = '<roadMark sOffset="0" type="solid" width="0.2"/>'
    lanes = [
        f'<lane id="{n}" type="driving"><width sOffset="0" a="4" b="0" c="0" d="0"/>{mark}</lane>' for n in (1, -1, -2)
    ]
    source = straight_road(
        tmp_path,
        f'<left>{lanes[0]}</left><center><lane id="0">{mark}</lane></center><right>{lanes[1]}{lanes[2]}</right>',
    )
    for lane, edges in [("1/0/1", {0, 4}), ("1/0/-1", {0, -4}), ("1/0/-2", {-4, -8})]:
        (paint,) = Glb(source, tmp_path, "--only", lane).meshes("markings:")
        assert set(paint.vertices[:, 1].round()) == edges
        roadlens("export", source, "--only", lane, "-o", tmp_path / "lane.obj")
        points = trimesh.load_mesh(tmp_path / "lane.obj", process=False).vertices
        assert set(points[points[:, 2] > 0.001, 1].round()) == edges


def test_a_selected_lane_of_a_vector_map_has_the_lines_beside_it(tmp_path):
    points = [(y, x) for x in (0, -1.75, 1.75, 5.25) for y in (0, 10)]
    tables = {
        "point": "PID,Bx,Ly\n" + "".join(f"{n},{y},{x}\n" for n, (y, x) in enumerate(points, 1)),
        "node": "NID,PID\n1,1\n2,2",
        "lane": "LnID,BNID,FNID\n1,1,2",
        "line": "LID,BPID,FPID\n1,3,4\n2,5,6\n3,7,8",
        "whiteline": "ID,LID\n1,1\n2,2\n3,3",
    }
    for name, text in tables.items():
        (tmp_path / f"{name}.csv").write_text(text)
    assert {name for name in Glb(tmp_path, tmp_path, "--only", "1").nodes if "marking" in name} == {
        "marking:1",
        "marking:2",
    }


def test_a_mesh_that_is_too_large_to_keep_is_written_whole(tmp_path):
    """So many posts are streamed, and their one mesh is written in several parts."""

    def export(count):
        repeat = f'<repeat s="0" length="{(count - 1) / 400}" distance="0.0025"/>'
        posts = f'<objects><object id="a" s="0" t="9" length="1" width="1" height="1">{repeat}</object></objects>'
        glb = Glb(straight_road(tmp_path, "", posts), tmp_path)
        return glb, trimesh.util.concatenate(glb.meshes("object:"))

    (_, one), (glb, all_posts) = export(1), export(50_000)
    assert glb.path.stat().st_size > 32 << 20 and len(glb.document["meshes"][0]["primitives"]) > 1
    assert all_posts.area == pytest.approx(50_000 * one.area, rel=1e-4)
    assert validate(glb) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--only", "road:nowhere"], 'nothing called "road:nowhere"'),
        (["--tolerance", "0"], "from 0.001 to 1 m"),
        (["--origin", "1,2"], "for .geojson, .osm and .xodr"),
    ],
)
def test_a_refusal_leaves_the_old_file(options, cause, tmp_path):
    output = tmp_path / "town.glb"
    output.write_text("before")
    assert cause in roadlens("export", SAMPLE_TOWN, "-o", output, *options, status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["before"]
