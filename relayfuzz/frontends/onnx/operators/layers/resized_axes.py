"""Where each element of a resized tensor reads the input, one axis at a time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from relayfuzz.operators.axes import checked_axes
from relayfuzz.operators.images.interpolation import (
    NEAREST,
    Taps,
    clamp_tap,
    coordinate_tolerance,
    cubic_weight,
    taps_at,
    weighted_mean,
)
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, require, require_size

CROP = "tf_crop_and_resize"
REPEATING = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
"""The attributes by which a whole scale repeats each element. They are implied before opset 11."""


@dataclass(frozen=True, eq=False)
class Axis:
    """One axis that is resized, from `extent` elements to `size`."""

    number: int
    extent: int
    size: int
    scale: float
    region: tuple[float, float]
    attrs: Attrs

    @property
    def transformation(self) -> str:
        return str(self.attrs["coordinate_transformation_mode"])

    @cached_property
    def coordinates(self) -> Array:
        """Where in the input each element of the output lies."""
        steps, last = np.arange(self.size), self.extent - 1
        centres = (steps + 0.5) / self.scale - 0.5
        match self.transformation:
            case "asymmetric":
                return steps / self.scale
            case "align_corners":
                return steps * last / max(self.size - 1, 1)
            case "pytorch_half_pixel" if self.size == 1:
                return np.zeros(1)
            case "tf_half_pixel_for_nn":
                return centres + 0.5
            case "half_pixel_symmetric":
                return centres + (self.extent - self.size / self.scale) / 2
            case "tf_crop_and_resize":
                start, end = self.region
                share = steps / (self.size - 1) if self.size > 1 else steps + 0.5
                return (start + (end - start) * share) * last
        return centres

    @property
    def taps(self) -> Taps:
        at, mode, alpha = self.coordinates, self.attrs["mode"], self.attrs.get("cubic_coeff_a", 0)
        if not self.attrs.get("antialias") or self.scale >= 1:
            return taps_at(at, mode, alpha=alpha)
        radius = 2 if mode == "cubic" else 1
        reach = math.ceil(radius / self.scale)
        taps = [np.floor(at) + offset for offset in range(1 - reach, reach + 1)]
        distances = (np.minimum(np.abs(tap - at) * self.scale, radius) for tap in taps)
        weights = (cubic_weight(t, alpha) if mode == "cubic" else 1 - t for t in distances)
        return list(zip(taps, weights, strict=True))

    def nearest_to(self, at: Array) -> Array:
        return clamp_tap(NEAREST[self.attrs["nearest_mode"]](at), self.extent)

    @property
    def is_exact(self) -> bool:
        """Whether the coordinates are short binary fractions, or each element is just repeated."""
        is_repeated = self.scale % 1 == 0 and self.attrs.items() >= REPEATING.items()
        return is_repeated or (
            self.transformation != CROP and not (self.coordinates * 64 % 1).any()
        )

    def read(self, x: Array) -> Array:
        if self.attrs["mode"] == "nearest":
            return x.take(self.nearest_to(self.coordinates), self.number)
        taps = self.taps
        if self.attrs.get("exclude_outside"):
            taps = [(tap, weight * (tap == clamp_tap(tap, self.extent))) for tap, weight in taps]
        return np.moveaxis(weighted_mean(np.moveaxis(x, self.number, -1), taps), -1, self.number)

    @property
    def outside(self) -> Array:
        """A mask of the elements that get `extrapolation_value`."""
        at = self.coordinates
        return np.asarray(((at < 0) | (at > self.extent - 1)) & (self.transformation == CROP))

    @property
    def stable(self) -> Array:
        """A mask of the elements that neither rounding nor a doubt about ONNX decides."""
        at, is_cropped = self.coordinates, self.transformation == CROP
        sure = np.ones(self.size, bool)
        if self.attrs["mode"] == "nearest" and not self.is_exact:
            blur = coordinate_tolerance(self.extent)
            sure = self.nearest_to(at - blur) == self.nearest_to(at + blur)
            sure |= (at == 0) & (self.transformation in ("asymmetric", "align_corners"))
        if is_cropped and self.extent > 1:
            from_an_edge = np.minimum(np.abs(at), np.abs(at - self.extent + 1))
            sure &= (from_an_edge > coordinate_tolerance(self.extent)) | (at == self.region[0]) & (
                at == 0
            )
        if self.transformation in ("align_corners", CROP):  # The length may count as fractional.
            sure &= math.isclose(self.extent * self.scale, self.size, rel_tol=1e-6)
        return np.asarray(sure & (self.attrs["opset"] >= 11 or self.scale % 1 == 0))


def sizes_and_scales(
    extents: Array, scales: Array | None, sizes: Array | None, policy: str
) -> tuple[Array, Array]:
    if scales is not None and scales.size:
        require(sizes is None or not sizes.size, "it takes scales or sizes, and not both")
        return np.floor(extents.astype("float32") * scales.astype("float32")), scales
    require(sizes is not None, "it needs scales or sizes")
    ratios = np.divide(np.asarray(sizes), extents)
    if policy != "stretch":
        ratios[:] = ratios.min() if policy == "not_larger" else ratios.max()
    return np.floor(extents * ratios + 0.5), ratios


def resized_axes(x: Array, *settings: Array | None, **attrs: Any) -> Iterator[Axis]:
    """Yield the axes that change, given the inputs after the first."""
    if attrs["opset"] < 11:
        given = settings[0] if settings else np.asarray(attrs["scales"])
        settings, attrs = (None, given), attrs | REPEATING
    roi, scales, sizes = (*settings, None, None, None)[:3]
    require(x.size, "there is nothing to resize")
    numbers = checked_axes(attrs.get("axes", range(x.ndim)), x.ndim)
    extents = np.take(x.shape, numbers)
    policy = attrs.get("keep_aspect_ratio_policy", "stretch")
    sizes, scales = sizes_and_scales(extents, scales, sizes, policy)
    require((sizes > 0).all(), "the result would be empty")
    require_size([*np.delete(x.shape, numbers).tolist(), *map(int, np.maximum(sizes, extents))])
    regions: Sequence[Any] = [(0, 1)] * len(numbers)
    if attrs["coordinate_transformation_mode"] == CROP:
        regions = np.asarray(roi, "float64").reshape(2, -1).T.tolist()
    for number, size, scale, region in zip(numbers, sizes, scales, regions, strict=True):
        if scale != 1 or tuple(region) != (0, 1):
            yield Axis(number, x.shape[number], int(size), float(scale), tuple(region), attrs)
