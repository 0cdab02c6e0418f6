"""Operators checked a wall second, with `--jobs 2` against `--jobs 1` on the same seed.

    python -m benchmarks.jobs [--programs 200] [--seed 0] [--runs 3] [--time TIME]

Both sides get the same number of programs, and shrink all that fails. With --time they get the same
time in its place. That is less fair: programs grow and new findings thin out as a campaign goes
on, so the side that gets further has other work.
"""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.waits import seconds_for, spread
from relayfuzz.store.reading import read_campaign

HEADER = """\
| seed | jobs | wall s | busy cores | programs | operators checked | a wall s | against one job |
| --- | --- | --- | --- | --- | --- | --- | --- |"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    programs: float
    operators: float

    @property
    def rate(self) -> float:
        return self.operators / self.seconds

    def row(self, seed: int, jobs: int, alone: "Timing") -> str:
        return (
            f"| {seed} | {jobs} | {self.seconds:.1f} | {self.cpu_seconds / self.seconds:.2f} "
            f"| {self.programs:,.0f} | {self.operators:,.0f} | {self.rate:.1f} "
            f"| {self.rate / alone.rate:.2f} |"
        )


def timed(seed: int, jobs: int, limit: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        options = [limit, f"--seed={seed}", f"--jobs={jobs}", "--target=llvm", f"--out={folder}"]
        seconds = seconds_for(["fuzz", *options], Path(folder))
        (results,) = read_campaign(Path(folder))
    tally = results.tally
    if not tally["operators_checked"]:
        raise typer.BadParameter(f"{limit} is too little to check an operator")
    return Timing(seconds, tally["cpu_seconds"], tally["programs"], tally["operators_checked"])


def main(
    programs: int = 200,
    seed: int = 0,
    runs: Annotated[int, typer.Option(min=1, help="Each has the next seed.")] = 3,
    time: Annotated[str | None, typer.Option(help="Such as 5m, in place of --programs.")] = None,
) -> None:
    limit = f"--time={time}" if time else f"--programs={programs}"
    print(HEADER)
    ratios = []
    for this_seed in range(seed, seed + runs):
        one, two = (timed(this_seed, jobs, limit) for jobs in (1, 2))
        print(one.row(this_seed, 1, one), two.row(this_seed, 2, one), sep="\n", flush=True)
        ratios.append(two.rate / one.rate)
    print(f"\nTwo jobs against one, median (range) of {runs}: {spread(ratios)}")


if __name__ == "__main__":
    typer.run(main)
