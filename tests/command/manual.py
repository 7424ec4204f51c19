"""The pages of the manual, and the commands that they show."""

import re

from command import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def commands_of(page):
    """The lines of a page's `sh` blocks, without their comments."""
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    return [line.partition("  #")[0].strip() for block in blocks for line in block.splitlines() if line.strip()]


def builds(command):
    """Tells whether a command builds or installs the project. Those are slow, so tests/building has them."""
    return command.startswith(("pip ", "npm ", "scripts/"))
