"""Each Apollo lane has edges of its own, but the Lanelet2 library changes lanes only over a shared bound."""

import pytest

from command import ROOT, roadlens
from converted import Converted, names_of, plan


def curve(y):
    return f"segment {{ line_segment {{ point {{ x: 0 y: {y} }} point {{ x: 60 y: {y} }} }} }}"


def lane(name, right, left, neighbour):
    """The lane runs east. Each edge is its y and its types."""
    edges = "".join(
        f"{side}_boundary {{ curve {{ {curve(y)} }} {types} }}\n"
        for side, (y, types) in [("right", right), ("left", left)]
    )
    centre = f"central_curve {{ {curve((right[0] + left[0]) / 2)} }}"
    return f'lane {{ id {{ id: "{name}" }} {centre} {edges} length: 60 type: CITY_DRIVING {neighbour} }}\n'


def two_lanes(gap, folder, outward="DOTTED_WHITE"):
    """The lanes may be changed for the first 40 m. `outward` is the line as the left lane has it there."""
    solid = "boundary_type { s: 40 types: SOLID_WHITE }"
    right, left = (f"boundary_type {{ s: 0 types: {line} }} {solid}" for line in ("DOTTED_WHITE", outward))
    source = folder / "base_map.txt"
    source.write_text(
        lane("a", (0, ""), (3, right), 'left_neighbor_forward_lane_id { id: "b" }')
        + lane("b", (3 + gap, left), (6 + gap, ""), 'right_neighbor_forward_lane_id { id: "a" }')
    )
    return Converted(source, folder)


def changes(converted, name, side):
    pieces = sorted(converted.pieces[name], key=lambda piece: piece.leftBound[0].x)
    return [bool(getattr(converted.graph, side)(piece)) for piece in pieces]


@pytest.mark.parametrize(("gap", "moved"), [(0, set()), (0.6, {"a", "b"}), (-0.4, {"a", "b"})])
def test_neighbours_share_the_line_midway_between_their_edges(gap, moved, tmp_path):
    converted = two_lanes(gap, tmp_path)
    assert changes(converted, "a", "left") == changes(converted, "b", "right") == [True, False]
    first = min(converted.pieces["a"], key=lambda piece: piece.leftBound[0].x)
    assert plan(first.leftBound) == pytest.approx([0, 3 + gap / 2, 40, 3 + gap / 2], abs=1e-3)
    assert first.leftBound.attributes["subtype"] == "dashed"
    assert (converted.named("midway"), converted.named("Lane changes are")) == (moved, set())


def test_a_change_in_one_direction_stays_so(tmp_path):
    converted = two_lanes(0.6, tmp_path, outward="SOLID_YELLOW")
    assert (changes(converted, "a", "left"), changes(converted, "b", "right")) == ([True, False], [False, False])


def test_edges_that_are_far_apart_stay_and_the_change_is_said_to_be_lost(tmp_path):
    converted = two_lanes(2, tmp_path)
    assert changes(converted, "a", "left") == [False, False]
    assert (converted.named("midway"), converted.named("Lane changes are")) == (set(), {"a", "b"})


@pytest.mark.parametrize(
    "path",
    ["data/apollo/borregas_ave.bin.gz", "data/apollo/san_francisco.bin.gz", "maps/opendrive/apollo/hadmap.xodr.gz"],
)
def test_the_library_sees_the_links_and_changes_of_a_real_map_but_for_the_losses(path, tmp_path):
    source = ROOT / "../shared" / path
    if not source.exists():
        pytest.skip(f"{source} is not there")
    converted = Converted(source, tmp_path)
    assert converted.errors == []
    lost, unlinked, kept = converted.named("Lane changes are"), converted.named("Links are left out"), 0
    for name, pieces in list(converted.pieces.items()):
        assert name in unlinked or converted.following(name) == converted.successors(name), name
        for side in ("left", "right"):
            beside = filter(None, map(getattr(converted.graph, side), pieces))
            read = {other for lanelet in beside for other in names_of(lanelet)}
            ours = {converted.lanes[part][f"change_{side}"] for piece in pieces for part in names_of(piece)} - {None}
            assert name in lost or ours <= read, name
            assert ours or not read, name
            kept += bool(read)
    assert kept > len(lost)


@pytest.mark.parametrize("name", ["converted.osm", "converted.xodr"])
def test_a_speed_bump_is_named_as_lost_and_does_not_become_paint(tmp_path, name):
    source, line = tmp_path / "base_map.txt", "segment { line_segment { point { x: 9 y: 0 } point { x: 9 y: 3 } } }"
    source.write_text(lane("a", (0, ""), (3, ""), "") + f'speed_bump {{ id {{ id: "b" }} position {{ {line} }} }}')
    assert "speed_bump (1)" in roadlens("export", source, "-o", tmp_path / name).stderr
    assert "yellow" not in (tmp_path / name).read_text()
