"""What `onnx.defs` says of each operator: its versions, attributes, inputs and outputs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from onnx import defs
from pydantic import Field

from relayfuzz.frontends.onnx.record import OMITTED, OMITTED_OUTPUTS, OPSET, OUTPUTS, USUAL_OPSET
from relayfuzz.program.tensors import NUMPY_DTYPES, Dtypes, IllTyped

Schema = Any
"""An `onnx.defs.OpSchema`."""

NEWEST_OPSET: int = defs.onnx_opset_version()
MOST_OUTPUTS = 256

Int = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Positions = tuple[Annotated[int, Field(ge=0, lt=MOST_OUTPUTS)], ...]
Number = bool | Int | float
SOME = Field(min_length=1)
"""`helper.make_node` cannot tell the type of an empty list."""
ATTRIBUTE_TYPES: dict[str, Any] = {
    "INT": Int,
    "FLOAT": float,
    "STRING": str,
    "INTS": Annotated[tuple[Int, ...], SOME],
    "FLOATS": Annotated[tuple[float, ...], SOME],
    "STRINGS": Annotated[tuple[str, ...], SOME],
    "GRAPH": str,
}
DTYPE_ATTRIBUTES = (
    *("to", "dtype", "output_dtype", "output_datatype"),
    *("stash_type", "precision", "softmax_precision"),
)
"""The attributes that hold the code of a dtype. A node has the dtype's name in its place."""
TYPE_NAMES = {"tensor(float)": "float32", "tensor(double)": "float64"}


@cache
def all_versions() -> dict[str, list[Schema]]:
    """Return the schemas of each operator of the default domain, the oldest first."""
    versions = defaultdict(list)
    for schema in sorted(defs.get_all_schemas_with_history(), key=lambda s: s.since_version):
        if not schema.domain:
            versions[schema.name].append(schema)
    return dict(sorted(versions.items()))


@cache
def schema_of(op: str, opset: int) -> Schema:
    """Return the operator's schema in this opset. Raises `IllTyped` if it has none."""
    versions = all_versions()[op]
    if not (earlier := [schema for schema in versions if schema.since_version <= opset]):
        raise IllTyped(f"opset {opset} lacks it; give it `opset: {versions[0].since_version}`")
    if earlier[-1].deprecated:
        raise IllTyped(f"it is deprecated in opset {opset}")
    return earlier[-1]


@cache
def opsets_with(op: str) -> list[int]:
    """Return the opsets that have this operator, which are all if it is none of ONNX's own."""
    opsets = range(1, NEWEST_OPSET + 1)
    if op not in all_versions():
        return list(opsets)
    return [n for n in opsets if defs.has(op, n) and not defs.get_schema(op, n).deprecated]


@cache
def dtypes_of(schema: Schema, position: int = 0) -> Dtypes:
    """Return the dtypes that an input may have."""
    return dtypes_among(schema.inputs[min(position, len(schema.inputs) - 1)].types)


def data_dtypes(versions: Sequence[Schema]) -> Dtypes:
    """Return the dtypes that the first input or the first output has in some version."""
    firsts = (x for schema in versions for x in [*schema.inputs[:1], *schema.outputs[:1]])
    return dtypes_among(text for parameter in firsts for text in parameter.types)


def dtypes_among(types: Iterable[str]) -> Dtypes:
    """Return the dtypes of those of ONNX's types that are tensors."""
    names = {TYPE_NAMES.get(text, text.removeprefix("tensor(")[:-1]) for text in types}
    return tuple(dtype for dtype in NUMPY_DTYPES if dtype in names)


@cache
def index_positions(schema: Schema) -> set[int]:
    """Return the positions of the inputs that can only be int32 or int64."""
    return {i for i in range(len(schema.inputs)) if {*dtypes_of(schema, i)} <= {"int32", "int64"}}


def opset_traits(op: str, opset: int) -> list[str]:
    """Return the traits of an opset: which of the operator's versions it is before, or after."""
    versions = [schema.since_version for schema in all_versions()[op]]
    if opset > USUAL_OPSET:
        later = [n for n in reversed(versions) if USUAL_OPSET < n <= opset and n != versions[0]]
        return [f"the opset is {n} or later" for n in later or [USUAL_OPSET + 1]]
    earlier = [n for n in versions if opset < n <= USUAL_OPSET] or [USUAL_OPSET]
    return [f"the opset is below {n}" for n in earlier if opset < n]


def single_inputs(schema: Schema) -> Iterator[tuple[int, str]]:
    """Yield the position and the name of each input that is one tensor, and not a list."""
    for position, parameter in enumerate(schema.inputs):
        if parameter.option.name != "Variadic":
            yield position, parameter.name


def attributes_of_kind(schema: Schema, kind: str) -> list[str]:
    return [name for name, attribute in schema.attributes.items() if attribute.type.name == kind]


def attribute_types(versions: Sequence[Schema]) -> dict[str, Any]:
    """Return the type of each attribute that a node of some version of an operator may have."""
    types: dict[str, Any] = {OPSET: Annotated[int, Field(ge=1, le=NEWEST_OPSET)]}
    for schema in versions:
        for name, attribute in schema.attributes.items():
            if kind := ATTRIBUTE_TYPES.get(attribute.type.name):
                types[name] = Literal[NUMPY_DTYPES] if name in DTYPE_ATTRIBUTES else kind
        if schema.min_input < len(schema.inputs):
            types[OMITTED] = Positions
        if schema.max_output > 1:
            types[OUTPUTS] = Annotated[int, Field(ge=1, le=MOST_OUTPUTS)]
            types[OMITTED_OUTPUTS] = Positions
    names = (name for schema in versions for _, name in single_inputs(schema))
    return types | dict.fromkeys(names, Number | tuple[Number, ...])
