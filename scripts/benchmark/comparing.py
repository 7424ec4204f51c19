"""Times `roadlens diff` on two versions of x10, beside opening one of them."""

import json
import os
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from maps import made

COMMAND = os.environ.get("ROADLENS", "target/release/roadlens")
RUNS = int(os.environ.get("RUNS", "3"))
TARGET = 3.0
EDITS = 10
IDS = r'(<(?:road|junction) [^>]*?\bid="|(?:elementId|incomingRoad|connectingRoad| junction)=")(?=\d)'
# The first lane on the left is the outermost, so no other moves with it.
SIDEWALK_WIDTH = r'(<left>\s*<lane [^>]*type="sidewalk"(?:(?!</lane>).)*?<width [^>]*?\ba=")([^"]*)'


def next_version(text: str) -> str:
    """Gives every road and junction a new id, and widens a sidewalk in each tenth of the file."""
    text = re.sub(IDS, r"\g<1>77", text)
    size = len(text) // EDITS + 1
    parts = (text[start : start + size] for start in range(0, len(text), size))
    pattern = re.compile(SIDEWALK_WIDTH, re.DOTALL)
    return "".join(pattern.sub(lambda found: f"{found[1]}{float(found[2]) + 0.5}", part, count=1) for part in parts)


def seconds(*arguments: str | Path) -> tuple[float, float]:
    """Gives the time on the clock, and that of the processor."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([COMMAND, *arguments], stdout=subprocess.DEVNULL, check=False)
    elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return elapsed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        old, new = made("x10.xodr"), Path(scratch, "new.xodr")
        new.write_text(next_version(old.read_text(encoding="utf-8")), encoding="utf-8")
        answer = subprocess.run([COMMAND, "diff", old, new, "--json"], stdout=subprocess.PIPE, check=False).stdout
        if (found := len(json.loads(answer)["changes"])) != EDITS:
            raise SystemExit(f"{EDITS} edits gave {found} changes")
        # They take turns, so that a busy spell on the machine falls on both.
        times = [(*seconds("info", old), *seconds("diff", old, new)) for _ in range(RUNS)]
    medians = [median(column) for column in zip(*times, strict=True)]
    print("\n| x10 | Opening one | Diff of two | Ratio | Result |\n| --- | ---: | ---: | ---: | --- |")
    for label, one, two in zip(("Elapsed", "CPU time"), medians[:2], medians[2:], strict=True):
        print(
            f"| {label} | {one:.2f} s | {two:.2f} s | {two / one:.1f} | {'met' if two <= TARGET * one else 'missed'} |"
        )
