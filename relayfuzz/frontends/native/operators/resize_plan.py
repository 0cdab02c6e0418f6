"""The plan that every resizing operator shares: where each output element reads the input."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from relayfuzz.operators.images.interpolation import (
    clamp_tap,
    clear_of_jumps,
    coordinate_tolerance,
    taps_at,
    weighted_mean,
)
from relayfuzz.program.tensors import Array, Shape, is_float, require, require_size

Mode = Literal[
    "half_pixel",
    "align_corners",
    "asymmetric",
    "pytorch_half_pixel",
    "tf_half_pixel_for_nn",
    "tf_crop_and_resize",
]
CROP = "tf_crop_and_resize"


@dataclass(frozen=True)
class ResizePlan:
    """A plan describes one resize. Its methods take channels-first images, whatever `layout` is."""

    layout: str
    size: Shape
    method: str
    mode: str
    rounding: str = "round"
    roi: tuple[float, ...] = ()
    alpha: float = -0.5
    exclude: bool = False
    extrapolation: float = 0.0

    @property
    def nearest(self) -> bool:
        return self.method == "nearest_neighbor"

    def coordinates(self, dim: int, extent: int) -> Array:
        """Return where in the input each element of the output lies, as ONNX defines it."""
        size = self.size[dim]
        steps, last = np.arange(size), extent - 1
        match self.mode:
            case "align_corners":
                require(size > 1, "one element has no corners to align")
                return steps * last / (size - 1)
            case "asymmetric":
                return steps * extent / size
            case "tf_half_pixel_for_nn":
                return (steps + 0.5) * extent / size
            case "tf_crop_and_resize":
                start, end = self.roi[dim :: len(self.size)]
                fraction = steps / (size - 1) if size > 1 else steps + 0.5
                return (start + (end - start) * fraction) * last
            case "pytorch_half_pixel" if size == 1:
                return np.zeros(1)
        return (steps + 0.5) * extent / size - 0.5

    def resize(self, x: Array) -> Array:
        require(x.size, "there is nothing to resize")
        require(is_float(x) or self.nearest, "only nearest_neighbor is defined for integers")
        require_size([*x.shape[:2], *map(max, self.size, x.shape[2:])])
        outside = np.asarray(False)
        for dim, extent in enumerate(x.shape[2:]):
            at = self.coordinates(dim, extent)
            x = np.moveaxis(self.read(np.moveaxis(x, dim + 2, -1), at), -1, dim + 2)
            outside = outside[..., None] | (at < 0) | (at > extent - 1)
        return np.where(outside & (self.mode == CROP), x.dtype.type(self.extrapolation), x)

    def read(self, rows: Array, at: Array) -> Array:
        extent = rows.shape[-1]
        taps = taps_at(at, self.method, self.rounding, self.alpha)
        if self.nearest:
            return rows[..., clamp_tap(taps[0][0], extent)]
        if self.exclude and self.method.endswith("cubic"):
            taps = [(tap, weight * (tap == clamp_tap(tap, extent))) for tap, weight in taps]
        return weighted_mean(rows, taps)

    def stable_elements(self, x: Array) -> Array:
        """Return the output elements that do not depend on how a coordinate is rounded.

        Rounding decides a coordinate that lands on a boundary, unless it is computed exactly.
        """
        clear = np.asarray(True)
        for dim, extent in enumerate(x.shape[2:]):
            at = self.coordinates(dim, extent)
            sure = clear_of_jumps(at, extent, self.rounding) | (not self.nearest)
            if self.mode == CROP:
                from_an_edge = np.minimum(abs(at), abs(at - extent + 1))
                sure &= (from_an_edge > coordinate_tolerance(extent)) | (extent == 1)
            elif self.rounding != "round":  # The direction of "round" at a half is not documented.
                sure |= (at * 64 % 1 == 0).all() and extent < 2**16
            clear = clear[..., None] & sure
        return np.broadcast_to(clear, (*x.shape[:2], *self.size))
