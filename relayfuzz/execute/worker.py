"""A worker as the rest of relayfuzz sees it: jobs go in, and outcomes come out."""

import os
import signal
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from relayfuzz.errors import CannotRun
from relayfuzz.execute.machine import require_sound_machine
from relayfuzz.execute.process import SENT_FROM_OUTSIDE, Lost, ServerLost, WorkerProcess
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
        self.may_be_damaged = False
        """Whether a job has failed in the present child, and so may have damaged its memory."""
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
        self.__dict__.pop("build", None)

    def call(self, request: str, *args: Any, seconds: float, retry_death: bool = True) -> Any:
        """Call a function of the worker's, again if it dies. Raises `Lost` or `CannotRun`.

        Without `retry_death`, it is called again only if something other than TVM ended it.
        """
        ask = partial(self.ask_once, request, *args, seconds=seconds)
        try:
            return ask()
        except ServerLost:
            if not self.process.has_started:
                raise
            self.restart()
        except Lost as lost:
            if lost.why != "died" or not (retry_death or lost.is_from_outside):
                raise
        try:
            return ask()
        except Lost as lost:
            if lost.is_from_outside:
                sent = signal.Signals(-lost.status)
                cause = SENT_FROM_OUTSIDE[sent]
                raise CannotRun(f"the worker was ended twice by {sent.name}: {cause}") from None
            raise

    def ask_once(self, request: str, *args: Any, seconds: float) -> Any:
        memory = self.toolchain.limits.memory
        try:
            return self.process.ask(request, *args, seconds=seconds, memory=memory)
        except Lost as lost:
            if lost.status == OWN_FAULT:
                raise OwnFault(self.process.recent_log()) from None
            raise

    def ask(self, request: str, *args: Any) -> Any:
        """Call a function of the worker's that has no reason to fail. Raises `CannotRun`."""
        self.refresh_if_damaged()
        try:
            return self.call(request, *args, seconds=600)
        except Lost as lost:
            cause = self.process.recent_log().strip().rpartition("\n")[2] or lost.why
            raise CannotRun(f"the worker failed at `{request}`: {cause}") from None

    def run(self, job: Job, patience: float = 1.0) -> Outcome:
        """`patience` multiplies the time limit. Raises `CannotRun` for a fault of the machine."""
        outcome = self.attempt(job, patience)
        if outcome.kind == "died" and job.executor == "debug" and job.shortcuts:
            # Its kernels were built ahead, so the fatal one may be one that it never comes to.
            outcome = self.attempt(replace(job, shortcuts=False), patience)
        if outcome.kind in ("raised", "died"):
            require_sound_machine(job, outcome)
        return outcome

    def attempt(self, job: Job, patience: float) -> Outcome:
        if job.target.startswith("cuda"):
            count = self.support("cuda").devices
            job = replace(job, environment=devices.worker_environment(self.lane, count, os.environ))
        seconds = self.toolchain.limits.seconds * patience
        try:
            outcome: Outcome = self.call("run", job, seconds=seconds, retry_death=False)
        except Lost as lost:
            return self.outcome_of(lost)
        outcome.log = self.process.recent_log()
        if self.process.answers == 1 or not self.memory_at_first:
            self.memory_at_first = self.process.memory()
        grown = self.process.memory() - self.memory_at_first > GROWTH_A_CHILD
        if grown or self.process.answers >= JOBS_A_CHILD or devices.is_sticky(outcome.error):
            self.refresh()
        return outcome

    def outcome_of(self, lost: Lost) -> Outcome:
        log = self.process.recent_log()
        if lost.why != "died":
            return Outcome(lost.why, log=log)
        name = signal.Signals(-lost.status).name if lost.status < 0 else f"exit({lost.status})"
        return Outcome("died", error=name, log=log)

    def refresh(self) -> None:
        """Have the next job run in a process that no earlier job can have damaged."""
        with suppress(ServerLost):  # The next call starts another.
            self.process.retire()
        self.may_be_damaged, self.memory_at_first = False, 0

    def refresh_if_damaged(self) -> None:
        if self.may_be_damaged:
            self.refresh()

    def cpu_seconds(self) -> float:
        beside = self.companion.cpu_seconds() if self.companion else 0.0
        return self.earlier_cpu + self.process.cpu_seconds() + beside
