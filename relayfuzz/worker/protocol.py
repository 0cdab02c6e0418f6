"""What passes between relayfuzz and a worker, which may have another Python and another NumPy."""

from __future__ import annotations

import importlib
import io
import os
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, Any, Literal, Protocol

import numpy as np

if TYPE_CHECKING:
    from relayfuzz.worker.check.messages import InputSpec, Layer
    from relayfuzz.worker.gpu import Support

LOG_BYTES = 2**16
"""The most that is read from a worker's log."""
NATIVE_FRAME = r'File "[^"]*?/((?:src|include)/[^"]+\.(?:cc|h))", line (\d+)'
"""A pattern for a frame of C++ in a traceback. Its groups are the file and the line."""
PASS_BEGINS, PASS_ENDS = "pass begins: ", "pass ends: "
"""Prefixes of the lines that `Probe.PASSES` logs, which are all that a dead process leaves."""


class Requests(Protocol):
    """What relayfuzz may ask of any worker, other than running jobs."""

    def describe(self) -> Build:
        """Return a description of the worker's TVM."""

    def missing(self, libraries: Sequence[str]) -> list[str]:
        """Return those of these packages that the worker's interpreter lacks."""

    def undefined(self, paths: Sequence[str]) -> list[str]:
        """Return those of these dotted paths under `tvm` at which the build has nothing."""

    def try_target(self, target: str) -> Support:
        """Return what a GPU target can do on this machine."""

    def set_up(self, target: str) -> str:
        """Build what a GPU target needs. Return why that failed, or an empty string."""

    def run_script(self, path: str) -> str:
        """Run a repro.py, and return its traceback, or an empty string if it passes."""

    def read_back(self, job: Job) -> ReadBack | None:
        """Return the module that a job's script makes, or None unless it is a plain graph."""

    def executor_limits(self, job: Job) -> dict[str, str]:
        """Return the executors that by design do not take the job's module, each with why."""

    def miscompiling_pass(self, job: Job, wrong: Any) -> str | None:
        """Return the TIR pass that makes a job's one kernel give this result, if one does."""

    def function_at(self, file: str, line: int) -> str | None:
        """Return the name of the function that holds this line, if TVM came with that file."""

    def fingerprints(self) -> list[int]:
        """Return a checksum for each function of TVM's Python."""

    def read_python(self, files: Sequence[str]) -> list[str]:
        """Return the text of each of these files of TVM's package. A missing one is empty."""

    def search_sources(self, pattern: str, folder: str = "") -> SourceMatch | None:
        """Return a regular expression's first match in TVM's C++, within folders of this name."""

    def print_module(self, script: str) -> str:
        """Return the script's `mod` as TVMScript, or an empty string if that cannot hold it."""


class Probe(Enum):
    """What a job may be asked to record as it runs."""

    PASSES = "passes"
    """The passes that changed the module, in order."""
    LINES = "lines"
    """A `Line` for each line of TVM's Python that ran, in the order in which they first did."""


@dataclass(frozen=True)
class Line:
    """A line of TVM's Python, and the moment at which it first ran."""

    file: str
    number: int
    function: str
    """The outermost function that holds it."""
    scope: int
    """The first line of the innermost one."""
    stage: str
    in_pass: str
    """The innermost pass that was running, if any."""
    callers: tuple[Frame, ...]
    """The calls inside TVM that led to it, outermost first."""


@dataclass(frozen=True)
class SourceMatch:
    """A piece of TVM's C++, and where it starts."""

    file: str
    line: int
    text: str


@dataclass
class ReadBack:
    """A module as a list of layers, under the names that its backend has for the operators."""

    layers: list[Layer]
    constants: dict[str, Any]
    outputs: tuple[str, ...]
    types: dict[str, InputSpec] = field(default_factory=dict)
    """The shape and dtype of the layers' results, where the module gives them."""
    left_out: list[str] = field(default_factory=list)
    """A clause for each thing in the module that the layers do not hold."""
    results: dict[str, Any] = field(default_factory=dict)
    """What the model's own framework gave for the outputs, and for layers that may need it."""
    conditions: dict[str, Any] = field(default_factory=dict)
    """The value of each tensor that decided which layers ran, or with what attributes."""
    weights: set[str] = field(default_factory=set)
    """The constants that are known to be no part of the code, however small they are."""
    diagnoses: list[str] = field(default_factory=list)
    """A sentence for the user on each thing that is amiss in the model itself."""


@dataclass(frozen=True)
class Job:
    """One module on one engine."""

    script: str
    """Python source that defines `mod`."""
    data: dict[str, Any]
    """The tensors that the script reads from `data`."""
    input_sets: list[dict[str, Any]]
    executor: str = ""
    target: str = "llvm"
    context: dict[str, Any] = field(default_factory=dict)
    """The arguments of the PassContext."""
    build: str = ""
    """Python source that compiles `mod`, for a backend whose worker has no steps of its own."""
    compile_only: bool = False
    needs_linker: bool = False
    repeats: int = 1
    """How many more times each set of inputs is run."""
    time_factor: float = 1.0
    """What the time limit is multiplied by."""
    probes: tuple[Probe, ...] = ()
    fast_path: bool = True
    """Whether TVM may be patched, to spare it work that it has done before."""

    @property
    def device(self) -> str:
        """The kind of device that it runs on: cpu, cuda or opencl."""
        return device_of(self.target)


@dataclass(frozen=True)
class Frame:
    """A place in TVM's source."""

    file: str
    """The path in TVM's package, as `topi/math.py`, or in its repository, as `src/ir/op.cc`."""
    line: int
    function: str = ""
    """The name of the Python function. It is empty for C++."""
    owner: str = ""
    """The class of a method of an ONNX converter, whose name alone does not tell it apart."""

    @property
    def is_native(self) -> bool:
        return not self.function

    def __str__(self) -> str:
        """Return the place without its line number, which any edit above it would change."""
        return self.file if self.is_native else f"{self.file}:{self.function}"


@dataclass
class Outcome:
    """What happened when a job was run."""

    kind: Literal["ran", "compiled", "raised", "died", "timeout", "memory"]
    stage: Literal["script", "compile", "run", "unknown"] = "unknown"
    results: list[list[Any]] = field(default_factory=list)
    """The outputs for each set of inputs."""
    changed: dict[int, list[Any]] = field(default_factory=dict)
    """The outputs of a repeat that differed from the first run, by the index of its inputs."""
    error: str = ""
    """An exception's type and text, or a signal's name."""
    frames: list[Frame] = field(default_factory=list)
    """The exception's frames inside TVM, outermost first: Python's, and then C++'s."""
    raised_by: str = ""
    """The package that raised the exception, if none of its frames is in TVM."""
    log: str = ""
    probes: dict[Probe, list[Any]] = field(default_factory=dict)

    @property
    def last_words(self) -> str:
        """Its error, or the log if it died: after a GPU's fault, TVM throws from destructors."""
        return self.log if self.kind == "died" else self.error


@dataclass(frozen=True)
class Build:
    """The identity of a TVM build, and of the machine and libraries that it runs with."""

    id: str
    """Checksums of its compiler's library and of the rest of its code, joined by a dash."""
    version: str
    commit: str
    package: str
    """The distribution that installed it, with its version, if one did."""
    options: dict[str, str]
    cpu: str
    platform: str
    libraries: dict[str, str]
    is_as_installed: bool = False
    """Whether a package installed its Python files, and none has been edited since."""

    @property
    def library_checksum(self) -> str:
        return self.id.partition("-")[0]

    @property
    def name(self) -> str:
        return f"TVM {self.version} ({self.package or self.commit[:8] or 'built from source'})"


class Pickler(pickle.Pickler):
    """A pickler whose arrays any version of NumPy can read."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):  # NumPy 1 cannot read the pickles of NumPy 2.
            return restored, (value.dtype.name, value.shape, value.tobytes())
        return NotImplemented


def device_of(target: str) -> str:
    """Return the kind of device for a target as TVM spells it."""
    return kind if (kind := target.split()[0]) in ("cuda", "opencl") else "cpu"


def restored(dtype: str, shape: tuple[int, ...], contents: bytes) -> Any:
    """Rebuild an array that `Pickler` took apart."""
    if dtype == "bfloat16":
        importlib.import_module("ml_dtypes")  # It teaches NumPy that name.
    return np.frombuffer(contents, dtype).reshape(shape).copy()


def read_log(descriptor: int) -> str:
    """Return the worker's log, or its first `LOG_BYTES` if it is longer."""
    return os.pread(descriptor, LOG_BYTES, 0).decode(errors="replace")


def send(connection: Connection, message: object) -> None:
    buffer = io.BytesIO()
    Pickler(buffer, protocol=4).dump(message)
    connection.send_bytes(buffer.getbuffer())


def last_line(text: object) -> str:
    """Return the last line of a log or an error, which as a rule names the cause."""
    return str(text).strip().rpartition("\n")[2].strip()
