"""Answers requests on a TVM that has Relay."""

from __future__ import annotations

import ast
import inspect
import sys
from contextlib import suppress
from dataclasses import replace
from typing import Any

import tvm
from tvm import relay

from relayfuzz.worker.check import relay_models
from relayfuzz.worker.check.relay_module import limits_of
from relayfuzz.worker.check.relay_reading import Reader
from relayfuzz.worker.description import described
from relayfuzz.worker.gpu.compile_only import COMPILERS
from relayfuzz.worker.probes import probing
from relayfuzz.worker.protocol import Build, Job, Outcome, ReadBack
from relayfuzz.worker.relay.bisection import miscompiling_pass
from relayfuzz.worker.relay.executors import compiled
from relayfuzz.worker.relay.fast_path import overheads
from relayfuzz.worker.relay.fast_path.patching import fast_path
from relayfuzz.worker.requests import BackendRequests
from relayfuzz.worker.steps import module_of, recording, run_inputs


class RelayRequests(BackendRequests):
    """The requests of a worker whose TVM has Relay."""

    models = relay_models

    def warm_up(self) -> None:
        # Without ast.Str, every dynamic shape would seem to crash TVM.
        if not hasattr(ast, "Str") and "ast.Str" in inspect.getsource(tvm.te.hybrid.utils):
            sys.exit("this TVM needs ast.Str, which Python 3.14 removed; use Python 3.13 or older")
        x = relay.var("x", shape=[1])
        with suppress(Exception):  # If even this fails, the first job will report it.
            relay.build(tvm.IRModule.from_expr(relay.copy(x)), target="llvm")
        with suppress(Exception):  # The first error reads libtvm's symbols, for its backtrace.
            tvm.ir.Op.get("no such operator")
        if "torch" in sys.modules:
            with suppress(Exception):
                overheads.parsed_prelude()

    def describe(self) -> Build:
        return described([tvm._ffi.base._LIB._name], {})

    def read_back(self, job: Job) -> ReadBack | None:
        with suppress(Exception):
            reader = Reader(relay.transform.InferType()(module_of(job)))
            return None if reader.module.left_out else reader.module
        return None

    def executor_limits(self, job: Job) -> dict[str, str]:
        with suppress(Exception):
            return limits_of(module_of(job))
        return {}

    def miscompiling_pass(self, job: Job, wrong: Any) -> str | None:
        with suppress(Exception):
            return miscompiling_pass(job, wrong)
        return None

    def run_job(self, job: Job) -> Outcome:
        with fast_path(job) as instruments:
            outcome = compile_and_run(job, instruments)
        # StackVM words a kernel's error differently, so get TVM's usual message.
        if job.fast_path and "stackvm" in outcome.error.lower():
            return self.run_job(replace(job, fast_path=False))
        return outcome


def compile_and_run(job: Job, instruments: list[Any]) -> Outcome:
    """Convert, compile and run the job with these pass instruments, and return its outcome."""
    outcome = Outcome("compiled" if job.compile_only else "ran", "script")
    with recording(outcome), probing(job, outcome, tvm.ir.structural_hash) as probes:
        mod = module_of(job)
        outcome.stage = "compile"
        # The debug executor compiles when it is called, so the context stays open throughout.
        with tvm.transform.PassContext(**job.context, instruments=[*instruments, *probes]):
            if job.compile_only:
                COMPILERS.get(job.executor, COMPILERS["graph"])(mod, job.target)
            else:
                params = [param.name_hint for param in mod["main"].params]
                run_inputs(job, compiled(mod, job.executor, job.target), params, outcome)
    return outcome


REQUESTS = RelayRequests()
