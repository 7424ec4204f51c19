"""Folders and zips as people make them, files that are replaced, interruptions, and pipes."""

import gzip
import json
import os
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

from command import BINARY, ROOT

RING = (ROOT / "tests/maps/ring.xodr").read_bytes()
FORK = (ROOT / "tests/maps/fork.osm").read_bytes()
APOLLO = (ROOT / "tests/maps/base_map.txt").read_bytes()
GRAPH = b'hdmap_version: "1"\n'
TOWN = ROOT / "static/sample-town.xodr"
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
TABLES = {
    "point.csv": b"PID,Bx,Ly\n1,0,0\n2,0,9\n",
    "node.csv": b"NID,PID\n1,1\n2,2\n",
    "lane.csv": b"LnID,BNID,FNID\n1,1,2\n",
}


def projector(grid):
    return f"projector_type: MGRS\nmgrs_grid: {grid}\n".encode()


def within(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


MEANT, OTHER = projector("54SUE"), projector("54SVE")
PROJECTOR = "map_projector_info.yaml"
BACKUPS = ["z.osm.bak", "z.osm~", "#z.osm#", "z.osm.1", "z_old.osm", "z - Copy.osm"]
# Each with its exit status, and a text that the command prints.
LAYOUTS = {
    "subfolders": ({"site/map/a.osm": FORK, f"site/map/{PROJECTOR}": MEANT, "notes.txt": b"x"}, 0, "54SUE"),
    "xml": ({"TOWN.XML": RING, "package.xml": b"<package/>"}, 0, "opendrive"),
    "packed xml": ({"town.xml.gz": gzip.compress(RING)}, 0, "opendrive"),
    "no extension": ({"town": RING, "README": b"A map."}, 0, "opendrive"),
    "backups": ({"z.osm": FORK} | dict.fromkeys(BACKUPS, RING), 0, "lanelet2"),
    "backup folder": ({"Backup/a.xodr": RING, "maps/new/a.osm": FORK}, 0, "lanelet2"),
    "hidden": ({"m/a.osm": FORK, ".git/a.xodr": RING, "__MACOSX/a.xodr": RING, "m/._a.osm": b"\0"}, 0, "lanelet2"),
    "topmost": ({"a.osm": FORK, "more/b.xodr": RING}, 0, "lanelet2"),
    "two maps": ({"a/a.osm": FORK, "b/b.xodr": RING}, 2, "are two maps"),
    "no map": ({"notes.txt": b"x"}, 2, "there is no map"),
    "exact projector": (
        {"a.osm": FORK, PROJECTOR.upper(): MEANT, "map_projector_info_old.yaml": OTHER, "z_projector.yml": OTHER},
        0,
        "54SUE",
    ),
    "another map's projector": (
        {"x/a.osm": FORK, "y/z/projector.yaml": MEANT, "x/v1/a.osm": FORK, f"x/v1/{PROJECTOR}": OTHER},
        0,
        "54SUE",
    ),
    "two projectors": ({"m.osm": FORK, "a_projector.yaml": MEANT, "b_projector.yaml": OTHER}, 2, "two projector"),
    "pointer for a picture": ({"a.xodr": RING, "ortho.tif": POINTER}, 0, "opendrive"),
    "pointer for a projector": ({"a.osm": FORK, PROJECTOR: POINTER}, 0, "git lfs pull"),
    "pointer for the map": ({"a.osm": POINTER}, 2, "git lfs pull"),
    "tables": (within("map", TABLES) | within("map/old", TABLES) | {"tracks/lane.csv": b"x"}, 0, "vectormap"),
    "apollo": (
        {"base_map.txt": APOLLO, "sim_map.bin": b"x", "routing_map.txt": GRAPH, "default_end_way_point.txt": b"x"},
        0,
        "Crossing",
    ),
    "apollo's sim_map": ({"sim_map.txt": APOLLO, "routing_map.txt": GRAPH}, 0, "Crossing"),
    "apollo under another name": ({"town.txt": APOLLO, "routing_map.txt": GRAPH}, 0, "Crossing"),
    "apollo's graph": ({"routing_map.txt": GRAPH}, 2, "routing_map"),
    "two sets of tables": (within("a", TABLES) | within("b", TABLES), 2, "one Vector Map at a time"),
}


def run(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": ""} | streams
    return subprocess.run([BINARY, *map(str, arguments)], text=True, check=False, timeout=120, **streams)


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def pack(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in reversed(files.items()):
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_folder_and_its_zip_give_the_same_map(layout, tmp_path):
    files, status, text = LAYOUTS[layout]
    inputs = [
        write(tmp_path / ".folder", files),
        pack(tmp_path / "contents.zip", files),
        pack(tmp_path / "whole.zip", within(".folder", files)),
        pack(write(tmp_path / "holder", {"README": b"x"}) / "inner.zip", files).parent,
    ]
    results = [run("info", path) for path in inputs]
    for done in results:
        assert (done.returncode, done.stdout) == (status, results[0].stdout)
        assert text in done.stdout + done.stderr


def test_check_names_the_map_in_its_subfolder_and_a_pointer_beside_it(tmp_path):
    write(tmp_path, {"site/a.xodr": RING, "site/ortho.tif": POINTER})
    findings = json.loads(run("check", tmp_path, "--json").stdout)["findings"]
    assert {Path(finding["file"]) for finding in findings} == {tmp_path / "site/a.xodr"}
    assert [each["severity"] for each in findings if "Git LFS" in each["message"]] == ["warning"]


def test_serve_refuses_two_maps_of_one_name(tmp_path):
    done = run("serve", write(tmp_path, {"a/map.osm": FORK, "b/map.osm": FORK}), "--port", 0)
    assert done.returncode == 2 and "two maps" in done.stderr


def test_links_in_a_folder_are_followed_but_not_in_a_circle(tmp_path):
    folder = write(tmp_path, {"store/a.osm": FORK, "site/README": b"x"}) / "site"
    for name, target in {"map": "../store", "loop": ".", "gone.osm": "nothing", "self": "self"}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.osm")
    assert "lanelet2" in run("info", folder).stdout


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_replaced_file_keeps_its_mode_and_the_links_to_it(mode, tmp_path):
    target = write(tmp_path, {"store/graph.json": b"old"}) / "store/graph.json"
    target.chmod(mode)
    (tmp_path / "near.json").symlink_to("store/graph.json")
    (tmp_path / "far.json").symlink_to("near.json")
    assert run("export", TOWN, "-o", tmp_path / "far.json").returncode == 0
    assert json.loads(target.read_text())["lanes"] and target.stat().st_mode & 0o777 == mode
    assert (tmp_path / "far.json").is_symlink() and (tmp_path / "near.json").is_symlink()


def test_a_link_to_a_file_to_come_is_followed_and_a_circle_refused(tmp_path):
    (tmp_path / "link.json").symlink_to("new.json")
    (tmp_path / "circle.json").symlink_to("circle.json")
    assert run("export", TOWN, "-o", tmp_path / "link.json").returncode == 0 and (tmp_path / "new.json").is_file()
    assert "in a circle" in run("export", TOWN, "-o", tmp_path / "circle.json").stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_the_old_file_and_no_draft(number, tmp_path):
    output = write(tmp_path, {"drive.mcap": b"old"}) / "drive.mcap"
    with subprocess.Popen([BINARY, "record", TOWN, "--vehicles", "100", "--seconds", "86400", "-o", output]) as child:
        while child.poll() is None and list(tmp_path.iterdir()) == [output]:
            time.sleep(0.01)
        child.send_signal(number)
    assert (child.returncode, list(tmp_path.iterdir()), output.read_bytes()) == (-number, [output], b"old")


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_closed_pipe_changes_no_exit_status(closed_pipe, tmp_path):
    apart = RING.replace(b'<geometry s="0" x="0" y="-25"', b'<geometry s="0" x="0" y="-35"')
    broken, fork = write(tmp_path, {"a.xodr": apart}) / "a.xodr", ROOT / "tests/maps/fork.osm"
    for status, arguments in [
        (1, ["check", broken]),
        (1, ["drive", broken, "--every-lane"]),
        (1, ["drive", broken, "--from", "1/0/-1", "--to", "2/0/-1"]),
        (1, ["route", fork, "101", "104"]),
        (0, ["drive", TOWN, "--seconds", "86400", "--vehicles", "100"]),
        (0, ["info", TOWN]),
    ]:
        for form in [[], ["--json"]]:
            assert run(*arguments, *form, stdout=closed_pipe).returncode == status, arguments


def test_a_closed_pipe_changes_no_file(closed_pipe, tmp_path):
    def files(name, **streams):
        (folder := tmp_path / name).mkdir()
        run("drive", TOWN, "--vehicles", 5, "--lights", folder / "lights.csv", **streams)
        run("lidar", TOWN, "--scans", 200, "--channels", 1, "--columns", 4, "-o", folder / "scan.pcd", **streams)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    whole = files("whole")
    assert len(whole) == 201 and files("cut", stdout=closed_pipe) == whole


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_error_is_no_panic_and_a_full_output_is_a_failure():
    with Path("/dev/full").open("w") as full:
        assert run("info", "missing.xodr", stderr=full).returncode == 2
        assert run("check", "missing.xodr", stderr=full).returncode == 2
        assert run("sample", TOWN, input="road,s,lane\nnone,0,0\n", stderr=full).returncode == 0
        assert run("info", TOWN, stdout=full).returncode == 2
