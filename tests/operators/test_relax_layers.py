"""The meanings of Relax's layers, chiefly in forms that TVM gets wrong and so cannot confirm."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from relayfuzz.operators import operators_of
from relayfuzz.program.tensors import IllTyped
from relayfuzz.reference.validate import results_of

torch.set_num_threads(1)


def normal(*shape):
    return torch.tensor(np.random.default_rng(shape).normal(size=shape), dtype=torch.float32)


def record(name):
    return operators_of("relax")[f"relax.{name}"]


def meaning(name, *args, **attrs):
    return results_of(record(name), attrs, [np.asarray(x) for x in args])


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours, theirs.numpy(), 1e-4, 1e-5, strict=True)


def gradient_of(function, x):
    """Return a random gradient of the function's result, and the gradient of `x` that follows."""
    y = function(x := x.clone().requires_grad_())
    upstream = normal(*y.shape)
    return upstream, torch.autograd.grad(y, x, upstream)[0]


def test_a_convolution_finds_its_axes_by_their_letters():
    x, weight = normal(2, 4, 5, 7), normal(6, 2, 2, 3)
    layouts = {"data_layout": "WNCH", "kernel_layout": "IWOH", "out_layout": "NHWC"}
    laid_out = x.permute(3, 0, 1, 2), weight.permute(1, 3, 0, 2)
    ours = meaning("nn.conv2d", *laid_out, strides=(1, 2), padding=(1,), groups=2, **layouts)
    assert_close(ours, F.conv2d(x, weight, None, (1, 2), 1, groups=2).permute(0, 2, 3, 1))


def test_a_transposed_convolution_takes_dilation_and_groups():
    x, weight = normal(1, 4, 2, 3, 4), normal(4, 3, 2, 1, 3)
    attrs = {"padding": (1, 0, 1), "output_padding": 1, "groups": 2, "dilation": (2, 1, 2)}
    ours = meaning("nn.conv3d_transpose", x, weight, strides=2, **attrs)
    assert_close(ours, F.conv_transpose3d(x, weight, stride=2, **attrs))


@pytest.mark.parametrize(
    ("left", "right"),
    [((3,), (3,)), ((3,), (2, 3, 4)), ((2, 4, 3), (3,)), ((2, 1, 4, 3), (5, 3, 2))],
)
def test_matmul_takes_vectors_and_broadcasts_batches(left, right):
    assert_close(meaning("matmul", normal(*left), normal(*right)), normal(*left) @ normal(*right))


@pytest.mark.parametrize(
    "subscripts", ["...ij,...j->i...", "...ij,...j", "bij,bj", "i...j,ij->..."]
)
def test_einsum_takes_an_ellipsis_and_an_implied_result(subscripts):
    xs = normal(2, 3, 4), normal(2, 4)
    assert_close(meaning("einsum", *xs, subscripts=subscripts), torch.einsum(subscripts, *xs))


def test_in_training_momentum_is_the_share_that_the_moving_statistics_keep():
    x, gamma, beta = normal(4, 5, 3), normal(3), normal(3) + 1
    start = torch.ones(3), torch.ones(3)
    y, mean, variance = meaning("nn.batch_norm", x, gamma, beta, *start, axis=-1, momentum=0.75)
    assert_close(y, F.batch_norm(x.mT, None, None, gamma, beta, training=True).mT)
    assert_close(mean, 0.75 + 0.25 * x.mean((0, 1)))
    assert_close(variance, 0.75 + 0.25 * x.var((0, 1), correction=0))


def test_the_norms_honour_center_scale_and_negative_axes():
    x, gamma, beta = normal(2, 3, 4), normal(4), normal(4) + 1
    channels = {"channel_axis": -1, "axes": 1}
    ours = meaning("nn.group_norm", x, gamma, beta, num_groups=2, center=False, **channels)
    assert_close(ours, F.group_norm(x.mT, 2, gamma).mT)
    ours = meaning("nn.instance_norm", x, gamma, beta, scale=False, **channels)
    assert_close(ours, F.instance_norm(x.mT).mT + beta)
    assert_close(meaning("nn.rms_norm", beta, gamma), F.rms_norm(beta, (4,), gamma, 1e-5))


def test_the_pixel_shuffle_is_pytorchs():
    x = normal(2, 8, 3, 2)
    assert_close(meaning("nn.pixel_shuffle", x, upscale_factor=2), F.pixel_shuffle(x, 2))


def test_causal_attention_is_finite_where_every_score_is_very_low():
    query, key, value = normal(1, 3, 2, 4).abs() + 9, normal(1, 5, 2, 4) / 9 - 9, normal(1, 5, 2, 3)
    heads_first = (x.transpose(1, 2).double() for x in (query, key, value))
    theirs = F.scaled_dot_product_attention(*heads_first, is_causal=True).transpose(1, 2)
    ours = meaning("nn.attention", query, key, value, causal_mask="TopLeft")
    np.testing.assert_allclose(ours, theirs, atol=1e-3)


@pytest.mark.parametrize("ceil_mode", [False, True])
@pytest.mark.parametrize(("kind", "pool"), [("max", F.max_pool2d), ("avg", F.avg_pool2d)])
def test_a_pools_backward_operator_is_its_gradient(kind, pool, ceil_mode):
    x = normal(2, 2, 6, 5)
    upstream, theirs = gradient_of(lambda x: pool(x, 3, (2, 1), (1, 0), ceil_mode=ceil_mode), x)
    window = {"pool_size": (3, 3), "strides": (2, 1), "padding": (1, 0, 1, 0)}
    attrs = {"ceil_mode": ceil_mode, "count_include_pad": True, **window}
    assert_close(meaning(f"grad.{kind}_pool2d_backward", upstream, x, **attrs), theirs)


def test_the_gradient_of_take_sums_repeats_along_a_negative_axis():
    x, indices = normal(2, 3), torch.tensor([2, 0, 2, 2])
    upstream, theirs = gradient_of(lambda x: x[:, indices], x)
    assert_close(meaning("grad.take_backward", upstream, x, indices, axis=-1), theirs)


def test_the_gradient_of_the_loss_leaves_out_ignored_targets():
    x, targets, weights = normal(3, 4), torch.tensor([1, -100, 3]), normal(4).abs()
    upstream, theirs = gradient_of(lambda x: F.nll_loss(x, targets, weights), x)
    assert_close(meaning("grad.nll_loss_backward", upstream, x, targets, weights), theirs)


def test_quantize_saturates_and_leaves_ties_unjudged():
    args = np.float16([60000, -60000, 2.5, 2.25]), np.float16(1), np.int8(3)
    assert meaning("quantize", *args, out_dtype="int16").tolist() == [32767, -32768, 5, 5]
    stable = record("quantize").stable(np.float16([np.inf, 2.5, 2.25]), *args[1:])
    assert stable.tolist() == [True, False, True]


def test_suppression_drops_an_overlapping_box_whatever_its_sign():
    boxes = np.float32([[[0, 0, 1, 1], [1, 1, 0, 0], [2, 2, 3, 3]]])
    limits = np.int64(3), np.float32(0.5), np.float32(-1)
    name = "vision.all_class_non_max_suppression"
    rows, count = meaning(name, boxes, np.float32([[[0.5, -0.25, 0.75]]]), *limits)
    assert (rows.tolist(), count.tolist()) == ([[0, 0, 2], [0, 0, 0]], [2])


@pytest.mark.parametrize(
    ("name", "shapes", "attrs"),
    [
        ("matmul", [(), (3,)], {}),
        ("nn.conv1d", [(1, 2, 5), (2, 2, 3)], {"data_layout": "NCH"}),
        ("nn.conv1d_transpose", [(1, 2, 5), (2, 2, 3)], {"dilation": 2**31 - 1}),
        ("nn.layer_norm", [(3, 3), (3, 3), (3, 3)], {"axes": (1, 0)}),
        ("nn.pad", [(3,)], {"pad_width": (0, 2**31 - 1), "pad_mode": "circular"}),
        ("nn.attention", [(1, 2, 4, 3), (1, 2, 2, 3), (1, 2, 2, 3)], {}),
        ("image.affine_grid", [(1, 2, 3)], {"size": (1, 4)}),
        ("vision.roi_pool", [(1, 1, 4, 4), (1, 5)], {"pooled_size": 2**20, "spatial_scale": 1.0}),
    ],
)
def test_a_form_that_is_undocumented_or_too_large_is_refused(name, shapes, attrs):
    with pytest.raises(IllTyped):
        meaning(name, *(normal(*shape) for shape in shapes), **attrs)
