"""No two sibling modules of a crate may import each other, directly or through others."""

import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

CRATES = sorted(path.parent for path in (Path(__file__).parents[2] / "crate").glob("**/Cargo.toml"))


def paths_of(tree):
    """Expands a use tree, such as `a::{b, c::d}`, into its paths."""
    while group := re.search(r"((?:\w+::)+)\{([^{}]*)\}", tree):
        members = ",".join(group[1] + member for member in group[2].split(",") if member)
        tree = tree[: group.start()] + members + tree[group.end() :]
    return [tuple(path.split("::")) for path in tree.split(",") if path]


def imports_of(module, file):
    code = re.sub(r"//.*", "", file.read_text()).split("#[cfg(test)]\nmod tests")[0]
    trees = [re.sub(r"\s+as\s+\w+|\s", "", tree) for tree in re.findall(r"\buse\s([^;]+);", code)]
    for path in [path for tree in trees + re.findall(r"\b(?:crate|super)(?:::\w+)+", code) for path in paths_of(tree)]:
        parents = path.count("super")
        if path[0] == "crate":
            yield path[1:]
        else:
            yield module[: len(module) - parents] + tuple(name for name in path if name not in ("self", "super"))


def dependencies(crate):
    files = {file.relative_to(crate / "src").with_suffix("").parts: file for file in (crate / "src").rglob("*.rs")}
    modules = {parts[:-1] if parts[-1] in ("lib", "main", "mod") else parts: file for parts, file in files.items()}
    imports = {module: list(imports_of(module, file)) for module, file in modules.items()}

    def defining_module(path):
        depth = max(depth for depth in range(len(path) + 1) if path[:depth] in modules or depth == 0)
        module, name = path[:depth], path[depth : depth + 1]
        exported = [each for each in imports.get(module, []) if each[-1:] == name and each[: depth + 1] in modules]
        return defining_module(exported[0]) if exported and exported[0][:depth] == module else module

    graph = defaultdict(set)
    for module, paths in imports.items():
        for target in map(defining_module, paths):
            fork = next((depth for depth, (a, b) in enumerate(zip(module, target, strict=False)) if a != b), None)
            if fork is not None:
                graph["::".join(module[: fork + 1])].add("::".join(target[: fork + 1]))
    return graph


@pytest.mark.parametrize("crate", CRATES, ids=lambda crate: crate.name)
def test_sibling_modules_form_no_circle(crate):
    try:
        TopologicalSorter(dependencies(crate)).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


def test_a_circle_through_a_re_export_is_seen(tmp_path):
    (tmp_path / "src").mkdir()
    for name, code in {"lib": "pub use a::A;", "a": "use crate::{b::B};", "b": "fn f(_: crate::A) {}"}.items():
        (tmp_path / f"src/{name}.rs").write_text(code)
    assert dependencies(tmp_path) == {"a": {"b"}, "b": {"a"}}
