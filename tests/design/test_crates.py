"""Holds the crates to the table in docs/architecture.md."""

import json
import re
import subprocess
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Outside libraries that tie a crate to a GPU or a browser.
CONFINED = {"wgpu": "wgpu", "wasm-bindgen": "wasm-bindgen", "js-sys": "wasm-bindgen", "web-sys": "wasm-bindgen"}


def allowed():
    text = (ROOT / "docs/architecture.md").read_text()
    table = text[text.index("| Under `crate/`") :].split("\n\n")[0]
    rows = [[re.findall("`(.+?)`", cell) for cell in row.split("|")] for row in table.splitlines()[2:]]
    return {crate: set(cells[3]) for cells in rows for crate in cells[1]}


def used():
    command = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    packages = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    folders = {each["name"]: Path(each["manifest_path"]).parent.relative_to(ROOT / "crate") for each in packages}
    names = CONFINED | {name: folder.as_posix() for name, folder in folders.items()}
    return {
        names[package["name"]]: {
            names[each["name"]] for each in package["dependencies"] if each["name"] in names and each["kind"] != "dev"
        }
        for package in packages
    }


def test_each_crate_is_in_the_table_and_uses_only_what_it_allows():
    table, crates = allowed(), used()
    rows = {crate: row for crate in crates for row in table if fnmatch(crate, row)}
    assert rows.keys() == crates.keys()
    assert set(rows.values()) == table.keys()
    forbidden = [
        (crate, other)
        for crate, others in crates.items()
        for other in others
        if not any(fnmatch(other, pattern) for pattern in table[rows[crate]])
    ]
    assert forbidden == []
