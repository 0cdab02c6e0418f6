"""Puts the shortcuts into TVM for the length of one job. docs/speed.md says why each is sound."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Callable
from unittest.mock import patch

import tvm

from relayfuzz.worker import kernels, overheads, structure
from relayfuzz.worker.hooks import BUILD_LOWERED, Interpreter, Passes
from relayfuzz.worker.protocol import Job


@contextmanager
def taken(job: Job) -> Iterator[list[Any]]:
    """Gives the instruments that the job's PassContext needs."""
    with ExitStack() as stack:
        instruments = []
        if job.shortcuts:
            for (holder, name), stand_in in overheads.stand_ins().items():
                stack.enter_context(patch.object(holder, name, stand_in, create=True))
        if job.shortcuts and may_reuse_kernels(job):
            instruments.append(passes := Passes())
            interpreter = Interpreter(passes if job.executor == "debug" else None)
            stack.enter_context(function_replaced("target.build.llvm", passes.put_kernels_back))
            stack.enter_context(function_replaced("relay.backend.build", interpreter.build))
        yield instruments


def may_reuse_kernels(job: Job) -> bool:
    """A library that is exported, or that imports device code, has to be LLVM's own."""
    on_cpu = job.target.split()[0] == "llvm" and job.executor in ("debug", "graph", "vm")
    has_hooks = all([BUILD_LOWERED, kernels.BUILD_LLVM, kernels.BUILD_STACKVM])
    is_plain_run = not (job.watch_passes or job.compile_only)
    return on_cpu and is_plain_run and has_hooks and structure.is_exact()


@contextmanager
def function_replaced(name: str, stand_in: Callable[..., Any]) -> Iterator[None]:
    original = tvm.get_global_func(name)
    tvm.register_func(name, stand_in, override=True)
    try:
        yield
    finally:
        tvm.register_func(name, original, override=True)
