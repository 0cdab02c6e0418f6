"""The record of a construct: an operator that takes several lines to write."""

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
    """Its first argument picks one of the other two. What serves only one of them is its body."""
    FUNCTION = auto()
    """What serves only its first argument is its body, and the other arguments are parameters."""
    LOOP = auto()
    """Its attributes give its body: see `Construct.step`."""


@dataclass(frozen=True)
class Body:
    params: tuple[str, ...]
    nodes: Mapping[str, Node]
    """In order, and without those that stand in a body within this one."""
    result: str
    captured: tuple[str, ...] = ()
    """What else it reads from outside itself, apart from constants."""


@dataclass(frozen=True)
class Site:
    """One use of a construct, with everything written as Python for Relay."""

    out: str
    """The variable to assign. `out`, an underscore and a word make a name that is free."""
    args: Sequence[str]
    types: Sequence[str]
    """The Relay type of each argument."""
    attrs: Attrs
    params: Sequence[str] = ()
    """Where it binds: the variables that stand for `args[1:]` inside `args[0]`."""
    step: str = ""
    """Where it loops: its body, as an expression in `$_x` and `$_y`."""

    def lines(self, template: str, **more: object) -> list[str]:
        """In the template, `{0}` is the first argument, `$` is `out` and `$_f` a temporary."""
        text = cleandoc(template).replace("$", self.out)
        return text.format(*self.args, **more).splitlines()


@dataclass(frozen=True, kw_only=True)
class Construct(Operator):
    write: Callable[[Site], list[str]]
    """Returns the lines that build it in Relay."""
    control: Control = Control.NONE
    step: Callable[[str, Attrs], Body] | None = None
    """Returns a loop's body, from the node's name and attributes. Its parameters are the value so
    far and the round's operand."""
    in_relax: Callable[[Attrs], bool] | None = None
    """Tells the forms whose bodies Relax can be given, if it has this construct."""
    declares: Callable[..., Mapping[int, Extent | None]] | None = None
    """Takes what `meaning` takes, and gives the axes of that input which it makes dynamic."""
    closed: Callable[[Attrs], bool] = lambda attrs: False
    """Whether the body may capture nothing, so that all it reads must be passed in."""
    rereads: Callable[[Attrs], bool] = lambda attrs: False
    """Whether its spelling may hold an argument more than once."""
    has_variables: bool = True
    """Relay lets a variable be bound once only, so such an expression must not occur twice."""
    needs_prelude: bool = False
    accuracy: Accuracy = Accuracy.EXACT
    reach: Reach = Reach.TRACED
    executors: tuple[str, ...] = ("debug", "vm")
    takes_dynamic: Dynamic = Dynamic.INPUT_AXES
    weight: float = 0.0
    """Constructs are not spread thin over all programs: the generator packs them into a few."""
    share: float = 1.0
    """Its weight among the constructs of such a program."""


def constructs_in(program: Program) -> dict[str, Construct]:
    """Return the record of each node that is a construct."""
    records = {name: program.frontend.operators[node.op] for name, node in program.nodes.items()}
    return {name: op for name, op in records.items() if isinstance(op, Construct)}
