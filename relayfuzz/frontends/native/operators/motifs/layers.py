"""Convolutions and dense layers, and the neighbours that Relay folds into them or lays out anew."""

from dataclasses import dataclass, field
from typing import Any, Self

from relayfuzz.frontends.native.operators.motifs.following import follow
from relayfuzz.operators.draft import Draft, Tensor, coin_flip, invites, with_extent
from relayfuzz.operators.images.windows import SPATIAL, channels_first, channels_last
from relayfuzz.program.tensors import FLOATS, Shape

LAYERED = (*FLOATS, "int32")


@dataclass(frozen=True)
class Layer:
    """A layer is an operator and its attributes. Each application draws new weights."""

    op: str
    layout: str
    """Its argument and its result have this layout, in which C is the axis of channels."""
    kernel_layout: str
    size: int = 1
    attrs: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def convolution(cls, d: Draft, dims: int, padded: bool = True) -> Self:
        size = d.rng.choice([1, 1, 3, 3, 2] if dims < 3 else [1, 2])
        layout, kernel = channels_first(dims), f"OI{SPATIAL[dims]}"
        if coin_flip(d, 0.2):
            layout, kernel = channels_last(dims), f"{SPATIAL[dims]}IO"
        attrs = {"kernel_size": (size,) * dims, "padding": (size // 2 * padded,) * dims}
        attrs |= {"strides": (2,) * dims} if coin_flip(d, 0.15) else {}
        layouts = {"data_layout": layout, "kernel_layout": kernel}
        return cls(f"nn.conv{dims}d", layout, kernel, size, attrs | layouts)

    @classmethod
    def draw(cls, d: Draft) -> Self:
        dims = d.rng.choice([0, 0, 2, 2, 2, 2, 2, 3])
        return cls.convolution(d, dims) if dims else cls("nn.dense", "NC", "OI")

    @property
    def axis(self) -> int:
        return self.layout.index("C")

    def argument(self, d: Draft) -> Tensor:
        return d.tensor(LAYERED, [len(self.layout)])

    def apply(self, d: Draft, x: Tensor, channels: int = 0) -> Tensor:
        depthwise = self.op == "nn.conv2d" and not channels and coin_flip(d, 0.2)
        groups = max(x.shape[self.axis], 1) if depthwise else 1
        channels = groups if depthwise else channels or d.rng.choice([1, 2, 3, 4, 4, 8])
        extents = {"O": channels, "I": x.shape[self.axis] // groups}
        shape = tuple(extents.get(letter, self.size) for letter in self.kernel_layout)
        sizes = {"channels": channels, "groups": groups} if self.attrs else {}
        return d.apply(self.op, x, d.weights(x.dtype, shape, (-1, 1)), **self.attrs, **sizes)

    def draw_channel_shape(self, d: Draft, x: Tensor) -> Shape:
        """Draw a shape that broadcasts along the channels or, as a near miss, another axis."""
        axis = d.rng.randrange(x.rank) if coin_flip(d, 0.15) else self.axis
        shape = with_extent((1,) * x.rank, axis, x.shape[axis])
        return shape[axis:] if coin_flip(d, 0.7) else shape

    def scale(self, d: Draft, x: Tensor) -> Tensor:
        """Multiply `x` by a scale, most often positive, as no other may move through a relu."""
        within = (0.25, 3) if coin_flip(d, 0.7) else (-3, 3)
        return d.apply("multiply", x, d.weights(x.dtype, self.draw_channel_shape(d, x), within))

    def apply_steps(self, d: Draft, x: Tensor, steps: list[str]) -> Tensor:
        for op in steps:
            if op == "nn.bias_add":
                x = d.apply(op, x, d.weights(x.dtype, (x.shape[self.axis],)), axis=self.axis)
            elif op in ("add", "subtract"):
                x = d.apply(op, x, d.weights(x.dtype, self.draw_channel_shape(d, x)))
            else:
                x = d.apply(op, x)
        return x


def draw_steps(d: Draft) -> list[str]:
    steps = ["nn.bias_add", "add", "subtract", "nn.relu", "nn.relu", "nn.leaky_relu"]
    return d.rng.sample(steps, d.rng.randint(0, 2))


@invites("FoldScaleAxis")
def scale_before(d: Draft) -> Tensor:
    layer = Layer.draw(d)
    return layer.apply(d, layer.apply_steps(d, layer.scale(d, layer.argument(d)), draw_steps(d)))


@invites("FoldScaleAxis", "CanonicalizeOps")
def scale_after(d: Draft) -> Tensor:
    layer = Layer.draw(d)
    x = layer.argument(d)
    y = layer.apply_steps(d, layer.apply(d, x), draw_steps(d))
    if coin_flip(d, 0.25):
        y = d.apply(d.rng.choice(["add", "subtract"]), y, layer.apply(d, x, y.shape[layer.axis]))
    return layer.scale(d, y)


@invites("CombineParallelConv2D", "CombineParallelDense")
def parallel_layers(d: Draft) -> Tensor:
    """Build branches from one value. Relay combines three or more, with the steps they share."""
    layer, steps = Layer.draw(d), draw_steps(d)
    x, width = layer.argument(d), d.rng.randint(1, 4)
    widths = [
        width if coin_flip(d, 0.8) else width + 1 for _ in range(d.rng.choice([2, 3, 3, 3, 4]))
    ]
    branches = [
        layer.apply_steps(d, layer.apply(d, x, n), steps if coin_flip(d, 0.85) else draw_steps(d))
        for n in widths
    ]
    return d.apply("concatenate", *branches, axis=layer.axis)


@invites("CombineParallelBatchMatmul")
def parallel_batch_matmuls(d: Draft) -> Tensor:
    x = d.tensor(LAYERED, [3])
    flip_a, flip_b = coin_flip(d, 0.2), coin_flip(d, 0.7)
    branches = []
    for _ in range(3):
        matrix = (x.shape[1 if flip_a else 2], d.rng.randint(1, 4))
        y = d.weights(x.dtype, (x.shape[0], *(matrix[::-1] if flip_b else matrix)), (-1, 1))
        branches.append(d.apply("nn.batch_matmul", x, y, transpose_a=flip_a, transpose_b=flip_b))
    return d.apply("concatenate", *branches, axis=2)


@invites("FoldExplicitPadding")
def explicit_padding(d: Draft) -> Tensor:
    """Pad before a convolution or a pool.

    The pad folds into the window only if it is spatial, and of the value that the window uses.
    """
    dims = d.rng.choice([1, 2, 2, 3])
    layer = Layer.convolution(d, dims, padded=coin_flip(d))
    x = layer.argument(d)
    widths = tuple(
        (d.rng.randint(0, 1), d.rng.randint(0, 2))
        if axis not in "NC" or coin_flip(d, 0.05)
        else (0, 0)
        for axis in layer.layout
    )
    misses: list[dict[str, Any]] = [{"pad_value": 1}, {"pad_mode": "edge"}]
    x = d.apply("nn.pad", x, pad_width=widths, **d.rng.choice([{}, {}, {}, {}, *misses]))
    if coin_flip(d):
        return layer.apply(d, x)
    kind = d.rng.choice(["avg", "max"])
    return d.apply(
        f"nn.{kind}_pool{dims}d",
        x,
        pool_size=(d.rng.randint(2, 3),) * dims,
        strides=(d.rng.randint(1, 2),) * dims,
        padding=(int(coin_flip(d, 0.3)),) * dims,
        layout=layer.layout,
        ceil_mode=coin_flip(d, 0.3),
        count_include_pad=coin_flip(d) if kind == "avg" else None,
    )


@invites("SimplifyInference", "FoldScaleAxis")
def batch_norm_block(d: Draft) -> Tensor:
    """Follow a layer with a batch norm.

    SimplifyInference turns the norm into a scale and a shift, which then fold into the layer.
    """
    layer = Layer.draw(d)
    x = layer.apply(d, d.tensor(FLOATS, [len(layer.layout)]))
    gamma, beta, mean, variance = (
        d.weights(x.dtype, (x.shape[layer.axis],), within)
        for within in [(-2, 2), (-2, 2), (-2, 2), (0.25, 4)]
    )
    x = d.apply("nn.batch_norm", x, gamma, beta, mean, variance, axis=layer.axis)
    return layer.apply_steps(d, x, draw_steps(d))


@invites("FlattenAtrousConv")
def atrous_convolution(d: Draft) -> Tensor:
    """Build a dilated convolution as TensorFlow spells it, padded to keep the size or not."""
    x, block, size = d.tensor(FLOATS, [4]), d.rng.randint(2, 3), d.rng.choice([1, 3, 3])
    margin = block * (size // 2) * coin_flip(d, 0.8)
    crops = tuple((0, -extent % block) for extent in x.shape[1:3])
    paddings = tuple((margin, margin + lack) for _, lack in crops)
    x = d.apply("nn.space_to_batch_nd", x, block_shape=(block, block), paddings=paddings)
    attrs = {"kernel_size": (size, size), "data_layout": "NHWC", "kernel_layout": "HWIO"}
    x = Layer("nn.conv2d", "NHWC", "HWIO", size, attrs).apply(d, x, d.rng.randint(1, 4))
    return d.apply("nn.batch_to_space_nd", x, block_shape=(block, block), crops=crops)


LAYOUT_SENSITIVE = """
    squeeze expand_dims transpose reshape strided_slice split concatenate nn.pad repeat reverse
    sum mean max argmax variance take add multiply where nn.bias_add nn.prelu nn.batch_flatten
    nn.max_pool2d nn.avg_pool2d nn.global_avg_pool2d nn.adaptive_max_pool2d nn.upsampling
    image.resize2d nn.softmax nn.log_softmax nn.batch_norm nn.instance_norm nn.layer_norm nn.lrn
    nn.l2_normalize nn.depth_to_space nn.conv2d nn.dense topk broadcast_to slice_like
"""
"""AlterOpLayout splits the channels of a layer in two, and these must then adjust their axes."""


@invites("AlterOpLayout")
def after_layout_change(d: Draft) -> None:
    layer = Layer.convolution(d, 2) if coin_flip(d, 0.85) else Layer.draw(d)
    x = layer.apply(d, layer.argument(d))
    for op in d.rng.sample(LAYOUT_SENSITIVE.split(), d.rng.choice([1, 1, 2])):
        x = follow(d, x, op)


MOTIFS = [
    scale_before,
    scale_after,
    parallel_layers,
    parallel_batch_matmuls,
    explicit_padding,
    batch_norm_block,
    atrous_convolution,
    *[after_layout_change] * 4,
]
