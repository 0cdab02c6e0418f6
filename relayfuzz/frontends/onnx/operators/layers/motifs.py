"""The runs of nodes that exporters emit for the blocks of real networks."""

import math

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import pick
from relayfuzz.frontends.onnx.operators.layers.quantisation import STORED
from relayfuzz.frontends.onnx.operators.operands import POSITIVE, opset_of
from relayfuzz.operators.draft import Draft, Motif, Tensor, coin_flip, nonempty_tensor

FLOAT = "float32"
HIDDEN = -10000.0
"""What a mask does to a score."""


def features(d: Draft, *ranks: int) -> Tensor:
    return nonempty_tensor(d, (FLOAT,), ranks, (-16, 16))


def weights(d: Draft, *shape: int) -> Tensor:
    return d.weights(FLOAT, shape, (-1, 1))


def with_scalar(d: Draft, op: str, x: Tensor, value: float) -> Tensor:
    return d.apply(op, x, d.constant(value, FLOAT))


def convolve(
    d: Draft, x: Tensor, filters: int, size: int, stride: int = 1, group: int = 1
) -> Tensor:
    """Add a convolution with every attribute spelt out, as PyTorch's exporter has it."""
    return d.apply(
        "Conv",
        x,
        weights(d, filters, x.shape[1] // group, size, size),
        *([weights(d, filters)] if coin_flip(d) else []),
        dilations=(1, 1),
        group=group,
        kernel_shape=(size, size),
        pads=(size // 2,) * 4,
        strides=(stride, stride),
    )


def normalise_and_activate(d: Draft, x: Tensor) -> Tensor:
    vectors = [
        *(weights(d, x.shape[1]) for _ in range(3)),
        d.weights(FLOAT, x.shape[1:2], POSITIVE),
    ]
    y = d.apply("BatchNormalization", x, *vectors)
    match pick(d, "Relu", "Relu", "Clip", "Swish"):
        case "Clip":
            return d.apply("Clip", y, min=0.0, max=6.0)
        case "Swish":
            return d.apply("Mul", y, d.apply("Sigmoid", y))
    return d.apply("Relu", y)


def convolution_block(d: Draft) -> Tensor:
    y = convolve(d, features(d, 4), pick(d, 2, 4, 8), pick(d, 1, 3), pick(d, 1, 1, 2))
    y = normalise_and_activate(d, y)
    if coin_flip(d, 0.3):
        return d.apply("MaxPool", y, kernel_shape=(3, 3), pads=(1,) * 4, strides=(2, 2))
    return y


def separable_residual(d: Draft) -> Tensor:
    x = features(d, 4)
    y = normalise_and_activate(d, convolve(d, x, x.shape[1], 3, group=x.shape[1]))
    return d.apply("Add", convolve(d, y, x.shape[1], 1), x)


def classifier(d: Draft) -> Tensor:
    x = d.apply("Flatten", d.apply("GlobalAveragePool", features(d, 4)), axis=1)
    classes = pick(d, 2, 5)
    return d.apply("Gemm", x, weights(d, classes, x.shape[1]), weights(d, classes), transB=1)


def linear(d: Draft, x: Tensor, units: int) -> Tensor:
    return d.apply("Add", weights(d, units), d.apply("MatMul", x, weights(d, x.shape[-1], units)))


def layer_norm(d: Draft) -> Tensor:
    """Add a layer normalisation as it is exported before opset 17."""
    x = features(d, 2, 3)
    centred = d.apply("Sub", x, d.apply("ReduceMean", x, axes=(-1,)))
    variance = d.apply("ReduceMean", with_scalar(d, "Pow", centred, 2), axes=(-1,))
    y = d.apply("Div", centred, d.apply("Sqrt", with_scalar(d, "Add", variance, 1e-5)))
    return d.apply("Add", d.apply("Mul", y, weights(d, x.shape[-1])), weights(d, x.shape[-1]))


def gelu(d: Draft, x: Tensor) -> Tensor:
    """Add a GELU as it is exported before opset 20, exactly or by its approximation."""
    if coin_flip(d, 0.7):
        gate = d.apply("Erf", with_scalar(d, "Div", x, math.sqrt(2)))
    else:
        cubic = d.apply("Add", x, with_scalar(d, "Mul", with_scalar(d, "Pow", x, 3), 0.044715))
        gate = d.apply("Tanh", with_scalar(d, "Mul", cubic, math.sqrt(2 / math.pi)))
    return with_scalar(d, "Mul", d.apply("Mul", x, with_scalar(d, "Add", gate, 1)), 0.5)


def feed_forward(d: Draft) -> Tensor:
    x = features(d, 2, 3)
    return d.apply("Add", linear(d, gelu(d, linear(d, x, 4)), x.shape[-1]), x)


def hide_keys(d: Draft, scores: Tensor) -> Tensor:
    """Add a decoder's causal mask, or an encoder's mask of padding."""
    batch, _, _, length = scores.shape
    if coin_flip(d):
        visible = d.constant(np.tri(length), "bool")
        return d.apply("Where", visible, scores, d.constant(HIDDEN, FLOAT))
    tokens = np.arange(length) < np.array([[d.rng.randint(1, length)] for _ in range(batch)])
    mask = d.apply("Cast", d.constant(tokens[:, None, None], "int64"), to=FLOAT)
    return d.apply(
        "Add", scores, with_scalar(d, "Mul", d.apply("Sub", d.constant(1, FLOAT), mask), HIDDEN)
    )


def attention(d: Draft) -> Tensor:
    x, heads = features(d, 3), pick(d, 1, 2)

    def project(*order: int) -> Tensor:
        y = d.apply(
            "Reshape", d.apply("MatMul", x, weights(d, x.shape[2], 4)), shape=(0, 0, heads, -1)
        )
        return d.apply("Transpose", y, perm=order)

    scores = d.apply("MatMul", project(0, 2, 1, 3), project(0, 2, 3, 1))
    scores = hide_keys(d, with_scalar(d, "Div", scores, math.sqrt(4 / heads)))
    y = d.apply(
        "MatMul",
        d.apply("Softmax", scores, axis=-1 if opset_of(d) >= 11 else 3),
        project(0, 2, 1, 3),
    )
    return d.apply("Reshape", d.apply("Transpose", y, perm=(0, 2, 1, 3)), shape=(0, 0, -1))


def quantise_and_back(d: Draft, x: Tensor) -> Tensor:
    dtype, zero_point = pick(d, ("uint8", 128), ("uint8", 0), ("int8", 0), ("int8", -7))
    scheme = d.constant(d.rng.uniform(0.03, 0.2), FLOAT), d.constant(zero_point, dtype)
    return d.apply("DequantizeLinear", d.apply("QuantizeLinear", x, *scheme), *scheme)


def fake_quantised_layer(d: Draft) -> Tensor:
    """Add a layer between pairs of QuantizeLinear and DequantizeLinear, with int8 weights."""
    x, units = quantise_and_back(d, features(d, 2, 4)), pick(d, 2, 4)
    op, axis, shape = (
        ("Conv", 0, (units, x.shape[1], 1, 1))
        if x.rank == 4
        else ("MatMul", 1, (x.shape[1], units))
    )
    channels = (units,) if opset_of(d) >= 13 and coin_flip(d) else ()
    scheme = d.weights(FLOAT, channels, (0.002, 0.01)), d.constant(np.zeros(channels), "int8")
    stored = d.weights("int8", shape, STORED)
    y = d.apply(
        op, x, d.apply("DequantizeLinear", stored, *scheme, axis=axis if channels else None)
    )
    return quantise_and_back(d, d.apply("Relu", y) if coin_flip(d) else y)


def dynamically_quantised_matmul(d: Draft) -> Tensor:
    x = features(d, 2, 3)
    steps, scale, zero_point = (d.apply("DynamicQuantizeLinear", x, item=i) for i in range(3))
    stored = d.weights("int8", (x.shape[-1], 3), (-63, 63))
    y = d.apply("MatMulInteger", steps, stored, zero_point, d.constant(0, "int8"))
    return d.apply("Mul", d.apply("Cast", y, to=FLOAT), with_scalar(d, "Mul", scale, 0.01))


MOTIFS: list[Motif] = [
    convolution_block,
    separable_residual,
    classifier,
    layer_norm,
    feed_forward,
    attention,
    fake_quantised_layer,
    dynamically_quantised_matmul,
]
