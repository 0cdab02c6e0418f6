"""Convolution, plain and transposed, in one, two and three dimensions."""

from collections.abc import Callable
from typing import Any

from relayfuzz.frontends.native.operators.attributes import (
    Dtype,
    Natural,
    Naturals,
    Positive,
    Positives,
)
from relayfuzz.frontends.native.operators.layouts import convert_layout, unblocked_counterpart
from relayfuzz.frontends.native.operators.matmul import draw_out_dtype, draw_weights, to_accumulator
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Draw,
    call,
    coin_flip,
    divisor_of,
    nonempty_tensor,
)
from relayfuzz.operators.images.convolving import convolve, convolve_transposed
from relayfuzz.operators.images.windows import (
    SPATIAL,
    channels_first,
    channels_last,
    draw_window,
    per_axis,
    slide,
    window_attrs,
    windows_of,
)
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import FLOATS, Array, Dtypes, Shape, require

CONVOLVED = (*FLOATS, "int8", "uint8", "int16", "int32")


def layouts_of(dims: int, groups: int, depthwise: bool) -> list[tuple[str, str]]:
    """Return the layouts of data and kernel that have a schedule, the default first."""
    spatial = SPATIAL[dims]
    layouts = [(channels_first(dims), f"OI{spatial}"), (channels_last(dims), f"{spatial}IO")]
    if dims == 2 and groups == 1:
        layouts.append(("HWCN", "HWIO"))
    elif dims == 2 and depthwise:
        layouts.append(("NHWC", "HWOI"))
    return layouts


def require_kernel(channels: int | None, has: int, given: int | Shape | None, size: Shape) -> None:
    require(channels == has, f"give channels: {has}, as the weight has")
    require(
        given and per_axis(given, len(size)) == size,
        f"give kernel_size: {list(size)}, as the weight has",
    )


def kernel_terms(weight: Array, result: Array) -> int:
    """Return a bound on the number of weights that feed one output channel.

    The number of output channels is an extent that the weight and the result share.
    """
    shared = [extent for extent in result.shape[1:] if extent in weight.shape]
    return weight.size // max(min(shared, default=1), 1)


def convolution_record(
    name: str,
    meaning: Callable[..., Array],
    implied: Callable[..., Attrs],
    draw: Draw,
    relax_attributes: str,
    **more: Any,
) -> Operator:
    """Return the record of a plain or transposed convolution.

    Its Relax rule drops `channels` and `kernel_size`, which Relax reads off the weight.
    """
    return Operator(
        name=name,
        dtypes=CONVOLVED,
        argument_dtypes=(SAME, SAME),
        meaning=meaning,
        implied=implied,
        draw=draw,
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=lambda args, result: kernel_terms(args[1], result),
        dtype_attribute="out_dtype",
        relax=unblocked_counterpart(name, relax_attributes, channels=None, kernel_size=None),
        **more,
    )


def convolution(dims: int, dtypes: Dtypes = CONVOLVED) -> Operator:
    first, plain_kernel = layouts_of(dims, 1, False)[0]

    def meaning(
        x: Array,
        weight: Array,
        *,
        strides: Positive | Positives = 1,
        padding: Natural | Naturals = 0,
        dilation: Positive | Positives = 1,
        groups: Positive = 1,
        channels: Positive | None = None,
        kernel_size: Positive | Positives | None = None,
        data_layout: str = first,
        kernel_layout: str = plain_kernel,
        out_dtype: Dtype | None = None,
    ) -> Array:
        layouts = layouts_of(dims, groups, depthwise=channels == groups)
        choices = " or ".join(f"{data} with {kernel}" for data, kernel in layouts)
        require((data_layout, kernel_layout) in layouts, f"the layouts must be {choices}")
        x = to_accumulator(convert_layout(x, data_layout, first), out_dtype)
        weight = to_accumulator(convert_layout(weight, kernel_layout, plain_kernel), out_dtype)
        size = weight.shape[2:]
        require_kernel(channels, len(weight), kernel_size, size)
        require(kernel_layout != "HWOI" or weight.shape[1] == 1, "HWOI is for depthwise kernels")
        patches = slide(x, windows_of(dims, size, strides, dilation, padding))
        return convert_layout(convolve(patches, weight, groups), first, data_layout)

    def implied(x: Array, weight: Array, *, kernel_layout: str = plain_kernel, **_: Any) -> Attrs:
        channels, _inputs, *size = convert_layout(weight, kernel_layout, plain_kernel).shape
        return {"channels": channels, "kernel_size": tuple(size)}

    def draw(d: Draft) -> Call:
        x = d.tensor(dtypes, [dims + 2])
        layouts = layouts_of(dims, 1, False)
        layout, kernel_layout = d.rng.choices(layouts, [12, 4, 1][: len(layouts)])[0]
        extents = dict(zip(layout, x.shape, strict=True))
        windows = [draw_window(d, extents[letter]) for letter in SPATIAL[dims]]
        groups = divisor_of(d, extents["C"]) if layout != "HWCN" and coin_flip(d, 0.3) else 1
        channels = groups * d.rng.choice([1, 2, 3, 4, 8] if groups == 1 else [1, 1, 2])
        if layout == "NHWC" and 1 < groups == channels == extents["C"] and coin_flip(d, 0.8):
            kernel_layout = "HWOI"
        size = tuple(w.size for w in windows)
        kernel = dict(zip(plain_kernel, (channels, extents["C"] // groups, *size), strict=True))
        return call(
            x,
            draw_weights(d, x, tuple(kernel[letter] for letter in kernel_layout)),
            channels=channels,
            kernel_size=size,
            groups=groups,
            data_layout=layout,
            kernel_layout=kernel_layout,
            out_dtype=draw_out_dtype(d, x),
            **window_attrs(windows),
        )

    return convolution_record(
        f"nn.conv{dims}d",
        meaning,
        implied,
        draw,
        "strides padding dilation groups channels kernel_size out_dtype data_layout kernel_layout",
        takes_dynamic=Dynamic.BATCH if dims == 2 else Dynamic.NONE,
        frequency=3 if dims == 2 else 1,
    )


def transposed_convolution(dims: int, dtypes: Dtypes = CONVOLVED) -> Operator:
    """Return the record of a transposed convolution.

    It has the default layouts only, and no dilation, because TVM's schedules take no others.
    """

    def meaning(
        x: Array,
        weight: Array,
        *,
        strides: Positives = (1,) * dims,
        padding: Naturals = (0,) * dims,
        output_padding: Naturals = (0,) * dims,
        groups: Positive = 1,
        channels: Positive | None = None,
        kernel_size: Positives | None = None,
        out_dtype: Dtype | None = None,
    ) -> Array:
        require(x.ndim == weight.ndim == dims + 2, f"both arguments must have rank {dims + 2}")
        require(groups == 1 or dims < 3, "in three dimensions there are no groups")
        require_kernel(channels, weight.shape[1] * groups, kernel_size, weight.shape[2:])
        windows = windows_of(dims, weight.shape[2:], strides, 1, padding)
        x, weight = to_accumulator(x, out_dtype), to_accumulator(weight, out_dtype)
        return convolve_transposed(x, weight, windows, per_axis(output_padding, dims), groups)

    def implied(x: Array, weight: Array, *, groups: int = 1, **_: Any) -> Attrs:
        _inputs, each, *size = weight.shape
        return {"channels": each * groups, "kernel_size": tuple(size)}

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, dtypes, [dims + 2])
        windows = [
            draw_window(d, extent, pad_within_half=coin_flip(d, 0.8)) for extent in x.shape[2:]
        ]
        groups = divisor_of(d, x.shape[1]) if dims < 3 and coin_flip(d, 0.3) else 1
        each, size = d.rng.choice([1, 2, 3, 4]), tuple(w.size for w in windows)
        return call(
            x,
            draw_weights(d, x, (x.shape[1], each, *size)),
            channels=groups * each,
            kernel_size=size,
            groups=groups,
            output_padding=tuple(d.rng.randrange(w.stride) for w in windows),
            out_dtype=draw_out_dtype(d, x),
            **window_attrs(windows) | {"dilation": None},
        )

    return convolution_record(
        f"nn.conv{dims}d_transpose",
        meaning,
        implied,
        draw,
        "strides padding output_padding groups channels kernel_size out_dtype",
        frequency=0.8 if dims == 2 else 0.3,
    )


OPERATORS = [family(dims) for family in (convolution, transposed_convolution) for dims in SPATIAL]
