"""Convolutions, and the neighbours that Relax folds into them or lays out anew."""

from relayfuzz.frontends.native.operators.motifs.layers import Layer
from relayfuzz.frontends.native.relax.operators.motifs.following import follow, follow_any
from relayfuzz.frontends.native.relax.sharing import in_relay_terms
from relayfuzz.operators.draft import Draft, Tensor, coin_flip, invites, maybe

LAYOUT_SENSITIVE = """
    add multiply where concat split squeeze expand_dims permute_dims strided_slice flip
    repeat tile stack reshape take gather_elements scatter_elements scatter_nd sum mean max variance
    median argmax cumsum nn.max_pool2d nn.avg_pool2d nn.adaptive_avg_pool2d nn.softmax nn.prelu
    nn.log_softmax nn.batch_norm nn.layer_norm nn.group_norm nn.instance_norm nn.rms_norm nn.pad
    nn.pixel_shuffle nn.conv2d nn.conv2d_transpose image.resize2d image.grid_sample
"""
"""ConvertLayout moves the axes of a convolution's result, and these must then adjust theirs."""


def convolution(d: Draft, dims: int) -> tuple[Layer, Tensor]:
    layer = Layer.convolution(d, dims)
    return layer, layer.apply(in_relay_terms(d), d.tensor(("float32",), [dims + 2]))


@invites("ConvertLayout")
def after_layout_change(d: Draft) -> None:
    _, x = convolution(d, d.rng.choice([1, 2, 2, 2, 2, 2, 3]))
    for op in d.rng.sample(LAYOUT_SENSITIVE.split(), d.rng.choice([1, 1, 2])):
        x = follow(d, x, f"relax.{op}")


@invites("ToMixedPrecision")
def after_precision_change(d: Draft) -> Tensor:
    """Follow a convolution, which is to give float16, with an operator that may keep that."""
    return follow_any(d, convolution(d, d.rng.choice([1, 2, 2]))[1])


@invites("FoldBatchnormToConv2D", "DecomposeOpsForInference")
def batch_norm_block(d: Draft) -> Tensor:
    """Follow a convolution with a batch norm. It folds only along the channels."""
    layer, x = convolution(d, 2)
    axis = layer.axis if coin_flip(d, 0.85) else d.rng.randrange(x.rank)
    bounds = [(-2, 2), (-2, 2), (-2, 2), (0.25, 4)]
    statistics = [d.weights(x.dtype, (x.shape[axis],), within) for within in bounds]
    flags = {"center": maybe(d, False, 0.1), "scale": maybe(d, False, 0.1)}
    return d.apply(
        "relax.nn.batch_norm", x, *statistics, item=0, axis=axis, training=False, **flags
    )


@invites("DecomposeOpsForInference", "DecomposeOpsForTraining")
def norm(d: Draft) -> Tensor:
    op = d.rng.choice(["relax.nn.batch_norm", "relax.nn.layer_norm"])
    return follow(d, d.tensor(("float32", "float16"), range(2, 5)), op)


MOTIFS = [*[after_layout_change] * 5, after_precision_change, batch_norm_block, norm]
