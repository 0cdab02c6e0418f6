"""The type of every keyword. A record names those it takes, and PyTorch checks the details."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from relayfuzz.program.tensors import MAX_RANK

Dtype = Literal["bool", "uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64"]

Int = Annotated[int, Field(ge=-(2**31), lt=2**31)]
Ints = Annotated[tuple[Int, ...], Field(max_length=2 * MAX_RANK)]
Count = Annotated[int, Field(ge=0, le=4096)]
Counts = Annotated[tuple[Count, ...], Field(max_length=4096)]
Step = Annotated[int, Field(ge=1, le=4096)]
Scale = Annotated[float, Field(gt=0, le=4096)]
Scalar = Annotated[int, Field(ge=-(2**63), lt=2**63)] | float
"""A scalar is never a boolean, which PyTorch takes but cannot trace."""

Slice = tuple[Int | None, Int | None, Int | None]
Index = tuple[Int | Slice | Literal["...", "tensor"] | None, ...]
"""An index is what stands in brackets. Each "tensor" is the next argument, and null a new axis."""

FLAGS = """accumulate align_corners antialias batch_first bidirectional ceil_mode count_include_pad
    descending has_biases include_self invert is_causal keepdim largest out_int32 periodic
    recompute_scale_factor return_indices right stable unbiased"""
SCALARS = """alpha base beta correction end eps exponent fill_value label_smoothing lambd max
    max_val min min_val negative_slope ord other p scale start step threshold value weight"""
INTS = """axis0 axis1 decimals diagonal dim0 dim1 dim2 divisor_override end_dim ignore_index k
    length offset padding_idx start_dim"""
INT_LISTS = """dim dims normalized_shape output_size pad repeats shape shifts size sizes
    split_size_or_sections"""

TYPES: dict[str, Any] = {
    **dict.fromkeys(FLAGS.split(), bool | None),
    **dict.fromkeys(SCALARS.split(), Scalar | None),
    **dict.fromkeys(INTS.split(), Int | None),
    **dict.fromkeys(INT_LISTS.split(), Int | Ints | None),
    "approximate": Literal["none", "tanh"],
    "chunks": Count,
    "dilation": Step | tuple[Step, ...],
    "dtype": Dtype | None,
    "equation": Annotated[str, Field(pattern=r"^[a-zA-Z,]{1,64}(->[a-zA-Z]{0,16})?$")],
    "groups": Count,
    "index": Int | Index,
    "indexing": Literal["ij", "xy"],
    "indices": Counts,
    "kernel_size": Count | Counts,
    "m": Count,
    "mode": Literal[
        "constant", "reflect", "replicate", "circular",
        "nearest", "linear", "bilinear", "bicubic", "trilinear", "area",
    ],
    "n": Count,
    "num_classes": Count,
    "num_groups": Count,
    "num_layers": Count,
    "output_padding": Count | Counts,
    "padding": Count | Counts | Literal["same", "valid"],
    "padding_mode": Literal["zeros", "border", "reflection"],
    "reduce": Literal["sum", "prod", "mean", "amax", "amin"],
    "reduction": Literal["none", "mean", "sum"],
    "rounding_mode": Literal["trunc", "floor"] | None,
    "scale_factor": Scale | tuple[Scale, ...] | None,
    "sections": Count,
    "side": Literal["left", "right"],
    "steps": Count,
    "stride": Count | Counts | None,
    "upscale_factor": Count,
    "window_length": Count,
}  # fmt: skip


def as_list(value: Any, length: int = 1) -> Sequence[Any]:
    """Return a list, with a lone value repeated `length` times, as PyTorch reads one."""
    values = value if isinstance(value, list | tuple) else [value]
    return list(values) * length if len(values) == 1 else values
