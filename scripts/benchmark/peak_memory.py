"""Runs a command, then prints the most memory that it held, in bytes."""

import resource
import subprocess
import sys

if __name__ == "__main__":
    if subprocess.run(sys.argv[1:], check=False).returncode != 0:
        sys.exit(1)
    unit = 1 if sys.platform == "darwin" else 1024
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit)
