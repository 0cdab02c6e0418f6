"""Runs worker slots on a Ray cluster. Ray places each task, and the driver keeps the store.

A slot lives in one of Ray's worker processes, which Ray keeps from task to task. It is not an
actor: an actor that is restarted after its node is lost waits for a free CPU, and its task with it.
"""

import logging
import math
import os
import re
import signal
import socket
import time
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

import psutil

from relayfuzz.campaign.pool import kill_descendants
from relayfuzz.campaign.settings import Settings
from relayfuzz.campaign.slot import WorkerSlot
from relayfuzz.campaign.task_result import TaskResult
from relayfuzz.campaign.tasks import Task
from relayfuzz.errors import BadInput, CannotRun, is_disk_full
from relayfuzz.worker.protocol import last_line

HOW_TO_JOIN = (
    "Start one with `ray start --head`, and run relayfuzz on a machine that is part of it."
)
CHECK_SECONDS = 10
RUNTIME = {"env_vars": {"RAY_kill_child_processes_on_worker_exit": "false"}}
"""Ray's settings, which leave it to a worker's server to end its group when its slot has gone.

Ray would kill the server first, and leave behind a child that is stuck in TVM.
"""


@dataclass(frozen=True)
class Cluster:
    address: str
    nodes: int
    cpus: int
    gpus: int


def join_cluster(address: str) -> Cluster:
    """Connect to a running cluster. It never starts one, as Ray would for the address `local`."""
    os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", "2")  # Twenty tries take minutes.
    try:
        import ray
    except ImportError:
        raise CannotRun("--ray needs Ray. Run: pip install ray") from None
    if address != "auto":
        check_head(address)
    try:
        ray.init(address, runtime_env=RUNTIME, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, RuntimeError, ValueError) as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".")
        raise CannotRun(f"cannot join a Ray cluster at {address}: {cause}. {HOW_TO_JOIN}") from None
    resources = ray.cluster_resources()
    return Cluster(
        address=ray.get_runtime_context().gcs_address,
        nodes=sum(node["Alive"] for node in ray.nodes()),
        cpus=int(resources.get("CPU", 0)),
        gpus=int(resources.get("GPU", 0)),
    )


def check_head(address: str) -> None:
    """Raise `BadInput` for a malformed address, and `CannotRun` if nothing answers there."""
    parts = re.fullmatch(r"\[?([\w.:-]+)\]?:(\d{1,5})", address)
    if not parts or int(parts[2]) > 65535:
        raise BadInput(f"--ray takes the head node's HOST:PORT, or auto, and not {address!r}")
    try:
        socket.create_connection((parts[1], int(parts[2])), timeout=10).close()
    except (OSError, UnicodeError) as error:
        raise CannotRun(f"no Ray cluster answers at {address}: {error}. {HOW_TO_JOIN}") from None


class ClusterPool:
    def __init__(self, cluster: Cluster, settings: Settings, build: str) -> None:
        import ray

        self.size = settings.jobs
        self.cluster = cluster
        self.checked = time.monotonic()
        self.latest: dict[int, Any] = {}
        """The Ray reference to each slot's last task."""
        on_gpus = cluster.gpus and "cuda" in settings.plan.configs[0].targets
        share = 1 / math.ceil(self.size / cluster.gpus) if on_gpus else 0
        remote = ray.remote(
            num_cpus=1,
            num_gpus=share,
            max_calls=0,  # Or a process that has had a GPU ends after one task.
            max_retries=2,  # The first may go to a node that Ray has yet to find dead.
        )(run_on_node)
        self.start = partial(remote.remote, settings, (version("relayfuzz"), build))

    def submit(self, slot: int, task: Task) -> Future[TaskResult]:
        # A minute after its head has gone, Ray ends this process with the status of a finding.
        if time.monotonic() - self.checked > CHECK_SECONDS:
            check_head(self.cluster.address)
            self.checked = time.monotonic()
        future: Future[TaskResult] = Future()
        self.latest[slot] = self.start(slot, task)
        self.latest[slot].future().add_done_callback(partial(self.pass_on, future))
        return future

    def pass_on(self, future: Future[TaskResult], done: Future[TaskResult]) -> None:
        """Copy a task's result to `future`, without the traceback that Ray wraps an error in."""
        if (error := done.exception()) is None:
            return future.set_result(done.result())
        cause = getattr(error, "cause", error)
        if not (
            self.is_loss(cause) or is_disk_full(cause) or isinstance(cause, BadInput | CannotRun)
        ):
            why = last_line(cause)
            cause = CannotRun(f"a node failed: {why}. Each needs this release of relayfuzz.")
        return future.set_exception(cause)

    def is_loss(self, error: BaseException) -> bool:
        from ray import exceptions

        return isinstance(
            error,
            exceptions.WorkerCrashedError
            | exceptions.NodeDiedError
            | exceptions.OutOfMemoryError
            | exceptions.ObjectLostError,
        )

    def close(self) -> None:
        """Interrupt the busy slots, which end their workers. Idle ones end with the Ray job."""
        import ray

        references = list(self.latest.values())
        for reference in references:
            ray.cancel(reference)
        ray.wait(references, num_returns=len(references), timeout=3, fetch_local=False)
        ray.shutdown()


this_slot: WorkerSlot | None = None


def run_on_node(
    settings: Settings, versions: tuple[str, str], index: int, task: Task
) -> TaskResult:
    global this_slot
    try:
        this_slot = this_slot or start_slot(settings, versions, index)
        return this_slot.run(task)
    except BaseException:  # Ray cancels a task with KeyboardInterrupt.
        this_slot = None
        kill_descendants(psutil.Process())
        raise


def start_slot(settings: Settings, versions: tuple[str, str], index: int) -> WorkerSlot:
    """Return a new slot. Raises `CannotRun` if this node lacks a target or has other versions.

    `versions` are the driver's, of relayfuzz and of TVM. Findings are filed under them.
    """
    # Where Ray ignores this signal, every script that a slot runs would seem to exit 0.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    try:
        slot = WorkerSlot(settings, index)
        if (found := (version("relayfuzz"), slot.worker.build.id)) != versions:
            raise CannotRun(
                f"it has relayfuzz {found[0]} and TVM build {found[1]}, but the campaign has "
                f"{versions[0]} and {versions[1]}. Install the same on every node."
            )
        for target in settings.plan.configs[0].targets + settings.plan.slow_targets:
            slot.worker.require(target)
    except CannotRun as error:
        raise CannotRun(f"on the node {socket.gethostname()}: {error}") from None
    return slot
