import time
from importlib.util import find_spec
from pathlib import Path

import psutil

from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.worker.protocol import Job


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


def job_of(script):
    lines = ["import os, tvm", "from tvm import relay", script, "mod = tvm.IRModule.from_expr(y)"]
    return Job("\n".join(lines), {}, [{}], "debug", fast_path=False)


def test_each_job_of_a_batch_has_its_own_outcome_and_log_even_past_a_death(worker):
    scripts = ["y = relay.const(1)", "os.abort()", "y = relay.const(3)"]
    jobs = [job_of(f"print({number}, flush=True); {s}") for number, s in enumerate(scripts)]
    outcomes = worker.run(jobs)
    assert [(o.kind, o.log) for o in outcomes] == [("ran", "0\n"), ("died", "1\n"), ("ran", "2\n")]
    assert outcomes[2].results[0][0] == 3


def test_an_error_comes_with_the_lines_that_raised_it(worker):
    (outcome,) = worker.run([job_of("tvm.ir.Op.get('no such operator')")])
    folder = Path(find_spec("tvm").origin).parent
    lines = [(folder / f.file).read_text().splitlines()[f.line - 1] for f in outcome.frames]
    assert (str(outcome.frames[0]), str(outcome.frames[-1])) == ("ir/op.py:get", "src/ir/op.cc")
    assert "GetOp" in lines[0] and "is not registered" in lines[-1]
