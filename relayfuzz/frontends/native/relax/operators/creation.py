"""Operators that make a tensor from a shape, a range or a few values."""

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Dtype
from relayfuzz.frontends.native.relax.sharing import shared
from relayfuzz.operators.draft import Call, Draft, call, maybe
from relayfuzz.operators.record import Operator
from relayfuzz.operators.relax import relax_call
from relayfuzz.program.tensors import DTYPES, Array


def constant_like(name: str, value: int) -> Operator:
    def meaning(x: Array, *, dtype: Dtype | None = None) -> Array:
        return np.full_like(x, value, dtype)

    def draw(d: Draft) -> Call:
        return call(d.tensor(DTYPES), dtype=maybe(d, d.dtype(DTYPES), 0.3))

    return shared(name, meaning=meaning, draw=draw)


OPERATORS = [
    shared("full", relax=lambda value, *, shape: relax_call("full", shape, value)),
    shared("zeros"),
    shared("ones"),
    constant_like("zeros_like", 0),
    constant_like("ones_like", 1),
]
