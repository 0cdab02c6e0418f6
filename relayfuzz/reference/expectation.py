"""What the judge needs from evaluating a program, kept in as little memory as possible."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from relayfuzz.operators import operators_of
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array
from relayfuzz.reference.documented import violations
from relayfuzz.reference.evaluate import FULL_SAMPLES, QUICK_SAMPLES, evaluations
from relayfuzz.reference.value import MARGIN, Value, distance

AT_ONCE = 2**19
"""A program of up to this many elements gets all its samples in one evaluation."""
SURELY_WRONG = 1000
"""The number of rejected elements at which sampling may stop early.

Further samples soon clear the elements that were rejected by chance. If they clear hardly any of so
many, more samples will not change the verdict.
"""
FAR = 16
"""More samples widen hardly one tolerance in a thousand by this factor."""


class Reference:
    """The right outputs of a program for one set of inputs, and facts about its evaluation."""

    def __init__(self, program: Program, precision: str | None = None) -> None:
        """With `precision`, any float may be held and computed in that narrower dtype."""
        self.program = program
        self.evaluations = partial(evaluations, precision=precision)
        self.outputs: dict[str, Value] = {}
        """The outputs, whose tolerances may be too tight: see `with_full_tolerance`."""
        self.elements = 0
        """The number of elements in all the program's tensors."""
        self.domains_left: dict[str, None] = {}
        """The ways in which nodes leave their defined domain, in order."""
        self.violation: str | None = None
        """A sentence on the first node that breaks a documented precondition, if any does."""
        self.is_finite = True
        self.rounds = False
        self.samples = dict.fromkeys(program.outputs, QUICK_SAMPLES)
        """How many samples each output has had."""
        for name, value, args in self.evaluations(program, QUICK_SAMPLES):
            self.note(name, value, args)
            del value, args  # Or they would outlive the next node's evaluation.
        if self.elements > AT_ONCE:
            self.outputs = {name: pooled(value) for name, value in self.outputs.items()}

    def note(self, name: str, value: Value, args: Sequence[Value]) -> None:
        """Update the facts about the program with one value, and keep it if it is an output."""
        self.elements += value.centre.size
        self.rounds |= not value.exact
        if name in self.program.outputs:
            self.outputs[name] = merge_samples([value])
        if value.left_domain:
            self.domains_left[value.left_domain] = None
        if node := self.program.nodes.get(name):
            self.is_finite &= bool(np.isfinite(value.centre).all())
            op = operators_of(self.program.source)[node.op]
            for rule in violations(op, node.attrs, [arg.native for arg in args]):
                self.violation = (
                    self.violation or f"{name} is outside what {op.name} documents: {rule}"
                )

    def with_full_tolerance(self, name: str, results: Sequence[Array]) -> Value:
        """Return an output with enough samples to decide whether these results are wrong."""
        if self.elements <= AT_ONCE:
            return self.fully_sampled[name]

        def rejections() -> int:
            value = self.outputs[name]
            return sum(int(value.rejects(x).sum()) for x in results if value.has_type_of(x))

        if any(is_surely_wrong(self.outputs[name], x) for x in results):
            return self.outputs[name]
        count = rejections()
        while count and self.rounds and self.samples[name] < FULL_SAMPLES:
            self.add_samples(name)
            before, count = count, rejections()
            if count >= max(0.99 * before, SURELY_WRONG):
                break
        return self.outputs[name]

    @cached_property
    def fully_sampled(self) -> dict[str, Value]:
        """The outputs from one evaluation with `FULL_SAMPLES` samples."""
        values = self.evaluations(self.program, FULL_SAMPLES)
        return {name: merge_samples([value]) for name, value, _ in values if name in self.outputs}

    def add_samples(self, output: str) -> None:
        """Evaluate what an output depends on with new samples, and widen those tolerances."""
        part = self.program.returning(output)
        for name, value, args in self.evaluations(part, QUICK_SAMPLES, seed=self.samples[output]):
            if name in self.outputs:
                self.outputs[name] = merge_samples([self.outputs[name], value])
            del value, args
        self.samples[output] += QUICK_SAMPLES


@np.errstate(all="ignore")
def pooled(value: Value) -> Value:
    """Return the value with each tolerance raised towards what is usual in its row.

    A few samples leave some of a million tolerances too tight by chance. In a large program, the
    neighbours are a far cheaper cure than more samples. None is raised by more than `FAR`.
    """
    if value.exact or not value.centre.ndim or not value.centre.size:
        return value

    def median(x: Array) -> Array:
        some = np.s_[..., :: 1 + x.shape[-1] // 64]
        usable = value.judged[some] & np.isfinite(x[some])
        return np.asarray(np.median(np.where(usable, x[some], 0), -1, keepdims=True))

    own, size = value.tolerance, np.abs(value.centre)
    raised = np.fmin(np.fmax(median(own), median(own / size) * size), FAR * own)
    sample = np.where(raised > own, value.centre + raised / MARGIN, value.samples[0])
    return replace(value, samples=(sample,))


def is_surely_wrong(expected: Value, x: Array) -> bool:
    """Return whether so many elements are so far off that no further sample can excuse them."""
    if not expected.has_type_of(x):
        return False
    is_far = expected.judged & ~(distance(x, expected.centre) <= FAR * expected.tolerance)
    return bool(is_far.sum() >= max(SURELY_WRONG, x.size / 100))


def merge_samples(estimates: Sequence[Value]) -> Value:
    """Merge evaluations of one value into a `Value` that allows all that any of them does.

    It keeps only each element's farthest sample.
    """
    first = estimates[0]
    samples = [
        sample for estimate in estimates if not estimate.exact for sample in estimate.samples
    ]
    for _ in samples[1:]:
        one, other = samples.pop(), samples.pop()
        is_farther = np.isnan(one) | (distance(one, first.centre) > distance(other, first.centre))
        samples.append(np.where(is_farther, one, other))
    unjudged = np.asarray(np.bitwise_or.reduce([estimate.unjudged for estimate in estimates]))
    return replace(first, samples=tuple(samples), unjudged=unjudged)
