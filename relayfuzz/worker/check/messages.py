"""What `check` and a worker tell each other about a model: plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from relayfuzz.worker.protocol import Job

Format = Literal["torchscript", "relay", "onnx"]
Tensors = dict[str, Any]

CAPTURE = ".capture"
"""The suffix of the file in which a worker keeps the `Capture` of each module of a script."""


class Refusal(Exception):
    """The user's file or input is at fault. It is handed back as an answer, and not raised."""


@dataclass(frozen=True, eq=False)
class Model:
    """A file and a set of inputs. A part that was cut from a model is a model too."""

    format: Format
    path: str
    inputs: Tensors


@dataclass(frozen=True)
class InputSpec:
    """An input that a model asks for. None stands for what the file does not say."""

    name: str
    shape: tuple[int | None, ...] | None = None
    dtype: str | None = None


@dataclass(frozen=True)
class Ref:
    """A tensor's name, where it stands among the attributes of a PyTorch operator."""

    name: str


@dataclass(frozen=True)
class Layer:
    """One call of one operator."""

    path: str
    """A module's path or a node's name. It is empty where the file gives none."""
    op: str
    args: tuple[str, ...]
    results: tuple[str, ...]
    attrs: dict[str, Any] = field(default_factory=dict)
    random: bool = False

    @property
    def label(self) -> str:
        """Its operator, as a person would name it."""
        return self.op.partition(" ")[0].removeprefix("aten::")


@dataclass(frozen=True, eq=False)
class ModelSummary:
    layers: list[Layer]
    outputs: tuple[str, ...]
    elements: int
    """Of all that the layers compute."""
    has_floats: bool
    diagnoses: list[str]
    stored_elements: int
    """Of its inputs and constants."""
    literals: Tensors
    """The constants that are part of its code, such as a scalar or a shape, and are no weights."""
    has_weights: bool


@dataclass(frozen=True, eq=False)
class Part:
    model: Model
    owners: list[int]
    """For each of its outputs, the layer of the whole model that gives it."""


@dataclass(frozen=True, eq=False)
class Expected:
    """An output. An element may be off by `absolute` plus `relative` times its own size."""

    centre: Any
    unsure: Any
    absolute: float = 0.0
    relative: float = 0.0


@dataclass(eq=False)
class Capture:
    """A module that a script gave to TVM, and the inputs that it ran it on."""

    path: str
    opt_level: int
    disabled_passes: tuple[str, ...]
    input_sets: list[Tensors] = field(default_factory=list)
    has_more_inputs: bool = False
    """The script ran it on more than could be kept."""


class ModelRequests(Protocol):
    """What relayfuzz may ask a worker about a model."""

    def onnx_lacks(self) -> str:
        """Return what keeps this interpreter from checking ONNX models, or an empty string."""

    def capture_script(self, path: str, source: str, folder: str) -> tuple[list[int], str]:
        """Run a script, and keep its modules in the folder.

        Return the lines whose assertions failed, and the error that ended it, if one did.
        """

    def parse_text(self, path: str, destination: str) -> list[str]:
        """Save Relay text as a module, and return what its reader should be told."""

    def input_specs(self, format: Format, path: str) -> list[InputSpec]:
        """Return the inputs that the model asks for."""

    def summary(self, model: Model) -> ModelSummary:
        """Return its layers, outputs and sizes."""

    def constants(self, model: Model) -> Tensors:
        """Return its weights and literals."""

    def values(self, model: Model) -> Tensors:
        """Return the result of each layer."""

    def expected(self, model: Model) -> list[Expected]:
        """Return each output by the format's own reference, with how far it may be off."""

    def part(self, model: Model, layers: Sequence[int], apart: bool, path: str) -> Part:
        """Save these layers as a model. If they are to be `apart`, none reads another's result."""

    def rewritten(self, model: Model, constants: Tensors, path: str) -> Model:
        """Save the model with these constants, and with nothing of the machine that made it."""

    def unrolled(self, model: Model, max_layers: int, path: str) -> tuple[Model, list[bool]]:
        """Save the dataflow that these inputs take, and return it with the way of each branch."""

    def converted(self, job: Job) -> tuple[list[Layer], Tensors, tuple[str, ...]]:
        """Return the layers, constants and outputs of the module that a job's script makes."""

    def executor_limits(self, job: Job) -> dict[str, str]:
        """Return the executors that by design do not take that module, each with the reason."""
