"""One node as a model of its own: its validity by ONNX's checker, and its results.

The model is made by evaluating the source that a script would have, so the two cannot differ.
"""

import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper, parser

from relayfuzz.frontends.onnx.record import SCOPE, OnnxOperator, Site, opset_in
from relayfuzz.frontends.onnx.runtime import Refusal, inferred_types, run_on_onnxruntime
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, IllTyped, is_float, require, require_size
from relayfuzz.program.types import TensorType

Results = tuple[Array, ...]

NAMESPACE = {name: np if name == "np" else getattr(onnx, name) for name in SCOPE}
IR_VERSION = 10
LONGEST_SETTING = 32
"""An argument with more elements is no shape, and so shape inference need not see its values."""


def refusal_of(message: str) -> IllTyped:
    """Return the error for a node that ONNX refuses with this message."""
    words = message.strip().partition("\n")[0].rpartition("Error] ")[2]
    return IllTyped(f"ONNX refuses it: {words}")


class NodeModel:
    """The model of one node, for arguments of certain types. Its methods raise `IllTyped`."""

    def __init__(self, op: OnnxOperator, args: Sequence[Array], attrs: Attrs) -> None:
        names, types = [f"x{i}" for i in range(len(args))], list(map(TensorType.of, args))
        self.inputs = names[: len(args) - op.held_constants(len(args), attrs)]
        outputs = [f"y{i}" for i in range(op.result_count(attrs))]
        constants: dict[str, Array] = {}
        scope: dict[str, Any] = NAMESPACE | dict(zip(names, args, strict=True))
        add_constant, value_of = constants.__setitem__, scope.__getitem__
        site = Site(op.name, names, types, attrs, outputs, add_constant, str, value_of)
        try:
            nodes = [eval(source, scope) for source in op.write(site)]
        except (parser.ParseError, ValueError, TypeError, OverflowError) as error:
            raise refusal_of(str(error)) from None
        graph = helper.make_graph(
            nodes,
            "node",
            list(map(value_info, self.inputs, args)),
            [onnx.ValueInfoProto(name=name) for name in outputs],
            [numpy_helper.from_array(x, name) for name, x in constants.items()],
        )
        domains = {"": opset_in(attrs), **op.domains(attrs)}
        opsets = [helper.make_opsetid(*pair) for pair in domains.items()]
        self.model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        self.valid_with: set[bytes] = set()
        """The values of the small arguments with which the checker has taken it."""

    def feeds(self, args: Sequence[Array]) -> dict[str, Array]:
        return dict(zip(self.inputs, args, strict=False))

    def require_valid(self, args: Sequence[Array]) -> None:
        """Raise unless ONNX's checker and strict inference take it, with results of modest size."""
        small = {
            n: x for n, x in self.feeds(args).items() if x.ndim <= 1 and x.size <= LONGEST_SETTING
        }
        if (key := b"".join(x.tobytes() for x in small.values())) in self.valid_with:
            return
        model = onnx.ModelProto()
        model.CopyFrom(self.model)
        model.graph.initializer.extend(map(numpy_helper.from_array, small.values(), small))
        del model.graph.output[:]  # The checker wants their types, and inference trusts them.
        if isinstance(types := inferred_types(model, is_strict=True), Refusal):
            raise refusal_of(types.message)
        for kind in types.values():
            require_size([dim.dim_value for dim in kind.shape.dim])
        self.valid_with.add(key)

    @cached_property
    def inferred(self) -> list[Any]:
        """What ONNX infers of each result's tensor type, from the types of the arguments."""
        types, outputs = inferred_types(self.model, is_strict=False), self.model.graph.output
        known = {} if isinstance(types, Refusal) else types
        return [known.get(output.name, output.type.tensor_type) for output in outputs]

    @cached_property
    def evaluator(self) -> Any:
        from onnx.reference import ReferenceEvaluator  # It takes most of a second.

        return ReferenceEvaluator(self.model)

    def by_reference(self, args: Sequence[Array]) -> Results:
        """Return the results that onnx.reference gives."""
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                results = self.evaluator.run(None, self.feeds(args))
        except Exception as error:  # It refuses, and fails, with errors of every kind.
            raise IllTyped(str(error.__cause__ or error).strip().partition("\n")[0]) from None
        return self.typed(results)

    def by_runtime(self, args: Sequence[Array]) -> Results | Refusal:
        """Return the results that onnxruntime gives, or why it gives none."""
        results = run_on_onnxruntime(self.model, self.feeds(args))
        return results if isinstance(results, Refusal) else tensors(results)

    def typed(self, results: Sequence[Any]) -> Results:
        """Return the results in the dtypes that ONNX infers, if they have the shapes it infers."""
        require(len(results) == len(self.inferred), "the number of its results is in doubt")
        return tuple(map(as_inferred, tensors(results), self.inferred))


def value_info(name: str, x: Array) -> Any:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)


def tensors(results: Sequence[Any]) -> Results:
    require(all(isinstance(x, np.ndarray | np.generic) for x in results), "it gives no tensor")
    return tuple(map(np.asarray, results))


def as_inferred(x: Array, kind: Any) -> Array:
    """Return a result in its inferred dtype. Raises `IllTyped` if it has another shape."""
    if kind.HasField("shape"):
        dims = [dim.dim_value if dim.HasField("dim_value") else None for dim in kind.shape.dim]
        fits = len(dims) == x.ndim and all(
            a in (None, b) for a, b in zip(dims, x.shape, strict=True)
        )
        require(fits, f"its shape {list(x.shape)} is not the one that ONNX infers, {dims}")
    if not kind.elem_type:
        return x
    return x.astype(helper.tensor_dtype_to_np_dtype(kind.elem_type), copy=False)


models: dict[tuple[Any, ...], NodeModel] = {}
MOST_MODELS = 512


def model_of(op: OnnxOperator, args: Sequence[Array], attrs: Attrs) -> NodeModel:
    """Return the model of a node. The latest ones are kept, as a node is evaluated many times."""
    if op.held_constants(len(args), attrs):
        return NodeModel(op, args, attrs)
    key = op.name, repr(attrs), *((x.dtype, x.shape) for x in args)
    if key not in models:
        if len(models) >= MOST_MODELS:
            models.clear()
        models[key] = NodeModel(op, args, attrs)
    return models[key]


@np.errstate(all="ignore")
def own_results(op: OnnxOperator, args: Sequence[Array], attrs: Attrs) -> Results:
    """Return the results by onnx.reference, or by the function that stands in for it."""
    model = model_of(op, args, attrs)
    if not op.compute or not op.computes(attrs):
        return model.by_reference(args)
    with np.errstate(all="ignore"):
        results = op.compute(*args, **attrs)
        return model.typed(results if isinstance(results, tuple) else (results,))


def evaluate(op: OnnxOperator, args: Sequence[Array], attrs: Attrs) -> Results:
    """Return a node's results, by onnxruntime if onnx.reference has none. Raises `IllTyped`."""
    try:
        return own_results(op, args, attrs)
    except IllTyped:
        if op.compute and op.computes(attrs):
            raise
        for given in (args, narrowed(args)):
            results = model_of(op, given, attrs).by_runtime(given)
            if not isinstance(results, Refusal):
                return model_of(op, args, attrs).typed(results)
        raise


@np.errstate(over="ignore")
def narrowed(args: Sequence[Array]) -> list[Array]:
    """Return the arguments with float32 for every float, as onnxruntime has most kernels for it."""
    return [x.astype("float32") if is_float(x) else x for x in args]
