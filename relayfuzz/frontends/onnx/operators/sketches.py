"""Grows a few random operators apart from the program, to be folded into it or to be a body."""

from dataclasses import replace

from relayfuzz.frontends.onnx.drawing import OnnxBuilder
from relayfuzz.operators.draft import Draft, Tensor
from relayfuzz.program.tensors import Array
from relayfuzz.reference.value import Value


def start_sketch(d: Draft, left_out: frozenset[str] = frozenset()) -> OnnxBuilder:
    """Return an empty builder with the program's opset, that adds none of `left_out`."""
    assert isinstance(d, OnnxBuilder)
    config = replace(d.config, ops=(), passes=(), left_out=d.config.left_out | left_out)
    sketch = OnnxBuilder(d.rng, config)
    sketch.opset, sketch.home_dtype, sketch.size_limit = d.opset, d.home_dtype, d.size_limit
    sketch.avoided = d.avoided
    return sketch


def add_input(sketch: OnnxBuilder, name: str, x: Array) -> Tensor:
    """Give a sketch an input with this name and these elements."""
    sketch.values[name], sketch.input_bounds[name] = Value.given(x), None
    return sketch.handle(name)


def data_of(d: Draft, x: Tensor) -> Array:
    """Return the elements that a value has with the program's first inputs."""
    assert isinstance(d, OnnxBuilder)
    return d.values[x.name].native
