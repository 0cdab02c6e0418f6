"""relayfuzz against NNSmith on the same TVM: side by side, a core each, for the same CPU time.

    python -m benchmarks.peer [--minutes 20] [--seed 0] [--python PATH] [--out DIR]

`make .venv-peer/installed` builds NNSmith's environment. This needs Linux.
"""

import ctypes
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psutil
import typer

from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.execute.process import ENVIRONMENT, cpu_of
from relayfuzz.judge.crash import Crash
from relayfuzz.store.reading import read_campaign
from relayfuzz.store.records import Entry
from relayfuzz.worker.protocol import NATIVE_FRAME, Frame, Outcome

PR_SET_CHILD_SUBREAPER = 36
LONGER_THAN_ANY_BUDGET = "1000h"

NNSMITH = """
import functools, json, os, signal
import torch  # Before TVM, as the other order can segfault.
from nnsmith.cli import fuzz

torch.onnx.export = functools.partial(torch.onnx.export, dynamo=False)
journal = open("models.jsonl", "w", buffering=1)

class Journalled(fuzz.FuzzingLoop):
    def validate_and_report(self, testcase):
        ir, graph = testcase.model.torch_model.ir, testcase.model.onnx_model.graph
        factory = self.factory
        model = {
            "number": self.status.n_testcases,
            "operators": ir.n_compute_inst(),
            "onnx_nodes": sum(node.op_type != "Constant" for node in graph.node),
            "makers": {v: type(i.iexpr.op).__name__ for i in ir.insts for v in i.retvals()},
            "report": self.status.n_bugs,
            "log_offset": os.lseek(2, 0, os.SEEK_CUR),
            "compared": False,
            "passed": None,
        }

        def verify_results(*args, **kwargs):
            model["compared"] = True
            return type(factory).verify_results(factory, *args, **kwargs)

        factory.verify_results = verify_results
        print(json.dumps(model), file=journal)
        signal.setitimer(signal.ITIMER_PROF, 60)  # Or one hang would take the whole budget.
        model["passed"] = super().validate_and_report(testcase)
        signal.setitimer(signal.ITIMER_PROF, 0)
        print(json.dumps(model), file=journal)
        return model["passed"]

fuzz.FuzzingLoop = Journalled
fuzz.main()
"""
"""NNSmith's own loop, with a line in a journal before and after TVM gets each model."""

METHOD = """\
NNSmith has its defaults and the graph executor; relayfuzz runs three executors, and shrinks.
NNSmith's operators are those of every model that it compiled and compared, right or wrong.
relayfuzz's are those that feed a judged output, and its `undefined` findings are left out.

NNSmith's errors are grouped by their innermost frame and their message, less numbers, dtypes and
names. Its mismatches are grouped by what differs and by the operator that gives the wrong output.
On either side several groups may share a cause, or be false alarms: label them to count bugs."""

Model = dict[str, Any]
"""A line of the journal."""


@dataclass(frozen=True)
class Score:
    cpu_seconds: float
    programs: int
    operators: int
    reports: int
    causes: int

    @property
    def rate(self) -> float:
        return self.operators / self.cpu_seconds

    def row(self, name: str) -> str:
        return (
            f"| {name} | {self.cpu_seconds:.0f} | {self.programs:,} | {self.operators:,} "
            f"| {self.rate:.1f} | {self.reports:,} | {self.causes} |"
        )


def on_core(core: int, fuzzer: Callable[[], None]) -> float:
    """The CPU seconds of all that the fuzzer starts. Call this in a process of its own."""
    os.sched_setaffinity(0, {core})
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # So that orphans count too.
    fuzzer()
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return cpu_spent()


def cpu_spent() -> float:
    """By this process's descendants, living and dead."""
    dead, living = os.times(), psutil.Process().children(recursive=True)
    return dead.children_user + dead.children_system + sum(map(cpu_of, living))


def run_within(budget: float, command: list[str], log: Path, **options: Any) -> int | None:
    """The exit status, or None if the CPU budget ran out first."""
    with log.open("wb") as file:
        streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
        process = subprocess.Popen(command, **streams, **options)
    while process.poll() is None:
        if cpu_spent() >= budget:
            process.terminate()
            process.wait()
            return None
        time.sleep(1)
    return process.returncode


def run_relayfuzz(folder: Path, seed: int, budget: float) -> None:
    options = {"jobs": 1, "target": "llvm", "seed": seed, "time": LONGER_THAN_ANY_BUDGET}
    arguments = [f"--{name}={value}" for name, value in {**options, "out": folder}.items()]
    command, log = [sys.executable, "-m", "relayfuzz", "fuzz"], folder.with_suffix(".log")
    if run_within(budget, [*command, *arguments], log) is not None:
        sys.exit(f"relayfuzz ended early: see {log}")


def start_nnsmith(python: Path, folder: Path, budget: float, *options: str) -> int | None:
    folder.mkdir(parents=True)
    settings = ["model.type=onnx", "backend.type=tvm", "fuzz.root=reports", "hydra.run.dir=."]
    command = [str(python), "-W", "ignore", "-c", NNSMITH, *settings, *options]
    probe_cache = {"XDG_CACHE_HOME": str(python.parents[1] / "cache")}
    environment = os.environ | ENVIRONMENT | probe_cache
    return run_within(budget, command, folder / "log", cwd=folder, env=environment)


def probe(python: Path, folder: Path) -> None:
    """NNSmith's first run tries each of its operators on TVM, and caches what it learns."""
    if start_nnsmith(python, folder, float("inf"), "fuzz.time=0"):
        sys.exit(f"NNSmith does not run: see {folder / 'log'}")


def run_nnsmith(python: Path, folder: Path, seed: int, budget: float) -> None:
    """It dies when TVM does, and is then started again with another seed."""
    for start in range(1, 1000):
        here = folder / str(start)
        options = f"fuzz.time={LONGER_THAN_ANY_BUDGET}", f"fuzz.seed={1000 * seed + start}"
        if (status := start_nnsmith(python, here, budget, *options)) is None:
            return
        if not models_in(here):
            sys.exit(f"NNSmith made no model: see {here / 'log'}")
        if status < 0:
            (here / "signal").write_text(signal.Signals(-status).name)


def models_in(start: Path) -> list[Model]:
    journal = start / "models.jsonl"
    lines = journal.read_text().splitlines() if journal.exists() else []
    return list({model["number"]: model for model in map(json.loads, lines)}.values())


def reports_in(start: Path) -> Iterator[tuple[str, str]]:
    """Each after the name of its group. A death in TVM counts, though NNSmith cannot report it."""
    log = (start / "log").read_bytes()
    for model in models_in(start):
        printed = log[model["log_offset"] :][:4096].decode(errors="replace")
        ops = ", ".join(op for op in model["makers"].values() if op not in ("Input", "Constant"))
        if model["passed"] is False:
            (report,) = start.glob(f"reports/bug-*-{model['report']}")
            error = (report / "err.log").read_text()
            is_mismatch = "INCONSISTENCY" in report.name
            group = mismatch_in(error, model) if is_mismatch else error_in(error, printed)
            yield group, f"{report} ({ops})"
        elif model["passed"] is None and (start / "signal").exists():
            name = (start / "signal").read_text()
            crash = Crash.of(Outcome("died", error=name, log=printed), RELAY)
            yield "hang" if name == "SIGPROF" else crash.message, f"{start / 'log'} ({ops})"


def mismatch_in(error: str, model: Model) -> str:
    output = re.findall(r" at (v\d+_\d+)$", error, re.M)[-1]
    odd = re.search(r"\b(shape)s .* mismatch|\b(nan|inf) location mismatch", error)
    return f"mismatch of {odd[1] or odd[2] if odd else 'values'} in {model['makers'][output]}"


def error_in(traceback: str, printed: str) -> str:
    """The signature that relayfuzz gives the same error."""
    last = re.split(r"another exception occurred:\s*|the following exception:\s*", traceback)[-1]
    stack, error = re.split(r"\n(?=\S)(?:\w+\.)*", last, maxsplit=1)
    python = re.findall(r'/tvm/(\S+\.py)", line (\d+), in (\S+)', stack)
    places = [*python, *re.findall(NATIVE_FRAME, error)]
    frames = [Frame(file, int(line), *function) for file, line, *function in places]
    return Crash.of(Outcome("raised", error=error, frames=frames, log=printed), RELAY).signature


def our_score(folder: Path, cpu_seconds: float) -> tuple[Score, list[Entry]]:
    (results,) = read_campaign(folder)
    entries = [entry for entry in results.entries if entry.finding.kind != "undefined"]
    programs, operators = (int(results.tally[name]) for name in ("programs", "operators_checked"))
    reports = sum(entry.hits for entry in entries)
    return Score(cpu_seconds, programs, operators, reports, len(entries)), entries


def show(out: Path, our_seconds: float, their_seconds: float) -> None:
    ours, entries = our_score(out / "relayfuzz", our_seconds)
    starts = sorted((out / "nnsmith").iterdir())
    models = [model for start in starts for model in models_in(start)]
    groups = defaultdict(list)
    for name, report in (pair for start in starts for pair in reports_in(start)):
        groups[name].append(report)

    def their_score(unit: str) -> Score:
        operators = sum(model[unit] for model in models if model["compared"])
        reports = sum(map(len, groups.values()))
        return Score(their_seconds, len(models), operators, reports, len(groups))

    print("| | CPU s | programs | operators checked | a CPU s | reports | distinct causes |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    print(ours.row("relayfuzz"))
    print(their_score("operators").row("NNSmith"))
    print(their_score("onnx_nodes").row("NNSmith, by nodes after its export to ONNX"))
    print(f"\n{METHOD}")
    show_groups("NNSmith", [(len(paths), name, paths[0]) for name, paths in groups.items()])
    show_groups(
        "relayfuzz", [(e.hits, e.finding.title, f"{out}/relayfuzz/{e.dir}") for e in entries]
    )


def show_groups(fuzzer: str, groups: list[tuple[int, str, str]]) -> None:
    print(f"\n| reports | {fuzzer}'s group | example |\n| --- | --- | --- |")
    for reports, name, example in sorted(groups, reverse=True):
        print("|", reports, "|", name.replace("|", r"\|"), "|", example, "|")


def main(
    minutes: float = 20,
    seed: int = 0,
    python: Path = Path(".venv-peer/bin/python"),
    out: Path | None = None,
) -> None:
    """--minutes is the CPU time of each fuzzer, and --python is NNSmith's interpreter."""
    if not python.is_file():
        raise typer.BadParameter(f"{python} is missing; run `make .venv-peer/installed`")
    if out and out.exists():
        raise typer.BadParameter(f"{out} is there already; name a new folder")
    python, out = python.absolute(), out or Path(tempfile.mkdtemp(prefix="peer-"))
    probe(python, out / "probe")
    cores = sorted(os.sched_getaffinity(0))
    fuzzers = (
        partial(run_relayfuzz, out / "relayfuzz", seed, 60 * minutes),
        partial(run_nnsmith, python, out / "nnsmith", seed, 60 * minutes),
    )
    with ProcessPoolExecutor(len(fuzzers), max_tasks_per_child=1) as pool:
        show(out, *pool.map(on_core, (cores[0], cores[-1]), fuzzers))


if __name__ == "__main__":
    typer.run(main)
