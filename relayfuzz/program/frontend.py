"""What relayfuzz needs of a way into TVM, and the list of those that it knows."""

from __future__ import annotations

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relayfuzz.generate.builder import ProgramBuilder
    from relayfuzz.generate.config import GeneratorConfig
    from relayfuzz.judge.verdict import Failure
    from relayfuzz.operators.draft import Bounds, Motif, Tensor
    from relayfuzz.operators.record import Operator
    from relayfuzz.program.backend import Backend
    from relayfuzz.program.case import Case
    from relayfuzz.program.graph import Node, Program
    from relayfuzz.program.tensors import Array, Dtypes
    from relayfuzz.render.script import Script
    from relayfuzz.worker.check.messages import Layer

FRONTENDS = {
    "relay": "relayfuzz.frontends.native",
    "torch": "relayfuzz.frontends.torch",
}
"""By the word that `source` takes, the package that defines `FRONTEND`. The default is first."""

DEFAULT_SOURCE = next(iter(FRONTENDS))


class Frontend(ABC):
    """A way into TVM: a table of operators, and a script that makes a module of them.

    The table is every list named `OPERATORS` in the `operators` package beside the subclass.
    """

    name: str
    """As a report calls it."""
    reference: str
    """What a right result is, to follow "Every executor gives"."""
    label: str = ""
    """Its label on apache/tvm's tracker."""
    prefix: str = ""
    """What the names of all its operators start with."""
    libraries: tuple[str, ...] = ()
    """The packages that the worker must import for it, before TVM."""

    doubling: str
    """An operator that doubles `x` when given `x` twice, for `doctor` to try."""
    plainest_dtypes: Dtypes
    """A shrunk case ends with the first of these that still fails."""
    axis_attributes: tuple[str, ...]
    """Attributes that only say where the data is. A shrunk case may keep them for no reason."""
    mixes_dtypes = False
    """Whether its operators take operands of different dtypes, and promote them."""

    @cached_property
    def operators(self) -> Mapping[str, Operator]:
        return {op.name: op for op in self.collect("OPERATORS")}

    @cached_property
    def motifs(self) -> list[Motif]:
        return self.collect("MOTIFS")

    def collect(self, list_name: str) -> list[Any]:
        """Return the entries of every list of this name in its `operators` package."""
        package = importlib.import_module(f"{type(self).__module__}.operators")
        modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        families = [importlib.import_module(module.name) for module in modules]
        return [entry for family in families for entry in getattr(family, list_name, ())]

    # Writing

    @abstractmethod
    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        """Add lines that define `inputs` and `mod` for its backend. Raises `Inexpressible`."""

    def converter(self, backend: Backend) -> str | None:
        """Return the function of TVM's that converts its programs, if one does."""
        return None

    def expected_source(self, index: str) -> str | None:
        """Return Python that computes a right output in repro.py, if the script can do that.

        `index` picks the output from a tuple, as in `[1]`, and is empty where there is one.
        """
        return None

    # Generating

    def operators_on(self, backend: Backend) -> list[Operator]:
        """Return the operators that a random program for this backend may have."""
        return list(self.operators.values())

    def start_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        """Return an empty program under construction, if it needs more than the usual builder."""
        return None

    def draw_whole_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        """Now and then return a finished program, of a kind that is not grown in the usual way."""
        return None

    def require_form(self, builder: ProgramBuilder, node: Node, result: Array) -> None:  # noqa: B027
        """Raise `Inexpressible` if the builder's backend cannot be given this node."""

    adapt: (
        Callable[[ProgramBuilder, Tensor, Dtypes, Sequence[int], Bounds | None], Tensor] | None
    ) = None
    """Adds nodes that give a tensor these dtypes, ranks and bounds, to keep a graph connected."""

    # Triage

    def convention(self, program: Program) -> str | None:
        """Return the rule, common to many operators, that a shrunk program depends on, if any."""
        return None

    def shared_cause(self, failure: Failure) -> str | None:
        """Return the cause of a shrunk failure, where that is one that many operators share."""
        return self.convention(failure.case.program)

    def short_name(self, op: str) -> str:
        """Return the operator's name as titles and scripts give it."""
        return op

    # Importing

    @abstractmethod
    def spellings(self, layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
        """Yield the nodes that may mean what a layer of a user's model does."""

    guesses_layers = False
    """Whether such a node counts only once it has given the layer's very results."""


@cache
def frontend_named(source: str) -> Frontend:
    frontend: Frontend = importlib.import_module(FRONTENDS[source]).FRONTEND
    return frontend
