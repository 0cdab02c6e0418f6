"""Runs cases under a probe that records TVM's Python lines, and compares the traces."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from relayfuzz.execute.engine import engines_of
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import Worker
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Node, Program
from relayfuzz.worker.protocol import Frame, Line, Probe

Function = tuple[str, str]
"""A file, and the name of a function in it."""


@dataclass(frozen=True)
class Plumbing:
    """What TVM runs for programs that have no operator in common."""

    scopes: set[tuple[str, int]]
    """The file and first line of each function, nested ones too."""
    dispatches: set[Frame]
    """The calls by which those functions hand over to the code of a particular operator."""


plumbing_by_setting: dict[tuple[str, ...], Plumbing] = {}


def trace(worker: Worker, case: Case) -> list[Line]:
    """Return the lines that the case runs on its first engine. A job that dies leaves none."""
    worker.refresh()  # What a process has cached, it does not run again.
    execution = Execution(worker, case)
    execution.job = replace(execution.job, fast_path=False)
    (outcome,) = execution.run(engines_of(case.run)[:1], Probe.LINES)
    return outcome.probes.get(Probe.LINES, [])


def plumbing_for(worker: Worker, case: Case) -> Plumbing:
    """Return the plumbing of the case's frontend and first engine. It is traced once a build."""
    program, run = case.program, case.run
    setting = worker.build.id, program.source, run.conversion, run.executors[0], run.targets[0]
    if setting not in plumbing_by_setting:
        plain = Run(run.backend, run.targets, run.executors, conversion=run.conversion)
        traces = [trace(worker, Case(other, plain)) for other in unrelated_programs(program)]
        shared = set.intersection(*({(x.file, x.scope) for x in lines} for lines in traces))
        own = [[x for x in lines if (x.file, x.scope) not in shared] for lines in traces]
        calls = ({frame for line in lines for frame in line.callers[-1:]} for lines in own)
        plumbing_by_setting[setting] = Plumbing(shared, set.intersection(*calls))
    return plumbing_by_setting[setting]


def unrelated_programs(like: Program) -> list[Program]:
    """Return two small programs of this one's frontend that share no operator."""
    flipping, attrs = like.frontend.flipping
    x, inputs = np.ones(2, "float32"), ("x", "c")
    return [
        Program(like.source, {"x": x}, {"c": x}, nodes, tuple(nodes))
        for nodes in [
            {"y": Node(like.frontend.doubling, inputs)},
            {f"{name}2": Node(flipping, (name,), attrs) for name in inputs},
        ]
    ]


def function_of(line: Line) -> Function:
    return line.file, line.function


def lines_not_in(others: Iterable[Line], lines: Iterable[Line]) -> list[Line]:
    """Return the lines that the other trace lacks."""
    known = {(line.file, line.number) for line in others}
    return [line for line in lines if (line.file, line.number) not in known]


def busiest_function(lines: Sequence[Line]) -> list[Line]:
    """Return the lines of the function that has most of them, in the file that has most."""
    ((file, _),) = Counter(line.file for line in lines).most_common(1)
    ((function, _),) = Counter(function_of(x) for x in lines if x.file == file).most_common(1)
    return [line for line in lines if function_of(line) == function]
