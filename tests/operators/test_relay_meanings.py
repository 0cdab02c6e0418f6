"""The NumPy meanings against PyTorch, on arguments and attributes that the generator draws."""

import math
from random import Random

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators import operators_of
from relayfuzz.operators.draft import Rejected
from relayfuzz.program.tensors import IllTyped
from relayfuzz.reference.validate import results_of

torch.set_num_threads(1)


class NoCounterpart(Exception):
    """PyTorch lacks this form."""


def only_if(condition):
    if not condition:
        raise NoCounterpart


def padded(x, pairs, mode="constant", value=None):
    return F.pad(x, [n for pair in reversed(list(pairs)) for n in pair], mode, value)


def halves(padding):
    return padding[: len(padding) // 2], padding[len(padding) // 2 :]


def permuted(x, old, new):
    only_if(sorted(old) == sorted(new))
    return x.permute([old.index(letter) for letter in new])


def on_images(function):
    def reference(x, *args, layout, **attrs):
        first = "NC" + "".join(letter for letter in "DHW" if letter in layout)
        return permuted(function(permuted(x, layout, first), *args, **attrs), first, layout)

    return reference


def conv(x, w, data_layout, kernel_layout, strides, padding, dilation, groups, **_):
    def function(x):
        kernel = permuted(w, kernel_layout, "OI" + "DHW"[5 - x.ndim :])
        x = padded(x, zip(*halves(padding), strict=True))
        return getattr(F, f"conv{x.ndim - 2}d")(x, kernel, None, strides, 0, dilation, groups)

    return on_images(function)(x, layout=data_layout)


def conv_transpose(x, w, strides, padding, output_padding, groups, **_):
    before, after = halves(padding)
    only_if(before == after)
    function = getattr(F, f"conv_transpose{x.ndim - 2}d")
    return function(x, w, None, strides, before, output_padding, groups)


def pool(kind):
    def function(
        x, pool_size, strides, padding, dilation, ceil_mode=False, count_include_pad=False
    ):
        before, after = halves(padding)
        only_if(before == after and (kind == "max" or max(dilation) == 1))
        only_if(all(map(int.__le__, pool_size, x.shape[2:])))
        more = {"dilation": dilation} if kind == "max" else {"count_include_pad": count_include_pad}
        slid = getattr(F, f"{kind}_pool{x.ndim - 2}d")
        return slid(x, pool_size, strides, before, ceil_mode=ceil_mode, **more)

    return on_images(function)


def adaptive(kind):
    def function(x, output_size=None):
        return getattr(F, f"adaptive_{kind}_pool{x.ndim - 2}d")(x, output_size or x.shape[2:])

    return on_images(function)


def resize(x, size, method, coordinate_transformation_mode="half_pixel", **more):
    mode = coordinate_transformation_mode
    if method == "nearest_neighbor":
        only_if((mode, more["rounding_method"]) == ("asymmetric", "floor"))
        return F.interpolate(x, size, mode="nearest")
    only_if(mode in ("half_pixel", "align_corners"))
    if method == "cubic":
        only_if(x.ndim == 4 and more == {"cubic_alpha": -0.75})
    name = ["", "bi", "tri"][x.ndim - 3] + method
    return F.interpolate(x, size, mode=name, align_corners=mode == "align_corners")


def upsampling(x, scale_h, scale_w, method, align_corners=False):
    only_if((method, align_corners) in [("nearest_neighbor", False), ("bilinear", True)])
    mode = method.removesuffix("_neighbor")
    return F.interpolate(x, None, (scale_h, scale_w), mode, align_corners or None)


def grid_sample(x, grid, layout, method="bilinear", padding_mode="zeros", align_corners=True):
    return F.grid_sample(x, grid.movedim(1, -1), method, padding_mode, align_corners)


def normalising(function):
    def reference(x, gamma, beta, *more, axis, epsilon=1e-5, center=True, scale=True, **attrs):
        affine = {"weight": gamma if scale else gamma**0, "bias": beta * center, "eps": epsilon}
        at = -1 if function is layer_norm else 1
        return function(x.movedim(axis, at), *more, **attrs, **affine).movedim(at, axis)

    return reference


def layer_norm(x, **affine):
    return F.layer_norm(x, x.shape[-1:], **affine)


def instance_norm(x, weight, bias, eps):
    return torch.group_norm(x, x.shape[1], weight, bias, eps)


def lrn(x, size=5, axis=1, bias=2, alpha=1e-5, beta=0.75):
    return F.local_response_norm(x.movedim(axis, 1), size, alpha, beta, bias).movedim(1, axis)


def reducing(function):
    def reference(x, axis=None, keepdims=False, exclude=False, **attrs):
        named = {a % x.ndim for a in axis or range(x.ndim)}
        dims = [a for a in range(x.ndim) if (a in named) != exclude]
        return function(x, dim=dims, keepdim=keepdims, **attrs)

    return reference


def scanning(function):
    def reference(x, axis=None, exclusive=False, dtype=None):
        only_if(not exclusive)
        return function(x.flatten(), 0) if axis is None else function(x, axis)

    return reference


def scatter_elements(x, indices, updates, axis, reduction="update"):
    if reduction == "update":
        return x.scatter(axis, indices, updates)
    name = {"add": "sum", "mul": "prod", "min": "amin", "max": "amax"}[reduction]
    return x.scatter_reduce(axis, indices, updates, name)


def scatter_nd(x, indices, updates, mode="update"):
    only_if(mode in ("update", "add"))
    return x.index_put(tuple(indices), updates, accumulate=mode == "add")


def take(x, indices, axis=None, batch_dims=0, mode="clip"):
    only_if(axis is not None and not batch_dims)
    indices = indices % x.shape[axis] if mode == "wrap" else indices.clamp(0, x.shape[axis] - 1)
    return x[(slice(None),) * (axis % x.ndim) + (indices,)]


def topk(x, k, is_ascend, axis=-1, ret_type="both", dtype=None):
    only_if(x.unique().numel() == x.numel())
    both = x.topk(k or x.shape[axis], axis, largest=not is_ascend)
    return tuple(both) if ret_type == "both" else getattr(both, ret_type)


def sliding_window(x, axis, window_shape, strides):
    for dim, (size, step) in enumerate(zip(window_shape, strides, strict=True), axis):
        x = x.unfold(dim, size, step)
    return x


def depth_to_space(x, block_size, mode="DCR"):
    x = F.channel_shuffle(x, block_size**2) if mode == "DCR" else x
    return F.pixel_shuffle(x, block_size)


def space_to_depth(x, block_size):
    return F.channel_shuffle(F.pixel_unshuffle(x, block_size), x.shape[1])


def dft(real, imaginary, inverse=False):
    y = (torch.fft.ifft if inverse else torch.fft.fft)(torch.complex(real, imaginary))
    return y.real, y.imag


def product(a, b, transpose_a, transpose_b, out_dtype=None):
    return (a.mT if transpose_a else a) @ (b.mT if transpose_b else b)


def quantize(x, output_scale, output_zero_point, out_dtype, axis=None):
    only_if(axis is None and out_dtype in ("int8", "uint8"))
    limits = np.iinfo(out_dtype)
    fake = torch.fake_quantize_per_tensor_affine
    y = fake(x.float(), output_scale, output_zero_point, limits.min, limits.max)
    return (y / output_scale).round() + output_zero_point


SAME_NAME = """
    abs acos acosh add asin asinh atan atanh bitwise_and bitwise_not bitwise_or bitwise_xor ceil cos
    cosh erf exp floor floor_divide greater greater_equal isfinite isinf isnan less less_equal log
    log10 log2 logical_and logical_not logical_or logical_xor maximum minimum multiply negative
    not_equal ones_like rsqrt sigmoid sign sin sinh sqrt subtract tan tanh trunc where zeros_like
    argwhere
"""
DIMS = (1, 2, 3)

TORCH = {
    **{name: getattr(torch, name) for name in SAME_NAME.split()},
    **{f"nn.conv{n}d": conv for n in DIMS},
    **{f"nn.conv{n}d_transpose": conv_transpose for n in DIMS},
    **{f"nn.{kind}_pool{n}d": pool(kind) for kind in ("max", "avg") for n in DIMS},
    **{f"nn.adaptive_{kind}_pool{n}d": adaptive(kind) for kind in ("max", "avg") for n in DIMS},
    **{f"image.resize{n}d": on_images(resize) for n in DIMS},
    "equal": torch.eq,
    "power": torch.pow,
    "mod": torch.fmod,
    "trunc_mod": torch.fmod,
    "floor_mod": torch.remainder,
    "trunc_divide": lambda x, y: torch.div(x, y, rounding_mode="trunc"),
    "right_shift": torch.bitwise_right_shift,
    "clip": lambda x, a_min, a_max: x.clamp(a_min, a_max),
    "nn.relu": torch.relu,
    "nn.leaky_relu": lambda x, alpha=0.01: F.leaky_relu(x, alpha),
    "nn.prelu": lambda x, a, axis: F.prelu(x.movedim(axis, 0)[None], a)[0].movedim(0, axis),
    "nn.dense": lambda x, w, **_: F.linear(x, w),
    "nn.matmul": product,
    "nn.batch_matmul": product,
    "einsum": lambda *xs, equation: torch.einsum(equation, *xs),
    "nn.softmax": lambda x, axis=-1: x.softmax(axis),
    "nn.log_softmax": lambda x, axis=-1: x.log_softmax(axis),
    "nn.batch_norm": normalising(F.batch_norm),
    "nn.layer_norm": normalising(layer_norm),
    "nn.instance_norm": normalising(instance_norm),
    "nn.group_norm": normalising(torch.group_norm),
    "nn.lrn": lrn,
    "nn.l2_normalize": lambda x, eps, axis: F.normalize(x, dim=axis, eps=math.sqrt(eps)),
    "nn.nll_loss": F.nll_loss,
    "nn.cross_entropy": lambda x, y: (
        F.kl_div(x.log(), y, reduction="batchmean") - torch.xlogy(y, y).sum() / len(y)
    ),
    "sum": reducing(torch.sum),
    "mean": reducing(torch.mean),
    "max": reducing(torch.amax),
    "min": reducing(torch.amin),
    "all": reducing(torch.all),
    "any": reducing(torch.any),
    "variance": reducing(lambda x, unbiased=False, **dims: x.var(unbiased=unbiased, **dims)),
    "collapse_sum_to": lambda x, shape: x.sum_to_size(shape),
    "cumsum": scanning(torch.cumsum),
    "cumprod": scanning(torch.cumprod),
    "sort": lambda x, is_ascend, axis=-1: x.sort(axis, descending=not is_ascend).values,
    "topk": topk,
    "searchsorted": lambda rows, x, right=False, **_: torch.searchsorted(rows, x, right=right),
    "take": take,
    "gather": lambda x, indices, axis: x.gather(axis, indices),
    "adv_index": lambda x, *indices: x[indices],
    "scatter_elements": scatter_elements,
    "scatter_nd": scatter_nd,
    "one_hot": lambda i, on, off, depth, axis, dtype: torch.where(
        F.one_hot(i, depth).movedim(-1, axis).bool(), on, off
    ),
    "unravel_index": lambda i, shape: torch.stack(torch.unravel_index(i, shape.tolist())),
    "arange": lambda start, stop, step, dtype: torch.arange(start, stop, step),
    "meshgrid": lambda *xs, indexing="ij": torch.meshgrid(*xs, indexing=indexing),
    "trilu": lambda x, k, upper: x.triu(k) if upper else x.tril(k),
    "matrix_set_diag": lambda x, diagonal, k: x.diagonal_scatter(diagonal, k, -2, -1),
    "tile": lambda x, reps: x.tile(reps),
    "repeat": lambda x, repeats, axis: x.repeat_interleave(repeats, axis),
    "reverse": lambda x, axis: x.flip(axis),
    "sliding_window": sliding_window,
    "nn.depth_to_space": on_images(depth_to_space),
    "nn.space_to_depth": on_images(space_to_depth),
    "nn.upsampling": on_images(upsampling),
    "image.grid_sample": grid_sample,
    "image.affine_grid": lambda theta, target_shape: F.affine_grid(
        theta, (len(theta), 1, *target_shape), align_corners=True
    ).movedim(-1, 1),
    "dft": dft,
    "qnn.quantize": quantize,
}

WIDEST = {"f": "float64", "i": "int64", "u": "int64", "b": "bool"}
CONFIG = GeneratorConfig(dtypes=("bool", "int8", "int32", "int64", "float32", "float64"))


def as_tuple(results):
    return results if isinstance(results, tuple) else (results,)


@pytest.mark.parametrize("name", TORCH)
def test_the_meaning_agrees_with_pytorch(name):
    op, compared = operators_of("relay")[name], 0
    for seed in range(120):
        builder = ProgramBuilder(Random(f"{name}:{seed}"), CONFIG)
        try:
            drawn = op.draw(builder)
            builder.apply(name, *drawn.args, **drawn.attrs)
            args = [builder.values[x.name].native for x in drawn.args]
            only_if(all(x.size for x in args) and ("float32" not in op.dtypes or has_floats(args)))
            ours = results_of(op, drawn.attrs, args)
            tensors = [torch.tensor(x.astype(WIDEST[x.dtype.kind])) for x in args]
            theirs = TORCH[name](*tensors, **drawn.attrs)
        except (Rejected, IllTyped, NoCounterpart):
            continue
        for mine, other in zip(as_tuple(ours), as_tuple(theirs), strict=True):
            assert mine.shape == other.shape, drawn
            np.testing.assert_allclose(mine, other, 1e-4, 1e-4, err_msg=str(drawn))
        if (compared := compared + 1) == 8:
            break
    assert compared >= 3


def has_floats(args):
    """PyTorch has many of these operators for floats alone."""
    return not args or any(x.dtype.kind == "f" for x in args)
