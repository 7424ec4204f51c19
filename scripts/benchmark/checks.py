"""Times `roadlens check` beside ASAM's checker, and compares what the two find under ASAM's rules."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from lxml import etree
from qc_baselib import Configuration, Result
from qc_opendrive import constants

FOLDER = Path("../shared/maps/opendrive")
COMMAND = "target/release/roadlens"
PEER = Path(sys.executable).with_name("qc_opendrive")
RUNS = int(os.environ.get("RUNS", "5"))
# ASAM's checker applies no rule to a map that breaks the schema, so these are maps that keep to it.
MAPS = [
    "zalazone/ZalaZONE_full",
    "atlatec/kreuz-frankfurt-sample-generic-2019-02-08",
    "carla/Town05",
    "carla/Town03",
    "commonroad/FourWaySignal",
    "maliput/kpit_map",
    "asam-openscenario/SampleDatabase",
    "esmini/multi_intersections",
    "asam-1.7/UC_Motorway-Exit-Entry-DirectJunction",
    "asam-1.7/UC_2Lane-RoundAbout-3Arms",
]


@dataclass(frozen=True)
class Found:
    rule: str
    lines: frozenset[int]

    def has_match(self, others: list["Found"]) -> bool:
        return any(other.rule == self.rule and other.lines & self.lines for other in others)


def timed(*command: str | Path) -> tuple[float, bytes]:
    start = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, check=False).stdout
    return time.perf_counter() - start, printed


def as_lxml_counts(line: int) -> frozenset[int]:
    """Past 16 bits, lxml takes an element's line from the text that follows its tag."""
    return frozenset([line, line + 1] if line > 0xFFFF else [line])


def ours(path: Path) -> tuple[float, list[Found]]:
    seconds, printed = timed(COMMAND, "check", "--json", path)
    findings = [finding for finding in json.loads(printed)["findings"] if finding["rule"].startswith("asam.net")]
    return seconds, [Found(finding["rule"], as_lxml_counts(finding["line"])) for finding in findings]


def theirs(path: Path) -> tuple[float, list[Found]]:
    """Each finding has the lines of the elements that it names, and of all inside them."""
    settings, report = path.with_name("settings.xml"), path.with_name("report.xqar")
    report.unlink(missing_ok=True)
    configuration, result = Configuration(), Result()
    configuration.set_config_param("InputFile", str(path))
    configuration.register_checker_bundle(constants.BUNDLE_NAME)
    configuration.set_checker_bundle_param(constants.BUNDLE_NAME, "resultFile", str(report))
    configuration.write_to_file(str(settings))
    seconds, _ = timed(PEER, "--config_path", settings)
    result.load_from_file(str(report))
    tree = etree.parse(path)
    found = []
    for checker in result.get_checker_results(constants.BUNDLE_NAME):
        for issue in checker.issues:
            paths = [place.xpath for location in issue.locations for place in location.xml_location]
            lines = (inner.sourceline for xpath in paths for named in tree.xpath(xpath) for inner in named.iter())
            found.append(Found(issue.rule_uid, frozenset(lines)))
    return seconds, found


def unmatched(found: list[Found], others: list[Found]) -> str:
    rules = Counter(each.rule.rpartition(".")[2] for each in found if not each.has_match(others))
    return ", ".join(f"{count} `{rule}`" for rule, count in sorted(rules.items()))


def time_cells(own: float, peer: float) -> str:
    return f"{own * 1e3:.0f} ms | {peer * 1e3:.0f} ms | {peer / own:.0f}"


def compare(packed: Path, path: Path) -> tuple[float, float]:
    """Prints a map's row, and gives both times."""
    size = path.write_bytes(gzip.decompress(packed.read_bytes())) / 1e6
    # They take turns, so that a busy spell on the machine falls on both.
    own_runs, peer_runs = zip(*((ours(path), theirs(path)) for _ in range(RUNS)), strict=True)
    own_time, peer_time = (median(seconds for seconds, _ in runs) for runs in (own_runs, peer_runs))
    own, peer = own_runs[0][1], peer_runs[0][1]
    times = time_cells(own_time, peer_time)
    findings = f"{sum(each.has_match(own) for each in peer)} | {unmatched(peer, own)} | {unmatched(own, peer)}"
    print(f"| {packed.name.removesuffix('.xodr.gz')} | {size:.2f} MB | {times} | {findings} |", flush=True)
    return own_time, peer_time


if __name__ == "__main__":
    start_up = median(timed(PEER, "--help")[0] for _ in range(RUNS))
    print(f"\nWhole commands; median of {RUNS}. ASAM's takes {start_up * 1e3:.0f} ms to start.\n")
    print("| Check | Size | Roadlens | ASAM | Times as fast | Found by both | ASAM alone | Roadlens alone |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        times = [compare(FOLDER / f"{name}.xodr.gz", Path(scratch) / "map.xodr") for name in sys.argv[1:] or MAPS]
    print(f"| All | | {time_cells(*map(sum, zip(*times, strict=True)))} | | | |")
