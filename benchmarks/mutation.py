"""Plants faults in real TVM, and measures how many a default campaign finds, and how often each.

python -m benchmarks.mutation --seed N [--tvm upstream] [--time 20m]
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

import typer

from benchmarks.planting import Fault, interpreter, relax_pools, relay_pools
from relayfuzz.backends.relax import install
from relayfuzz.casefile.load import load_case
from relayfuzz.execute.engine import engines_of
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.judge.judging import judge
from relayfuzz.operators.dynamic import DYNAMIC
from relayfuzz.program.backend import Backend, backend_named
from relayfuzz.store.identity import Identity
from relayfuzz.store.reading import read_campaign
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import Unconfirmed, reproduce

DRAWS = {"relay": relay_pools.draw_faults, "upstream": relax_pools.draw_faults}
SOURCES = {"relay": "relay,torch", "upstream": "relay,relax,torch"}
"""The default sources but for ONNX, in whose converters no fault is planted."""


def striking(faulty: Worker, sound: Worker, case) -> set[int]:
    """The planted faults that a finding's case meets; none if it fails without them too."""
    symptoms = [{f.symptom for f in judge(worker, case).failures} for worker in (faulty, sound)]
    if symptoms[0] <= symptoms[1]:
        return set()
    faulty.refresh()
    execution = Execution(faulty, case)
    log = "".join(outcome.log for outcome in execution.run(engines_of(case.run)))
    return set(map(int, re.findall(r"planted fault (\d+) strikes", log)))


def aimed_at(fault: Fault, backend: Backend) -> GeneratorConfig | None:
    """Return the config of short programs that may meet a fault, if one can be aimed at it."""
    if fault.is_in_converter or fault.op == "If":
        return None
    plain = GeneratorConfig(backend.native_source, backend=backend)
    if fault.place == "pass" and fault.after:  # The executors that fuse apply this pass anyway.
        ops = [op for op in plain.frontend.operators if op.endswith(f".{fault.after}")]
        return replace(plain, ops=tuple(ops), max_nodes=4)
    if fault.place == "pass":
        return replace(plain, passes=(fault.op,), max_nodes=4)
    if fault.symbolic:
        return replace(plain, ops=(fault.op, DYNAMIC), max_nodes=2)
    return replace(plain, ops=(fault.op,), max_nodes=1)


def own_identity(faulty: Worker, sound: Worker, fault: Fault, index: int) -> Identity | None:
    """The identity that a missed fault gets when it is aimed at."""
    config = aimed_at(fault, sound.toolchain.backend)
    for seed in range(30 if config else 0):
        case = draw_case(Random(seed), config)
        if striking(faulty, sound, case) == {index}:
            failure = judge(faulty, case).failures[0]
            try:
                return investigate(
                    faulty, reproduce(faulty, failure.case, failure.symptom)
                ).finding.identity
            except Unconfirmed:
                continue
    return None


def main(
    seed: int = 0, time: str = "20m", jobs: int = 2, out: Path | None = None, tvm: str = "relay"
) -> None:
    if tvm not in DRAWS:
        raise typer.BadParameter(f"--tvm is one of {', '.join(DRAWS)}")
    backend = backend_named(tvm)
    site = install.location() if backend.is_current else None
    if site:
        install.install()
    out = out or Path(tempfile.mkdtemp(prefix="mutation-"))
    out.mkdir(parents=True, exist_ok=True)
    faults = DRAWS[tvm](Random(seed))
    python = interpreter(out, *faults, site=site)
    options = {"time": time, "jobs": jobs, "seed": seed, "target": "llvm", "tvm-python": python}
    options |= {"tvm": tvm, "source": SOURCES[tvm], "out": out}
    arguments = [f"--{name}={value}" for name, value in options.items()]
    subprocess.run([sys.executable, "-m", "relayfuzz", "fuzz", *arguments], check=False)
    (results,) = read_campaign(out)
    found = defaultdict(list)
    with (
        Worker(Toolchain(python, backend=backend)) as faulty,
        Worker(Toolchain(backend=backend)) as sound,
    ):
        for entry in results.entries:
            for index in striking(faulty, sound, load_case(out / entry.dir / "case.yaml")):
                found[index].append(entry.finding)
        bugs = [entry.finding.identity for entry in results.entries]
        missed = [index for index in range(len(faults)) if not found[index]]
        aimed = {i: own_identity(faulty, sound, faults[i], i) for i in missed}
        merged = [i for i, own in aimed.items() if own and any(bug.explains(own) for bug in bugs)]
    for index, fault in enumerate(faults):
        print(f"{len(found[index])} {fault}{' MERGED' * (index in merged)}")
        for finding in found[index]:
            print(f"    {finding.title}")
    count, findings = len(faults) - len(missed), {f.id for group in found.values() for f in group}
    print(f"found {count} of {len(faults)} in {results.tally['cpu_seconds']:.0f} CPU seconds")
    print(f"{len(findings) / max(count, 1):.2f} findings a cause; {len(merged)} merged")


if __name__ == "__main__":
    typer.run(main)
