"""What the command does for a person at a shell."""

import os
import pty
import re
import subprocess
import termios

import pytest

from command import BINARY, SAMPLE_TOWN, roadlens

LONG_DRIVE = [BINARY, "drive", SAMPLE_TOWN, "--vehicles", "50", "--seconds", "86400", "--report"]


def test_long_work_shows_a_bar_that_advances_on_a_terminal():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with subprocess.Popen(LONG_DRIVE, stdout=subprocess.DEVNULL, stderr=theirs, env={"TERM": "xterm"}) as child:
        os.close(theirs)
        try:
            shown = b""
            while not re.search(rb"Driving \S+ [1-9]\d* %", shown):
                shown += os.read(ours, 4096)
        finally:
            child.kill()
    os.close(ours)
    assert b"\n" not in shown


def test_a_pipe_gets_no_bar():
    with pytest.raises(subprocess.TimeoutExpired) as stopped:
        subprocess.run(LONG_DRIVE, capture_output=True, timeout=2, env={"TERM": "xterm"}, check=False)
    assert not stopped.value.stderr


@pytest.mark.parametrize(
    ("typed", "offered"), [("ex", "export"), ("export --ori", "--origin"), ("check --format s", "sarif")]
)
def test_bash_completes_verbs_options_and_values(typed, offered):
    ask = f"""
    COMP_WORDS=(roadlens {typed}); COMP_CWORD={len(typed.split())}
    _roadlens roadlens "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}"
    """
    script = roadlens("completions", "bash").stdout + ask
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True, check=True).stdout == f"{offered}\n"
