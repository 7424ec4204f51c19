"""Converts real maps to OpenDRIVE, holds each against outside checkers and its source, and prints a table."""

import sys
import tempfile
from pathlib import Path

from command import ROOT
from opendrive_checkers import asam_issues
from opendrive_conversion import RECORDS, Conversion

SHARED = ROOT / "../shared"
COLUMNS = ["Map", "Lanes", "Roads", "Junctions", "Geometries", "Other records", "Lanes moved", "Largest move, m"]
COLUMNS += ["ASAM errors", "Links lost or gained", "Links in SUMO", "Changes", "Unreported"]


def row(source, folder):
    """The map's cells, and its faults."""
    conversion = Conversion(source, folder)
    counts, moves = conversion.record_counts(), conversion.moves()
    errors = {rule: count for (level, rule), count in asam_issues(conversion.path).items() if level == "error"}
    links, unreported = (
        conversion.unreported_links(),
        conversion.unreported_changes() + conversion.unreported_moves() + conversion.unreported_lane_changes(),
    )
    wanted, lacking, added = conversion.for_sumo().sumo_differences()
    cells = [len(set().union(*conversion.origins.values())), counts["road"], counts["junction"], counts["geometry"]]
    cells += [sum(counts[name] for name in RECORDS[1:]), len(moves), max(moves.values(), default="")]
    cells += [sum(errors.values()), len(links), f"{wanted - len(lacking)} of {wanted}, and {len(added)} more"]
    cells += [len(conversion.changes()), len(unreported)]
    faults = {"ASAM": errors, "links": links, "SUMO lacks": lacking, "SUMO adds": added, "unreported": unreported}
    return cells, {name: fault for name, fault in faults.items() if fault}


def main():
    maps = [Path(name) for name in sys.argv[1:]] or [
        *sorted(SHARED.glob("maps/lanelet2/*/*.osm.gz")),
        *sorted(SHARED.glob("maps/vectormap/*/")),
        *sorted(SHARED.glob("data/apollo/*.bin.gz")),
    ]
    print(f"| {' | '.join(COLUMNS)} |\n|{' --- |' * len(COLUMNS)}")
    has_faults = False
    for source in maps:
        with tempfile.TemporaryDirectory() as folder:
            cells, faults = row(source, Path(folder))
        print(f"| {source.parent.name}/{source.name.partition('.')[0]} | {' | '.join(map(str, cells))} |", flush=True)
        for name, fault in faults.items():
            print(f"  {name}: {fault}"[:600], file=sys.stderr)
        has_faults |= bool(faults)
    sys.exit(has_faults)


if __name__ == "__main__":
    main()
