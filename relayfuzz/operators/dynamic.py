"""Dynamic shapes: axes of an input whose extents the compiler is not told."""

from relayfuzz.operators.axes import checked_axes
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, axes_of, call
from relayfuzz.program.tensors import DTYPES, Array, Shape, require
from relayfuzz.program.types import Extent

DYNAMIC = "dynamic"
DYNAMIC_IN_TITLES = "an input of dynamic shape"


def dynamic(x: Array, *, axes: Shape = (0,), extents: tuple[str, ...] | None = None) -> Array:
    """Return `x` unchanged, after checking the axes and extents that mark it dynamic."""
    dynamic_axes(x, axes=axes, extents=extents)
    return x


def dynamic_axes(
    x: Array, *, axes: Shape = (0,), extents: tuple[str, ...] | None = None
) -> dict[int, Extent | None]:
    """Return each of these axes with its named extent, if the extents have names."""
    checked = checked_axes(axes, x.ndim)
    if extents is None:
        return dict.fromkeys(checked)
    require(len(extents) == len(axes), "give one of `extents` for each of `axes`")
    return {axis % x.ndim: Extent.parse(text) for axis, text in zip(axes, extents, strict=True)}


def draw_dynamic(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    return call(x, axes=axes_of(d, x.rank))


DYNAMIC_INPUT = Construct(
    name=DYNAMIC,
    meaning=dynamic,
    draw=draw_dynamic,
    declares=dynamic_axes,
    has_variables=False,
    share=0,
)
"""The record that every frontend starts from, and to which it adds how it is written."""
