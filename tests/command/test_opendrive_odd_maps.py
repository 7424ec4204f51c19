"""Seeded maps of lanelets that fold, jump and pile up still give a file that keeps OpenDRIVE's rules."""

import json
import random
import subprocess

import pytest

from command import BINARY
from lanelet_maps import Lanelets
from opendrive_conversion import Conversion

KINDS = [{}, {}, {}, {"one_way": "no"}, {"subtype": "walkway"}, {"subtype": "bicycle_lane"}]


def tangle(seed):
    """Lanelets lead between a few lines across, which have two lanes each."""
    chance, town = random.Random(seed), Lanelets()
    size, noise = chance.choice([1, 10, 50]), chance.choice([0, 0.3, 3])

    def near(x, y, z=0):
        return tuple(
            round(value + chance.uniform(-noise, noise) * share, 2) for value, share in ((x, 1), (y, 1), (z, 0.1))
        )

    places = [(step * size, chance.uniform(-size, size) / 2, chance.choice([0, 3, 3, 3])) for step in range(7)]
    lines = [[near(x, y + width * border) for border in range(3)] for x, y, width in places]
    for number in range(12):
        start = chance.randrange(len(lines) - 1)
        ends = lines[start], lines[chance.choice([start + 1, start + 1, chance.randrange(len(lines))])]
        borders = [[a, near(*((p + q) / 2 for p, q in zip(a, b, strict=True))), b] for a, b in zip(*ends, strict=True)]
        town.way(borders[1], type="line_thin", subtype=chance.choice(["solid", "dashed"]))
        for lane in chance.choice([[0], [1], [0, 1]]):
            town.lanelet(f"{number}{lane}", borders[lane + 1], borders[lane], **chance.choice(KINDS))
    return town


@pytest.mark.parametrize("seed", range(12))
def test_a_tangle_breaks_no_rule_of_the_format_and_loses_no_link_unsaid(seed, tmp_path):
    conversion = Conversion(tangle(seed).save(tmp_path / "tangle.osm"), tmp_path)
    checked = subprocess.run([BINARY, "check", "--json", conversion.path], capture_output=True, check=False)
    errors = [it for it in json.loads(checked.stdout)["findings"] if it["severity"] == "error"]
    assert [it["message"] for it in errors if not it["rule"].startswith("topology.")] == []
    assert conversion.unreported_links() == []
