"""The installed command, and maps among threads, processes and a cluster. A hang ends in a timeout."""

import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import command
import roadlens
from command import FIXTURES, ROOT, SAMPLE_TOWN

DRIVE = SAMPLE_TOWN.with_name("sample-drive.csv")
# The script's first line names the Python that has installed it, which may lack NumPy.
INSTALLED = [sys.executable, Path(roadlens.__file__).parents[1] / "bin/roadlens"]
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
PATIENCE = 300


def run_script(text, folder):
    (folder / "script.py").write_text(text)
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=folder, capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def start(*arguments):
    """A script's background job ignores Ctrl+C, unlike one that a user starts."""
    return subprocess.Popen(
        [*INSTALLED, *arguments],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    )


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["--version"], 0), (["route", FIXTURES / "fork.osm", "101", "104"], 1), (["info", "nil"], 2), (["fly"], 2)],
)
def test_the_installed_command_is_the_command(arguments, status):
    own = subprocess.run([*INSTALLED, *arguments], capture_output=True, text=True, check=False)
    expected = command.roadlens(*arguments, status=status)
    assert (own.returncode, own.stdout, own.stderr) == (status, expected.stdout, expected.stderr)


def test_the_installed_command_serves_the_site_until_ctrl_c():
    with start("serve", SAMPLE_TOWN, "--port", "0", "--json") as child:
        try:
            address = json.loads(child.stdout.readline())["address"]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert page.read() == (ROOT / "dist/index.html").read_bytes()
            child.send_signal(signal.SIGINT)
            assert child.wait(PATIENCE) == -signal.SIGINT
        finally:
            child.kill()


def test_ctrl_c_leaves_no_draft(tmp_path):
    with start("record", SAMPLE_TOWN, "--vehicles", "100", "--seconds", "86400", "-o", tmp_path / "a.mcap") as child:
        while child.poll() is None and not list(tmp_path.iterdir()):
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
    assert (child.returncode, list(tmp_path.iterdir())) == (-signal.SIGINT, [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists the signals that a process catches")
def test_an_export_leaves_the_signals_to_python(tmp_path):
    script = f"""
import roadlens
def caught():
    mask = next(line for line in open("/proc/self/status") if line.startswith("SigCgt"))
    return int(mask.split()[1], 16) >> {signal.SIGTERM - 1} & 1
roadlens.open({str(SAMPLE_TOWN)!r}).export("town.json")
print(caught())
"""
    assert run_script(script, tmp_path) == "0\n"


def test_python_runs_on_while_a_call_waits_for_its_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    script = f"""
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import roadlens
def piped(call, path):
    result = ThreadPoolExecutor().submit(call, "pipe")
    Path("pipe").write_bytes(Path(path).read_bytes())
    return result.result()
print(len(piped(piped(roadlens.open, {str(SAMPLE_TOWN)!r}).match, {str(DRIVE)!r})["lane"]))
"""
    assert int(run_script(script, tmp_path)) == len(pd.read_csv(DRIVE))


def test_threads_share_a_new_map(town):
    fresh = roadlens.open(SAMPLE_TOWN)
    with ThreadPoolExecutor(6) as threads:
        found = list(threads.map(lambda _: fresh.match(DRIVE)["lane"].tolist(), range(6)))
    assert found == [town.match(DRIVE)["lane"].tolist()] * 6


def test_a_forked_process_matches_too(tmp_path):
    script = f"""
import multiprocessing, roadlens
town = roadlens.open({str(SAMPLE_TOWN)!r})
def lanes():
    return town.match({str(DRIVE)!r})["lane"].tolist()
expected = lanes()
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(lanes) == expected)
"""
    assert run_script(script, tmp_path) == "True\n"


@pytest.mark.parametrize("padding", [0, 9_000_000], ids=["small", "left on disk"])
def test_a_pickle_opens_without_its_files(padding, tmp_path):
    folder = tmp_path / "map"
    folder.mkdir()
    (folder / "fork.osm").write_text((FIXTURES / "fork.osm").read_text() + " " * padding)
    (folder / "map_projector_info.yaml").write_text("projector_type: MGRS\nvertical_datum: WGS84\nmgrs_grid: 54SUE\n")
    fork = roadlens.open(folder)
    expected, packed = [fork.info(), fork.locate(20, 1), fork.check()], pickle.dumps(fork)
    shutil.rmtree(folder)
    copy = pickle.loads(pickle.dumps(pickle.loads(packed)))
    assert [copy.info(), copy.locate(20, 1), copy.check()] == expected
    assert copy.locate(20, 1)["lat"] is not None


def test_a_pickle_of_a_later_version_is_refused(town):
    packed = pickle.dumps(town, protocol=4)
    version = b"version\x94K\x01"
    assert packed.count(version) == 1
    with pytest.raises(ValueError, match="later release"):
        pickle.loads(packed.replace(version, b"version\x94K\x02"))


def test_the_manuals_first_examples_run(tmp_path):
    shutil.copy(SAMPLE_TOWN, tmp_path / "town.xodr")
    shutil.copy(DRIVE, tmp_path / "drive.csv")
    script = "".join(EXAMPLES[:-1]) + "print(view.selection, drive.lane.notna().all(), len(tight) > 0)"
    assert run_script(script, tmp_path) == "12/0/-1 True True\n"


def test_the_guides_notebook_lists_the_lane_that_was_narrowed(tmp_path):
    shutil.copy(SAMPLE_TOWN.with_name("sample-town-2.xodr"), tmp_path / "new.xodr")
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/guides/list.md").read_text(), re.DOTALL)
    script = example + "print(narrow.set_index('id').min_width['7/1/-2'].round(3), curves.min_radius.max() < 30)"
    assert run_script(script, tmp_path) == "2.6 True\n"


def test_the_manuals_cluster_gives_the_result_of_one_process(town, tmp_path, monkeypatch):
    shutil.copy(SAMPLE_TOWN, tmp_path / "town.xodr")
    (tmp_path / "logs").mkdir()
    for track, poses in pd.read_csv(DRIVE).groupby("id"):
        poses.to_csv(tmp_path / f"logs/{track}.csv", index=False)
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", f"{PATIENCE}s")
    local = 'Client(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")'
    run_script(EXAMPLES[-1].replace("Client(n_workers=2)", local), tmp_path)
    found = pd.read_csv(tmp_path / "poses-by-lane.csv", index_col="lane")["poses"].to_dict()
    assert found == pd.Series(town.match(DRIVE)["lane"]).value_counts().to_dict()
