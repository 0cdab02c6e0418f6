import time

import psutil

from relayfuzz.execute.worker import Toolchain, Worker


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_stuck_child_ends_when_its_server_is_killed():
    with Worker(Toolchain()) as worker:
        assert worker.build.version
        child, _ = worker.process.child
        child.suspend()
        worker.process.server.kill()
        end = time.monotonic() + 15
        while not has_ended(child):
            assert time.monotonic() < end
            time.sleep(0.1)
