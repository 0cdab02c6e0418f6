"""CPU time of the worker against a plain `create_executor` loop, on the same programs.

    python -m benchmarks.speed [--source relay] [--programs 40] [--max-nodes 40] [--seeds 0 1 2]

Each seed starts new workers, with empty caches. The two take turns job by job, so that a loaded
machine slows both alike. Importing TVM is left out on both sides.
"""

import argparse
import time
from dataclasses import astuple, dataclass

from benchmarks.fast_path import Twins
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.operators import operators_of

HEADER = """\
| seed | plain, CPU s | worker, CPU s | ratio | own share | operators a CPU s | jobs that differ |
| --- | --- | --- | --- | --- | --- | --- |"""


@dataclass(frozen=True)
class Timing:
    plain: float
    fast: float
    own: float
    """The generator, the reference and the judge."""
    operators: int
    differences: int

    def row(self, name: str) -> str:
        spent = self.fast + self.own
        return (
            f"| {name} | {self.plain:.1f} | {self.fast:.1f} | {self.plain / self.fast:.2f} "
            f"| {self.own / spent:.1%} | {self.operators / spent:.1f} | {self.differences} |"
        )


def timed(config: GeneratorConfig, seed: int, programs: int) -> Timing:
    operators_of(config.source)
    with Twins(config.frontend.libraries) as twins:
        assert twins.build == twins.plain.build  # Both have started now.
        before = twins.plain.cpu_seconds(), twins.cpu_seconds(), time.process_time()
        cases = (draw_case(rng_for(seed, number), config) for number in range(programs))
        operators = sum(len(judge(twins, case).checked) for case in cases)
        after = twins.plain.cpu_seconds(), twins.cpu_seconds(), time.process_time()
    plain, fast, own = (end - start for start, end in zip(before, after, strict=True))
    return Timing(plain, fast, own - twins.comparing, operators, len(twins.differences))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", choices=["relay", "torch"], default="relay")
    parser.add_argument("--programs", type=int, default=40)
    parser.add_argument("--max-nodes", type=int, default=40)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    options = parser.parse_args()
    config = GeneratorConfig(options.source, max_nodes=options.max_nodes)
    print(HEADER)
    timings = []
    for seed in options.seeds:
        timings.append(timed(config, seed, options.programs))
        print(timings[-1].row(str(seed)), flush=True)
    print(Timing(*map(sum, zip(*map(astuple, timings), strict=True))).row("all"))


if __name__ == "__main__":
    main()
