"""Makes a record from a spelling. Its meaning evaluates that spelling, so the two cannot differ.

Nothing from a case file reaches the source unchecked: keywords and dtypes come from fixed lists,
and every other value is written by `literal`.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from types import CodeType
from typing import Any, get_args

import numpy as np
import torch

from relayfuzz.frontends.torch.operators.attributes import TYPES, Dtype
from relayfuzz.frontends.torch.operators.rules import SOME_DIM
from relayfuzz.frontends.torch.record import Update
from relayfuzz.operators.draft import Draw
from relayfuzz.operators.record import Accuracy, Operator, Reach, Rules
from relayfuzz.operators.spelling import Spelling, literal
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, Dtypes, IllTyped, require, require_size

F = "torch.nn.functional"
TORCH_DTYPES: Dtypes = get_args(Dtype)
MANY = 256
"""An operator takes at most this many tensors in a list."""


def eager(
    name: str,
    keywords: str,
    draw: Draw,
    accuracy: Accuracy = Accuracy.EXACT,
    reach: Reach = Reach.TRACED,
    *,
    tensors: int = 1,
    named: str = "",
    spell: Spelling | None = None,
    largest: Callable[..., Sequence[int]] | None = None,
    check: Callable[..., None] | None = None,
    documented: Rules | None = None,
    kind: type[Operator] = Operator,
    **more: Any,
) -> Operator:
    """Return a record that takes these `keywords`, and up to so many `tensors` by position.

    Any further tensors go to the `named` keywords in turn. `largest` and `check` take what the
    meaning takes and run before PyTorch does: the first bounds the shape of a result that may
    outgrow the arguments, and the second refuses what PyTorch would not survive.
    """
    attributes = {keyword: TYPES[keyword] for keyword in keywords.split()}
    most = MANY if more.get("takes_list") else tensors + len(named.split())
    spelling = spell or plain_spelling(name, tensors, named.split(), more.get("takes_list", False))

    def meaning(*args: Array, **attrs: Any) -> Any:
        require(len(args) <= most, f"it takes at most {most} tensors, not {len(args)}")
        require(attrs.keys() <= attributes.keys(), f"its keywords are: {keywords}")
        for x in args:
            if x.dtype.kind == "u" and x.itemsize > 1:  # To name a dtype is slow.
                raise IllTyped(f"PyTorch lacks {x.dtype}")
        if check:
            check(*args, **attrs)
        if largest:
            require_size(largest(*args, **attrs))
        source = spelling([f"x{i}" for i in range(len(args))], attrs)
        return evaluate_source(source, *args, is_update=kind is Update)

    return kind(
        name=name,
        meaning=meaning,
        draw=draw,
        accuracy=accuracy,
        reach=reach,
        dtypes=TORCH_DTYPES,
        argument_dtypes=None,
        documented={**(SOME_DIM if "dim" in attributes else {}), **(documented or {})},
        spell=spelling,
        attributes=attributes,
        **more,
    )


def plain_spelling(name: str, tensors: int, named: Sequence[str], takes_list: bool) -> Spelling:
    """Return the spelling of a function call or, under `torch.Tensor`, of a method call."""
    owner, _, function = name.rpartition(".")

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        if takes_list:
            args = [f"[{', '.join(args)}]"]
        given = [*args[:tensors], *map("{}={}".format, named, args[tensors:])]
        given += [f"{keyword}={spell_value(keyword, value)}" for keyword, value in attrs.items()]
        receiver = "F" if owner == F else owner
        if owner == "torch.Tensor":
            require(args, "it needs a tensor")
            # Later nodes must still see the value that an in-place method was given.
            receiver = given.pop(0) + (".clone()" if function.endswith("_") else "")
        return f"{receiver}.{function}({', '.join(given)})"

    return spell


def template(form: str) -> Spelling:
    """Return a spelling with `{0}` for an argument and `{dim}` for an attribute, all required."""

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        try:
            return form.format(
                *args, **{key: spell_value(key, value) for key, value in attrs.items()}
            )
        except LookupError:
            raise IllTyped(f"it needs every argument and attribute in {form}") from None

    return spell


def spell_value(keyword: str, value: Any) -> str:
    if keyword == "dtype" and value is not None:
        require(value in TORCH_DTYPES, f"dtype must be one of {', '.join(TORCH_DTYPES)}")
        return f"torch.{value}"
    return literal(value)


def evaluate_source(source: str, *args: Array, is_update: bool = False) -> Any:
    """Evaluate an expression in `x0`, `x1` and so on, which hold the arguments.

    With `is_update`, the source is a statement, and the result is `x0` after it.
    """
    # An operator may write to its statistics, which are small. A large tensor is only read.
    arrays = (x if is_shared(x) and not is_update else np.array(x, order="C") for x in args)
    scope = {f"x{i}": torch.from_numpy(x) for i, x in enumerate(arrays)}
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile_source(source, "exec" if is_update else "eval")
            value = eval(code, {"torch": torch, "F": torch.nn.functional, **scope})
    except (AssertionError, AttributeError, SyntaxError) as refusal:
        # PyTorch asserts in places, and a keyword given as tensor and attribute does not parse.
        raise IllTyped(str(refusal).partition("\n")[0]) from refusal
    result = scope["x0"] if is_update else value
    return tuple(map(as_array, result)) if isinstance(result, tuple | list) else as_array(result)


def is_shared(x: Array) -> bool:
    """Return whether PyTorch gets the array itself, as a copy would cost as much as most calls."""
    return x.size > 2**18 and x.ndim > 1 and x.flags.c_contiguous and x.flags.writeable


@lru_cache(maxsize=1024)
def compile_source(source: str, mode: str) -> CodeType:
    return compile(source, "<operator>", mode)


def as_array(result: object) -> Array:
    if not isinstance(result, torch.Tensor):
        raise IllTyped("the result is not a tensor")
    require_size(result.shape)  # A view is free until it is copied.
    return result.contiguous().numpy()


def relax_only(ops: Iterable[Operator]) -> list[Operator]:
    """Return the records, marked so that they are drawn for Relax's converters alone."""
    return [replace(op, in_relay=False) for op in ops]


def broadcast(*args: Array, **attrs: Any) -> Sequence[int]:
    return np.broadcast_shapes(*(x.shape for x in args))
