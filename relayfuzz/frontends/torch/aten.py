"""Makes a record for any operator of ATen from its schema, so that any model becomes a program.

Its name is the overload's, as `torch.ops.aten.lgamma.default`, and its attributes are the schema's
arguments. A required tensor is the node's next argument. So is each "tensor" in an attribute.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import Any

import numpy as np
import torch
from torch.utils._pytree import tree_leaves

from relayfuzz.frontends.torch.operators.eager import TORCH_DTYPES, as_array, spell_value
from relayfuzz.frontends.torch.record import ATEN, TENSOR, Update, shapes_of
from relayfuzz.operators.draft import never_drawn
from relayfuzz.operators.numerics import shift_defined
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.spelling import Code, literal
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, is_float, require

Scalar = bool | int | float | str | None
Plain = Scalar | tuple[Scalar, ...]
Views = tuple[tuple[Plain, ...], ...]
"""The views through which an operator writes: each an overload, an item and other arguments."""

OVERLOAD = r"(?!save\.|from_file\.)(\w+)\.(\w+)"
MOVES = r"(?:new_)?(?:zeros|ones|full)(?:_like)?|index|where|clone|contiguous|(?:copy|fill|zero)_?"
"""A pattern for the operators that never round, though their schemas do not say so."""
PRIVATE = r"_(?!_)|native_|mkldnn_|slow_|thnn_"
"""A pattern for the start of the operators that trust their callers to give shapes that fit."""


class Overload:
    """One overload of an operator of ATen, with what a record needs of it."""

    def __init__(self, function: Any) -> None:
        self.function, self.tags = function, function.tags
        self.name: str = function.overloadpacket.__name__
        self.parameters = function._schema.arguments
        alias = self.parameters[0].alias_info if self.parameters else None
        self.writes = bool(alias and alias.is_write)
        self.is_private = bool(re.match(PRIVATE, self.name))
        self.is_pointwise = torch.Tag.pointwise in self.tags

    def arguments(self, tensors: Sequence[Any], attrs: Attrs) -> dict[str, Any]:
        """Return the call's arguments by name, with these tensors in their places."""
        places = {p.name: p for p in self.parameters if "Tensor" in str(p.type)}
        given = {name: TENSOR for name, p in places.items() if str(p.type) == "Tensor"} | {**attrs}
        count = tree_leaves([given.get(name) for name in places]).count(TENSOR)
        require(count == len(tensors), f"it takes {count} tensors, not {len(tensors)}")
        require(attrs.get("device") in (None, "cpu"), "the device must be cpu")
        rest = iter(tensors)

        def filled(value: Any) -> Any:
            if isinstance(value, tuple):
                return list(map(filled, value))
            return next(rest) if value == TENSOR else value

        names = (p.name for p in self.parameters if p.name in given)
        return {name: filled(given[name]) if name in places else given[name] for name in names}

    def spell(self, args: Sequence[str], attrs: Attrs) -> str:
        """Return the source of the call. Arguments go by position as far as they can."""
        tensors = [*map(Code, args)]
        for view, item, *others in attrs.get("through", ()):
            listed = ", ".join(map(literal, [tensors[0], *others]))
            tensors[0] = Code(f"{ATEN}{view}({listed})" + f"[{item}]" * (item is not None))
        given = {key: spell_value(key, x) for key, x in self.arguments(tensors, attrs).items()}
        leading = takewhile(lambda p: p.name in given and not p.kwarg_only, self.parameters)
        sources = [given.pop(p.name) for p in leading]
        sources += [f"{key}={source}" for key, source in given.items()]
        return f"{ATEN}{self.function.__name__}({', '.join(sources)})"

    def run(self, args: Sequence[Array], attrs: Attrs) -> tuple[Any, bool]:
        """Return the result or the tuple of them, and whether random numbers went into it."""
        tensors = [torch.from_numpy(np.array(x, order="C")) for x in args]
        base = tensors[:1]
        for view, item, *others in attrs.get("through", ()):
            result = view_named(view)(tensors[0], *others)
            tensors[0] = result if item is None else result[item]
        given = self.arguments(tensors, attrs)
        if given.get("dtype") is not None:
            require(given["dtype"] in TORCH_DTYPES, f"dtype is one of {', '.join(TORCH_DTYPES)}")
            given["dtype"] = getattr(torch, given["dtype"])
        with torch.random.fork_rng(devices=[]):
            state = torch.default_generator.manual_seed(0).get_state()
            result = self.function(**given)
            is_random = not torch.equal(state, torch.default_generator.get_state())
        if self.writes or "empty" in self.name:
            result = base[0] if self.writes else result.zero_()
        is_several = isinstance(result, tuple | list)
        return tuple(map(as_array, result)) if is_several else as_array(result), is_random

    def meaning(self, /, *args: Array, **attrs: Any) -> Any:
        try:
            return self.run(args, attrs)[0]
        except RuntimeError:  # Some operators lack float64, in which the reference computes.
            if all(x.dtype != "float64" for x in args):
                raise
            return self.run([x.astype("float32") if is_float(x) else x for x in args], attrs)[0]

    def type_rule(self, /, *args: Array, **attrs: Any) -> None:
        """Refuse shapes that nobody has vouched for, and a shape that rounding may decide."""
        is_vouched = not self.is_private or attrs.get("shapes") == shapes_of(args)
        require(is_vouched, "a private operator does not check shapes, so `shapes` must give them")
        if torch.Tag.dynamic_output_shape in self.tags and not re.search("index|select", self.name):
            require(not any(map(is_float, args)), "rounding may decide the shape of its result")

    def stable(self, /, *args: Array, **attrs: Any) -> Any:
        """Return where neither chance, nor what memory held, nor a tie decides each result."""
        results, is_random = self.run(args, attrs)
        if is_random or "empty" in self.name:
            return False
        results = results if isinstance(results, tuple) else (results,)
        if self.is_pointwise or all(map(is_float, results)) or not any(map(is_float, args)):
            return True
        rng = np.random.default_rng(0)
        others = [
            tree_leaves(self.meaning(*(untied(x, rng) for x in args), **attrs)) for _ in range(8)
        ]
        return tuple(
            is_float(x) | np.all([x == other[item] for other in others], axis=0)
            for item, x in enumerate(results)
        )


def untied(x: Array, rng: np.random.Generator) -> Array:
    """Return floats with noise too slight for float32 to hold, which breaks every tie."""
    if not is_float(x):
        return x
    sizes = np.maximum(np.abs(x), 1e-30, dtype="float64")
    return np.asarray(x + sizes * rng.uniform(-1e-9, 1e-9, x.shape))


def function_named(name: object) -> Any:
    """Return the overload with a name such as `add.Tensor`, or None. None of them opens a file."""
    if isinstance(name, str) and (parts := re.fullmatch(OVERLOAD, name)):
        with suppress(AttributeError, RuntimeError):
            function = getattr(getattr(torch.ops.aten, parts[1]), parts[2])
            return function if isinstance(function, torch._ops.OpOverload) else None
    return None


def view_named(name: object) -> Callable[..., Any]:
    function = function_named(name)
    is_view = function and function.is_view and not re.match(PRIVATE, function.__name__)
    require(is_view, f"{name!r:.40} is no view of ATen's")
    return function  # type: ignore[no-any-return]


def terms(args: Sequence[Array], result: Array) -> int:
    """Estimate the terms of a sum: it runs along an axis, or over what the result has lost."""
    return 4 * max((max(1, x.size // max(result.size, 1), *x.shape) for x in args), default=1)


def shift_is_defined(x: Array, *amount: Array, **attrs: Any) -> Array:
    return shift_defined(x, *amount or [np.asarray(attrs["other"])])


@cache
def aten_record(name: str) -> Operator | None:
    """Return the record with this name, if ATen has that overload."""
    if not name.startswith(ATEN) or not (function := function_named(name.removeprefix(ATEN))):
        return None
    overload = Overload(function)
    attributes: Mapping[str, Any] = {
        **{p.name: Plain for p in overload.parameters},
        **({"through": Views} if overload.writes else {}),
        **({"shapes": str} if overload.is_private else {}),
    }
    moves = function.is_view or re.fullmatch(MOVES, overload.name)
    moves = moves or {torch.Tag.view_copy, torch.Tag.inplace_view}.intersection(function.tags)
    is_elementwise = overload.is_pointwise and not overload.writes  # A write may be to a part.
    return (Update if overload.writes else Operator)(
        name=name,
        meaning=overload.meaning,
        type_rule=overload.type_rule,
        draw=never_drawn,
        accuracy=Accuracy.EXACT if moves else Accuracy.APPROXIMATE,
        reach=Reach.ELEMENT if is_elementwise else Reach.TRACED if moves else Reach.WHOLE,
        dtypes=TORCH_DTYPES,
        argument_dtypes=None,
        attributes=attributes,
        spell=overload.spell,
        stable=None if moves else overload.stable,
        defined=shift_is_defined if is_elementwise and "shift" in overload.name else None,
        terms=(lambda args, result: 1) if overload.is_pointwise else terms,
        subtracts_mean="norm" in overload.name,
    )
