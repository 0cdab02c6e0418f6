"""Patches the fast path into TVM for the length of one job."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Callable

import tvm

from relayfuzz.worker.protocol import Job
from relayfuzz.worker.relay.fast_path import cache_key, kernels, overheads
from relayfuzz.worker.relay.fast_path.hooks import BUILD_LOWERED, DebugKernels, Passes


@contextmanager
def fast_path(job: Job) -> Iterator[list[Any]]:
    """Patch TVM if the job allows it, and yield the instruments that its PassContext needs."""
    with ExitStack() as stack:
        instruments = []
        if job.fast_path:
            for (holder, name), stand_in in overheads.stand_ins().items():
                stack.enter_context(attribute_replaced(holder, name, stand_in))
        if job.fast_path and may_reuse_kernels(job):
            instruments.append(passes := Passes())
            interpreter = DebugKernels(passes if job.executor == "debug" else None)
            stack.enter_context(function_replaced("target.build.llvm", passes.put_kernels_back))
            stack.enter_context(function_replaced("relay.backend.build", interpreter.build))
        yield instruments


def may_reuse_kernels(job: Job) -> bool:
    """Return whether the job can use cached kernels.

    A library that is exported, or that imports device code, has to be LLVM's own.
    """
    on_cpu = job.target.split()[0] == "llvm" and job.executor in ("debug", "graph", "vm")
    has_hooks = all([BUILD_LOWERED, kernels.BUILD_LLVM, kernels.BUILD_STACKVM])
    is_plain_run = not (job.probes or job.compile_only)
    return on_cpu and is_plain_run and has_hooks and cache_key.is_exact()


@contextmanager
def attribute_replaced(holder: Any, name: str, stand_in: Any) -> Iterator[None]:
    original = getattr(holder, name)
    setattr(holder, name, stand_in)
    try:
        yield
    finally:
        setattr(holder, name, original)


@contextmanager
def function_replaced(name: str, stand_in: Callable[..., Any]) -> Iterator[None]:
    """Replace one of TVM's global functions for the length of the block."""
    original = tvm.get_global_func(name)
    tvm.register_func(name, stand_in, override=True)
    try:
        yield
    finally:
        tvm.register_func(name, original, override=True)
