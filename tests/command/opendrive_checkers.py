"""Outside readers of OpenDRIVE: ASAM's quality checker, which also validates by the schema, and SUMO's netconvert."""

import functools
import os
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "roadlens/checkers"
# The checker pins older releases of libraries that the tests have already, so it is installed without those.
CHECKER = (
    "asam-qc-opendrive==1.0.0",
    "asam-qc-baselib==1.1.0",
    "pydantic-xml==2.22.0",
    "semver==3.2.2",
    "transforms3d==0.4.2",
)
SUMO = ("eclipse-sumo==1.29.0", "sumo-data==1.29.0")
BUNDLE = "xodrBundle"
LEVELS = {"1": "error", "2": "warning", "3": "information"}


@functools.cache
def installed(packages):
    folder = CACHE / packages[0].replace("==", "-")
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile"]
            # A run that is interrupted must not leave half an install under the final name.
            unfinished = Path(scratch, "packages")
            subprocess.run([sys.executable, "-m", "pip", "install", *options, "-t", unfinished, *packages], check=True)
            unfinished.replace(folder)
    return folder


def asam_issues(path):
    """Counts the issues by level and rule. A check that fails, or is not reached, is an error too."""
    settings, report = path.with_suffix(".settings.xml"), path.with_suffix(".xqar")
    config = ET.Element("Config")
    ET.SubElement(config, "Param", name="InputFile", value=str(path))
    bundle = ET.SubElement(config, "CheckerBundle", application=BUNDLE)
    ET.SubElement(bundle, "Param", name="resultFile", value=str(report))
    ET.ElementTree(config).write(settings)
    environment = os.environ | {"PYTHONPATH": str(installed(CHECKER))}
    command = [sys.executable, "-m", "qc_opendrive", "--config_path", settings]
    subprocess.run(command, env=environment, capture_output=True, check=True)
    checks = list(ET.parse(report).iter("Checker"))
    assert any(check.get("checkerId").endswith("valid_schema") for check in checks)
    issues = Counter(
        (LEVELS[issue.get("level")], issue.get("ruleUID").rpartition(":")[2])
        for check in checks
        for issue in check.iter("Issue")
    )
    unfinished = (it for it in checks if it.get("status") != "completed" and "Version" not in it.get("summary"))
    return issues + Counter(("error", f"unfinished {check.get('checkerId')}") for check in unfinished)


def sumo_links(path):
    """The links that netconvert makes, each between two pairs of a road's id and a lane's id."""
    home, output = installed(SUMO) / "sumo", path.with_suffix(".net.xml")
    environment = os.environ | {"SUMO_HOME": str(home), "PROJ_DATA": str(home / "data/proj")}
    options = ["--output.original-names", "--no-turnarounds", "--no-internal-links", "--xml-validation", "never"]
    command = [home / "bin/netconvert", "--opendrive-files", path, "-o", output, *options]
    subprocess.run(command, env=environment, capture_output=True, check=True)
    net = ET.parse(output).getroot()
    origins = {
        lane.get("id"): tuple(origin.get("value").split("_"))
        for lane in net.iter("lane")
        for origin in lane.iterfind("param[@key='origId']")
    }
    links = set()
    for link in net.iter("connection"):
        start, end = (origins[f"{link.get(key)}_{link.get(key + 'Lane')}"] for key in ("from", "to"))
        # A road's edges are numbered along s. A link from each to the next is no link between roads.
        before, after = (int(link.get(key).partition("#")[2] or 0) for key in ("from", "to"))
        if start != end or after - before != (1 if link.get("from").startswith("-") else -1):
            links.add((start, end))
    return links
