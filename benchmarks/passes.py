"""Which of TVM's passes the generated programs set off, and how soon.

    python -m benchmarks.passes [--minutes 10] [--seed 0]

A pass counts for a program if the module's structural hash differs after it. Each program is
compiled once: for the vm if it needs the vm, and otherwise for the graph executor.
"""

from collections import Counter
from dataclasses import replace
from itertools import count

import typer

from relayfuzz.execute.engine import Engine
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.program.case import Case
from relayfuzz.triage.reduction import cpu_clock
from relayfuzz.worker.protocol import Probe

REWRITES = """
    ToBasicBlockNormalForm RemoveUnusedFunctions QnnLegalize Legalize SimplifyInference EtaExpand
    EliminateCommonSubexpr CombineParallelConv2d CombineParallelDense CombineParallelBatchMatmul
    FoldConstant BackwardFoldScaleAxis ForwardFoldScaleAxis SimplifyExpr CanonicalizeCast
    CanonicalizeOps FlattenAtrousConv AlterOpLayout SimplifyExprPostAlterOp FuseOps ToANormalForm
    LambdaLift DeadCodeElimination ManifestLifetimes
"""
"""The passes of Relay's default pipelines that can change a program on the llvm target."""


def passes_that_change(worker: Worker, case: Case) -> set[str]:
    """Optional passes are left out, as they would do the default ones' work for them."""
    execution = Execution(worker, replace(case.with_run(passes=()), more_inputs=()))
    for executor in ("graph", "vm", "debug"):
        engine = Engine(executor, "llvm", case.run.opt_level)
        if not any(execution.skip_reasons(engine)):
            return set(execution.run([engine], Probe.PASSES)[0].probes.get(Probe.PASSES, ()))
    return set()


def main(minutes: float = 10, seed: int = 0) -> None:
    """It stops early once every rewrite has fired."""
    counts: Counter[str] = Counter()
    firsts: dict[str, float] = {}
    with Worker(Toolchain()) as worker:
        for number in count():
            case = draw_case(rng_for(seed, number), GeneratorConfig())
            counts.update(changed := passes_that_change(worker, case))
            firsts = dict.fromkeys(changed, cpu_clock(worker)) | firsts
            if cpu_clock(worker) > 60 * minutes or firsts.keys() >= set(REWRITES.split()):
                break
    print("| pass | programs changed | first at, CPU s |\n| --- | --- | --- |")
    for name in [*REWRITES.split(), *sorted(counts.keys() - set(REWRITES.split()))]:
        first = f"{firsts[name]:.0f}" if name in firsts else "not seen"
        print(f"| {name} | {counts[name]} | {first} |")
    print(f"\n{number + 1} programs")


if __name__ == "__main__":
    typer.run(main)
