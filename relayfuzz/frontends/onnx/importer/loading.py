"""Opens an ONNX file, and refuses one that is broken or that ONNX's checker does not take."""

from pathlib import Path

import onnx
from google.protobuf.message import DecodeError
from onnx import external_data_helper, helper, inliner

from relayfuzz.frontends.onnx.importer.protos import DTYPE_OF, Proto, type_name
from relayfuzz.frontends.onnx.runtime import Refusal as OnnxRefusal
from relayfuzz.frontends.onnx.runtime import inferred_types, run_on_onnxruntime
from relayfuzz.worker.check.messages import InputSpec, Refusal

LARGEST_SETTING = 1024
"""An initializer of more bytes is a weight, whose values shape inference does not need."""


def load(path: Path) -> tuple[Proto, bool]:
    """Return the model with its data, and whether some is in other files. Raises `Refusal`."""
    try:
        model = onnx.load(path, format="protobuf", load_external_data=False)
    except DecodeError as error:
        raise Refusal(f"it is not a whole ONNX model ({gist(error)}); get it again") from None
    if not model.graph.output:
        raise Refusal("it is not a whole ONNX model, as it has no outputs; get it again")
    size = model.ByteSize()
    try:
        external_data_helper.load_external_data_for_model(model, str(path.parent))
    except (onnx.checker.ValidationError, OSError, ValueError) as error:
        cause = f"its external data cannot be read ({gist(error)})"
        raise Refusal(f"{cause}; put those files beside it") from None
    return model, model.ByteSize() != size


def inlined(model: Proto) -> Proto:
    """Return the model with the body of each local function in place of its calls."""
    try:
        return inliner.inline_local_functions(model) if model.functions else model
    except RuntimeError as error:
        raise Refusal(f"its local functions are not valid ONNX: {gist(error)}") from None


def checked_types(model: Proto) -> dict[str, Proto]:
    """Return the tensor type that ONNX infers for each node's output. Raises `Refusal`.

    The checker wants a shape for each input and output, and knows no later file format. Runtimes
    take models without those, and so does this.
    """
    graph = model.graph
    settings = [x for x in graph.initializer if x.ByteSize() <= LARGEST_SETTING]
    kinds = {x.name: x.type for x in graph.input}
    for x in graph.initializer:
        kinds[x.name] = helper.make_tensor_type_proto(x.data_type, x.dims)
    inputs = [helper.make_value_info(name, kind) for name, kind in kinds.items()]
    is_strict = all(x.tensor_type.HasField("shape") for x in kinds.values() if is_tensor(x))
    outline = helper.make_model(
        helper.make_graph(graph.node, "outline", inputs, [], settings),
        opset_imports=model.opset_import,
        functions=model.functions,
        ir_version=known_version(model),
    )
    outline.graph.sparse_initializer.extend(graph.sparse_initializer)
    types = inferred_types(outline, is_strict=is_strict)
    if isinstance(types, OnnxRefusal) and "InferenceError" in types.message and is_loaded(model):
        types = inferred_types(outline, is_strict=False)  # Strict inference has faults of its own.
    if isinstance(types, OnnxRefusal):
        raise Refusal(f"it is not valid ONNX: {gist(types.message)}")
    known = {x.values.name for x in graph.sparse_initializer}.union(
        kinds, *(node.output for node in graph.node)
    )
    for name in (x.name for x in graph.output if x.name not in known):
        raise Refusal(f"it is not valid ONNX: no node gives its output `{name}`")
    return types


def is_loaded(model: Proto) -> bool:
    """Return whether onnxruntime takes the model, and gets as far as to ask for its inputs."""
    answer = run_on_onnxruntime(model, {})
    return not isinstance(answer, OnnxRefusal) or "Required inputs" in answer.message


def known_version(model: Proto) -> int:
    """Return the model's IR version, or the nearest that has initializers apart from inputs."""
    return int(min(max(model.ir_version, 4), onnx.IR_VERSION))


def is_tensor(kind: Proto) -> bool:
    return bool(kind.HasField("tensor_type"))


def is_plain(kind: Proto) -> bool:
    """Return whether a type is that of a tensor which a program can hold."""
    return kind.tensor_type.elem_type in DTYPE_OF


def described(kind: Proto) -> str:
    """Return a phrase for a type that is not plain, such as `a tensor of string`."""
    if is_tensor(kind):
        return f"a tensor of {type_name(kind.tensor_type.elem_type)}"
    words = (kind.WhichOneof("value") or "untyped_value").removesuffix("_type").replace("_", " ")
    return f"{'an' if words[0] in 'ou' else 'a'} {words}"


def spec_of(value: Proto) -> InputSpec:
    kind = value.type.tensor_type
    shape = tuple(dim.dim_value if is_fixed(dim) else None for dim in kind.shape.dim)
    return InputSpec(
        value.name, shape if kind.HasField("shape") else None, DTYPE_OF[kind.elem_type]
    )


def is_fixed(dim: Proto) -> bool:
    return bool(dim.HasField("dim_value") and dim.dim_value >= 0)


def gist(error: object) -> str:
    """Return the error on one line, in at most 300 characters."""
    return " ".join(str(error).split())[:300]
