"""The record of nodes in ONNX's text syntax, for what a model has and no other record holds.

That is an operator of another domain, or a run of nodes that pass sequences or strings among them.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from relayfuzz.frontends.onnx.nodes import PLACEHOLDER
from relayfuzz.frontends.onnx.record import OPSET, OUTPUTS, TEXT, OnnxOperator, Site
from relayfuzz.frontends.onnx.records import RANDOM, never, written_operator
from relayfuzz.frontends.onnx.schemas import MOST_OUTPUTS, NEWEST_OPSET
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import NUMPY_DTYPES, Array, require

DTYPE: Any = Literal[NUMPY_DTYPES]
ATTRIBUTES: dict[str, Any] = {
    "nodes": tuple[str, ...],
    "dtypes": tuple[DTYPE, ...],
    "domains": tuple[Annotated[str, Field(pattern=r"^[\w.]+:\d{1,9}$")], ...],
    OPSET: Annotated[int, Field(ge=1, le=NEWEST_OPSET)],
    OUTPUTS: Annotated[int, Field(ge=1, le=MOST_OUTPUTS)],
}
"""In `nodes`, `$0` is the first argument, `$y0` the first result, and any other `$name` is local.

`dtypes` are those of the arguments, and `domains` are written as `com.microsoft:1`.
"""


def write(site: Site) -> list[str]:
    """Return the source of each of the nodes. Raises `IllTyped`."""
    known = {str(i): arg for i, arg in enumerate(site.args)}
    known |= {f"y{i}": output for i, output in enumerate(site.outputs)}

    def named(placeholder: re.Match[str]) -> str:
        return known.get(placeholder[1], f"{site.stem}_{placeholder[1]}")

    require(site.attrs.get("nodes"), "it needs `nodes`")
    texts = (PLACEHOLDER.sub(named, text) for text in site.attrs["nodes"])
    return [f"parser.parse_node({literal(text)})" for text in texts]


def in_own_dtypes(args: Sequence[Array], attrs: Attrs) -> list[Array]:
    """Return the arguments in the dtypes that the text was written for."""
    dtypes = attrs.get("dtypes", ())
    require(len(dtypes) == len(args), "give one of `dtypes` for each argument")
    return [x.astype(dtype, copy=False) for x, dtype in zip(args, dtypes, strict=True)]


def has_own_dtypes(*args: Array, **attrs: Any) -> bool:
    return [x.dtype.name for x in args] == list(attrs.get("dtypes", ()))


def is_repeatable(*args: Array, **attrs: Any) -> np.bool_:
    return np.bool_(not re.search("|".join([*RANDOM, "Dropout"]), " ".join(attrs["nodes"])))


def domains(attrs: Attrs) -> dict[str, int]:
    pairs = (entry.split(":") for entry in attrs.get("domains", ()))
    return {domain: int(version) for domain, version in pairs}


@cache
def written_record(name: str) -> OnnxOperator | None:
    """Return the record with this name, if it has the prefix. The rest only labels it."""
    if not name.startswith(TEXT) or not re.fullmatch(r"[\w.]{1,100}", name, re.ASCII):
        return None

    def largest(*args: Array, **attrs: Any) -> tuple[Array, ...]:
        """Return the size of each result's largest element, as any may be a sum of such terms."""
        results = op.meaning(*args, **attrs)
        return tuple(np.abs(y[np.isfinite(y)].astype("float64")).max(initial=0) for y in results)

    op: OnnxOperator = written_operator(
        name=name,
        draw=never,
        accuracy=Accuracy.APPROXIMATE,
        reach=Reach.WHOLE,
        attributes=ATTRIBUTES,
        write=write,
        result_count=lambda attrs: int(attrs.get(OUTPUTS, 1)),
        has_items=True,
        domains=domains,
        prepare=in_own_dtypes,
        documented={"its arguments have its `dtypes`": has_own_dtypes},
        stable=is_repeatable,
        magnitude=largest,
        frequency=0,
    )
    return op
