"""The interface of a user's model file that its frontend reads by itself, with no TVM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from relayfuzz.program.backend import Backend
from relayfuzz.program.case import ModelFile
from relayfuzz.program.tensors import Array, Shape
from relayfuzz.worker.check.messages import InputSpec, Layer
from relayfuzz.worker.protocol import ReadBack


@dataclass(frozen=True)
class Answer:
    """What the format's own implementations give for some layers that have no record."""

    results: Sequence[Array] = ()
    doubt: str = ""
    """A clause that says why TVM may not be held to the results, if it may not."""
    complaint: str = ""
    """The error of an implementation that took the layers, and refused the values."""


class SavedModel(Protocol):
    """A valid model. Its `literals` are the constants that are part of the code."""

    input_specs: Sequence[InputSpec]
    literals: Sequence[Array]
    obstacles: Sequence[str]
    """A clause for each input or output that keeps TVM from running the file itself."""

    def keeps_symbols(self, shapes: Mapping[str, Shape]) -> bool:
        """Return whether its inputs have symbolic extents, and these shapes fit them."""

    def module(self, *, is_symbolic: bool) -> ReadBack:
        """Return its layers, with or without the symbolic extents of its inputs."""

    def evaluate(self, layer: Layer | None, values: Mapping[str, Array]) -> Answer:
        """Return the results of a layer, or of the whole model, given the values that it reads."""

    def file(self, backend: Backend, shapes: Mapping[str, Shape], spare: Path) -> ModelFile:
        """Return how TVM converts it, with inputs fixed at these shapes. A copy goes to `spare`."""
