"""What passes between relayfuzz and a worker, which may have another Python and another NumPy."""

from __future__ import annotations

import io
import pickle
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any, Literal

import numpy as np

PASS_BEGINS, PASS_ENDS = "pass begins: ", "pass ends: "
"""With `Job.watch_passes`, lines of the log. They are all that is left if the process dies."""


@dataclass(frozen=True)
class Job:
    """One module on one engine."""

    script: str
    """Python source that defines `mod`."""
    data: dict[str, Any]
    """The tensors that the script reads from `data`."""
    input_sets: list[dict[str, Any]]
    executor: str
    target: str
    context: dict[str, Any]
    """The arguments of the PassContext."""
    compile_only: bool = False
    repeats: int = 1
    """How many more times each set of inputs is run."""
    watch_passes: bool = False
    environment: dict[str, str] = field(default_factory=dict)
    shortcuts: bool = True
    """Whether work that was done before may be spared. The outcome is the same either way."""


@dataclass
class Outcome:
    kind: Literal["ran", "compiled", "raised", "died", "timeout", "memory"]
    stage: Literal["script", "compile", "run", "unknown"] = "unknown"
    results: list[list[Any]] = field(default_factory=list)
    """The outputs for each set of inputs."""
    changed: dict[int, list[Any]] = field(default_factory=dict)
    """By set of inputs, the outputs of a later run that differed from the first."""
    error: str = ""
    """An exception's type and text, or a signal's name."""
    frames: list[str] = field(default_factory=list)
    """The Python frames inside TVM, outermost first, as `file:function`."""
    is_from_torch: bool = False
    """PyTorch raised the error, before the script had reached TVM."""
    log: str = ""
    passes: list[str] = field(default_factory=list)
    """With `watch_passes`, those that changed the module, in order."""


@dataclass(frozen=True)
class Build:
    """Which TVM this is."""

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
    has_torch: bool = True
    is_as_installed: bool = False
    """Whether a package installed its Python files, and none has been edited since."""

    @property
    def library_checksum(self) -> str:
        return self.id.partition("-")[0]

    @property
    def name(self) -> str:
        return f"TVM {self.version} ({self.package or self.commit[:8] or 'built from source'})"


class Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):  # NumPy 1 cannot read the pickles of NumPy 2.
            return restored, (value.dtype.name, value.shape, value.tobytes())
        return NotImplemented


def restored(dtype: str, shape: tuple[int, ...], contents: bytes) -> Any:
    return np.frombuffer(contents, dtype).reshape(shape).copy()


def send(connection: Connection, message: object) -> None:
    buffer = io.BytesIO()
    Pickler(buffer, protocol=4).dump(message)
    connection.send_bytes(buffer.getbuffer())
