"""Runs worker slots in local processes, behind the interface that a cluster has too."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Protocol

import psutil

from relayfuzz.campaign.settings import Settings
from relayfuzz.campaign.slot import WorkerSlot
from relayfuzz.campaign.task_result import TaskResult
from relayfuzz.campaign.tasks import Task


class Pool(Protocol):
    size: int

    def submit(self, slot: int, task: Task) -> Future[TaskResult]:
        """Give an idle slot a task."""

    def is_loss(self, error: BaseException) -> bool:
        """Return whether a task's error means that its slot died. `submit` then starts another."""

    def close(self) -> None:
        """End every slot at once, whatever it is doing."""


class LocalPool:
    def __init__(self, settings: Settings) -> None:
        self.size = settings.jobs
        self.settings = settings
        self.executors = [self.start(index) for index in range(self.size)]

    def start(self, index: int) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(1, context, enter_slot, (self.settings, index))

    def submit(self, slot: int, task: Task) -> Future[TaskResult]:
        # Ctrl-C is for the driver alone. A new process inherits this mask from its first moment.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return self.executors[slot].submit(run_in_slot, task)
        except BrokenProcessPool:
            self.executors[slot] = self.start(slot)
            return self.executors[slot].submit(run_in_slot, task)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def is_loss(self, error: BaseException) -> bool:
        return isinstance(error, BrokenProcessPool)

    def close(self) -> None:
        for process in multiprocessing.active_children():
            with suppress(psutil.NoSuchProcess):
                kill_descendants(psutil.Process(process.pid))
            process.kill()
        for executor in self.executors:
            executor.shutdown(cancel_futures=True)


this_slot: WorkerSlot


def enter_slot(settings: Settings, index: int) -> None:
    global this_slot
    threading.Thread(target=end_with_driver, daemon=True).start()
    this_slot = WorkerSlot(settings, index)


def run_in_slot(task: Task) -> TaskResult:
    return this_slot.run(task)


def end_with_driver() -> None:
    """Wait for the driver to end, then end this slot. Even kill -9 closes the driver's pipe."""
    driver = multiprocessing.parent_process()
    assert driver is not None
    wait([driver.sentinel])
    kill_descendants(psutil.Process())
    os._exit(1)


def kill_descendants(process: psutil.Process) -> None:
    if process.pid != os.getpid():
        process.suspend()  # Or it would start new workers in place of those that die.
    for descendant in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            descendant.kill()
