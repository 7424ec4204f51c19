"""The rules that we read from Lanelet2 maps, and the faults that we find in them, against the Lanelet2 library's."""

import gzip
import itertools
import json
import re

import pytest
from lanelet2 import io, projection, traffic_rules

from command import ROOT, roadlens

PARTICIPANTS = {
    "car": "vehicle:car",
    "bus": "vehicle:bus",
    "taxi": "vehicle:taxi",
    "truck": "vehicle:truck",
    "motorcycle": "vehicle:motorcycle",
    "emergency": "vehicle:emergency",
    "pedestrian": "pedestrian",
    "bicycle": "bicycle",
}
RULES = {name: traffic_rules.create("de", theirs) for name, theirs in PARTICIPANTS.items()}
SHARED = sorted((ROOT / "../shared/maps/lanelet2").rglob("*.osm.gz"))
SUBTYPES = ["road", "highway", "play_street", "emergency_lane", "bus_lane", "bicycle_lane", "exit", "walkway"]
SUBTYPES += ["shared_walkway", "crosswalk", "stairs", "road_shoulder"]


def tags(text):
    return "".join('<tag k="{}" v="{}"/>'.format(*pair.split("=")) for pair in text.split())


def relation(number, members, own):
    parts = (re.fullmatch(r"(\w+)=([nwr])(\d+)", member).groups() for member in members.split())
    kinds = {"n": "node", "w": "way", "r": "relation"}
    listed = "".join(f'<member type="{kinds[kind]}" role="{role}" ref="{ref}"/>' for role, kind, ref in parts)
    return f'<relation id="{number}">{listed}{tags(own)}</relation>'


def way(number, nodes, own=""):
    return f'<way id="{number}">' + "".join(f'<nd ref="{node}"/>' for node in nodes) + f"{tags(own)}</way>"


def document(body):
    """Nodes 1 to 4 are the corners of a lane, ways 11 and 12 its right and left bound, and 13 and 14 its ends."""
    corners = [(0, 0), (1e-3, 0), (0, 4e-5), (1e-3, 4e-5)]
    nodes = "".join(f'<node id="{n}" lat="{49 + y}" lon="{8.4 + x}"/>' for n, (x, y) in enumerate(corners, 1))
    return f"<osm>{nodes}{way(11, [1, 2])}{way(12, [3, 4])}{way(13, [1, 3])}{way(14, [2, 4])}{body}</osm>"


def load(path):
    first = re.search(r"""<node [^>]*lat=["']([-\d.]+)["'] lon=["']([-\d.]+)""", path.read_text(encoding="utf-8"))
    origin = io.Origin(*map(float, first.groups())) if first else io.Origin(0, 0)
    return io.loadRobust(str(path), projection.LocalCartesianProjector(origin))


def differences(path, passed_over=()):
    roadlens("export", path, "-o", path.with_suffix(".json"))
    ours = {lane["id"]: lane for lane in json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))["lanes"]}
    theirs = [lanelet for lanelet in load(path)[0].laneletLayer if str(lanelet.id) in ours]
    assert theirs
    for lanelet in (each for each in theirs if dict(each.attributes).get("subtype") not in passed_over):
        lane = ours[str(lanelet.id)]
        allowed = [name for name, rules in RULES.items() if rules.canPass(lanelet)]
        if allowed != [name for name in PARTICIPANTS if name in lane["participants"]]:
            yield lanelet.id, "participants", allowed, lane["participants"]
        if not allowed:
            continue
        main = lane["participants"][0]
        back = {name for name, rules in RULES.items() if rules.canPass(lanelet.invert())}
        our_back = set(ours.get(f"{lanelet.id}r", {}).get("participants", [])) & set(PARTICIPANTS)
        if our_back != (back if main in back else set()):
            yield lanelet.id, "both ways", back, our_back
        limit = RULES[main].speedLimit(lanelet).speedLimitMPS
        if limit and abs(limit - (lane["speed_limit"] or 0)) > 1e-3:
            yield lanelet.id, "limit", limit, lane["speed_limit"]


def test_every_combination_of_tags_means_what_it_means_to_the_library(tmp_path):
    choices = [
        ["", *(f"subtype={name}" for name in SUBTYPES)],
        ["", "location=nonurban"],
        [
            "",
            "participant:vehicle=yes",
            "participant:vehicle:bus=yes",
            "participant:vehicle=no participant:bicycle=yes",
        ],
        ["", "one_way=no", "one_way=yes", "one_way:pedestrian=no", "one_way:vehicle:car=no one_way:bicycle=no"],
        ["", "speed_limit=30", "speed_limit=20mph", "speed_limit=40 speed_limit:vehicle:bus=25", "sign"],
    ]
    body = relation(50, "", "type=regulatory_element subtype=speed_limit sign_type=de274-70")
    for number, (*own, form) in enumerate(itertools.product(*choices), 100):
        members, limit = ("regulatory_element=r50", "speed_limit=10") if form == "sign" else ("", form)
        body += relation(number, f"right=w11 left=w12 {members}", " ".join(["type=lanelet", *own, limit]))
    (path := tmp_path / "map.osm").write_text(document(body))
    assert list(differences(path)) == []


@pytest.mark.parametrize("source", SHARED, ids=lambda path: path.name)
def test_real_maps_mean_what_they_mean_to_the_library(source, tmp_path):
    (path := tmp_path / "map.osm").write_bytes(gzip.decompress(source.read_bytes()))
    # `check` warns of a blank after a subtype. The other is Autoware's own.
    found = list(differences(path, passed_over=("bus_lane ", "pedestrian_lane")))
    # CARMA's own element sets a limit, and `check` says that the library refuses it.
    assert [each for each in found if each[1] != "limit" or "digital_speed_limit" not in path.read_text()] == []


LANELET = relation(20, "right=w11 left=w12", "type=lanelet")
SIGN, BLANK = way(15, [2, 4], "type=traffic_sign subtype=de206"), way(15, [2, 4], "type=traffic_sign")


def rule(members, own):
    return LANELET + relation(21, members, f"type=regulatory_element {own}")


@pytest.mark.parametrize(
    "body",
    [
        LANELET,
        LANELET + way(15, []),
        LANELET + way(15, [1, 9]),
        relation(20, "right=w11", "type=lanelet"),
        relation(20, "right=w11 Left=w12", "type=lanelet"),
        relation(20, "right=w11 left=w12 left=w12", "type=lanelet"),
        relation(20, "right=w11 left=w12 left=w14", "type=lanelet"),
        relation(20, "right=w11 left=w12 centerline=n1", "type=lanelet"),
        relation(20, "right=w11 left=w12 centerline=w11 centerline=w12", "type=lanelet"),
        relation(20, "right=w11 left=w12 regulatory_element=w13", "type=lanelet"),
        way(15, [3, 4], "area=yes") + relation(20, "right=w11 left=w15", "type=lanelet"),
        LANELET + relation(21, "outer=w11 outer=w14 outer=w12 outer=w13", "type=multipolygon"),
        LANELET + relation(21, "outer=w11 outer=w14 outer=w12", "type=multipolygon"),
        LANELET + way(15, [1, 2, 3, 4, 1]) + relation(21, "outer=w15", "type=multipolygon"),
        LANELET + way(15, [1, 2, 4, 3, 1], "area=yes") + relation(21, "outer=w15", "type=multipolygon"),
        rule("refers=w14", ""),
        rule("refers=w14", "subtype=beacon"),
        rule("refers=w14", "subtype=Traffic_Light"),
        rule("refers=w14", "subtype=regulatory_element"),
        rule("refers=w14 ref_line=w13", "subtype=traffic_light"),
        rule("refers=w14 ref_line=w13 ref_line=w14", "subtype=traffic_light"),
        rule("refers=n1", "subtype=traffic_light"),
        rule("refers=w14 other=r21", "subtype=traffic_light"),
        rule("right_of_way=r20 yield=r20", "subtype=right_of_way"),
        rule("right_of_way=r20", "subtype=right_of_way"),
        rule("right_of_way=r20 yield=w11", "subtype=right_of_way"),
        rule("yield=r20 ref_line=w13", "subtype=all_way_stop"),
        rule("yield=r20 ref_line=w13 ref_line=w14", "subtype=all_way_stop"),
        rule("yield=r20 right_of_way=r20", "subtype=all_way_stop"),
        SIGN + rule("refers=w15", "subtype=traffic_sign"),
        BLANK + rule("refers=w15", "subtype=traffic_sign sign_type=de206"),
        rule("", "subtype=traffic_sign sign_type=de206"),
        rule("", "subtype=speed_limit"),
    ],
    ids=itertools.count(),
)
def test_a_map_has_an_error_just_where_the_library_refuses_it(body, tmp_path):
    (path := tmp_path / "map.osm").write_text(document(body))
    roadlens("check", path, status=1 if load(path)[1] else 0)
