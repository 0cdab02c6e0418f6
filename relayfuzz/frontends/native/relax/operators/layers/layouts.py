"""Relax's layouts and windows. It takes the axes in any order, and may lay out the result anew."""

from collections.abc import Callable

from relayfuzz.frontends.native.operators import layouts
from relayfuzz.frontends.native.operators.layouts import convert_layout
from relayfuzz.operators.draft import Draft, Tensor, coin_flip, maybe
from relayfuzz.operators.images import windows
from relayfuzz.operators.images.windows import SPATIAL, Window, channels_first
from relayfuzz.program.tensors import Array, Dtypes, Shape


def apply_between_layouts(
    layout: str, out_layout: str | None, dims: int, x: Array, function: Callable[[Array], Array]
) -> Array:
    """Apply a function of channels-first images to `x`, and return the result in `out_layout`."""
    first = channels_first(dims)
    return convert_layout(function(convert_layout(x, layout, first)), first, out_layout or layout)


def per_axis(value: int | Shape, dims: int) -> Shape:
    """Return a number for each spatial axis. A list of one number serves for them all."""
    return windows.per_axis(unwrapped(value), dims)


def unwrapped(value: int | Shape) -> int | Shape:
    """Return the number in a list of one, or else the value as it is."""
    return value if isinstance(value, int) or len(value) != 1 else value[0]


def windows_of(dims: int, *attributes: int | Shape) -> list[Window]:
    """Return each spatial axis's window, given the size, strides, dilation and padding."""
    return windows.windows_of(dims, *map(unwrapped, attributes))


def shuffled(d: Draft, layout: str) -> str:
    return "".join(d.rng.sample(layout, len(layout)))


def draw_image(
    d: Draft, dtypes: Dtypes, dims: int, *, blocks: bool = True
) -> tuple[Tensor, str, Shape]:
    """Draw an image, and return it with its layout and its spatial extents."""
    if coin_flip(d, 0.92):
        return layouts.draw_image(d, dtypes, dims, blocks=blocks)
    x, layout = d.tensor(dtypes, [dims + 2]), shuffled(d, channels_first(dims))
    return x, layout, tuple(x.shape[layout.index(letter)] for letter in SPATIAL[dims])


def draw_out_layout(d: Draft, layout: str, dims: int) -> str | None:
    """Draw a result's layout. It seldom differs, since only a pass can then make it compile."""
    return shuffled(d, channels_first(dims)) if coin_flip(d, 0.01) else maybe(d, layout, 0.2)


def draw_window_attrs(d: Draft, drawn: list[Window]) -> dict[str, int | Shape]:
    """Return the attributes of these windows, now and then in their shorter forms."""

    def shortened(numbers: Shape) -> int | Shape:
        if len(set(numbers)) == 1 and coin_flip(d, 0.3):
            return numbers[0] if coin_flip(d) else numbers[:1]
        return numbers

    attrs = windows.window_attrs(drawn)
    if all(w.before == w.after for w in drawn) and coin_flip(d):
        attrs["padding"] = attrs["padding"][: len(drawn)]
    return {name: shortened(numbers) for name, numbers in attrs.items()}
