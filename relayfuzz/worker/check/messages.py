"""What `check` and a worker tell each other about a model: plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from relayfuzz.worker.protocol import Job, ReadBack

Format = Literal["torchscript", "relay", "onnx"]
Tensors = dict[str, Any]

FIXED_EXTENTS = "its symbolic extents were fixed at the sizes of the inputs"
CAPTURE = ".capture"
"""The suffix of the file in which a worker keeps the `Capture` of each module of a script."""


class Refusal(Exception):
    """An error in the user's file or input. The worker sends it as its answer, and lives on."""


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
    """A tensor's name, which stands for that tensor among the attributes of an operator."""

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
    """Whether it draws random numbers."""
    defaults: tuple[str, ...] = ()
    """The attributes that have the default of their Python constructor, where that is known."""

    @property
    def label(self) -> str:
        """Return the operator's name for a report, such as `add` for `aten::add`."""
        return self.op.partition(" ")[0].removeprefix("aten::")


@dataclass(frozen=True, eq=False)
class ModelSummary:
    """A model's layers, outputs and sizes, without its weights."""

    layers: list[Layer]
    outputs: tuple[str, ...]
    elements: int
    """The number of elements that all the layers compute."""
    has_floats: bool
    diagnoses: list[str]
    stored_elements: int
    """The number of elements in the inputs and constants."""
    literals: Tensors
    """The constants that are part of the code, such as a scalar or a shape, and not weights."""
    has_weights: bool


@dataclass(frozen=True, eq=False)
class Part:
    """Some layers of a model, saved as a model of their own."""

    model: Model
    owners: list[int]
    """For each output of the part, the index in the whole model of the layer that gives it."""


@dataclass(frozen=True, eq=False)
class Expected:
    """An expected output. An element may be off by `absolute` plus `relative` times its size."""

    centre: Any
    """The values that the reference computed."""
    unsure: Any
    """A mask of the elements that cannot be judged."""
    absolute: float = 0.0
    relative: float = 0.0


@dataclass(eq=False)
class Capture:
    """A module that a script gave to TVM, and the inputs that it ran it on."""

    path: str
    opt_level: int
    disabled_passes: tuple[str, ...]
    input_sets: list[Tensors] = field(default_factory=list)
    other_settings: tuple[str, ...] = ()
    """What a check leaves out, such as the required passes and config keys of a `PassContext`."""
    has_more_inputs: bool = False
    """Whether the script ran the module on more sets of inputs than could be kept."""
    function: str = "main"
    """The function to check. A Relax module has a capture for each that is public."""
    passes: tuple[str, ...] = ()
    """The passes that the script applied to a Relax module, by their names in a case."""
    pipeline: str = ""
    """The pipeline that it applied after them, if that fuses."""


class ModelRequests(Protocol):
    """What relayfuzz may ask a worker about a model."""

    def missing_for_onnx(self) -> str:
        """Return what keeps this interpreter from checking ONNX models, or an empty string."""

    def capture_script(self, path: str, source: str, folder: str) -> tuple[list[int], str]:
        """Run a script, and keep its modules in the folder.

        Return the lines whose assertions failed, and the error that ended it, if one did.
        """

    def parse_text(self, path: str, destination: str) -> list[str]:
        """Save Relay text as a module, and return notes for the user on what was filled in."""

    def input_specs(self, format: Format, path: str) -> list[InputSpec]:
        """Return the inputs that the model asks for."""

    def summary(self, model: Model) -> ModelSummary:
        """Return the model's layers, outputs and sizes."""

    def constants(self, model: Model) -> Tensors:
        """Return the model's weights and literals."""

    def values(self, model: Model) -> Tensors:
        """Return the result of each layer."""

    def expected(self, model: Model) -> list[Expected]:
        """Return each output by the format's own reference, with how far it may be off."""

    def part(self, model: Model, layers: Sequence[int], apart: bool, path: str) -> Part:
        """Save these layers as a model. With `apart`, none of them reads another's result."""

    def rewritten(self, model: Model, constants: Tensors, path: str) -> Model:
        """Save the model with these constants, and without source locations or doc strings."""

    def unrolled(self, model: Model, max_layers: int, path: str) -> tuple[Model, list[bool]]:
        """Save the dataflow that the model's inputs take. Return it, and each branch condition."""

    def executor_limits(self, job: Job) -> dict[str, str]:
        """Return the executors that by design do not take the job's module, each with why."""


class ImportRequests(Protocol):
    """What relayfuzz may ask a worker on current TVM about a model. Each raises `Refusal`."""

    def capture_script(
        self, path: str, source: str, folder: str, passes: dict[str, str]
    ) -> tuple[list[int], str]:
        """Do as `ModelRequests` does. `passes` has the source of each pass that a case may name."""

    def relax_inputs(self, capture: Capture, size: int | None) -> list[InputSpec]:
        """Return the inputs that a captured function asks for, with its symbols at this size."""

    def read_relax(self, capture: Capture, inputs: Tensors) -> ReadBack:
        """Return the layers of a captured function, for inputs of these shapes."""

    def exported_inputs(self, path: str, as_exported: bool) -> list[InputSpec]:
        """Return the inputs of a .pt2 archive, if asked with the extents of its examples."""

    def read_exported(self, path: str, inputs: Tensors) -> tuple[ReadBack, Tensors]:
        """Return the layers of a .pt2 archive, and their results for these inputs."""
