"""The tolerance of a program that a pass may hold in a narrower float than its own."""

import math
from dataclasses import replace

import numpy as np

from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.value import Unjudged, Value


@np.errstate(all="ignore")
def narrowed(value: Value, dtype: str, samples: int, noise: np.random.Generator) -> Value:
    """Return the value as it may be after a cast to this dtype and back.

    An element is unjudged if a product of two such elements could overflow there.
    """
    if not is_float(value.centre):
        return value
    limits = np.finfo(dtype)

    def sample(index: int) -> Array:
        x, jitter = value.sample(index), noise.choice([-1.0, 1.0], value.centre.shape)
        return np.asarray(x + (float(limits.eps) * np.abs(x) + float(limits.tiny)) * jitter)

    is_large = ~(np.abs(value.centre) < math.sqrt(limits.max))
    unjudged = np.asarray(value.unjudged | is_large * np.uint8(Unjudged.UNSURE), "uint8")
    return replace(
        value, samples=tuple(map(sample, range(samples))), exact=False, unjudged=unjudged
    )
