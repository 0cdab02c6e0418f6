"""Makes the record of a layer, from functions that need not mind float16 or omitted outputs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.record import OMITTED_OUTPUTS, OUTPUTS, OnnxOperator
from relayfuzz.frontends.onnx.records import RULES, operator
from relayfuzz.frontends.onnx.schemas import all_versions
from relayfuzz.operators.draft import Draw
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, float_limits, is_float

Rule = Callable[..., Any]


def layer(
    name: str,
    compute: Rule,
    draw: Draw,
    accuracy: Accuracy = Accuracy.ROUNDED,
    reach: Reach = Reach.TRACED,
    **more: Any,
) -> OnnxOperator:
    """Return a record. Any rule may return a tuple, with an entry for every possible output."""
    more["compute"] = without_float16(compute)
    least = max(all_versions()[name][-1].min_output, 1)
    more |= {key: for_asked_outputs(more[key], least) for key in RULES if key in more}
    return operator(name, draw, accuracy, reach, **more)


def without_float16(compute: Rule) -> Rule:
    """Return the function with float32 for float16, in which NumPy is slow and sums badly."""

    def widened(*inputs: Array | None, **attrs: Any) -> Any:
        wide = (x if x is None or x.dtype != "float16" else x.astype("float32") for x in inputs)
        results = compute(*wide, **attrs)
        first, *rest = results if isinstance(results, tuple) else [results]
        if inputs[0] is not None and inputs[0].dtype == "float16" and is_float(first):
            first = first.astype("float16")
        return first, *rest

    return widened


def for_asked_outputs(rule: Rule, least: int) -> Rule:
    """Return the rule with only the answers for a node's outputs, which are `least` or more."""

    def selected(*inputs: Array | None, **attrs: Any) -> Any:
        answers = rule(*inputs, **attrs)
        if not isinstance(answers, tuple):
            return answers
        asked = answers[: attrs.get(OUTPUTS, least)]
        return tuple(x for i, x in enumerate(asked) if i not in attrs.get(OMITTED_OUTPUTS, ()))

    return selected


def is_in_range(total: Array, dtype: Any) -> Array:
    """Return where a sum of powers neither overflows a dtype nor loses digits to underflow."""
    limits = float_limits(dtype)
    is_normal = (total == 0) | (total > 4 * float(limits.smallest_normal))
    return np.asarray(is_normal & (total < float(limits.max) / 2))


def sizes(x: Array) -> Array:
    """Return the absolute values in float64."""
    return np.asarray(np.abs(x.astype("float64", copy=False)))


def along(vector: Array, axis: int, rank: int) -> Array:
    """Return a vector or a scalar, shaped to lie along one axis of a tensor of this rank."""
    return (
        vector.reshape(-1, *[1] * (rank - 1 - axis % rank))
        if vector.size > 1
        else vector.reshape(())
    )
