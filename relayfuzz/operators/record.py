"""The one record that holds all that relayfuzz knows of an operator."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from functools import cached_property
from typing import Any

import numpy as np

from relayfuzz.operators.draft import Call, Draft
from relayfuzz.operators.relay import EXECUTORS
from relayfuzz.operators.spelling import Rule, Spelling
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import DTYPES, Array, Dtypes


class Accuracy(Enum):
    """How far a correct implementation may stray from the true result."""

    EXACT = auto()
    """It moves or selects values, and never rounds."""
    JUMP = auto()
    """Exact, but discontinuous, like floor. Integer and boolean results count as jumps anyway."""
    ARITHMETIC = auto()
    """Sums and products: rounded, yet exact on small whole numbers. Integers may overflow."""
    ROUNDED = auto()
    """Within a few ulps."""
    APPROXIMATE = auto()
    """Within a few ulps of the result or of 1, whichever is larger, as log(1 + x) is."""


class Reach(Enum):
    """Which elements of the result depend on an element of an argument."""

    ELEMENT = auto()
    """Those that it is broadcast to."""
    TRACED = auto()
    """Those that turn to NaN when it is NaN."""
    WHOLE = auto()
    """Any of them."""


class Dynamic(Flag):
    """Which arguments of dynamic shape an operator takes. TVM declines the others by design."""

    NONE = 0
    BATCH = auto()
    """The first axis of its first argument: its schedules take no other."""
    INPUT_AXES = auto()
    """Any axis that comes from an input: it has a shape function."""
    RESULTS = auto()
    """The result of an operator whose shape depends on values: it needs no known extent at all."""
    ALL = INPUT_AXES | RESULTS


Rules = Mapping[str, Callable[..., Any]]
"""Each a sentence, and a test of it that takes what an operator's meaning takes."""

SAME: Dtypes = ()
"""In `Operator.params`: one of the operator's `dtypes`, the same for every such argument."""


def largest_argument(args: Sequence[Array], result: Array) -> int:
    return max((x.size for x in args), default=1)


@dataclass(frozen=True, kw_only=True)
class Operator:
    name: str
    meaning: Callable[..., Any]
    """Maps arrays and keyword attributes to an array, or a tuple of them, of the right dtype.

    It is the type rule too: it raises on what the operator does not take. It must also accept
    float64 in place of any other float dtype, which is how the reference gains precision.
    """
    draw: Callable[[Draft], Call]
    """Picks arguments and attributes for the generator."""
    accuracy: Accuracy
    reach: Reach
    dtypes: Dtypes = DTYPES
    params: tuple[Dtypes, ...] | None = (SAME,)
    """The dtypes of each argument, or None where `meaning` alone decides."""
    takes_list: bool = False
    """The arguments, however many, are passed as one list."""
    documented: Rules = field(default_factory=dict)
    """What its documentation asks of types and attributes, where `meaning` takes more."""
    defined: Callable[..., Any] | None = None
    """Takes what `meaning` takes, and tells which elements of the result are defined."""
    leaves_domain: bool = False
    """Whether the generator sometimes leaves that domain on purpose."""
    stable: Callable[..., Any] | None = None
    """Likewise, tells on which all sound implementations agree: not on a tie, say, nor where an
    intermediate value may overflow."""
    magnitude: Callable[..., Any] | None = None
    """Likewise, gives the size of the intermediate values whose rounding reaches each element,
    where that may far exceed the element itself."""
    precision: str = "float64"
    """The dtype in which it holds its float attributes and coordinates."""
    terms: Callable[[Sequence[Array], Array], int] = largest_argument
    """A bound on the number of values accumulated into one element of the result."""
    spell: Spelling | None = None
    """Python source from argument names and attributes, where a plain call will not do."""
    relax: Rule | None = None
    """Its source in Relax, if Relax has it. `relayfuzz.operators.relax` says how to write one."""
    in_relay: bool = True
    """False for an operator that only Relax has."""
    constant_attribute: str = ""
    """The attribute, if any, that Relay's constructor turns into a last, constant argument."""
    attributes: Mapping[str, Any] | None = None
    """The type of each attribute, where the signature of `meaning` does not give it."""
    implied: Callable[..., Mapping[str, Any]] | None = None
    """Takes what `meaning` takes, and gives the attributes that follow from the arguments' types.
    A user may leave those out."""
    executors: tuple[str, ...] = EXECUTORS
    """Those that take it: the graph executor has no control flow, say."""
    least_opt_level: int = 0
    """Above 0 where only a pass of that level lowers it."""
    spoilt_by: tuple[str, ...] = ()
    """Optional passes that, by design, do not keep its meaning or keep TVM from lowering it."""
    names_dtype: str = ""
    """The attribute, if any, in which a result's dtype may be asked for."""
    dynamic: bool = False
    """The shape of its result depends on values, so Relay's type for it has `Any` extents."""
    takes_dynamic: Dynamic = Dynamic.NONE
    """The arguments with `Any` extents that Relay takes for it."""
    needs_extents: Callable[[Attrs], bool] = lambda attrs: False
    """Tells the forms that take no such argument after all."""
    stand_in: int | None = None
    """Its rank among the plain operators that the shrinker tries in place of any other."""
    family: str = ""
    """Shared by operators that share an implementation, and so their bugs."""
    weight: float = 1.0

    @cached_property
    def keywords(self) -> dict[str, inspect.Parameter]:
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
