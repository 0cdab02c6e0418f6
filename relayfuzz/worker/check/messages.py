"""What `check` and a worker tell each other about a model: plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Protocol

from relayfuzz.worker.protocol import ReadBack

Tensors = dict[str, Any]

FIXED_EXTENTS = "its symbolic extents were fixed at the sizes of the inputs"
UNROLLED = "its control flow was unrolled for each set of inputs"
CAPTURE = ".capture"
"""The suffix of the file in which a worker keeps the `Capture` of each module of a script."""
ONNX = ".onnx"
"""The suffix of the `path` of a capture that is an ONNX model, and no module."""


class Refusal(Exception):
    """An error in the user's file or input. The worker sends it as its answer, and lives on."""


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
    overload: str = ""
    """The name of the operator's overload, where its library has those."""

    @property
    def label(self) -> str:
        """Return the operator's name for a report, such as `add` for `aten::add`."""
        return self.op.removeprefix("aten::")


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
    fixes_shapes: bool = False
    """Whether the script gave `from_onnx` the shapes of an ONNX model's inputs."""


class TorchRequests(Protocol):
    """What relayfuzz may ask any worker about a PyTorch model. Each raises `Refusal`."""

    def torchscript_inputs(self, path: str) -> list[InputSpec]:
        """Return the inputs of a TorchScript file."""

    def read_torchscript(self, path: str, inputs: Tensors) -> ReadBack:
        """Return the layers that a TorchScript file runs on these inputs, and its outputs."""

    def exported_inputs(self, path: str, as_exported: bool) -> list[InputSpec]:
        """Return the inputs of a .pt2 archive, if asked with the extents of its examples."""

    def read_exported(self, path: str, inputs: Tensors) -> ReadBack:
        """Return the layers of a .pt2 archive, and its outputs for these inputs."""


class RelayRequests(Protocol):
    """What relayfuzz may ask a worker on Relay about a module. Each raises `Refusal`."""

    def capture_script(self, path: str, source: str, folder: str) -> tuple[list[int], str]:
        """Run a script, and keep its modules in the folder.

        Return the lines whose assertions failed, and the error that ended it, if one did.
        """

    def parse_text(self, path: str, destination: str) -> list[str]:
        """Save Relay text as a module, and return notes for the user on what was filled in."""

    def relay_inputs(self, path: str) -> list[InputSpec]:
        """Return the inputs that a saved module asks for."""

    def read_relay(self, path: str, inputs: Tensors, max_layers: int) -> ReadBack:
        """Return the layers that a saved module runs on these inputs, or none if they are many."""

    def save_layer(
        self, path: str, inputs: Tensors, layer: Layer, args: list[Any], destination: str
    ) -> Tensors:
        """Save one of those layers as a module, and return its inputs, which are among `args`."""

    def run_unoptimised(self, path: str, inputs: Tensors) -> list[Any]:
        """Return what a saved module gives when each operator is compiled alone."""


class RelaxRequests(Protocol):
    """What relayfuzz may ask a worker on current TVM about a module. Each raises `Refusal`."""

    def capture_script(
        self, path: str, source: str, folder: str, passes: dict[str, str]
    ) -> tuple[list[int], str]:
        """Do as `RelayRequests` does. `passes` has the source of each pass that a case may name."""

    def relax_inputs(self, capture: Capture, size: int | None) -> list[InputSpec]:
        """Return the inputs that a captured function asks for, with its symbols at this size."""

    def read_relax(self, capture: Capture, inputs: Tensors) -> ReadBack:
        """Return the layers of a captured function, for inputs of these shapes."""
