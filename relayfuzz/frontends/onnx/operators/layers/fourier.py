"""The discrete Fourier transform, of a whole signal and of its frames."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from relayfuzz.frontends.onnx.operators.layers.parameters import parameter, pick, rarely
from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.operators.operands import allowed
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip, maybe
from relayfuzz.operators.record import Reach
from relayfuzz.program.tensors import Array, require, require_size


def transform(
    x: Array, axis: int, length: int, *, onesided: int, inverse: int = 0, **_: Any
) -> Array:
    """Return the transform along an axis. The last axis has a real part, and maybe an imaginary."""
    require(x.shape[-1] in (1, 2) and axis < x.ndim - 1, "the last axis is for the two parts")
    require(not onesided or (x.shape[-1] == 1 and not inverse), "onesided is for a real signal")
    require_size([x.size // max(x.shape[axis], 1), length])
    signal = x @ np.array([1, 1j])[: x.shape[-1]]
    y = (np.fft.ifft if inverse else np.fft.fft)(signal, length, axis)
    y = y.take(range(length // 2 + 1), axis) if onesided else y
    return np.stack([y.real, y.imag], -1)


def axis_and_length(
    x: Array, length: Array | None = None, given: Array | None = None, /, **attrs: Any
) -> tuple[int, int]:
    axis = checked_axis(attrs.get("axis", -2) if given is None else given.item(), x.ndim)
    return axis, x.shape[axis] if length is None else length.item()


def dft(x: Array, *settings: Array | None, **attrs: Any) -> Array:
    axis, length = axis_and_length(x, *settings, **attrs)
    return transform(x, axis, length, onesided=attrs["onesided"], inverse=attrs["inverse"])


def dft_magnitude(x: Array, *settings: Array | None, **attrs: Any) -> Array:
    """Return the size of the terms, scaled for their angles, whose error grows with the length."""
    axis, length = axis_and_length(x, *settings, **attrs)
    return np.asarray(
        np.abs(x).sum((axis, -1), keepdims=True) * (1 if attrs["inverse"] else length)
    )


def frames_of(
    x: Array, step: Array, window: Array | None = None, length: Array | None = None
) -> Array:
    """Return the windowed frames, as (batch, frame, sample, part)."""
    require(
        step.item() > 0 and (window is not None or length is not None),
        "it needs a step and a frame",
    )
    size = len(window) if window is not None else np.asarray(length).item()
    frames = sliding_window_view(x, size, 1)[:, :: step.item()].swapaxes(2, 3)
    return frames if window is None else np.asarray(frames * window[:, None])


def stft(*inputs: Any, onesided: int, **_: Any) -> Array:
    frames = frames_of(*inputs)
    return transform(frames, 2, frames.shape[2], onesided=onesided)


def draw_signal(d: Draft, op: str, rank: int) -> Tensor:
    return d.tensor_of_type(d.dtype(allowed(d, op)), (*d.shape(rank), pick(d, 1, 2)))


def draw_dft(d: Draft) -> Call:
    x = draw_signal(d, "DFT", pick(d, 2, 2, 3))
    axis, inverse = d.rng.randrange(x.rank - 1), maybe(d, 1, 0.3)
    return call(
        x,
        axis=maybe(d, axis - x.rank * coin_flip(d, 0.3), 0.7),
        dft_length=maybe(d, d.rng.randint(1, 9), 0.3),
        inverse=inverse,
        onesided=maybe(d, 1) if x.shape[-1] == 1 and not inverse else rarely(d, 0),
    )


def draw_stft(d: Draft) -> Call:
    x = draw_signal(d, "STFT", 2)
    length = d.rng.randint(1, max(x.shape[1], 1))
    window = parameter(d, x.dtype, (length,), (0, 1)) if coin_flip(d) else None
    return call(
        x,
        *filter(None, [window]),
        frame_step=d.rng.randint(1, 3),
        frame_length=maybe(d, length) if window else length,
        onesided=pick(d, 0, 1) if x.shape[-1] == 1 else 0,
    )


FOURIER: dict[str, Any] = {
    "reach": Reach.WHOLE,
    "precision": "float32",
    "terms": lambda args, result: 16,
}

OPERATORS = [
    layer("DFT", dft, draw_dft, magnitude=dft_magnitude, frequency=0.5, **FOURIER),
    layer(
        "STFT",
        stft,
        draw_stft,
        magnitude=lambda *inputs, **_: dft_magnitude(frames_of(*inputs), inverse=0),
        frequency=0.3,
        **FOURIER,
    ),
]
