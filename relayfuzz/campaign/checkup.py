"""Tries each part of relayfuzz on this machine, and proves that a fault would be seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from relayfuzz.errors import CannotRun
from relayfuzz.execute.engine import Engine
from relayfuzz.execute.trial import Trial
from relayfuzz.execute.worker import OwnFault, Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.judge.outputs import mismatches
from relayfuzz.program.case import TARGETS, Case
from relayfuzz.program.dialect import RELAX
from relayfuzz.program.graph import Node, Program, Source
from relayfuzz.reference.expectation import Reference
from relayfuzz.triage.title import summary_of
from relayfuzz.upstream import install

GRAPH = Engine("graph", "llvm", 3)


@dataclass(frozen=True)
class Check:
    name: str
    state: Literal["ok", "partly", "no"]
    remark: str
    fix: str = ""


def checkup(toolchain: Toolchain) -> Iterator[Check]:
    try:
        with Worker(toolchain) as worker:
            yield Check("TVM", "ok", f"{worker.build.name}, under {worker.process.python}")
            yield from (target_check(worker, target) for target in TARGETS)
            yield from fault_checks(worker)
            yield torch_check(worker)
            yield upstream_check(worker)
    except CannotRun as error:
        yield Check("TVM", "no", str(error), "reinstall relayfuzz, or give another --tvm-python")


def doubling(source: Source, op: str) -> Case:
    x = np.array([1, 2, 3], "float32")
    return Case(Program(source, {"x": x}, {}, {"y": Node(op, ("x", "x"))}, ("y",)))


def target_check(worker: Worker, target: str) -> Check:
    support = worker.support(target)
    if support.state == "unavailable":
        return Check(target, "no", support.reason, support.fix)
    judgement = judge(worker, doubling("relay", "add").with_run(targets=(target,)))
    if len(judgement.engines("compiled")) == len(judgement.results):
        return Check(target, "partly", f"compiles, but runs nothing. {support.reason}", support.fix)
    if len(judgement.engines("ok")) == len(judgement.results):
        return Check(target, "ok", f"debug, graph and vm run on {support.device_name or 'the CPU'}")
    return Check(target, "no", summary_of(judgement))


def fault_checks(worker: Worker) -> Iterator[Check]:
    case = doubling("relay", "add")
    squaring = Trial(worker, doubling("relay", "multiply"), 0)
    outcome = squaring.run(GRAPH)
    seen = outcome.results and any(mismatches(case, 0, Reference(case.program), {GRAPH: outcome}))
    yield Check("judge", "ok" if seen else "no", "a product in place of a sum must be seen")
    segfault = replace(squaring.job, script="import ctypes; ctypes.string_at(0)", target="llvm")
    survived = worker.run(segfault).error == "SIGSEGV" and squaring.run(GRAPH).kind == "ran"
    yield Check("isolation", "ok" if survived else "no", "a segfault must cost one program")


def upstream_check(worker: Worker) -> Check:
    if not install.is_installed():
        return Check("upstream", "no", "findings are not tried on current TVM", install.SETUP)
    fix = f"remove {install.location()}, and run: {install.SETUP}"
    try:
        judgement = judge(worker.upstream(), doubling("relay", "add").in_dialect(RELAX))
    except (CannotRun, OwnFault) as error:
        return Check("upstream", "no", str(error), fix)
    if judgement.verdict != "agree":
        return Check("upstream", "no", summary_of(judgement), fix)
    return Check("upstream", "ok", f"findings are tried on {worker.upstream().build.name}")


def torch_check(worker: Worker) -> Check:
    fix = f"{worker.process.python} -m pip install torch, or use --source relay"
    try:
        judgement = judge(worker, doubling("torch", "torch.add"))
    except (CannotRun, OwnFault) as error:
        return Check("torch", "no", str(error), fix)
    if judgement.verdict != "agree":
        return Check("torch", "no", summary_of(judgement))
    return Check("torch", "ok", f"PyTorch {worker.build.libraries['PyTorch']} graphs convert")
