"""All that the judge needs of one evaluation of a program, in no more memory than that takes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from relayfuzz.operators import operators_of
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array
from relayfuzz.reference.documented import violations
from relayfuzz.reference.evaluate import FULL_SAMPLES, QUICK_SAMPLES, evaluations
from relayfuzz.reference.value import Value, distance

AT_ONCE = 2**19
"""A program of up to this many elements gets all its samples in one evaluation."""
SURELY_WRONG = 1000
"""Further samples soon clear the elements that were rejected by chance. If they clear hardly any of
so many, more of them will not change the verdict."""


class Reference:
    """The right outputs of a program with one set of inputs, and what happens on the way."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.outputs: dict[str, Value] = {}
        """At a first look, so their tolerances may be too tight: see `with_full_tolerance`."""
        self.elements = 0
        """Of all its tensors."""
        self.domains_left: dict[str, None] = {}
        """The ways in which nodes leave their defined domain, in order."""
        self.violation: str | None = None
        """How the first node that its operator's documentation rules out does so."""
        self.is_finite = True
        self.rounds = False
        self.samples = QUICK_SAMPLES
        for name, value, args in evaluations(program, QUICK_SAMPLES):
            self.note(name, value, args)
            del value, args  # Or they would outlive the next node's evaluation.

    def note(self, name: str, value: Value, args: Sequence[Value]) -> None:
        self.elements += value.centre.size
        self.rounds |= not value.exact
        if name in self.program.outputs:
            self.outputs[name] = widest([value])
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

        count = rejections()
        while count and self.rounds and self.samples < FULL_SAMPLES:
            self.add_samples()
            before, count = count, rejections()
            if count >= max(0.99 * before, SURELY_WRONG):
                break
        return self.outputs[name]

    @cached_property
    def fully_sampled(self) -> dict[str, Value]:
        values = evaluations(self.program, FULL_SAMPLES)
        return {name: widest([value]) for name, value, _ in values if name in self.outputs}

    def add_samples(self) -> None:
        for name, value, args in evaluations(self.program, QUICK_SAMPLES, seed=self.samples):
            if name in self.outputs:
                self.outputs[name] = widest([self.outputs[name], value])
            del value, args
        self.samples += QUICK_SAMPLES


def widest(looks: Sequence[Value]) -> Value:
    """Return one value that allows all that these do, and keeps each element's farthest sample."""
    first = looks[0]
    samples = [sample for look in looks if not look.exact for sample in look.samples]
    for _ in samples[1:]:
        one, other = samples.pop(), samples.pop()
        is_farther = np.isnan(one) | (distance(one, first.centre) > distance(other, first.centre))
        samples.append(np.where(is_farther, one, other))
    unjudged = np.asarray(np.bitwise_or.reduce([look.unjudged for look in looks]))
    return replace(first, samples=tuple(samples), unjudged=unjudged)
