import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from benchmarks.planting import Fault, interpreter

COMMAND = [sys.executable, "-m", "relayfuzz"]


@pytest.mark.parametrize("options", [[], ["--json"], ["--help"]])
def test_a_closed_pipe_ends_it_quietly_and_is_no_finding(unary, options):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "replay", unary("exp"), *options]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_a_replay_that_would_go_on_for_a_day(unary, tmp_path, stop):
    python = interpreter(tmp_path, Fault("sin", "sleep"))
    command = [*COMMAND, "replay", unary("sin"), "--tvm-python", python, "--time-limit", "1d"]
    with psutil.Popen(command, stderr=subprocess.PIPE) as replay:
        while len(workers := replay.children(recursive=True)) < 2:
            assert replay.poll() is None
            time.sleep(0.1)
        replay.send_signal(stop)
        assert replay.communicate(timeout=120)[1] == b""
    assert replay.returncode in (-stop, 128 + stop)
    psutil.wait_procs(workers, timeout=1)
    assert all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in workers)


def test_a_signal_ends_a_step_that_python_cannot_interrupt():
    script = """
import hashlib, os, signal, threading
from relayfuzz.cli.signals import stop_on_signals
stop_on_signals()
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGTERM]).start()
hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1, 2**20)"""
    ended = subprocess.run([sys.executable, "-c", script], timeout=120)
    assert ended.returncode == 128 + signal.SIGTERM
