import importlib.util
import os
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from relayfuzz.store.reading import read_campaign

needs_ray = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs the ray extra")

RELAY = ["--source", "relay", "--target", "llvm", "--seed", "1", "--ops", "add", "--dtypes", "int8"]


@pytest.fixture(scope="module")
def cluster():
    """A head node with one CPU, on loopback."""
    # Not pytest's folder, whose path is too long for a socket.
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as folder:
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))  # Or Ray saves one in ~/.ray.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Keeps Ray on loopback.
        from ray.cluster_utils import Cluster

        # That server asks cloud metadata services where it is, even with usage statistics off.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        cluster = Cluster(shutdown_at_exit=False)
        config = {
            "kill_child_processes_on_worker_exit_with_raylet_subreaper": True,  # Ignores SIGCHLD.
            "health_check_initial_delay_ms": 0,
            "health_check_period_ms": 500,
        }
        try:
            cluster.add_node(num_cpus=1, no_monitor=True, _system_config=config)
            yield cluster
        finally:
            cluster.shutdown()


@contextmanager
def fuzzing(cluster, folder, *args):
    command = [sys.executable, "-m", "relayfuzz", "fuzz", "--ray", cluster.address, "--out", folder]
    with subprocess.Popen([*command, *args], stdout=subprocess.PIPE, text=True) as driver:
        try:
            yield driver
        finally:
            driver.kill()


def soon(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end
        time.sleep(0.1)
    return value


def raylet_of(node):
    return psutil.Process(node.all_processes["raylet"][0].process.pid)


def workers_on(node):
    """The servers, and the children in which they run TVM."""
    found = []
    for process in raylet_of(node).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [process] * ("relayfuzz.worker.server" in " ".join(process.cmdline()))
    return found


def programs_run(folder):
    return read_campaign(folder)[0].tally["programs"]


def have_ended(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


@needs_ray
def test_a_campaign_loses_nothing_with_a_node(cluster, tmp_path):
    doomed = cluster.add_node(num_cpus=1)
    with fuzzing(cluster, tmp_path, "--programs", "8", *RELAY) as driver:
        soon(lambda: len(workers_on(doomed)) > 1 and len(workers_on(cluster.head_node)) > 1)
        workers = workers_on(cluster.head_node) + workers_on(doomed)
        assert programs_run(tmp_path) < 4
        cluster.remove_node(doomed, allow_graceful=False)
        soon(lambda: programs_run(tmp_path) >= 5)
        assert not have_ended(workers[:1]), "a slot must last from task to task"
        assert "2 at a time" in driver.communicate(timeout=240)[0]
    assert driver.returncode in (0, 1)
    (results,) = read_campaign(tmp_path)
    assert results.tally["programs"] == sum(results.counts("verdict").values()) == 8
    assert results.tally["faults"] == results.waiting == 0
    with closing(sqlite3.connect(tmp_path / "campaign.sqlite")) as database:
        assert not database.execute("SELECT * FROM unfinished").fetchall()
    soon(lambda: have_ended(workers), 15)


@needs_ray
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_stuck_worker_ends_with_the_command(cluster, tmp_path, ending):
    with fuzzing(cluster, tmp_path, *RELAY) as driver:
        soon(lambda: len(workers_on(cluster.head_node)) > 1)
        workers = workers_on(cluster.head_node)
        slot = Path(f"/proc/{workers[0].ppid()}/status").read_text()
        assert not int(slot.partition("SigIgn:")[2].split()[0], 16) & 1 << signal.SIGCHLD - 1
        workers[1].suspend()
        driver.send_signal(ending)
        summary = driver.communicate(timeout=30)[0]
    assert ("Findings" in summary) == (ending == signal.SIGTERM)
    soon(lambda: have_ended(workers), 15)


@needs_ray
def test_an_unreachable_cluster_exits_3(cli, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        ended = cli("fuzz", "--ray", address, "--out", tmp_path / "out", *RELAY)
    assert ended.returncode == 3
    assert address in ended.stderr
    assert "ray start --head" in ended.stderr
    assert not (tmp_path / "out").exists()


@needs_ray
def test_an_address_without_a_port_exits_2(cli, tmp_path):
    ended = cli("fuzz", "--ray", "local", "--out", tmp_path, *RELAY)
    assert ended.returncode == 2
    assert "HOST:PORT" in ended.stderr


def test_a_missing_extra_exits_3(cli, tmp_path):
    (tmp_path / "ray.py").write_text("raise ModuleNotFoundError('ray')")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    ended = cli("fuzz", "--ray", "auto", "--out", tmp_path, env=os.environ | {"PYTHONPATH": path})
    assert ended.returncode == 3
    assert "pip install ray" in ended.stderr
