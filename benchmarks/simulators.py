"""Holds the CUDA simulator against Oclgrind, on the same Relay programs and the same schedules.

python -m benchmarks.simulators [--programs 100] [--seed 1] [--out DIR]

It needs `relayfuzz setup cuda` and `relayfuzz setup opencl`. The two targets have different code
generators, so a difference may be TVM's and not a simulator's: each such case is saved, to be read.
"""

import tempfile
from collections import Counter
from pathlib import Path

import typer

from relayfuzz.casefile.dump import dump_case
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge_once
from relayfuzz.program.tensors import DTYPES

TARGETS = ("cuda", "opencl")
CONFIG = GeneratorConfig(
    dtypes=tuple(dtype for dtype in DTYPES if "float16" not in dtype),
    targets=TARGETS,
    max_nodes=4,
    leaves_domain=False,
)


def main(programs: int = 100, seed: int = 1, out: Path | None = None) -> None:
    out = out or Path(tempfile.mkdtemp())
    out.mkdir(parents=True, exist_ok=True)
    tally = Counter[tuple[str, ...]]()
    with Worker(Toolchain()) as worker:
        if not all(worker.require(target).simulated for target in TARGETS):
            raise SystemExit("Both targets must be simulated: hide any GPU.")
        for number in range(programs):
            case = draw_case(rng_for(seed, number), CONFIG).with_run(executors=("graph",))
            results = list(judge_once(worker, case).results.values())
            statuses = tuple(result.status for result in results)
            tally[statuses] += 1
            if len(set(statuses)) > 1:
                (path := out / f"{number}.yaml").write_text(dump_case(case))
                print(path, *(f"{r.status} {r.note:.120}" for r in results), sep=" | ", flush=True)
    print("| simulator | Oclgrind | programs |\n| --- | --- | --- |")
    for statuses, count in tally.most_common():
        print("|", " | ".join(statuses), "|", count, "|")


if __name__ == "__main__":
    typer.run(main)
