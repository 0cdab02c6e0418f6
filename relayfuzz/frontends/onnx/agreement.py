"""Holds onnx.reference against onnxruntime. What they disagree on is never judged."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relayfuzz.frontends.onnx.evaluation import Results, model_of, narrowed, own_results
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.frontends.onnx.runtime import Refusal
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, IllTyped, is_float

AGREED = "onnx.reference and onnxruntime agree that it is valid, and on the shape of its result"
PAST_THE_END = "is out of bounds for"
"""NumPy's words for an index that the node must not have, whatever onnxruntime makes of it."""
ROUGHLY = 1e-3
"""The share of a tensor's largest element by which two results in float32 may differ."""


@dataclass(frozen=True, eq=False)
class Opinions:
    """What the two implementations make of one node."""

    op: OnnxOperator
    args: Sequence[Array]
    attrs: Attrs

    @cached_property
    def runtime(self) -> Results | Refusal:
        return model_of(self.op, self.args, self.attrs).by_runtime(self.args)

    @cached_property
    def own_answer(self) -> Results | Refusal:
        try:
            return own_results(self.op, self.args, self.attrs)
        except IllTyped as error:
            return Refusal(str(error))

    @property
    def own(self) -> Results | None:
        return None if isinstance(self.own_answer, Refusal) else self.own_answer

    @cached_property
    def in_float32(self) -> "Opinions | None":
        """The opinions with float32 in place of other floats, if the node has any."""
        if not any(is_float(x) and x.dtype != "float32" for x in self.args):
            return None
        return Opinions(self.op, narrowed(self.args), self.attrs)

    @property
    def are_in_dispute(self) -> bool:
        """Whether they differ on more than elements, or neither has results in the right dtypes.

        Where onnxruntime only lacks the dtype, they must agree on the same node in float32.
        """
        if not isinstance(self.runtime, Refusal):
            if isinstance(self.own_answer, Refusal):
                return PAST_THE_END in self.own_answer.message
            return not have_one_type(self.own_answer, self.runtime)
        if not self.runtime.is_lack or self.own is None:
            return True
        return bool(self.in_float32 and self.in_float32.differ)

    @property
    def differ(self) -> bool:
        """Whether they are in dispute, or both have results that are not roughly the same."""
        if self.are_in_dispute or isinstance(self.runtime, Refusal) or self.own is None:
            return self.are_in_dispute
        return not all(map(are_close, self.own, self.runtime))

    @property
    def second(self) -> Results | None:
        """The results of onnxruntime, if they can be compared with those of the meaning."""
        return None if isinstance(self.runtime, Refusal) or self.are_in_dispute else self.runtime


def have_one_type(ours: Results, theirs: Results) -> bool:
    return [(x.dtype, x.shape) for x in ours] == [(x.dtype, x.shape) for x in theirs]


@np.errstate(all="ignore")
def are_close(x: Array, y: Array) -> bool:
    """Return whether two results of one type are roughly the same, wherever both are finite."""
    finite = np.isfinite(x) & np.isfinite(y)
    x, y = x[finite].astype("float64"), y[finite].astype("float64")
    return bool((np.abs(x - y) <= ROUGHLY * np.abs(x).max(initial=1)).all())


latest: list[Opinions] = []


def opinions_on(op: OnnxOperator, args: Sequence[Array], attrs: Attrs) -> Opinions:
    """Return the opinions on a node. The last are kept, as several questions come in a row."""
    for known in latest:
        is_same = len(known.args) == len(args) and all(map(operator.is_, known.args, args))
        if is_same and known.op is op and known.attrs == attrs:
            return known
    latest[:] = [opinions := Opinions(op, args, attrs)]
    return opinions
