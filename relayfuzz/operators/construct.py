"""The record of a construct: a language feature, such as a branch, that acts as an operator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from inspect import cleandoc

from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.graph import Attrs, Node, Program
from relayfuzz.program.types import Extent


class Control(Enum):
    """Which bodies a construct has."""

    NONE = auto()
    BRANCH = auto()
    """The first argument picks one of the other two. The nodes used only by one are its body."""
    FUNCTION = auto()
    """The nodes used only by the first argument are the body. Other arguments are parameters."""
    LOOP = auto()
    """The attributes define the body: see `Construct.step`."""


@dataclass(frozen=True)
class Body:
    """The nodes inside one arm of a branch, one function or one loop."""

    params: tuple[str, ...]
    nodes: Mapping[str, Node]
    """The body's nodes in order, without those of nested bodies."""
    result: str
    captured: tuple[str, ...] = ()
    """The outer values that the body reads, apart from its parameters and constants."""


@dataclass(frozen=True)
class Site:
    """One use of a construct, with everything written as Python for Relay."""

    out: str
    """The variable to assign. Names of the form `<out>_<word>` are free for temporaries."""
    args: Sequence[str]
    types: Sequence[str]
    """The Relay type of each argument."""
    attrs: Attrs
    params: Sequence[str] = ()
    """For a function, the variables that stand for `args[1:]` inside `args[0]`."""
    step: str = ""
    """For a loop, its body as an expression in `$_x` and `$_y`."""

    def lines(self, template: str, **more: object) -> list[str]:
        """Return the lines of a template, filled in for this site.

        In the template, `{0}` is the first argument, `$` is `out` and `$_f` is a temporary.
        """
        text = cleandoc(template).replace("$", self.out)
        return text.format(*self.args, **more).splitlines()


@dataclass(frozen=True, kw_only=True)
class Construct(Operator):
    """An operator that stands for a language feature, and takes several lines to write."""

    write: Callable[[Site], list[str]] | None = None
    """A function that returns the lines that build the construct in Relay, if Relay has it."""
    control: Control = Control.NONE
    step: Callable[[str, Attrs], Body] | None = None
    """A function that returns a loop's body, given the node's name and attributes.

    The body's parameters are the value so far and the operand of that iteration.
    """
    in_relax: bool = False
    """Whether Relax writes it by its `control`. One without bodies has a `relax` rule instead."""
    opens_dataflow: Callable[[Attrs], bool | None] = lambda attrs: None
    """A function that says whether Relax's next block is dataflow, or None to end no block."""
    declares: Callable[..., Mapping[int, Extent | None]] | None = None
    """A function that returns the input's axes to make dynamic. It takes what `meaning` takes."""
    closed: Callable[[Attrs], bool] = lambda attrs: False
    """A test of whether the body must capture nothing, so that all it reads is passed in."""
    rereads: Callable[[Attrs], bool] = lambda attrs: False
    """A test of whether the construct's source may contain an argument more than once."""
    has_variables: bool = True
    """Whether the construct binds variables.

    Relay lets a variable be bound only once, so such an expression must not occur twice.
    """
    needs_prelude: bool = False
    accuracy: Accuracy = Accuracy.EXACT
    reach: Reach = Reach.TRACED
    executors: tuple[str, ...] = ("debug", "vm")
    takes_dynamic: Dynamic = Dynamic.INPUT_AXES
    frequency: float = 0.0
    """Zero, since the generator packs constructs into a few programs: see `share`."""
    share: float = 1.0
    """The construct's weight among constructs, in a program that has them."""


def constructs_in(program: Program) -> dict[str, Construct]:
    """Return the record of each node that is a construct."""
    records = {name: program.frontend.operators[node.op] for name, node in program.nodes.items()}
    return {name: op for name, op in records.items() if isinstance(op, Construct)}
