"""The attributes by which convolutions and pools place their windows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from relayfuzz.frontends.onnx.operators.layers.parameters import pick
from relayfuzz.frontends.onnx.operators.operands import has_attribute
from relayfuzz.operators.draft import Draft, coin_flip, maybe
from relayfuzz.operators.images.windows import Window, draw_window, windows_of
from relayfuzz.operators.record import Rules
from relayfuzz.program.tensors import Shape

SAME = ("SAME_UPPER", "SAME_LOWER")
ONE_PADDING: Rules = {
    "it has `pads` or `auto_pad`, and not both": (
        lambda *_, pads=None, auto_pad="NOTSET", **attrs: pads is None or auto_pad == "NOTSET"
    )
}
WINDOWED: dict[str, Any] = {
    "choices": {"auto_pad": ("NOTSET", "VALID", *SAME)},
    "documented": ONE_PADDING,
}
"""The fields of a record whose operator has `auto_pad`."""


def given_windows(
    kernel: Shape, strides: Shape = (), dilations: Shape = (), pads: Shape = (), **_: Any
) -> list[Window]:
    """Return each spatial axis's window, with the padding that `pads` gives."""
    return windows_of(len(kernel), kernel, strides or 1, dilations or 1, pads or 0)


def padded_by(window: Window, total: int, auto_pad: str) -> Window:
    """Return the window with this much padding, whose odd element is last only for SAME_UPPER."""
    before = total // 2 if auto_pad == "SAME_UPPER" else total - total // 2
    return replace(window, before=before, after=total - before)


def same_padding(window: Window, extent: int) -> int:
    """Return the padding that gives `ceil(extent / stride)` positions. It may be negative."""
    return (extent - 1) // window.stride * window.stride + window.span - extent


def placed_windows(extents: Shape, kernel: Shape, auto_pad: str = "", **attrs: Any) -> list[Window]:
    """Return each spatial axis's window, with the padding that `pads` or `auto_pad` gives."""
    windows = given_windows(kernel, **attrs)
    if auto_pad not in SAME:
        return windows
    pairs = zip(windows, extents, strict=True)
    return [padded_by(w, max(same_padding(w, extent), 0), auto_pad) for w, extent in pairs]


def draw_windows(d: Draft, extents: Shape, *, pad_within_half: bool = False) -> list[Window]:
    return [draw_window(d, extent, pad_within_half=pad_within_half) for extent in extents]


def window_attributes(d: Draft, op: str, windows: Sequence[Window]) -> dict[str, Any]:
    """Return attributes for these windows, or for such windows with automatic padding."""

    def unless_all(default: int, values: Sequence[int]) -> Shape | None:
        return None if set(values) == {default} and coin_flip(d, 0.7) else tuple(values)

    attrs: dict[str, Any] = {
        "kernel_shape": tuple(w.size for w in windows),
        "strides": unless_all(1, [w.stride for w in windows]),
    }
    if has_attribute(d, op, "dilations"):
        attrs["dilations"] = unless_all(1, [w.dilation for w in windows])
    if has_attribute(d, op, "auto_pad"):
        if coin_flip(d, 0.3):
            return attrs | {"auto_pad": pick(d, "VALID", *SAME, *SAME)}
        attrs["auto_pad"] = maybe(d, "NOTSET", 0.1)
    return attrs | {"pads": unless_all(0, [w.before for w in windows] + [w.after for w in windows])}
