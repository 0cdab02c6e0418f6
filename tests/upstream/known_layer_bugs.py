"""The bugs that current TVM has in the layers of Relax: `nn`, `image`, `matmul` and the like."""

import numpy as np

from tests.upstream.known_bugs import KnownBug

WRONG = "wrong-result: values"


def named(*names):
    return tuple(f"relax.{name}" for name in names)


def is_float(x):
    return x.dtype.kind == "f"


def spatial_order(layout):
    return "".join(letter for letter in layout if letter in "DHW")


def is_out_of_order(*layouts):
    return any(spatial_order(layout) not in ("", "W", "HW", "DHW") for layout in layouts)


CONVOLUTIONS = named("nn.conv2d", "nn.conv3d")
MAX_POOLS = named("nn.max_pool1d", "nn.max_pool2d", "nn.max_pool3d", "vision.roi_pool")
NORMS = named("nn.layer_norm", "nn.group_norm", "nn.instance_norm")
RESIZES = named("image.resize2d", "image.resize3d")

NEVER_COMPILED = named("nn.pixel_shuffle")
"""The operators that a bug keeps from compiling in any form."""

KNOWN_BUGS = [
    KnownBug(
        CONVOLUTIONS,
        lambda x, data_layout="", kernel_layout="", **_: is_out_of_order(
            data_layout, kernel_layout
        ),
        "",
        "topi.nn.conv takes the spatial axes in the order of the layout, and not by their names",
    ),
    KnownBug(
        MAX_POOLS,
        lambda x, **_: is_float(x),
        WRONG,
        "a maximum starts from the lowest finite number, which it returns in place of -inf",
    ),
    KnownBug(
        named("nn.adaptive_avg_pool1d"),
        lambda x, output_size=None, **_: output_size is None,
        "Cannot convert from type",
        "the legalisation passes the default output size as a number, where TOPI takes a list",
    ),
    KnownBug(
        named("nn.batch_norm"),
        lambda x, axis, training=True, **_: training and axis < 0,
        r"list\.remove",
        "topi.nn.batch_norm does not count a negative axis from the end",
    ),
    KnownBug(
        named("nn.batch_norm"),
        lambda x, training=True, momentum=0.1, **_: training and momentum != 0.5,
        WRONG,
        "momentum weighs the batch's statistics, though it is documented to weigh the moving ones",
    ),
    KnownBug(
        NORMS,
        lambda x, center=True, scale=True, **_: not (center and scale),
        WRONG,
        "the legalisation ignores center and scale",
    ),
    KnownBug(
        named("nn.instance_norm"),
        lambda x, channel_axis, **_: channel_axis < 0,
        "IndexError",
        "TOPI's instance_norm does not count a negative channel_axis from the end",
    ),
    KnownBug(
        named("nn.rms_norm"),
        lambda x, axes=-1, **_: np.size(axes) == x.ndim,
        "rms_norm",
        "TOPI's rms_norm reads a sum over all axes as a scalar, though it has one element",
    ),
    KnownBug(
        named("nn.softplus"),
        lambda x, **_: x.dtype == "float16",
        WRONG,
        "the exponential overflows float16 well below the default threshold",
    ),
    KnownBug(
        NEVER_COMPILED,
        lambda x, **_: True,
        "has no attribute 'pixel_shuffle'",
        "topi.nn does not import its pixel_shuffle, so no call can be legalised",
    ),
    KnownBug(
        named("nn.attention", "nn.attention_bias"),
        lambda x, causal_mask=None, **_: causal_mask,
        WRONG,
        "the zeros of the mask count towards a row's maximum, so very low scores underflow to 0/0",
    ),
    KnownBug(
        named("nn.attention", "nn.attention_bias"),
        lambda x, scale=None, **_: x.dtype == "float16" and scale is not None,
        "wrong-result: dtype",
        "the scale is a float32 constant, which promotes the scores and so the result",
    ),
    KnownBug(
        named("nn.batch_norm"),
        lambda x, **_: x.dtype == "float16",
        "wrong-result: dtype",
        "epsilon and momentum are float32 constants, which promote the results",
    ),
    KnownBug(
        named("quantize"),
        lambda x, out_dtype="int8", **_: x.dtype == "float16" and out_dtype.endswith("16"),
        WRONG,
        "it clamps in float16, where the largest 16-bit integer rounds up and so wraps around",
    ),
    KnownBug(
        named("image.grid_sample"),
        lambda x, padding_mode="zeros", **_: padding_mode == "reflection" and 1 in x.shape[2:],
        r"pb->value != 0",
        "to reflect between the aligned corners of a single pixel, it divides by zero",
    ),
    KnownBug(
        named("vision.all_class_non_max_suppression"),
        lambda x, **_: True,
        "wrong-result",
        "a box whose score is not positive is never suppressed",
    ),
    KnownBug(
        named("grad.max_pool2d_backward"),
        lambda x, pool_size=(1, 1), **_: pool_size != (1, 1),
        "values",
        "the kernel reads the place of the maximum of windows that lie past the last one",
    ),
    KnownBug(
        named("grad.avg_pool2d_backward"),
        lambda x, ceil_mode=False, count_include_pad=False, **_: ceil_mode and count_include_pad,
        WRONG,
        "it divides by the whole window, where avg_pool2d leaves out what hangs over the padding",
    ),
    KnownBug(
        named("grad.take_backward"),
        lambda x, axis=None: axis is not None and axis < 0,
        "",
        "the legalisation does not count a negative axis from the end, and writes out of bounds",
    ),
    KnownBug(
        named("grad.nll_loss_backward"),
        lambda x, **attrs: "ignore_index" not in attrs,
        WRONG,
        "a target equal to a negative ignore_index is not ignored, and reads outside the weights",
    ),
    KnownBug(
        RESIZES,
        lambda x, **_: x.dtype.itemsize >= 4 and x.dtype != "float32",
        WRONG,
        "every pixel passes through float32",
    ),
    KnownBug(
        RESIZES,
        lambda x, out_dtype=None, **_: out_dtype not in (None, x.dtype.name),
        "",
        "the legalisation ignores out_dtype",
    ),
    KnownBug(
        named("image.resize3d"),
        lambda x, roi=None, **_: roi,
        WRONG,
        "it swaps the depth and the width of roi, and does not extrapolate along the depth",
    ),
    KnownBug(
        named("nn.prelu"),
        lambda x, **_: True,
        "get_const_int",
        "topi.nn.prelu needs a static number of channels only to assert that the slopes match it",
    ),
    KnownBug(
        named("nn.attention", "nn.attention_bias"),
        lambda x, **_: True,
        "shapes of x and y are inconsistent",
        "topi.nn.batch_matmul takes a symbolic extent such as n, but not one such as n + 1",
    ),
]
