"""Write the Roadlens sample town as an OpenDRIVE file."""

import argparse
from pathlib import Path

from document import serialise
from town import build_town


def main() -> None:
    parser = argparse.ArgumentParser(prog="sample_town", description=__doc__)
    parser.add_argument("output", type=Path, help="the .xodr file to write")
    parser.parse_args().output.write_bytes(serialise(build_town()))


if __name__ == "__main__":
    main()
