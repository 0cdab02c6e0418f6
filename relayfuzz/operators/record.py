"""The one record that holds all that relayfuzz knows of an operator."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from functools import cached_property
from typing import Any

import numpy as np

from relayfuzz.operators.draft import Call, Draft
from relayfuzz.operators.nesting import Nesting
from relayfuzz.operators.relay import EXECUTORS
from relayfuzz.operators.spelling import Rule, Spelling
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import DTYPES, Array, Dtypes


class Accuracy(Enum):
    """How far a correct implementation may be from the true result."""

    EXACT = auto()
    """The operator moves or selects values, and never rounds."""
    JUMP = auto()
    """Exact but discontinuous, like floor. Any integer or bool result counts as a jump too."""
    ARITHMETIC = auto()
    """Sums and products, which are exact only on small whole numbers. Integers may overflow."""
    ROUNDED = auto()
    """The error is within a few ulps of the result, as in a quotient, a mean or a root."""
    APPROXIMATE = auto()
    """The error is within a few ulps of the larger of the result and 1, as in log(1 + x)."""


class Reach(Enum):
    """Which elements of the result depend on an element of an argument."""

    ELEMENT = auto()
    """The result's elements that the argument's element is broadcast to."""
    TRACED = auto()
    """Those that become NaN with the argument's element. It suits a `meaning` that carries NaN."""
    WHOLE = auto()
    """Any element of the result."""
    NONE = auto()
    """No element: the operator reads only the types of its arguments."""


class Dynamic(Flag):
    """Which arguments of dynamic shape an operator takes. TVM declines the others by design."""

    NONE = 0
    BATCH = auto()
    """Only the first axis of the first argument may be dynamic: the schedules take no other."""
    INPUT_AXES = auto()
    """Any axis that comes from an input may be dynamic: the operator has a shape function."""
    RESULTS = auto()
    """An argument's shape may depend on values: the operator needs no known extent at all."""
    ALL = INPUT_AXES | RESULTS


Rules = Mapping[str, Callable[..., Any]]
"""Preconditions: each maps a sentence to its test, which takes what `Operator.meaning` takes."""

SAME: Dtypes = ()
"""In `argument_dtypes`: one of the operator's `dtypes`, the same for every such argument."""


def largest_argument(args: Sequence[Array], result: Array) -> int:
    """Return the number of elements in the largest argument. It is the default for `terms`."""
    return max((x.size for x in args), default=1)


@dataclass(frozen=True, kw_only=True)
class Operator:
    """All that relayfuzz knows of one operator: how to compute, generate, write and judge it."""

    name: str
    meaning: Callable[..., Any]
    """The reference implementation, from arrays and keyword attributes to an array or a tuple.

    It is the type rule too: its result has the right dtype, and it raises on what the operator does
    not take. It must also accept float64 in place of any other float dtype, which is how the
    reference gains precision.
    """
    draw: Callable[[Draft], Call]
    """A function that picks arguments and attributes for the generator."""
    accuracy: Accuracy
    reach: Reach
    dtypes: Dtypes = DTYPES
    argument_dtypes: tuple[Dtypes, ...] | None = (SAME,)
    """One entry for each tensor argument, or None where `meaning` alone decides."""
    takes_list: bool = False
    """Whether the arguments, however many, are passed as one list."""
    type_rule: Callable[..., None] | None = None
    """A function that raises `IllTyped` on what the operator does not take, if `meaning` does not.

    It takes what `meaning` takes, but only ever in the true dtypes.
    """
    second_opinion: Callable[..., tuple[Array, ...] | None] | None = None
    """A function that returns another implementation's results, or None if that has none.

    Where they differ from those of `meaning`, nothing is judged. It takes what `type_rule` takes.
    """
    documented: Rules = field(default_factory=dict)
    """The documented preconditions on types and attributes that `meaning` does not enforce."""
    defined: Callable[..., Any] | None = None
    """A function that marks the result's defined elements. It takes what `meaning` takes."""
    leaves_domain: bool = False
    """Whether the generator sometimes goes outside the domain of `defined` on purpose."""
    stable: Callable[..., Any] | None = None
    """A function that marks the elements on which all correct implementations agree.

    They need not agree on a tie, say, or where an intermediate value may overflow. It takes what
    `meaning` takes.
    """
    magnitude: Callable[..., Any] | None = None
    """A function that returns the size of the intermediate values that round in each element.

    It is needed where they may far exceed the element itself. It takes what `meaning` takes.
    """
    subtracts_mean: bool = False
    """Whether it subtracts a mean of its own, whose error remains where all terms are equal."""
    takes_mask: bool = False
    """Whether, like a softmax, it is safe on a hugely negative argument, and on -inf."""
    precision: str = "float64"
    """The dtype in which the operator holds its float attributes and coordinates."""
    terms: Callable[[Sequence[Array], Array], int] = largest_argument
    """A bound on the number of values summed into one element. The tolerance grows with it."""
    data_arguments: int | None = None
    """How many arguments get errors, if not all. The rest may decide the result's shape."""
    nesting: Nesting | None = None
    """Its bodies, if attributes hold some. The nodes in them then set the tolerance."""
    spell: Spelling | None = None
    """A function that writes the call as Python, where a plain call will not do."""
    relax: Rule | None = None
    """The rule that writes the operator in Relax, if Relax has it: see `operators.relax`."""
    in_relay: bool = True
    """False for an operator under one of Relax's names."""
    constant_attribute: str = ""
    """The attribute, if any, that Relay's constructor turns into a last, constant argument."""
    attributes: Mapping[str, Any] | None = None
    """The type of each attribute, where the signature of `meaning` does not give it."""
    attribute_traits: Mapping[str, Callable[[Any], list[str]]] = field(default_factory=dict)
    """For an attribute that is no mere number or word, a function from its value to its traits."""
    implied: Callable[..., Mapping[str, Any]] | None = None
    """A function that returns the attributes that follow from the arguments' types.

    A user may leave those out. It takes what `meaning` takes.
    """
    executors: tuple[str, ...] = EXECUTORS
    """The executors that support the operator. The graph executor has no control flow, say."""
    least_opt_level: int = 0
    """The lowest opt level that works. It is above 0 if only a pass of that level lowers it."""
    incompatible_passes: tuple[str, ...] = ()
    """Optional passes that, by design, change the operator's result or keep it from lowering."""
    dtype_attribute: str = ""
    """The attribute, if any, in which a result's dtype may be asked for."""
    dynamic: bool = False
    """Whether the result's shape depends on values, so that its Relay type has `Any` extents.

    If its accuracy is `JUMP`, the values of floats count too, and so those must be exact.
    """
    takes_dynamic: Dynamic = Dynamic.NONE
    """The kinds of argument with `Any` extents that Relay accepts for the operator."""
    needs_extents: Callable[[Attrs], bool] = lambda attrs: False
    """A test of whether the form with these attributes needs static shapes after all."""
    stand_in: int | None = None
    """The operator's rank among the simple ones that the shrinker tries in place of any other."""
    family: str = ""
    """A name common to operators that share an implementation, and so share bugs."""
    frequency: float = 1.0
    """How often the generator picks the operator, relative to the others."""

    @cached_property
    def keywords(self) -> dict[str, inspect.Parameter]:
        """The keyword-only parameters of `meaning`, which are the operator's attributes."""
        if isinstance(self.meaning, np.ufunc):  # Its `out`, `where` and so on are not attributes.
            return {}
        parameters = inspect.signature(self.meaning).parameters
        return {name: p for name, p in parameters.items() if p.kind is p.KEYWORD_ONLY}

    @cached_property
    def attribute_types(self) -> Mapping[str, Any]:
        if self.attributes is not None:
            return self.attributes
        return {name: keyword.annotation for name, keyword in self.keywords.items()}


def plainest_first(ops: Iterable[Operator]) -> list[Operator]:
    """Return the stand-ins by their rank, and then the others in the order given."""
    return sorted(ops, key=lambda op: (op.stand_in is None, op.stand_in or 0))
