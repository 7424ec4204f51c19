"""`roadlens render` on maps whose pictures have closed forms. An outside renderer draws the SVG."""

import io
import json
import math
import os
import subprocess
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image

from command import BINARY, FIXTURES, SAMPLE_TOWN, roadlens
from xodr import document, lane, road, section

SVG = "{http://www.w3.org/2000/svg}"
RING = FIXTURES / "ring.xodr"
# The lens takes in 0.7 rad, so from this distance a picture 400 pixels high has 5 to the metre.
PLAN = ["--width", 500, "--height", 400, "--view", f"0,0,0,{40 / math.tan(0.35)},{math.pi / 2},0"]
ASPHALT, ORANGE = (0x48, 0x4D, 0x55), (0xE6, 0x9F, 0x00)


def marks(*marks, **others):
    return ["--annotations", json.dumps({"version": 1, "marks": marks, **others})]


@pytest.fixture
def svg(tmp_path):
    def svg(source, *options):
        roadlens("render", source, "-o", tmp_path / "map.svg", *options)
        return ElementTree.parse(tmp_path / "map.svg").getroot()

    return svg


@pytest.fixture(params=["png", "svg"])
def picture(request, tmp_path):
    def picture(source, *options):
        path = tmp_path / f"map.{request.param}"
        roadlens("render", source, "-o", path, *options)
        drawn = io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_path=str(path)))) if request.param == "svg" else path
        return Image.open(drawn).convert("RGB")

    return picture


def is_near(colour, other):
    return math.dist(colour, other) < 16


def mixed(colour, other, fraction):
    return [own + (its - own) * fraction for own, its in zip(colour, other, strict=True)]


def texts(root, group):
    return [it.text for it in root.find(f"{SVG}g[@id='{group}']").iter(f"{SVG}text")]


def test_the_ring_lies_where_its_radii_say(picture):
    image = picture(RING, *PLAN)
    assert image.size == (500, 400)
    row = [x for x in range(500) if is_near(image.getpixel((x, 200)), ASPHALT)]
    # The lane reaches from 25 m to 33 m, under a line 0.6 m wide.
    assert [row[0], row[-1] + 1, len(row)] == pytest.approx([250 - 165, 250 + 165, 2 * 7.7 * 5], abs=2)


def test_a_highlight_colours_its_item_and_the_rest_is_dimmed(picture):
    image = picture(RING, *PLAN, *marks({"kind": "highlight", "items": "1/0/-1"}, dim=True), "--layers", "lanes")
    dimmed = mixed(ASPHALT, image.getpixel((250, 200)), 0.62)
    assert is_near(image.getpixel((250 - 145, 200)), dimmed)
    assert is_near(image.getpixel((250 + 145, 200)), mixed(dimmed, ORANGE, 0.6))


@pytest.mark.parametrize("size", [(900, 300), (300, 900)])
def test_a_named_view_frames_its_item_at_any_size(picture, size):
    image = picture(RING, "--view", "top of 2/0/-1", "--width", size[0], "--height", size[1], "--selection", "2/0/-1")
    selected = [
        (x, y) for x in range(size[0]) for y in range(size[1]) if (it := image.getpixel((x, y)))[2] > it[0] + 60
    ]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*selected, strict=True))
    assert [(left + right) / 2, (top + bottom) / 2] == pytest.approx([size[0] / 2, size[1] / 2], abs=3)
    assert (bottom - top) / (right - left) == pytest.approx(2, abs=0.05)
    assert 0.75 < max((right - left) / size[0], (bottom - top) / size[1]) < 0.98


def test_a_bridge_covers_the_paint_below_it(picture, tmp_path):
    paint = '<roadMark sOffset="0" type="solid" color="red" width="2"/>'
    raised = '<elevationProfile><elevation s="0" a="6" b="0" c="0" d="0"/></elevationProfile>'
    below = road(2, [-30, 4, 0], 60, section(0, lane(-1, paint)))
    (tmp_path / "bridge.xodr").write_text(
        document(road(1, [-2, -30, math.pi / 2], 60, section(0, lane(-1)), raised), below)
    )
    image = picture(tmp_path / "bridge.xodr", *PLAN)
    assert is_near(image.getpixel((250, 200)), ASPHALT)
    assert is_near(image.getpixel((350, 200)), (0xE5, 0x39, 0x2F))


def test_scale_gives_more_pixels_with_the_same_layout(tmp_path):
    roadlens("render", RING, "-o", tmp_path / "ring.png", *PLAN, "--scale", 2)
    image = Image.open(tmp_path / "ring.png").convert("RGB")
    assert image.size == (1000, 800)
    assert [is_near(image.getpixel((500 + 10 * x, 400)), ASPHALT) for x in (24, 26, 32, 34)] == [
        False,
        True,
        True,
        False,
    ]


def test_an_svg_has_layers_as_groups_and_real_text(svg):
    root = svg(SAMPLE_TOWN, "--view", "junction:100", "--layers", "lanes, Junctions, markings, signals, labels")
    assert [it.get("id") for it in root] == ["ground", "junctions", "lanes", "markings", "signals", "labels", "scale"]
    assert "J 100" in texts(root, "labels")
    root = svg(RING, *PLAN, "--colouring", "Speed limit", "--route", "1/0/-1 to 2/0/-1")
    assert (texts(root, "legend"), texts(root, "scale")) == (["Speed limit", "30 km/h"], ["20 m"])
    assert len(root.find(f"{SVG}g[@id='route']")) > 0


def test_dimensions_are_exact_and_text_stays_text(svg):
    width, chord = {"kind": "dimension", "at": "1/0/-1 at 10"}, {"kind": "dimension", "from": "0,0", "to": "3,4,12"}
    root = svg(RING, *PLAN, *marks(width, chord | {"text": "Slant"}, {"kind": "note", "at": "2/0/-1", "text": "<a>&"}))
    assert texts(root, "annotations") == ["8.00 m", "Slant 13.00 m", "<a>&"]


def test_a_step_is_chosen_by_name_or_number_from_a_file(svg, tmp_path):
    steps = [{"name": name, "marks": [{"kind": "note", "at": "1/0/-1", "text": name}]} for name in ("One", "Two")]
    (tmp_path / "steps.json").write_text(json.dumps({"steps": steps}), encoding="utf-16")
    for choice, shown in (([], "One"), (["--step", "two"], "Two"), (["--step", 2], "Two")):
        assert texts(svg(RING, "--annotations", tmp_path / "steps.json", *choice), "annotations") == [shown]


def test_an_empty_map_has_a_picture(picture):
    assert picture(FIXTURES / "empty.xodr", "--width", 64, "--height", 48).size == (64, 48)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--view", "junction:7"], 'nothing called "junction:7"'),
        (["--layers", "lanes,roofs"], '"roofs" is not understood'),
        (["--colouring", "width 4 to 2"], "a rising range"),
        (["--route", "1/0/-1"], "FROM to TO"),
        (["--step", "3"], "one of the 0 steps"),
        (["--annotations", '{"version": 2, "marks": 1}'], "newer Roadlens"),
        (marks({"kind": "note"}), 'needs "at"'),
        (marks({"kind": "highlight", "items": "1/0/-1", "colour": "url(x)"}), "one of orange"),
        (["--width", 30_000, "--scale", 16], "pixels"),
    ],
)
def test_a_faulty_option_is_explained_and_writes_nothing(options, cause, tmp_path):
    assert cause in roadlens("render", RING, "-o", tmp_path / "ring.png", *options, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_without_a_driver_it_says_what_to_install(tmp_path):
    def render(name):
        command = [BINARY, "render", RING, "-o", tmp_path / name]
        return subprocess.run(command, env=os.environ | {"WGPU_BACKEND": "noop"}, capture_output=True, check=False)

    assert (render("ring.svg").returncode, (done := render("ring.png")).returncode) == (0, 2)
    assert b"mesa-vulkan-drivers" in done.stderr
