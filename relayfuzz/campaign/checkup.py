"""Tries each part of relayfuzz on this machine, and proves that a fault would be seen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from relayfuzz.errors import CannotRun
from relayfuzz.execute.engine import Engine
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import OwnFault, Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.judge.outputs import mismatches
from relayfuzz.judge.verdict import Judgement
from relayfuzz.program.backend import current_backend
from relayfuzz.program.case import TARGETS, Case
from relayfuzz.program.frontend import DEFAULT_SOURCE, FRONTENDS, frontend_named
from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.expectation import Reference
from relayfuzz.triage.title import summary_of
from relayfuzz.worker.cache import cache_folder


@dataclass(frozen=True)
class Check:
    """One line of `doctor`'s output."""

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
            converted = [source for source in FRONTENDS if frontend_named(source).libraries]
            yield from (converter_check(worker, source) for source in converted)
            yield upstream_check(worker)
    except CannotRun as error:
        yield Check("TVM", "no", str(error), "reinstall relayfuzz, or give another --tvm-python")


def doubling(source: str = DEFAULT_SOURCE) -> Case:
    """Return the smallest useful case, x + x, in this frontend."""
    x, op = np.array([1, 2, 3], "float32"), frontend_named(source).doubling
    return Case(Program(source, {"x": x}, {}, {"y": Node(op, ("x", "x"))}, ("y",)))


def target_check(worker: Worker, target: str) -> Check:
    support = worker.support(target)
    if support.state == "unavailable":
        return Check(target, "no", support.reason, support.fix)
    judgement = judge(worker, doubling().with_run(targets=(target,)))
    if len(judgement.engines("compiled")) == len(judgement.results):
        return Check(target, "partly", f"compiles, but runs nothing. {support.reason}", support.fix)
    if len(judgement.engines("ok")) == len(judgement.results):
        *others, last = (engine.executor for engine in judgement.results)
        device = support.device_name or "the CPU"
        return Check(target, "ok", f"{', '.join(others)} and {last} run on {device}")
    return Check(target, "no", summary_of(judgement))


def fault_checks(worker: Worker) -> Iterator[Check]:
    """Yield checks that a planted wrong result is seen, and that a planted segfault is survived."""
    case = doubling()
    engine = Engine(case.run.backend.unfused_executor, "llvm", case.run.opt_level)
    execution = Execution(worker, case)
    (outcome,) = execution.run([engine])
    other = case.program.with_data({"x": -case.program.inputs["x"]})
    seen = outcome.results and any(mismatches(case, 0, Reference(other), {engine: outcome}))
    yield Check("judge", "ok" if seen else "no", "the result of another input must be seen")
    (died,) = worker.run([replace(execution.job, script="import ctypes; ctypes.string_at(0)")])
    survived = died.error == "SIGSEGV" and execution.run([engine])[0].kind == "ran"
    yield Check("isolation", "ok" if survived else "no", "a segfault must cost one program")


def upstream_check(worker: Worker) -> Check:
    backend = current_backend()
    name, set_up = backend.option, f"relayfuzz setup {backend.option}"
    if not backend.is_set_up():
        return Check(name, "no", "findings are not tried on current TVM", set_up)
    fix = f"remove its folder in {cache_folder()}, and run: {set_up}"
    if complaint := complaint_about(
        lambda: judge(worker.upstream(), doubling().on_backend(backend))
    ):
        return Check(name, "no", complaint, fix)
    return Check(name, "ok", f"findings are tried on {worker.upstream().build.name}")


def converter_check(worker: Worker, source: str) -> Check:
    frontend = frontend_named(source)
    packages = " ".join(frontend.libraries)
    fix = f"{worker.process.python} -m pip install {packages}, or use --source {DEFAULT_SOURCE}"
    if complaint := complaint_about(lambda: judge(worker, doubling(source))):
        return Check(source, "no", complaint, fix)
    return Check(
        source, "ok", f"{frontend.name} {worker.build.libraries[frontend.name]} graphs convert"
    )


def complaint_about(attempt: Callable[[], Judgement]) -> str | None:
    """Return why a program that must agree did not, or None if it did."""
    try:
        judgement = attempt()
    except (CannotRun, OwnFault) as error:
        return str(error)
    return None if judgement.verdict == "agree" else summary_of(judgement)
