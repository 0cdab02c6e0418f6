"""Finds the layers of a model that fail, with few builds.

A layer is cut out with the reference's values for its arguments, so its fault shows even if later
layers damp it. Many such parts stand side by side in one module, which is built once.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from relayfuzz.check.importing import fits
from relayfuzz.check.whole import judge_within_limits
from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.operators.construct import constructs_in
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import Invalid, evaluate_plainly
from relayfuzz.triage.reduction import find_symptom, on_fewest_engines

MAX_MODULES = 64
"""The number of modules after which a search gives up on the layers that are left."""
FEW = 8
"""A constant with at most this many elements tells two layers apart by its values."""


class Cutter:
    """Cuts parts out of a program. A part is a node, with what feeds it up to some depth."""

    def __init__(self, program: Program, depth: int = 1) -> None:
        self.program, self.depth = program, depth
        self.varying = program.descendants(program.inputs)
        self.constructs = constructs_in(program)

    def nodes_of(self, name: str) -> list[str]:
        """Return the nodes of the part that ends at this one, the last first."""
        nodes, kept = self.program.nodes, [name]
        for _ in range(self.depth - 1):
            args = [arg for node in kept for arg in nodes[node].args if arg in nodes]
            kept = list(dict.fromkeys(kept + [arg for arg in args if arg not in self.constructs]))
        return kept

    def ends(self, *, distinct: bool, by_weights: bool = False) -> list[str]:
        """Return the nodes at which a part ends, if asked only the first of each form.

        With `by_weights`, parts that read different constants have different forms.
        """
        names = [name for name in self.program.nodes if name not in self.constructs]
        forms: dict[str, str] = {}
        for name in names:
            forms.setdefault(self.form_of(name, by_weights) if distinct else name, name)
        return list(forms.values())

    def form_of(self, name: str, by_weights: bool) -> str:
        """Return a text that two parts share if they compile to the same code."""
        program, kept, types = self.program, self.nodes_of(name), types_of(self.program)

        def described(arg: str) -> object:
            x = program.constants.get(arg)
            held = None if x is None else x.tobytes() if x.size <= FEW else arg * by_weights
            return kept.index(arg) if arg in kept else (types[arg], arg in self.varying, held)

        nodes = map(program.nodes.__getitem__, kept)
        return repr(
            [(node.op, node.attrs, node.item, *map(described, node.args)) for node in nodes]
        )

    def parts(self, names: Sequence[str]) -> dict[str, Program]:
        """Return the part that ends at each of these nodes. The program is evaluated once."""
        kept = {name: self.nodes_of(name) for name in names}
        nodes = self.program.nodes
        args = {
            name: {arg for node in inside for arg in nodes[node].args if arg not in inside}
            for name, inside in kept.items()
        }
        values, parts = values_of(self.program, set().union(*args.values())), {}
        for name in names:
            leaves = {arg: x for arg, x in values.items() if arg in args[name]}
            parts[name] = Program(
                self.program.source,
                {arg: x for arg, x in leaves.items() if arg in self.varying},
                {arg: x for arg, x in leaves.items() if arg not in self.varying},
                {key: node for key, node in nodes.items() if key in kept[name]},
                (name,),
            )
        return parts


def values_of(program: Program, names: set[str]) -> dict[str, Array]:
    """Return these values of the program, and keep no others. Raises `Invalid`."""
    values = evaluate_plainly(program.returning(*names)) if names else ()
    return {name: x for name, x in values if name in names}


def side_by_side(parts: Sequence[Program]) -> Program:
    """Return one program of these parts, which share no value. It has an output for each."""
    inputs, constants, nodes = dict[str, Array](), dict[str, Array](), {}
    for index, part in enumerate(parts):
        inputs |= {f"{name} {index}": x for name, x in part.inputs.items()}
        constants |= {f"{name} {index}": x for name, x in part.constants.items()}
        for name, node in part.nodes.items():
            nodes[f"{name} {index}"] = replace(node, args=tuple(f"{a} {index}" for a in node.args))
    outputs = tuple(f"{part.outputs[0]} {index}" for index, part in enumerate(parts))
    return Program(parts[0].source, inputs, constants, nodes, outputs)


class Search:
    """A search of some parts for those that fail."""

    def __init__(self, worker: Worker, run: Run, parts: Mapping[str, Program]) -> None:
        self.worker, self.run, self.parts = worker, run, parts
        self.modules = 0
        self.settled: set[str] = set()
        """The operators that need no more running. The caller adds those that it has a fault of."""
        self.unrun: list[str] = []
        """The operators of the parts that did not run."""

    def failures(self, names: Iterable[str]) -> Iterator[tuple[str, Failure]]:
        """Yield each part that fails alone, in order, with its failure.

        A wrong output names its part. Any other failure spoils the module, which is then halved.
        """
        names = [name for name in names if self.op_of(name) not in self.settled]
        if not names or self.modules >= MAX_MODULES:
            self.unrun += map(self.op_of, names)
            return
        judgement = self.judge(names)
        failures = judgement.failures if judgement else []
        has_run = judgement and (judgement.shares or judgement.engines("compiled"))
        outputs = [f.case.program.outputs.index(f.output) for f in failures if f.output]
        if len(names) == 1:
            yield from ((names[0], failure) for failure in failures)
            if not has_run:
                self.unrun.append(self.op_of(names[0]))
                self.settled.add(self.op_of(names[0]))
        elif not has_run or len(outputs) < len(failures):
            yield from self.failures(names[: len(names) // 2])
            yield from self.failures(names[len(names) // 2 :])
        elif outputs:
            yield from self.failures([names[first := min(outputs)]])
            yield from self.failures(names[first + 1 :])

    def op_of(self, name: str) -> str:
        return self.parts[name].nodes[name].op

    def judge(self, names: Sequence[str]) -> Judgement | None:
        """Return the judgement of these parts as one module, or None if they cannot be one."""
        parts = [self.parts[name] for name in names]
        case = Case(side_by_side(parts) if parts[1:] else parts[0], self.run)
        with suppress(OwnFault):  # PyTorch may be unable to trace what was cut out.
            if fits(case):
                self.modules += 1
                return judge_within_limits(self.worker, case)
        return None


def changes_output(program: Program, name: str, failure: Failure, output: str) -> bool:
    """Return whether the wrong values that a node gave alone would change this output."""
    if failure.expected is None or output not in program.nodes:
        return True
    right, actual = failure.expected, failure.actual[failure.engines[0]]
    if actual.shape != right.centre.shape:
        return True
    with suppress(Invalid), np.errstate(all="ignore"):
        actual = actual.astype(right.dtype)
        before, after = (
            values_of(program.with_leaves({name: x}), {output})[output]
            for x in (right.native, np.where(right.rejects(actual), actual, right.native))
        )
        return not np.array_equal(before, after, equal_nan=True)
    return True


def trace_back(worker: Worker, failure: Failure) -> tuple[str | None, Failure]:
    """Return the first node at which a program fails, and the failure of a part that ends there.

    Bisection finds the node, and the part grows from it until it fails.
    """
    case, symptom = on_fewest_engines(failure), failure.symptom
    program = case.program.returning(failure.output) if failure.output else case.program
    if not (names := list(program.nodes)):
        return None, failure

    def shows(last: int) -> bool:
        """Return whether the nodes up to and including `last` show the failure."""
        prefix = names[: last + 1]
        read = {arg for name in prefix for arg in program.nodes[name].args}
        truncated = program.returning(*(name for name in prefix if name not in read))
        return find_symptom(worker, case.with_program(truncated), symptom) is not None

    first = names[bisect_left(range(len(names) - 1), True, key=shows)]
    for depth in (2, 4, 8, 16) if len(names) > 16 else ():
        part = case.with_program(Cutter(program, depth).parts([first])[first])
        if shown := find_symptom(worker, part, symptom):
            return first, shown
    return first, failure
