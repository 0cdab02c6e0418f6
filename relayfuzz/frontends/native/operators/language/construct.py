"""The record of a construct: an operator that takes several lines to write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import cleandoc

from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.graph import Attrs


@dataclass(frozen=True)
class Site:
    """One use of a construct, with everything spelt as Python."""

    out: str
    """The variable to assign. `out`, an underscore and a word make a name that is free."""
    args: Sequence[str]
    types: Sequence[str]
    """The Relay type of each argument."""
    attrs: Attrs
    params: Sequence[str] = ()
    """Where it binds: the variables that stand for `args[1:]` inside `args[0]`."""

    def lines(self, template: str, **more: object) -> list[str]:
        """In the template, `{0}` is the first argument, `$` is `out` and `$_f` a temporary."""
        text = cleandoc(template).replace("$", self.out)
        return text.format(*self.args, **more).splitlines()


@dataclass(frozen=True, kw_only=True)
class Construct(Operator):
    write: Callable[[Site], list[str]]
    binds: bool = False
    """The nodes that serve only its first argument are its body, and the rest are parameters."""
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
