"""Runs one job, and turns whatever happens into an outcome."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import Any

import tvm

from relayfuzz.worker import gpu, shortcuts
from relayfuzz.worker.executors import compiled
from relayfuzz.worker.gpu.compile_only import COMPILERS
from relayfuzz.worker.protocol import Job, Outcome
from relayfuzz.worker.steps import module_of, pass_watcher, recording, run_inputs


def run(job: Job) -> Outcome:
    os.environ.update(job.environment)
    if (kind := job.target.split()[0]) != "llvm":
        gpu.enable(kind)
    with shortcuts.taken(job) as instruments:
        outcome = attempt(job, instruments)
    # StackVM words a kernel's complaint in its own way.
    if job.shortcuts and "stackvm" in outcome.error.lower():
        return run(replace(job, shortcuts=False))
    return outcome


def attempt(job: Job, instruments: list[Any]) -> Outcome:
    outcome = Outcome("compiled" if job.compile_only else "ran", "script")
    if job.watch_passes:
        instruments = [*instruments, pass_watcher(outcome.passes, tvm.ir.structural_hash)]
    with recording(outcome):
        mod = module_of(job)
        outcome.stage = "compile"
        # The debug executor compiles when it is called, so the context stays open throughout.
        with tvm.transform.PassContext(**job.context, instruments=instruments):
            if job.compile_only:
                COMPILERS.get(job.executor, COMPILERS["graph"])(mod, job.target)
            else:
                params = [param.name_hint for param in mod["main"].params]
                run_inputs(job, compiled(mod, job.executor, job.target), params, outcome)
    return outcome
