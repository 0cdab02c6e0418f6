"""The discrete Fourier transform."""

from typing import Any

import numpy as np

from relayfuzz.operators.draft import Call, Draft, call, maybe, nonempty_tensor
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import Array, require

TRANSFORMED = ("float32", "float64")


def dft(real: Array, imaginary: Array, *, inverse: bool = False) -> tuple[Array, Array]:
    require(real.shape == imaginary.shape, "the shapes differ")
    y = (np.fft.ifft if inverse else np.fft.fft)(real + 1j * imaginary)
    return y.real.astype(real.dtype), y.imag.astype(real.dtype)


def angle_error(real: Array, imaginary: Array, *, inverse: bool = False) -> Any:
    """Return the size of the terms of the transform, scaled for the rounding of its angles.

    The angles grow with the length, and so does their rounding error.
    """
    sizes = np.hypot(real, imaginary).sum(-1, keepdims=True)
    return sizes * (1 if inverse else real.shape[-1])


def draw_dft(d: Draft) -> Call:
    x = nonempty_tensor(d, TRANSFORMED)
    return call(x, d.tensor_of_type(x.dtype, x.shape), inverse=maybe(d, True))


OPERATORS = [
    Operator(
        name="dft",
        dtypes=TRANSFORMED,
        argument_dtypes=(SAME, SAME),
        meaning=dft,
        magnitude=angle_error,
        precision="float32",
        draw=draw_dft,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        terms=lambda args, result: result.shape[-1],
        frequency=0.1,
    )
]
