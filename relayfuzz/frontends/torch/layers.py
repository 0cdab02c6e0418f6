"""The layer of `torch.nn` that computes what a function does, for a model that is made of layers.

`torch.fx` does not trace into such a layer, so its converter has a second entry for each.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from relayfuzz.operators.spelling import spell_call
from relayfuzz.program.graph import Attrs, Node, Program
from relayfuzz.program.tensors import Shape
from relayfuzz.reference.types import types_of

F = "torch.nn.functional"
WEIGHT = ("weight.data",)
AFFINE = (*WEIGHT, "bias.data")
STATISTICS = ("running_mean", "running_var")


@dataclass(frozen=True)
class Layer:
    """A class of `torch.nn`, which takes the function's attributes as its keywords."""

    name: str
    state: tuple[str, ...] = ()
    """The fields that hold the function's further tensors, in their order."""
    implied: Callable[[Sequence[Shape], Attrs], Attrs | None] = lambda shapes, attrs: {}
    """A function that returns further keywords, or None if the layer lacks this form."""
    inputs: int = 1


def linear(shapes: Sequence[Shape], attrs: Attrs) -> Attrs | None:
    _, weight, *bias = shapes
    if len(weight) != 2 or bias not in ([], [weight[:1]]):
        return None
    return {"in_features": weight[1], "out_features": weight[0], "bias": bool(bias)}


def convolution(name: str, *, transposed: bool = False) -> Layer:
    def implied(shapes: Sequence[Shape], attrs: Attrs) -> Attrs:
        _, (whole, per_group, *kernel), *bias = shapes
        channels = per_group * attrs.get("groups", 1), whole
        inner, outer = channels[::-1] if transposed else channels
        sizes = {"in_channels": inner, "out_channels": outer, "kernel_size": tuple(kernel)}
        return {**sizes, "bias": bool(bias)}

    return Layer(name, AFFINE, implied)


def batch_norm(shapes: Sequence[Shape], attrs: Attrs) -> Attrs | None:
    if len(shapes[0]) != 4 or len(shapes) == 4:
        return None
    return {"num_features": shapes[0][1], "affine": len(shapes) == 5}


def group_norm(shapes: Sequence[Shape], attrs: Attrs) -> Attrs | None:
    return None if len(shapes) == 2 else {"num_channels": shapes[0][1], "affine": len(shapes) == 3}


def layer_norm(shapes: Sequence[Shape], attrs: Attrs) -> Attrs:
    return {"elementwise_affine": len(shapes) > 1, "bias": len(shapes) > 2}


def instance_norm(shapes: Sequence[Shape], attrs: Attrs) -> Attrs | None:
    if len(shapes[0]) not in (3, 4, 5) or len(shapes) == 2:
        return None
    return {"num_features": shapes[0][1], "affine": len(shapes) == 3}


def softmax(shapes: Sequence[Shape], attrs: Attrs) -> Attrs | None:
    return None if "dtype" in attrs else {}


def embedding(shapes: Sequence[Shape], attrs: Attrs) -> Attrs:
    return {"num_embeddings": shapes[1][0], "embedding_dim": shapes[1][1]}


PLAIN = """CELU Dropout ELU GELU Hardsigmoid Hardswish Hardtanh ReLU ReLU6 SELU SiLU Softplus"""
LAYERS: dict[str, Layer] = {
    **{f"{F}.{name.lower()}": Layer(name) for name in PLAIN.split()},
    **{f"{F}.adaptive_avg_pool{n}d": Layer(f"AdaptiveAvgPool{n}d") for n in (1, 2, 3)},
    **{f"{F}.avg_pool{n}d": Layer(f"AvgPool{n}d") for n in (1, 2, 3)},
    **{f"{F}.max_pool{n}d": Layer(f"MaxPool{n}d") for n in (1, 2, 3)},
    **{f"{F}.conv{n}d": convolution(f"Conv{n}d") for n in (1, 2, 3)},
    **{
        f"{F}.conv_transpose{n}d": convolution(f"ConvTranspose{n}d", transposed=True)
        for n in (1, 2)
    },
    f"{F}.batch_norm": Layer("BatchNorm2d", STATISTICS + AFFINE, batch_norm),
    f"{F}.cross_entropy": Layer("CrossEntropyLoss", ("weight",), inputs=2),
    f"{F}.group_norm": Layer("GroupNorm", AFFINE, group_norm),
    f"{F}.instance_norm": Layer("InstanceNorm{dims}d", AFFINE, instance_norm),
    f"{F}.layer_norm": Layer("LayerNorm", AFFINE, layer_norm),
    f"{F}.leaky_relu": Layer("LeakyReLU"),
    f"{F}.linear": Layer("Linear", AFFINE, linear),
    f"{F}.log_softmax": Layer("LogSoftmax", (), softmax),
    f"{F}.pixel_shuffle": Layer("PixelShuffle"),
    f"{F}.prelu": Layer("PReLU", WEIGHT, lambda xs, _: {"num_parameters": math.prod(xs[1])}),
    f"{F}.softmax": Layer("Softmax", (), softmax),
    "torch.flatten": Layer("Flatten", (), lambda shapes, attrs: {"start_dim": 0}),
    "torch.nn.Embedding": Layer("Embedding", WEIGHT, embedding),
    "torch.sigmoid": Layer("Sigmoid"),
    "torch.tanh": Layer("Tanh"),
}


@dataclass(frozen=True)
class LayerUse:
    """One node, written as a layer."""

    constructor: str
    state: Mapping[str, str]
    """The constant that each field of the layer holds."""
    inputs: tuple[str, ...]


def as_layer(program: Program, node: Node) -> LayerUse | None:
    """Return the node as a layer, if there is one for it and its weights are float32 constants."""
    if not (layer := LAYERS.get(node.op)):
        return None
    types, inputs, weights = types_of(program), node.args[: layer.inputs], node.args[layer.inputs :]
    if any(name not in program.constants or types[name].dtype != "float32" for name in weights):
        return None
    shapes = [types[name].shape for name in node.args]
    if (implied := layer.implied(shapes, node.attrs)) is None:
        return None
    name = f"torch.nn.{layer.name.format(dims=len(shapes[0]) - 2)}"
    state = dict(zip(layer.state, weights, strict=False))
    return LayerUse(spell_call(name, [], {**implied, **node.attrs}), state, inputs)
