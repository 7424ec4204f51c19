"""Baked folders, and the same results on any number of threads."""

import json
import re
import signal
import subprocess
import time
import zlib

import pytest

from command import BINARY, FIXTURES, SAMPLE_TOWN, roadlens


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def bake(source, folder, *options):
    return json.loads(roadlens("bake", source, "-o", folder, "--json", *options).stdout)


@pytest.fixture(scope="module")
def towns(tmp_path_factory):
    """Over 8 MB, so that it is read from its file in pieces. The copies repeat their ids, which gives findings."""
    text = SAMPLE_TOWN.read_text()
    start, end = text.index("<road "), text.rindex("</OpenDRIVE>")

    def moved(copy):
        body = re.sub(r'(<geometry [^>]*? x=")([^"]+)', lambda x: f"{x[1]}{float(x[2]) + 500 * copy}", text[start:end])
        return body + " " * 1_500_000

    path = tmp_path_factory.mktemp("towns") / "towns.xodr"
    path.write_text(text[:start] + "".join(map(moved, range(6))) + text[end:])
    return path


def test_the_files_are_zlib_and_hold_the_text_and_the_findings(tmp_path):
    source = FIXTURES / "fork.osm"
    report, files = bake(source, tmp_path), contents(tmp_path)
    manifest = json.loads(files.pop("roadlens.json"))
    assert (report["files"], report["bytes"]) == (len(files) + 1, sum(map(len, files.values())))
    assert (manifest["roadlens_format"], manifest["name"]) == (1, "fork.osm")
    assert manifest["info"] == json.loads(roadlens("info", source, "--json").stdout)
    plain = {name.removeprefix(f"{manifest['folder']}/"): zlib.decompress(data) for name, data in files.items()}
    assert plain["text/0.bin"] == source.read_bytes()
    checked = json.loads(roadlens("check", source, "--json").stdout)["findings"]
    listed = [finding for group in json.loads(plain["findings.bin"]) for finding, _ in group["findings"]]
    assert sorted(each["message"] for each in listed) == sorted(each["message"] for each in checked) != []


def test_baking_again_replaces_only_the_earlier_map(tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/index.html").write_text("Mine")
    bake(FIXTURES / "fork.osm", tmp_path)
    bake(FIXTURES / "ring.xodr", tmp_path)
    once = contents(tmp_path)
    folder = json.loads(once["roadlens.json"])["folder"]
    assert {path.name for path in tmp_path.iterdir()} == {"notes", "roadlens.json", folder}
    assert (tmp_path / folder).stat().st_mode == (tmp_path / "notes").stat().st_mode
    (tmp_path / folder / "index.bin").unlink()
    bake(FIXTURES / "ring.xodr", tmp_path)
    assert contents(tmp_path) == once


@pytest.mark.parametrize("manifest", ["{}", '{"folder": "notes"}', '{"folder": "../0123456789abc"}'])
def test_another_file_of_the_manifests_name_is_left_alone(tmp_path, manifest):
    (tmp_path / "roadlens.json").write_text(manifest)
    assert "choose another folder" in roadlens("bake", FIXTURES / "ring.xodr", "-o", tmp_path, status=2).stderr
    assert contents(tmp_path) == {"roadlens.json": manifest.encode()}


def test_a_map_that_cannot_be_read_writes_nothing(tmp_path):
    (tmp_path / "map.xodr").write_text("<OpenDRIVE><road")
    assert "cut short" in roadlens("bake", tmp_path / "map.xodr", "-o", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_one_thread_and_eight_give_the_same_findings_and_the_same_bake(towns, tmp_path):
    one, eight = (roadlens("check", towns, "--json", "--threads", count, status=1).stdout for count in (1, 8))
    assert one == eight
    assert len(json.loads(one)["findings"]) > 100
    for count in (1, 8):
        bake(towns, tmp_path / str(count), "--threads", count)
    assert contents(tmp_path / "1") == contents(tmp_path / "8")


def test_an_interrupted_bake_leaves_the_earlier_one_whole_and_no_draft(towns, tmp_path):
    bake(towns, tmp_path)
    before = contents(tmp_path)
    process = subprocess.Popen([BINARY, "bake", towns, "-o", tmp_path])
    while process.poll() is None and not list(tmp_path.glob(".*/map/tiles")):
        time.sleep(0.005)
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT
    assert contents(tmp_path) == before
    assert len(list(tmp_path.iterdir())) == 2
