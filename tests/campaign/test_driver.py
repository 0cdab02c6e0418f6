import threading
import time
from concurrent.futures import Future
from dataclasses import replace

import pytest

from relayfuzz.campaign.driver import LOG, Driver
from relayfuzz.campaign.settings import Plan, Settings
from relayfuzz.campaign.slot import WorkerSlot
from relayfuzz.errors import CannotRun
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import Limits, Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.store.known import Known
from relayfuzz.store.writing import open_store

NONE = Known([])


class InThisProcess:
    size = 1

    def __init__(self, slot):
        self.slot = slot

    def submit(self, slot, task):
        future = Future()
        future.set_result(self.slot.run(task))
        return future


def test_a_fault_of_our_own_is_counted_and_only_most_of_them_end_the_night(tmp_path, build):
    """The generator is asked for an operator that does not exist, and so fails every time."""
    settings = Settings(Plan(0, (GeneratorConfig(ops=("no such operator",)),)), Toolchain(), jobs=1)
    slot = WorkerSlot(settings, 0)
    with slot.worker, open_store(tmp_path) as store:
        store.use_build(build("any"))
        list(Driver(store, replace(settings, programs=3), InThisProcess(slot), NONE).run(bool))
        assert (store.total("faults"), store.results().entries) == (3, [])
        assert "KeyError" in (tmp_path / LOG).read_text()
        with pytest.raises(CannotRun, match="most programs fail in relayfuzz itself"):
            list(Driver(store, settings, InThisProcess(slot), NONE).run(bool))


def test_a_worker_that_was_kept_from_running_is_no_hang(case_of):
    case = case_of("{inputs: {x: {dtype: bool, shape: [], seed: 0}}, nodes: {}, outputs: [x]}")
    with Worker(Toolchain(limits=Limits(seconds=2))) as worker:
        job = replace(Execution(worker, case).job, executor="debug")
        assert worker.run([job])[0].kind == "ran"
        child, _ = worker.process.child
        child.suspend()
        threading.Thread(target=lambda: (time.sleep(3), child.resume())).start()
        assert worker.run([job])[0].kind == "ran"
