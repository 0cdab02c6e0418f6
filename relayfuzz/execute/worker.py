"""A worker as the rest of relayfuzz sees it: jobs go in, and outcomes come out."""

import os
import signal
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from relayfuzz.errors import CannotRun
from relayfuzz.execute.process import Lost, WorkerProcess
from relayfuzz.program.case import Case
from relayfuzz.program.dialect import RELAX, RELAY, Dialect
from relayfuzz.worker.gpu import Support, devices
from relayfuzz.worker.protocol import Build, Job, Outcome
from relayfuzz.worker.server import OWN_FAULT

GIB = 2**30
JOBS_A_CHILD = 300
GROWTH_A_CHILD = GIB // 4


@dataclass(frozen=True)
class Limits:
    seconds: float = 20.0
    """For a small program on one engine. Larger programs get more."""
    memory: int = 4 * GIB


@dataclass(frozen=True)
class Toolchain:
    """All that it takes to start a worker, here or on another machine."""

    python: Path | None = None
    limits: Limits = Limits()
    dialect: Dialect = RELAY
    """Relax with no `python` is the TVM that `setup upstream` installed."""


def suited(toolchain: Toolchain, case: Case) -> tuple[Toolchain, Case]:
    """A case runs on Relax if it names Relax's executors, or if the user asked for current TVM."""
    if RELAX in (toolchain.dialect, case.run.dialect):
        return replace(toolchain, dialect=RELAX), case.in_dialect(RELAX)
    return toolchain, case


class OwnFault(Exception):
    """relayfuzz went wrong, not TVM."""


class Worker:
    def __init__(self, toolchain: Toolchain, *, with_torch: bool = False, lane: int = 0) -> None:
        self.toolchain = toolchain
        self.lane = lane
        self.process = WorkerProcess(toolchain.python, with_torch, toolchain.dialect)
        self.supports = {"llvm": Support("runs", target="llvm")}
        self.jobs_done = 0
        self.memory_at_first = 0
        self.earlier_cpu = 0.0
        """Of processes that have ended: earlier servers, and scripts that were tried."""
        self.companion: Worker | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.close()
        if self.companion:
            self.companion.__exit__()

    def upstream(self, *, with_torch: bool = False) -> "Worker":
        """A worker on current TVM, which starts when it is first asked for and ends with this."""
        if self.companion is None:
            toolchain = Toolchain(None, self.toolchain.limits, RELAX)
            self.companion = Worker(toolchain, with_torch=with_torch)
        return self.companion

    @cached_property
    def build(self) -> Build:
        build: Build = self.ask("describe")
        return build

    def support(self, target: str) -> Support:
        if target not in self.supports:
            self.refresh()  # A probe forks, which no process may do once it has touched CUDA.
            self.supports[target] = self.ask("probe", target)
        return self.supports[target]

    def require(self, target: str) -> Support:
        if (support := self.support(target)).state == "unavailable":
            fix = f" To fix it, run: {support.fix}" if support.fix else ""
            raise CannotRun(f"the {target} target cannot run here. {support.reason}.{fix}")
        return support

    def load_torch(self) -> None:
        """PyTorch must be imported before TVM, so that takes a new server."""
        if not self.process.with_torch:
            self.restart(with_torch=True)

    def restart(self, *, with_torch: bool = False) -> None:
        self.earlier_cpu += self.process.cpu_seconds()
        self.process.close()
        with_torch = with_torch or self.process.with_torch
        self.process = WorkerProcess(self.toolchain.python, with_torch, self.toolchain.dialect)
        self.jobs_done = 0
        self.__dict__.pop("build", None)

    def ask(self, request: str, *args: Any) -> Any:
        try:
            return self.process.ask(
                request, *args, seconds=600, memory=self.toolchain.limits.memory
            )
        except Lost as lost:
            cause = self.process.recent_log().strip().rpartition("\n")[2] or lost.why
            raise CannotRun(f"the worker failed at `{request}`: {cause}") from None

    def run(self, job: Job, patience: float = 1.0) -> Outcome:
        """`patience` multiplies the time limit."""
        outcome = self.attempt(job, patience)
        if outcome.kind == "died" and job.executor == "debug" and job.shortcuts:
            # Its kernels were built ahead, so the fatal one may be one that it never comes to.
            return self.attempt(replace(job, shortcuts=False), patience)
        return outcome

    def attempt(self, job: Job, patience: float) -> Outcome:
        limits = self.toolchain.limits
        if job.target.startswith("cuda"):
            count = self.support("cuda").devices
            job = replace(job, environment=devices.worker_environment(self.lane, count, os.environ))
        try:
            outcome: Outcome = self.process.ask(
                "run", job, seconds=limits.seconds * patience, memory=limits.memory
            )
        except Lost as lost:
            self.jobs_done = 0
            return self.outcome_of(lost)
        outcome.log = self.process.recent_log()
        self.jobs_done += 1
        if self.jobs_done == 1:
            self.memory_at_first = self.process.memory()
        grown = self.process.memory() - self.memory_at_first > GROWTH_A_CHILD
        if grown or self.jobs_done >= JOBS_A_CHILD or devices.is_sticky(outcome.error):
            self.refresh()
        return outcome

    def outcome_of(self, lost: Lost) -> Outcome:
        log = self.process.recent_log()
        if lost.why != "died":
            return Outcome(lost.why, log=log)
        if lost.status == OWN_FAULT:
            raise OwnFault(log)
        if lost.status == -signal.SIGKILL:  # Never TVM's doing: the kernel ran out of memory.
            return Outcome("memory", log=log)
        name = signal.Signals(-lost.status).name if lost.status < 0 else f"exit({lost.status})"
        return Outcome("died", error=name, log=log)

    def refresh(self) -> None:
        """Have the next job run in a process that no earlier job can have damaged."""
        self.process.retire()
        self.jobs_done = 0

    def cpu_seconds(self) -> float:
        beside = self.companion.cpu_seconds() if self.companion else 0.0
        return self.earlier_cpu + self.process.cpu_seconds() + beside
