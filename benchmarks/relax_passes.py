"""How soon the default programs make each of Relax's passes fire, and which passes are left out.

    python -m benchmarks.relax_passes [--minutes 10] [--seed 0]

A pass fires if the module's structural hash differs after it. Many passes end by tidying the
bindings, so both sides are tidied first, except for the passes that do the tidying. Each program
is also compiled and run once, on `bytecode`.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import count

import typer

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax.passes import LEFT_OUT, PASSES, applying
from relayfuzz.execute.engine import Engine
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.program.case import Case
from relayfuzz.triage.reduction import cpu_clock

TIDYING = ("CanonicalizeBindings", "DeadCodeElimination")
HASHING = f"""
import tvm_ffi
def hash_of(mod, tidies):
    for name in {TIDYING} * tidies:
        mod = getattr(relax.transform, name)()(mod)
    return tvm_ffi.structural_hash(mod, map_free_vars=True)
"""


def passes_that_fire(worker: Worker, case: Case) -> set[str]:
    execution, engine = Execution(worker, case), Engine("bytecode", "llvm", 3)
    if any(execution.skip_reasons(engine)):
        return set()
    script = execution.job.script.replace("\nbb = ", f"{HASHING}\nbb = ", 1)
    for name in case.run.passes:
        call, now = applying(name)[0], f"hash_of(mod, {name not in TIDYING})"
        watched = f"before = {now}\n{call}\nprint('fired', {name!r}) if before != {now} else None"
        script = script.replace(call, watched)
    execution.job = replace(execution.job, script=script)
    return set(re.findall(r"^fired (\S+)", execution.run([engine])[0].log, re.M))


def main(minutes: float = 10, seed: int = 0) -> None:
    """It stops early once every pass has fired."""
    applied, fired, firsts = Counter(), Counter(), {}
    with Worker(Toolchain(backend=RELAX)) as worker:
        for number in count():
            case = draw_case(rng_for(seed, number), GeneratorConfig("relax", backend=RELAX))
            worker.refresh_if_damaged()
            applied.update(case.run.passes)
            fired.update(changed := passes_that_fire(worker, case.with_program(case.program)))
            firsts = dict.fromkeys(changed, cpu_clock(worker)) | firsts
            if cpu_clock(worker) > 60 * minutes or firsts.keys() >= PASSES.keys():
                break
    print("| pass | applied | fired | first at, CPU s |\n| --- | --- | --- | --- |")
    for name in sorted(PASSES, key=lambda name: firsts.get(name, float("inf"))):
        first = f"{firsts[name]:.0f}" if name in firsts else "not seen"
        print(f"| {name} | {applied[name]} | {fired[name]} | {first} |")
    print(f"\n{number + 1} programs\n\n| left out | as |\n| --- | --- |")
    for reason, names in LEFT_OUT.items():
        print(f"| {', '.join(names.split())} | {reason} |")


if __name__ == "__main__":
    typer.run(main)
