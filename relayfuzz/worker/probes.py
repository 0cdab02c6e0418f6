"""Probes watch a job as it runs, and report what they saw beside its outcome."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Callable

import tvm

from relayfuzz.worker.protocol import PASS_BEGINS, PASS_ENDS, Job, Outcome, Probe
from relayfuzz.worker.tracing import tracing


@contextmanager
def probing(job: Job, outcome: Outcome, structural_hash: Callable[..., int]) -> Iterator[list[Any]]:
    """Have the job's probes write into the outcome, and yield the pass instruments they need."""
    outcome.probes = {probe: [] for probe in job.probes}
    with ExitStack() as stack:
        instruments = []
        if Probe.PASSES in job.probes:
            instruments.append(pass_watcher(outcome.probes[Probe.PASSES], structural_hash))
        if Probe.LINES in job.probes:
            instruments.append(stack.enter_context(tracing(outcome.probes[Probe.LINES], outcome)))
        yield instruments


def pass_watcher(changing_passes: list[str], structural_hash: Callable[..., int]) -> Any:
    """Return an instrument that lists the passes which change the module, and logs every pass."""
    entered: list[tuple[int, int]] = []
    announce = functools.cache(functools.partial(print, flush=True))  # Each line once.

    def hash_of(mod: Any) -> int:
        """Hash only the functions: the graph executor gives a module an attribute with no hash."""
        return sum(structural_hash(f, map_free_vars=True) for _, f in mod.functions.items())

    @tvm.instrument.pass_instrument
    class Watcher:
        def run_before_pass(self, mod: Any, info: Any) -> None:
            # Listed at once, so that a pass that fails halfway is on the list.
            entered.append((len(changing_passes), hash_of(mod)))
            changing_passes.append(name := str(info.name))
            announce(f"{PASS_BEGINS}{name}")

        def run_after_pass(self, mod: Any, info: Any) -> None:
            position, before = entered.pop()
            announce(f"{PASS_ENDS}{info.name}")
            if before == hash_of(mod):
                del changing_passes[position]

    return Watcher()
