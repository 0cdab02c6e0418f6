"""What users wait for, and how relayfuzz's own cost grows with the size of a program.

python -m benchmarks.waits [--runs 5] [--no-commands] [--no-growth]
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

import relayfuzz
from relayfuzz.execute.engine import engines_of
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.inputs import more_inputs
from relayfuzz.generate.programs import grow, rng_for
from relayfuzz.judge.outputs import Reference, mismatches
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import FRONTENDS
from relayfuzz.render.script import module_script
from relayfuzz.store.reading import read_campaign
from relayfuzz.worker.protocol import Outcome

ROOT = Path(__file__).parents[1]
RELAYFUZZ = (sys.executable, "-m", "relayfuzz")
TARGET_SECONDS = {
    "--help": 0.3,
    "status campaign": 0.3,
    "report campaign": None,
    "replay corpus/examples/argmax_of_lowest.yaml": 3,
    "replay corpus/examples/torch_add_alpha.yaml": 3,
    "replay corpus/examples": None,
    "generate --out cases": None,
    "doctor": None,
}
FIRST_FINDING_SECONDS = 30
SIZES = (40, 100, 200, 400)
STAGES = ("generator", "reference", "render", "comparison")


def spread(figures: Sequence[float]) -> str:
    return f"{median(figures):.2f} ({min(figures):.2f} to {max(figures):.2f})"


@contextmanager
def users_folder() -> Iterator[Path]:
    """A new one for each run, with the examples and a small campaign."""
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(ROOT / "corpus/examples", Path(name, "corpus/examples"))
        shutil.copytree(ROOT / "tests/store/format_1", Path(name, "campaign"))
        yield Path(name)


def seconds_for(arguments: Sequence[str], folder: Path) -> float:
    """From the start of the interpreter. Exit status 1 means a finding, and is no failure."""
    start = time.perf_counter()
    ended = subprocess.run([*RELAYFUZZ, *arguments], cwd=folder, capture_output=True, text=True)
    if ended.returncode not in (0, 1) or "Traceback" in ended.stderr:
        sys.exit(f"relayfuzz {' '.join(arguments)} failed:\n{ended.stdout}{ended.stderr}")
    return time.perf_counter() - start


def wait_for_command(command: str) -> float:
    with users_folder() as folder:
        return seconds_for(command.split(), folder)


def wait_for_finding(seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [*RELAYFUZZ, "fuzz", "--time=10m", f"--seed={seed}", f"--out={folder}"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as campaign:
            while not has_finding(Path(folder)):
                if campaign.poll() is not None:
                    sys.exit(f"the campaign of seed {seed} ended without a finding")
                time.sleep(0.2)
            campaign.terminate()
            return time.perf_counter() - start


def has_finding(folder: Path) -> bool:
    builds = read_campaign(folder) if any(folder.glob("findings/*")) else []
    return any(entry.finding.kind != "undefined" for build in builds for entry in build.entries)


def show_commands(runs: int) -> None:
    def show(name: str, seconds: list[float], target: float | None) -> None:
        verdict = f"{target}, {'met' if median(seconds) <= target else 'missed'}" if target else ""
        print(f"| {name} | {spread(seconds)} | {verdict} |", flush=True)

    compileall.compile_dir(Path(relayfuzz.__file__).parent, quiet=1)  # As an installation does.
    print(f"| wait | wall s: median (range) of {runs} | target |\n| --- | --- | --- |")
    for command, target in TARGET_SECONDS.items():
        show(f"`{command}`", [wait_for_command(command) for _ in range(runs)], target)
    seconds = [wait_for_finding(seed) for seed in range(runs)]
    show("`fuzz`, to its first finding", seconds, FIRST_FINDING_SECONDS)


def own_cost(source: str, size: int, seed: int) -> list[float]:
    """CPU milliseconds an operator, by stage. The reference's values stand in for TVM's."""
    clock = [time.process_time()]
    grow(
        builder := ProgramBuilder(rng_for(seed, size), GeneratorConfig(source, max_nodes=size)),
        size,
    )
    program = builder.program()
    case = Case(program, Run(), tuple(more_inputs(builder, program)))
    clock.append(time.process_time())
    references = [Reference(variant) for variant in case.variants]
    clock.append(time.process_time())
    module_script(case)
    clock.append(time.process_time())
    results = [[r.outputs[name].native for name in program.outputs] for r in references]
    outcomes = dict.fromkeys(engines_of(case.run), Outcome("ran", results=results))
    for variant, reference in enumerate(references):
        list(mismatches(case, variant, reference, outcomes))
    clock.append(time.process_time())
    return [1000 * (end - start) / len(program.nodes) for start, end in pairwise(clock)]


def show_growth(runs: int) -> None:
    print(f"Our own CPU milliseconds an operator, without TVM: median (range) of {runs} programs.")
    print(f"\n| source | operators | {' | '.join(STAGES)} | all |")
    print("| --- " * (len(STAGES) + 3) + "|")
    for source in FRONTENDS:
        own_cost(source, SIZES[0], -1)  # The first program pays for imports.
        for size in SIZES:
            costs = [own_cost(source, size, seed) for seed in range(runs)]
            columns = [*zip(*costs, strict=True), [sum(stages) for stages in costs]]
            print(f"| {source} | {size} | {' | '.join(map(spread, columns))} |", flush=True)


def main(
    runs: Annotated[int, typer.Option(min=1)] = 5, commands: bool = True, growth: bool = True
) -> None:
    if commands:
        show_commands(runs)
        print()
    if growth:
        show_growth(runs)


if __name__ == "__main__":
    typer.run(main)
