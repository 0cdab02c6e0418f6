"""Translates a layer of a trace into nodes of the PyTorch frontend.

A record of the public API knows more of rounding and of undefined forms than ATen's schema does, so
it comes first. But it is only a guess from names, trusted once it gives what the ATen call does.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from relayfuzz.frontends.torch.record import ATEN, TENSOR, shapes_of
from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array
from relayfuzz.worker.check.messages import Layer, Ref

F = "torch.nn.functional"
OPERATORS = {
    "_to_copy": "torch.Tensor.to",
    "feature_dropout": f"{F}.dropout2d",
    "linalg_vector_norm": "torch.linalg.vector_norm",
    "log_sigmoid": f"{F}.logsigmoid",
    "numpy_T": "torch.Tensor.T",
    "split_with_sizes": "torch.split",
    "cross_entropy_loss": f"{F}.cross_entropy",
    "nll_loss_nd": f"{F}.nll_loss",
}
"""The public path of each ATen operator for which it cannot be guessed from the name."""
KEYWORDS = {
    "size": "shape",
    "split_size": "split_size_or_sections",
    "split_sizes": "split_size_or_sections",
    "output_size": "size",
    "scale_factors": "scale_factor",
}
"""The other name that an argument in an ATen schema may have in the Python API."""
CODES: dict[str, dict[int, str]] = {
    "dtype": {
        **dict(enumerate(["uint8", "int8", "int16", "int32", "int64"])),
        **{5: "float16", 6: "float32", 7: "float64", 11: "bool"},
    },
    "reduction": {0: "none", 1: "mean", 2: "sum"},
}
"""The names of the integer codes that a trace holds for these attributes."""


def spellings(layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
    """Yield candidate nodes for the layer. They may have attributes that their operators lack."""
    name, args = layer.op.removeprefix("aten::"), layer.args
    if "through" in layer.attrs:
        return
    attrs = {
        key: tuple(value) if isinstance(value, list) else CODES.get(key, {}).get(value, value)
        for key, value in layer.attrs.items()
        if value is not None and value != [] and not holds_tensors(value)
    }
    attrs = {KEYWORDS[key]: attrs[key] for key in attrs.keys() & KEYWORDS.keys()} | attrs
    yield from special_spellings(name, args, attrs, values)
    names = [name] if name.endswith("__") else [name.removesuffix("_"), name]
    paths = [f"{owner}.{n}" for n in names for owner in (F, "torch", "torch.Tensor")]
    for op in [OPERATORS.get(names[0], ""), *paths]:
        # The tracer turns a Python number into a tensor.
        if len(args) == 2 and args[1].startswith("constant") and not values[args[1]].ndim:
            number = values[args[1]].item()
            yield Node(op, args[:1], attrs | {"other": number, "exponent": number})
        yield Node(op, args, attrs)
        yield Node(op, args[::-1], attrs)


def transcriptions(
    layer: Layer, values: Mapping[str, Array], operators: Mapping[str, Operator]
) -> list[Node]:
    """Return the layer as a call of its own operator, or nothing if that is not ATen's."""
    name = f"{ATEN}{layer.label}.{layer.overload}"
    if not layer.op.startswith("aten::") or not (op := operators.get(name)):
        return []
    attrs = {key: as_attribute(value) for key, value in layer.attrs.items()}
    attrs = {key: value for key, value in attrs.items() if (key, value) != ("self", TENSOR)}
    if "dtype" in attrs:
        attrs["dtype"] = CODES["dtype"].get(attrs["dtype"], attrs["dtype"])
    if "shapes" in op.attribute_types:
        attrs["shapes"] = shapes_of(values[arg] for arg in layer.args)
    return [Node(name, layer.args, attrs)]


def as_attribute(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(as_attribute, value))
    return TENSOR if isinstance(value, Ref) else value


def special_spellings(
    name: str, args: tuple[str, ...], attrs: dict[str, Any], values: Mapping[str, Array]
) -> Iterator[Node]:
    """Yield the node for a layer whose ATen and Python forms differ by more than a name."""
    if "convolution" in name:
        family = "conv_transpose" if attrs.get("transposed") else "conv"
        yield Node(f"{F}.{family}{values[args[1]].ndim - 2}d", args, attrs)
    elif name == "batch_norm":
        yield Node(f"{F}.batch_norm", (args[0], *args[-2:], *args[1:-2]), attrs)
    elif name == "slice":
        end = attrs.get("end", 2**31)
        cut = attrs.get("start"), None if end >= 2**31 else end, attrs.get("step")
        skipped = [(None, None, None)] * (attrs.get("dim", 0) % values[args[0]].ndim)
        yield Node("torch.Tensor.__getitem__", args, {"index": (*skipped, cut)})
    elif mode := re.fullmatch(r"upsample_([a-z]+)\dd", name):
        yield Node(f"{F}.interpolate", args, attrs | {"mode": mode[1]})
    elif name.endswith("_with_indices"):
        pool = name.removesuffix("_with_indices")
        yield Node(f"{F}.{pool}", args, attrs | {"return_indices": True})


def holds_tensors(value: object) -> bool:
    return isinstance(value, Ref) or (isinstance(value, list) and any(map(holds_tensors, value)))
