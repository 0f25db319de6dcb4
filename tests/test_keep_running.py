"""deploy/keep-running.sh, with a `sleep` that only says how long it was asked for."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "deploy" / "keep-running.sh"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Needs a POSIX shell")


@pytest.fixture
def keep_running(tmp_path):
    def run(command, sleep='echo "$1"'):
        (tmp_path / "sleep").write_text(f"#!/bin/sh\n{sleep}\n")
        (tmp_path / "sleep").chmod(0o755)
        return subprocess.run(
            ["sh", SCRIPT, "sh", "-c", command],
            cwd=tmp_path,
            env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
            capture_output=True,
            text=True,
            timeout=30,
            check=True,
        ).stdout.split()

    return run


def test_pauses_double_up_to_five_minutes_and_a_clean_exit_ends_it(keep_running):
    pauses = keep_running("echo >>starts; [ $(wc -l <starts) -gt 8 ]")
    assert list(map(int, pauses)) == [5, 10, 20, 40, 80, 160, 300, 300]


def test_a_rejected_token_is_not_tried_again(keep_running):
    stop_at_the_third = "echo >>sleeps; [ $(wc -l <sleeps) -lt 3 ] || kill $PPID"
    assert keep_running("echo started; exit 78", stop_at_the_third) == ["started"]


def test_a_stop_reaches_the_bot_and_waits_for_it(keep_running):
    bot = "trap 'echo stopped; exit' TERM; sleep; kill $PPID; while :; do sleep; done"
    assert keep_running(bot, sleep=":") == ["stopped"]
