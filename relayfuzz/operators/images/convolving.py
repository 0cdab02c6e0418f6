"""Grouped convolution and its transpose, over any number of spatial axes."""

import numpy as np

from relayfuzz.operators.images.windows import Window, slide, spread
from relayfuzz.program.tensors import Array, Shape, require, require_size


def convolve(patches: Array, weight: Array, groups: int) -> Array:
    """Convolve patches with a weight, and return the shape (N, O, *positions).

    The patches are (N, C, *positions, *window), and the weight is (O, C / groups, *window).
    """
    dims = weight.ndim - 2
    require(patches.shape[1] == weight.shape[1] * groups, "the weight has the wrong input channels")
    require(len(weight) % groups == 0, "groups does not divide the output channels")
    require_size([len(patches), len(weight), *patches.shape[2:-dims]])
    summed = ([1, *range(-dims, 0)], [1, *range(-dims, 0)])
    pairs = zip(np.split(patches, groups, axis=1), np.split(weight, groups), strict=True)
    return np.moveaxis(np.concatenate([np.tensordot(p, w, summed) for p, w in pairs], -1), -1, 1)


def convolve_transposed(
    x: Array, weight: Array, windows: list[Window], output_padding: Shape, groups: int
) -> Array:
    """Return the transposed convolution of (N, C, *spatial) with (C, O / groups, *window).

    It is a convolution of the spread data with the mirrored kernel, less the padding.
    """
    require(len(weight) % groups == 0, "groups does not divide the input channels")
    extras = list(zip(windows, output_padding, strict=True))
    require(all(n < w.stride for w, n in extras), "output_padding must be below the stride")
    x = spread(x, (1, 1, *(w.stride for w in windows)))
    mirrored = np.flip(weight, tuple(range(2, x.ndim)))
    kernel = np.concatenate([part.swapaxes(0, 1) for part in np.split(mirrored, groups)])
    full = [Window(w.size, 1, w.dilation, w.span - 1, w.span - 1 + n) for w, n in extras]
    cuts = [slice(w.before, -w.after or None) for w in windows]
    y = convolve(slide(x, full), kernel, groups)[..., *cuts]
    require(y.size, "the padding leaves nothing")
    return y
