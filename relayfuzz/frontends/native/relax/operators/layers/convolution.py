"""Convolution, plain and transposed, in one, two and three dimensions."""

from relayfuzz.frontends.native.operators.attributes import (
    Dtype,
    Natural,
    Naturals,
    Positive,
    Positives,
)
from relayfuzz.frontends.native.operators.convolution import (
    CONVOLVED,
)
from relayfuzz.frontends.native.operators.layouts import convert_layout
from relayfuzz.frontends.native.operators.matmul import draw_out_dtype, draw_weights, to_accumulator
from relayfuzz.frontends.native.relax.operators.layers.layouts import (
    apply_between_layouts,
    draw_image,
    draw_out_layout,
    draw_window_attrs,
    per_axis,
    shuffled,
    windows_of,
)
from relayfuzz.frontends.native.relax.sharing import shared
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip, divisor_of
from relayfuzz.operators.images.convolving import convolve, convolve_transposed
from relayfuzz.operators.images.windows import SPATIAL, channels_first, draw_window, slide
from relayfuzz.operators.record import Operator
from relayfuzz.program.tensors import Array, Shape

READ_OFF_THE_WEIGHT = "channels kernel_size"


def draw_kernel(d: Draft, x: Tensor, layout: str, outputs: int, inputs: int, size: Shape) -> Tensor:
    """Draw a kernel for `x` that has these channels and this size, in this layout."""
    extents = dict(zip(f"OI{SPATIAL[len(size)]}", (outputs, inputs, *size), strict=True))
    return draw_weights(d, x, tuple(extents[letter] for letter in layout))


def convolution(dims: int) -> Operator:
    spatial, first = SPATIAL[dims], channels_first(dims)
    plain_kernel = f"OI{spatial}"

    def meaning(
        x: Array,
        weight: Array,
        *,
        strides: Positive | Positives = 1,
        padding: Natural | Naturals = 0,
        dilation: Positive | Positives = 1,
        groups: Positive = 1,
        data_layout: str = first,
        kernel_layout: str = plain_kernel,
        out_layout: str | None = None,
        out_dtype: Dtype | None = None,
    ) -> Array:
        weight = to_accumulator(convert_layout(weight, kernel_layout, plain_kernel), out_dtype)
        windows = windows_of(dims, weight.shape[2:], strides, dilation, padding)

        def apply(x: Array) -> Array:
            return convolve(slide(to_accumulator(x, out_dtype), windows), weight, groups)

        return apply_between_layouts(data_layout, out_layout, dims, x, apply)

    def draw(d: Draft) -> Call:
        x, layout, extents = draw_image(d, CONVOLVED, dims, blocks=False)
        usual = [plain_kernel] if layout == first else [f"{spatial}IO", f"O{spatial}I"]
        kernel_layout = d.rng.choice(usual) if coin_flip(d, 0.92) else shuffled(d, plain_kernel)
        windows = [draw_window(d, extent) for extent in extents]
        inputs, size = x.shape[layout.index("C")], tuple(w.size for w in windows)
        groups = divisor_of(d, inputs) if coin_flip(d, 0.3) else 1
        outputs = groups * d.rng.choice([1, 2, 3, 4, 8] if groups == 1 else [1, 1, 2])
        return call(
            x,
            draw_kernel(d, x, kernel_layout, outputs, inputs // groups, size),
            groups=groups,
            data_layout=layout,
            kernel_layout=kernel_layout,
            out_layout=draw_out_layout(d, layout, dims),
            out_dtype=draw_out_dtype(d, x),
            **draw_window_attrs(d, windows),
        )

    return shared(f"nn.conv{dims}d", dropped=READ_OFF_THE_WEIGHT, meaning=meaning, draw=draw)


def transposed_convolution(dims: int) -> Operator:
    first, plain_kernel = channels_first(dims), f"IO{SPATIAL[dims]}"

    def meaning(
        x: Array,
        weight: Array,
        *,
        strides: Positive | Positives = 1,
        padding: Natural | Naturals = 0,
        output_padding: Natural | Naturals = 0,
        dilation: Positive | Positives = 1,
        groups: Positive = 1,
        data_layout: str = first,
        kernel_layout: str = plain_kernel,
        out_layout: str | None = None,
        out_dtype: Dtype | None = None,
    ) -> Array:
        weight = to_accumulator(convert_layout(weight, kernel_layout, plain_kernel), out_dtype)
        windows = windows_of(dims, weight.shape[2:], strides, dilation, padding)
        extra = per_axis(output_padding, dims)

        def apply(x: Array) -> Array:
            return convolve_transposed(to_accumulator(x, out_dtype), weight, windows, extra, groups)

        return apply_between_layouts(data_layout, out_layout, dims, x, apply)

    def draw(d: Draft) -> Call:
        # Only the default layouts have a kernel, so the others compile only after a pass.
        x, is_plain = d.tensor(CONVOLVED, [dims + 2]), coin_flip(d, 0.98)
        layout, kernel_layout = (s if is_plain else shuffled(d, s) for s in (first, plain_kernel))
        extents = dict(zip(layout, x.shape, strict=True))
        windows = [
            draw_window(d, extents[letter], pad_within_half=coin_flip(d, 0.8))
            for letter in SPATIAL[dims]
        ]
        size = tuple(w.size for w in windows)
        return call(
            x,
            draw_kernel(d, x, kernel_layout, d.rng.randint(1, 4), extents["C"], size),
            output_padding=tuple(d.rng.randrange(w.stride) for w in windows),
            groups=divisor_of(d, extents["C"]) if coin_flip(d, 0.3) else 1,
            data_layout=layout,
            kernel_layout=kernel_layout,
            out_layout=draw_out_layout(d, layout, dims),
            out_dtype=draw_out_dtype(d, x),
            **draw_window_attrs(d, windows),
        )

    name = f"nn.conv{dims}d_transpose"
    return shared(name, dropped=READ_OFF_THE_WEIGHT, meaning=meaning, draw=draw)


OPERATORS = [family(dims) for family in (convolution, transposed_convolution) for dims in SPATIAL]
