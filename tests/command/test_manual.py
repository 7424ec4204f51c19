"""The commands of the manual and of `--help` run, and the manual's links lead somewhere."""

import json
import os
import re
import shutil
import signal
import subprocess
import urllib.request

import pytest

from command import BINARY, FIXTURES, ROOT, SAMPLE_TOWN, roadlens
from manual import PAGES, builds, commands_of

FILES = {
    "town.xodr": SAMPLE_TOWN,
    "old.xodr": SAMPLE_TOWN,
    "new.xodr": SAMPLE_TOWN.with_name("sample-town-2.xodr"),
    "drive.csv": SAMPLE_TOWN.with_name("sample-drive.csv"),
    "lanelet2_map.osm": FIXTURES / "fork.osm",
    "base_map.bin": ROOT / "crate/tools/fuzz/seeds/apollo/base_map.bin",
}
SETUP = """
printf 'road,s,lane\\n12,40,-1\\n' > places.csv
gdal_create -q -outsize 50 50 -ot Float32 -burn 12 -a_srs EPSG:4326 -a_ullr 10.9 48.1 11.1 47.9 heights.tif
roadlens export town.xodr --origin 48,11 -o town.osm && rm map_projector_info.yaml
git init -q && git config user.name Tester && git config user.email tester@example.org
git add . && git commit -qm First && git commit -qm Second --allow-empty
"""


def uses_of(page):
    return [command for command in commands_of(page) if not builds(command)]


@pytest.fixture
def run(tmp_path):
    for name, path in FILES.items():
        shutil.copy(path, tmp_path / name)
    options = {"shell": True, "cwd": tmp_path, "text": True, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    options["env"] = {"PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(f"set -e; {SETUP}", check=True, **options)

    def serve(command):
        with subprocess.Popen(f"{command} --port 0 --json", start_new_session=True, **options) as server:
            try:
                with urllib.request.urlopen(json.loads(server.stdout.readline())["address"]) as page:
                    assert b"<road-lens>" in page.read()
            finally:
                os.killpg(server.pid, signal.SIGTERM)

    def run(command):
        if command.startswith("roadlens serve"):
            serve(command)
            return
        done = subprocess.run(command, check=False, **options)
        # Faults and changes give the exit status 1.
        assert done.returncode in ((0, 1) if re.match("roadlens (check|diff)", command) else (0,)), command
        assert [line for line in done.stderr.splitlines() if "roadlens: warning: " not in line] == [], command

    return run


@pytest.mark.parametrize("page", list(filter(uses_of, PAGES)), ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_commands_run_in_turn(page, run):
    for command in uses_of(page):
        run(command)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_command_stands_outside_a_block_that_is_run(page):
    assert (
        re.findall(r"^ {4,}roadlens [a-z].*", re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL), re.MULTILINE)
        == []
    )


def verbs():
    listed = roadlens("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    return [verb for verb in re.findall(r"^  (\S+)", listed, re.MULTILINE) if verb != "help"]


def test_every_verbs_help_describes_each_argument_and_has_an_example_that_runs(run):
    assert len(verbs()) >= 17
    for verb in verbs():
        text, _, example = roadlens(verb, "--help").stdout.partition("Example:\n")
        assert example.split()[:2] == ["roadlens", verb]
        run(example.strip())
        # A description follows two blanks, or stands on the next line. A default alone is none.
        arguments = re.findall(r"^ {2,6}([-<\[]\S+(?: \S+)*)(?: {2,}|\n {10})?([^\[\n]*)", text, re.MULTILINE)
        assert arguments
        assert [name for name, description in arguments if not description.strip()] == [], verb


@pytest.mark.parametrize(
    ("verb", "shared"),
    [("info", "json dem threads"), ("check", "json threads"), ("export", "dem threads"), ("rules", "json")],
)
def test_help_lists_only_the_shared_options_that_apply(verb, shared):
    assert re.findall(r"^ +--(json|dem|threads)\b", roadlens(verb, "--help").stdout, re.MULTILINE) == shared.split()


def anchors(page):
    titles = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in links]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in links_of(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    assert {page.resolve() for page in PAGES if page != contents} - {
        target for target, _ in links_of(contents)
    } == set()
