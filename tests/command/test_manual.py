"""The manual's commands run, and its links lead somewhere."""

import os
import re
import subprocess

import pytest

from command import BINARY, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Those with a map. That of `serve` does not end, and has a test of its own.
COMMANDS = re.findall(
    r"^    (.*roadlens (?!serve)[a-z]+ static/.*)$", (ROOT / "docs/command.md").read_text(), re.MULTILINE
)
MESH_LOSS = b"roadlens: warning: A mesh holds shapes only; the lane graph has the links and traffic rules\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs(command, tmp_path):
    for folder in ("static", "tests"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    path = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, shell=True, cwd=tmp_path, env={"PATH": path}, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, MESH_LOSS if command.endswith(".glb") else b"")


def anchors(page):
    titles = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
