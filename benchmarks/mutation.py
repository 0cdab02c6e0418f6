"""Plants faults in real TVM, and measures how many a default campaign finds, and how often each.

python -m benchmarks.mutation --seed N [--time 20m]
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import typer

from benchmarks.planting import Fault, interpreter
from relayfuzz.casefile.load import load_case
from relayfuzz.execute.engine import engines_of
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.judge.judging import judge
from relayfuzz.store.identity import Identity
from relayfuzz.store.reading import read_campaign
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import Unconfirmed, reproduce

KERNELS = """sin cos tan tanh atan exp log log2 sqrt rsqrt sigmoid erf sinh cosh floor ceil trunc
sign abs minimum maximum bitwise_not bitwise_or bitwise_xor right_shift logical_xor logical_or
not_equal greater_equal nn.leaky_relu reverse tile repeat stack nn.batch_flatten""".split()
BY_DTYPE = "subtract bitwise_and transpose concatenate strided_slice where clip nn.relu".split()
BY_ATTRIBUTE = [
    ("nn.avg_pool2d", "count_include_pad"),
    ("nn.avg_pool1d", "count_include_pad"),
    ("nn.max_pool2d", "ceil_mode"),
    ("argmin", "select_last_index"),
    ("cumsum", "exclusive"),
    ("prod", "keepdims"),
    ("min", "exclude"),
    ("argsort", "is_ascend"),
]
REWRITES = [
    ("multiply", "add"),
    ("add", "multiply"),
    ("divide", "multiply"),
    ("sum", "cast"),
    ("reshape", "transpose"),
    ("nn.bias_add", "nn.dense"),
    ("negative", "cast"),
]
CONVERTERS = """gelu silu softplus hardswish elu celu selu log1p softmax layer_norm linear flip
tril cumsum lerp addcmul""".split()


def draw_faults(rng: Random) -> list[Fault]:
    """Forty, no two of them in one operator."""
    effects = ["off"] * 8 + ["off in the last element"] * 4 + ["raise"] * 2 + ["segfault", "abort"]
    dtypes = ["int8", "int16", "int64", "uint8", "uint32"]
    return [
        *map(Fault, rng.sample(KERNELS, len(effects)), effects),
        *(Fault(op, "off", dtype=rng.choice(dtypes)) for op in rng.sample(BY_DTYPE, 6)),
        *(Fault(op, "ignore attribute", attr=attr) for op, attr in rng.sample(BY_ATTRIBUTE, 5)),
        *(Fault(op, "off", after=after) for op, after in rng.sample(REWRITES, 4)),
        *(Fault(f"aten::{name}", "off") for name in rng.sample(CONVERTERS, 7)),
        Fault(rng.choice(["less", "greater"]), "or equal"),
        Fault("If", "swap branches"),
    ]


def striking(faulty: Worker, sound: Worker, case) -> set[int]:
    """The planted faults that a finding's case meets; none if it fails without them too."""
    symptoms = [{f.symptom for f in judge(worker, case).failures} for worker in (faulty, sound)]
    if symptoms[0] <= symptoms[1]:
        return set()
    faulty.refresh()
    execution = Execution(faulty, case)
    log = "".join(outcome.log for outcome in execution.run(engines_of(case.run)))
    return set(map(int, re.findall(r"planted fault (\d+) strikes", log)))


def own_identity(faulty: Worker, sound: Worker, fault: Fault, index: int) -> Identity | None:
    """The identity that a missed fault gets when it is aimed at."""
    for seed in range(30 if not fault.op.startswith(("aten::", "If")) else 0):
        case = draw_case(Random(seed), GeneratorConfig(ops=(fault.op,), max_nodes=1))
        if striking(faulty, sound, case) == {index}:
            failure = judge(faulty, case).failures[0]
            try:
                return investigate(
                    faulty, reproduce(faulty, failure.case, failure.symptom)
                ).finding.identity
            except Unconfirmed:
                continue
    return None


def main(seed: int = 0, time: str = "20m", jobs: int = 2, out: Path | None = None) -> None:
    out = out or Path(tempfile.mkdtemp(prefix="mutation-"))
    out.mkdir(parents=True, exist_ok=True)
    faults = draw_faults(Random(seed))
    python = interpreter(out, *faults)
    options = {"time": time, "jobs": jobs, "seed": seed, "target": "llvm", "tvm-python": python}
    arguments = [f"--{name}={value}" for name, value in {**options, "out": out}.items()]
    subprocess.run([sys.executable, "-m", "relayfuzz", "fuzz", *arguments], check=False)
    (results,) = read_campaign(out)
    found = defaultdict(list)
    with Worker(Toolchain(python)) as faulty, Worker(Toolchain()) as sound:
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
