"""The arithmetic of the layers that normalise by the data's own mean and variance."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.operators.draft import Draw
from relayfuzz.program.tensors import Array, Shape, float_limits, require


@dataclass(frozen=True, eq=False)
class Standardisation:
    """Data whose elements share a mean and a variance along `axes`, and how to scale the result."""

    x: Array
    axes: Shape
    epsilon: float
    scale: Array | float = 1.0
    bias: Array | float = 0.0
    shape: Shape | None = None
    """The shape that the data takes before it is scaled, if it was regrouped."""
    is_centred: bool = True

    def average(self, x: Array) -> Array:
        require(x.size, "there is nothing to normalise")
        return np.asarray(x.mean(self.axes, keepdims=True))

    def ungrouped(self, x: Array) -> Array:
        return np.broadcast_to(x, self.x.shape).reshape(self.shape or self.x.shape)

    @cached_property
    def mean(self) -> Array:
        return self.average(self.x) if self.is_centred else np.zeros((), self.x.dtype)

    @cached_property
    def centred(self) -> Array:
        return np.asarray(self.x - self.mean)

    @cached_property
    def variance(self) -> Array:
        return self.average(np.square(self.centred))

    @cached_property
    def inverse_deviation(self) -> Array:
        return np.asarray(1 / np.sqrt(self.variance + self.epsilon))

    @cached_property
    def result(self) -> Array:
        standard = self.ungrouped(self.centred * self.inverse_deviation)
        return np.asarray(standard * self.scale + self.bias)

    @cached_property
    def count(self) -> int:
        return math.prod(self.x.shape[axis] for axis in self.axes)

    @cached_property
    def mean_square(self) -> Array:
        return self.average(np.square(self.x, dtype="float64"))

    @cached_property
    def allowance(self) -> float:
        """The factor by which the error of a mean exceeds that of a few terms."""
        return 1 + self.count / 32

    @cached_property
    def mean_magnitude(self) -> Array:
        return np.asarray(np.sqrt(self.mean_square) * self.allowance * self.is_centred)

    @cached_property
    def variance_magnitude(self) -> Array:
        """The size at which the variance rounds. ONNX itself takes it as E[x * x] - E[x] * E[x]."""
        return np.asarray(self.mean_square * self.allowance)

    @cached_property
    def deviation_error(self) -> Array:
        """The relative error of the deviation, in ulps."""
        return np.asarray(1 + self.variance_magnitude * self.inverse_deviation**2 / 2)

    @cached_property
    def magnitude(self) -> Array:
        spread = self.mean_magnitude + np.abs(self.centred) * self.deviation_error
        standard = self.ungrouped(spread * self.inverse_deviation)
        return np.asarray(standard * np.abs(self.scale) + np.abs(self.bias))

    def is_stable(self, dtype: Any) -> Array:
        """Return the groups whose variance, in this dtype, neither overflows nor cancels away."""
        limits = float_limits(dtype)
        total = (
            self.x.astype("float64").var(self.axes, keepdims=True)
            if self.is_centred
            else self.mean_square
        )
        error = float(limits.eps) * self.variance_magnitude + float(limits.smallest_subnormal)
        fits = self.mean_square * self.count < float(limits.max) / 2
        return np.asarray(fits & (16 * error < total + self.epsilon))


Grouping = Callable[..., Standardisation]
"""A function that takes a node's inputs and attributes."""


def standardisation(name: str, grouping: Grouping, draw: Draw, **more: Any) -> OnnxOperator:
    """Return a record whose outputs are the result, the mean and the inverse deviation."""

    def compute(*inputs: Array, **attrs: Any) -> tuple[Array, ...]:
        groups = grouping(*inputs, **attrs)
        return groups.result, groups.mean, groups.inverse_deviation

    def magnitude(*inputs: Array, **attrs: Any) -> tuple[Array, ...]:
        groups = grouping(*inputs, **attrs)
        return (
            groups.magnitude,
            groups.mean_magnitude,
            groups.inverse_deviation * groups.deviation_error,
        )

    def stable(x: Array, *parameters: Array, **attrs: Any) -> tuple[Array, ...]:
        groups = grouping(x, *parameters, **attrs)
        is_stable = groups.is_stable(attrs.get("stash_type") or x.dtype)
        return groups.ungrouped(is_stable), is_stable, is_stable

    more.update(magnitude=magnitude, stable=stable, precision="float32")
    return layer(name, compute, draw, terms=lambda args, result: 4, **more)
