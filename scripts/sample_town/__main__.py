"""Write the Roadlens sample town and its second version as OpenDRIVE files."""

import argparse
from pathlib import Path

from document import document, serialise
from next_version import revise
from town import build_town


def main() -> None:
    parser = argparse.ArgumentParser(prog="sample_town", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write them")
    folder, root = parser.parse_args().folder, document(build_town())
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sample-town.xodr").write_bytes(serialise(root))
    revise(root)
    (folder / "sample-town-2.xodr").write_bytes(serialise(root))


if __name__ == "__main__":
    main()
