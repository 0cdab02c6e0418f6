"""Shows that the fast path changes nothing: the same bits, and the same errors.

python -m benchmarks.fast_path [--programs 200] [--max-nodes 8] [--seed 0]
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.crash import Crash
from relayfuzz.judge.judging import judge
from relayfuzz.worker.protocol import Job, Outcome

TORCH_EVERY = 5
REPORT_EVERY = 10
CLOCK = r"\[\d\d:\d\d:\d\d\]"


class Twins(Worker):
    """A worker that has a second one repeat each job, without the fast path."""

    def __init__(self, libraries: Collection[str]) -> None:
        super().__init__(Toolchain(), libraries)
        self.plain = Worker(Toolchain(fast_path=False), libraries)
        self.kinds: Counter[str] = Counter()
        self.differences: list[str] = []
        self.comparing = 0.0
        """The CPU seconds of this process that went on the second worker."""

    def __exit__(self, *exception: object) -> None:
        self.plain.__exit__()
        super().__exit__()

    def run(self, jobs: Sequence[Job]) -> list[Outcome]:
        outcomes = super().run(jobs)
        start = time.process_time()
        for job, outcome, other in zip(jobs, outcomes, self.plain.run(jobs), strict=True):
            fast, plain = essence(outcome), essence(other)
            self.kinds[outcome.kind] += 1
            if aspects := [aspect for aspect in fast if fast[aspect] != plain.get(aspect)]:
                sides = [f"{side.get(aspects[0])!r:.300}" for side in (fast, plain)]
                self.differences.append(f"{job.executor}, {aspects[0]}: {' against '.join(sides)}")
        self.comparing += time.process_time() - start
        return outcomes


def essence(outcome: Outcome) -> dict[str, Any]:
    """All of an outcome that a verdict rests on."""
    crash = Crash.of(outcome, RELAY) if outcome.error else None
    return {
        "kind": outcome.kind,
        "stage": outcome.stage,
        "error": crash and (re.sub(CLOCK, "", crash.message), crash.site, crash.signature),
        "bits": [[(x.dtype, x.shape, x.tobytes()) for x in xs] for xs in outcome.results],
        "unsteady inputs": sorted(outcome.changed),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=200)
    parser.add_argument("--max-nodes", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    differing = 0
    with Twins(["torch"]) as twins:
        for number in range(options.programs):
            config = GeneratorConfig(
                "relay" if number % TORCH_EVERY else "torch", max_nodes=options.max_nodes
            )
            verdict = judge(twins, draw_case(rng_for(options.seed, number), config)).verdict
            for difference in twins.differences:
                print(f"program {number} ({verdict}): {difference}", flush=True)
            differing += bool(twins.differences)
            twins.differences.clear()
            if (number + 1) % REPORT_EVERY == 0 or number + 1 == options.programs:
                kinds = ", ".join(f"{count} {kind}" for kind, count in twins.kinds.most_common())
                print(f"{differing} of {number + 1} programs differ; jobs: {kinds}", flush=True)
    return int(differing > 0)


if __name__ == "__main__":
    raise SystemExit(main())
