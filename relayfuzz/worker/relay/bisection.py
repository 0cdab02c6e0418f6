"""Finds the TIR pass after which a program's one kernel gives the wrong result that was seen."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice, permutations
from typing import Any

import numpy as np
import tvm
from tvm import relay

from relayfuzz.worker.protocol import Job
from relayfuzz.worker.relay.evaluation import Evaluation, computation_of
from relayfuzz.worker.steps import module_of

MAX_ELEMENTS = 256
MAX_ORDERS = 6


def miscompiling_pass(job: Job, wrong: Any) -> str | None:
    """Return the pass after which the kernel gives exactly `wrong`, and before which not."""
    inputs = list(job.input_sets[0].values())
    if any(x.size > MAX_ELEMENTS for x in [*inputs, wrong]):
        return None
    stages = kernel_by_pass(job)
    *params, result = (stages[0][1].buffer_map[param].data.name for param in stages[0][1].params)
    # Fusion picks the order of a kernel's parameters. A wrong guess does not end in `wrong`.
    for order in islice(permutations(inputs, len(params)), MAX_ORDERS):
        verdicts = []
        for name, kernel in stages:
            memory = {param: x.flatten() for param, x in zip(params, order)}
            memory[result] = np.zeros(wrong.size, wrong.dtype)
            with suppress(Exception), np.errstate(all="ignore"):
                Evaluation(memory).run(computation_of(kernel))
                verdicts.append((name, np.array_equal(memory[result], wrong.flat)))
        innocent = [index for index, (_, is_wrong) in enumerate(verdicts) if not is_wrong]
        if innocent and innocent[-1] + 1 < len(verdicts):
            return verdicts[innocent[-1] + 1][0]
    return None


def kernel_by_pass(job: Job) -> list[tuple[str, Any]]:
    """Compile the job, and return each TIR pass with the kernel after it, if there is just one."""
    stages = []

    @tvm.instrument.pass_instrument
    class Recorder:
        def run_after_pass(self, mod: Any, info: Any) -> None:
            kernels = [function for _, function in mod.functions.items()]
            if info.name.startswith("tir.") and len(kernels) == 1:
                stages.append((str(info.name), kernels[0]))

    mod = module_of(job)
    with tvm.transform.PassContext(**job.context, instruments=[Recorder()]):
        relay.build(mod, target=job.target)
    return stages
