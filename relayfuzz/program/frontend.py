"""The interface of a frontend (Relay, Relax, PyTorch or ONNX), and the list of frontends."""

from __future__ import annotations

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from relayfuzz.program.backend import Backend, all_backends

if TYPE_CHECKING:
    from relayfuzz.generate.builder import ProgramBuilder
    from relayfuzz.generate.config import GeneratorConfig
    from relayfuzz.judge.verdict import Failure
    from relayfuzz.operators.draft import Bounds, Motif, Tensor
    from relayfuzz.operators.record import Operator
    from relayfuzz.program.case import Case, Run
    from relayfuzz.program.graph import Attrs, Node, Program
    from relayfuzz.program.saved_model import SavedModel
    from relayfuzz.program.tensors import Array, Dtypes
    from relayfuzz.render.script import Script
    from relayfuzz.worker.check.messages import Layer

FRONTENDS = {
    "relay": "relayfuzz.frontends.native",
    "relax": "relayfuzz.frontends.native.relax",
    "torch": "relayfuzz.frontends.torch",
    "onnx": "relayfuzz.frontends.onnx",
}
"""The package that defines `FRONTEND`, for each value of `source`. The first is the default."""

DEFAULT_SOURCE = next(iter(FRONTENDS))


class Table(Mapping[str, "Operator"]):
    """A frontend's records by name. It also finds, but never lists, those made on demand."""

    def __init__(self, ops: list[Operator], unlisted: Callable[[str], Operator | None]) -> None:
        self.listed, self.unlisted = {op.name: op for op in ops}, unlisted

    def __getitem__(self, name: str) -> Operator:
        if op := self.listed.get(name) or self.unlisted(name):
            return op
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.listed)

    def __len__(self) -> int:
        return len(self.listed)


class Frontend(ABC):
    """A source of programs: a table of operators, and a way to make a TVM module of them.

    The table is every list named `OPERATORS` in the `operators` package beside the subclass.
    """

    name: str
    """The frontend's name in reports."""
    reference: str
    """A phrase for the right result, which completes the sentence "Every executor gives"."""
    label: str = ""
    """The frontend's label on apache/tvm's issue tracker."""
    prefix: str = ""
    """The prefix of all the frontend's operator names."""
    libraries: tuple[str, ...] = ()
    """The packages that the worker must import before TVM, for this frontend."""
    dtypes: Dtypes
    """The dtypes that its programs may have. A record may list others, which are never drawn."""
    only_on: str | None = None
    """The `--tvm` of the one backend that takes its programs, if the others do not."""
    conversions: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """By a backend's name, the values that `Run.conversion` may have besides the usual ""."""

    doubling: str
    """An operator that doubles `x` when given `x` twice, for `doctor` to try."""
    flipping: tuple[str, Attrs]
    """An operator that reverses a vector, with its attributes.

    What TVM runs both for this and for `doubling` is plumbing, where no fault is placed.
    """
    plainest_dtypes: Dtypes
    """The dtypes that the shrinker tries. A shrunk case has the first one that still fails."""
    axis_attributes: tuple[str, ...]
    """Attributes that only say where the data is. A shrunk case may keep them for no reason."""
    program_attributes: tuple[str, ...] = ()
    """Attributes that all nodes of a program have alike. The shrinker only drops them, from all."""
    mixes_dtypes = False
    """Whether the operators take operands of different dtypes, and promote them."""
    keeps_shapes = False
    """Whether its converter must tell TVM of every dynamic shape, as no program of its own can."""

    @property
    def backends(self) -> list[Backend]:
        """The backends that take this frontend's programs. The first is their default."""
        return [backend for backend in all_backends() if self.only_on in (None, backend.option)]

    @cached_property
    def operators(self) -> Mapping[str, Operator]:
        return Table(self.collect("OPERATORS"), self.unlisted)

    @cached_property
    def motifs(self) -> list[Motif]:
        return self.collect("MOTIFS")

    def collect(self, list_name: str) -> list[Any]:
        """Return the entries of every list of this name in the frontend's `operators` package."""
        package = importlib.import_module(f"{type(self).__module__}.operators")
        modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        families = [importlib.import_module(module.name) for module in modules]
        return [entry for family in families for entry in getattr(family, list_name, ())]

    def require_program(self, program: Program) -> None:  # noqa: B027
        """Raise `Invalid` if nodes that are each valid do not make a program of this frontend."""

    def cpu_seconds(self) -> float:
        """Return the CPU time of any other processes that have evaluated its operators."""
        return 0

    # Writing

    @abstractmethod
    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        """Add lines that define `mod` for a case. Raises `Inexpressible`."""

    def converter(self, run: Run) -> str | None:
        """Return the name of the TVM function that converts this frontend's programs, if any."""
        return None

    # Generating

    def operators_on(self, backend: Backend) -> list[Operator]:
        """Return the operators that a random program for this backend may have."""
        return list(self.operators.values())

    def conversions_for(self, ops: Collection[str], backend: Backend) -> list[str]:
        """Return each `Run.conversion` that has all these operators."""
        return [""]

    def draw_conversion(self, rng: Random, program: Program, backend: Backend) -> str:
        """Return the `Run.conversion` of a random program."""
        return ""

    def start_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        """Return a special builder for a new program, or None to use the usual one."""
        return None

    def draw_whole_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        """Now and then return a finished program that is not grown in the usual way, else None."""
        return None

    def require_form(self, builder: ProgramBuilder, node: Node, result: Array) -> None:  # noqa: B027
        """Raise `Inexpressible` if the builder's backend cannot be given this node."""

    adapt: (
        Callable[[ProgramBuilder, Tensor, Dtypes, Sequence[int], Bounds | None], Tensor] | None
    ) = None
    """A function that adds nodes to give a tensor the wanted dtype, rank and bounds.

    The generator uses it in place of a new input, to keep the graph connected.
    """

    # Triage

    def convention(self, failure: Failure) -> str | None:
        """Return the rule, common to many operators, that a shrunk failure is about, if any."""
        return None

    def reference_for(self, program: Program) -> str:
        """Return the phrase for the right result of this program: see `reference`."""
        return self.reference

    def short_name(self, op: str) -> str:
        """Return the operator's name as titles and scripts give it."""
        return op

    # Importing

    @abstractmethod
    def spellings(self, layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
        """Yield candidate nodes that may compute the same as a layer of a user's model."""

    def transcriptions(self, layer: Layer, values: Mapping[str, Array]) -> list[Node] | None:
        """Return the nodes that call the layer's very operator, if `spellings` only guesses.

        A guess is then trusted only where it gives the same results as one of these.
        """
        return None

    def open_model(self, path: Path) -> SavedModel:
        """Return the model in a file, if the frontend can read one itself. Raises `Refusal`."""
        raise NotImplementedError(f"only a worker reads the files of {self.name}")

    def unlisted(self, name: str) -> Operator | None:
        """Return a record that is made on demand, for an operator that is never drawn."""
        return None


@cache
def frontend_named(source: str) -> Frontend:
    frontend: Frontend = importlib.import_module(FRONTENDS[source]).FRONTEND
    return frontend
