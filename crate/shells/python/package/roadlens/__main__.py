"""The `roadlens` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's handler only sets a flag, which nothing would look at until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["roadlens", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
