"""The manual's commands that build or install the project run as they are written, and leave what they promise."""

import json
import os
import re
import signal
import subprocess
import tarfile
import urllib.parse
import urllib.request
import venv

import pytest

from command import ROOT, SAMPLE_TOWN
from manual import PAGES, builds, commands_of

PACKAGES = ROOT / "target/packages"


def run(command, folder=ROOT, **options):
    return subprocess.run(
        command, shell=True, cwd=folder, check=True, text=True, stdout=subprocess.PIPE, **options
    ).stdout


def assert_reads_a_map(program):
    assert json.loads(run(f"'{program}' info --json '{SAMPLE_TOWN}'"))["format"] == "opendrive"


def assert_imports_the_element(project):
    script = 'await import("roadlens"); console.log("imported")'
    assert run(f"node --input-type=module --eval '{script}'", project) == "imported\n"


def serve(command, _):
    command = command.replace("[MAP]", f"'{SAMPLE_TOWN}'")
    options = {"cwd": ROOT, "text": True, "stdout": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(command, shell=True, **options) as server:
        try:
            site, _, query = server.stdout.readline().split()[-1].partition("?")
            with urllib.request.urlopen(site) as page:
                assert b"<road-lens>" in page.read()
            with urllib.request.urlopen(site + urllib.parse.parse_qs(query)["map"][0]) as served:
                assert served.read() == SAMPLE_TOWN.read_bytes()
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def build(command, _):
    run(command)
    assert_reads_a_map(ROOT / "target/release/roadlens")


def package(command, folder):
    run(command)
    assert sorted(path.suffix for path in PACKAGES.iterdir()) == [".gz", ".tgz", ".whl", ".zip"]
    with tarfile.open(next(PACKAGES.glob("*.tar.gz"))) as archive:
        archive.extractall(folder)
    assert_reads_a_map(next(folder.glob("*/roadlens")))


def install_wheel(command, folder):
    venv.create(folder, with_pip=True)
    run(command, PACKAGES, env=os.environ | {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"})
    assert_reads_a_map(folder / "bin/roadlens")


def pack(command, project):
    tarball = ROOT / run(command).split()[-1]
    (project / "package.json").write_text("{}")
    run(f"npm install '{tarball}'", project)
    tarball.unlink()
    assert_imports_the_element(project)


def install_from_git(command, project):
    (project / "package.json").write_text("{}")
    run(command.replace("CHECKOUT", str(ROOT.resolve())), project)
    assert_imports_the_element(project)


def bench(command, _):
    peer = os.environ.get("PEER")
    tables = run(command.replace("--peer FOLDER", f"--peer '{peer}'" if peer else ""))
    (ROOT / "target/bench.md").write_text(tables)
    assert re.search(r"^\| x10, bytes to the whole map on screen \|.* [\d.]+ m?s \(", tables, re.MULTILINE)


# A later command may need what an earlier one leaves.
CHECKS = {
    "scripts/run": serve,
    "scripts/build": build,
    "scripts/package": package,
    "pip install roadlens-": install_wheel,
    "npm pack": pack,
    "npm install git+": install_from_git,
    "scripts/bench": bench,
}
# CI runs scripts/test.
COMMANDS = [it for page in PAGES for it in commands_of(page) if builds(it) and it != "scripts/test"]


def test_every_command_has_a_check():
    assert [command for command in COMMANDS if not command.startswith(tuple(CHECKS))] == []


@pytest.mark.parametrize(("start", "check"), CHECKS.items(), ids=[check.__name__ for check in CHECKS.values()])
def test_a_command_runs(start, check, tmp_path):
    [command] = [it for it in COMMANDS if it.startswith(start)]
    check(command, tmp_path)
