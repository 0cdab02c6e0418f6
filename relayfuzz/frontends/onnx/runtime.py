"""Runs and checks models in a process of their own, so that no abort takes the caller down.

A stride of 0, say, kills ONNX's shape inference with a signal.
"""

import os
import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from relayfuzz.errors import CannotRun
from relayfuzz.program.tensors import Array

LACKS = (
    r"NOT_IMPLEMENTED|not (?:yet |currently )?(?:support|implement)|unsupported|only support"
    r"|is not a registered function|supports only|Only .* is supported|LRN<T>::.* was false"
)
"""The words by which onnxruntime says that it lacks a form, and not that the form is invalid."""
DIED = "it is killed by a signal"


@dataclass(frozen=True)
class Refusal:
    """Why onnxruntime, or ONNX's checker, gave no result."""

    message: str

    @property
    def is_lack(self) -> bool:
        return bool(re.search(LACKS, self.message, re.IGNORECASE))


class Runtime:
    """A child process that runs models. It starts when it is first needed, and after a death."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.lock = threading.Lock()
        self.cpu_seconds = self.earlier_cpu = 0.0
        """The CPU time of all its processes, and of those that have ended."""

    def ask(self, *request: Any) -> list[Any] | Refusal:
        with self.lock:
            process = self.process = self.process or start_server()
            assert process.stdin and process.stdout
            try:
                pickle.dump(request, process.stdin, pickle.HIGHEST_PROTOCOL)
                process.stdin.flush()
                answer, seconds = pickle.load(process.stdout)
                self.cpu_seconds = self.earlier_cpu + seconds
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                if (status := self.stop()) > 0:
                    raise CannotRun(
                        f"onnxruntime ends with status {status}; reinstall it"
                    ) from None
                return Refusal(DIED)
            except BaseException:  # The next request would get this one's answer.
                self.stop()
                raise
        return Refusal(answer) if isinstance(answer, str) else list(answer)

    def stop(self) -> int:
        """End the process, and return its exit status."""
        process, self.process, self.earlier_cpu = self.process, None, self.cpu_seconds
        assert process
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
        with suppress(BrokenPipeError), process:
            process.kill()
        return process.wait()


def start_server() -> subprocess.Popen[bytes]:
    if not find_spec("onnxruntime"):
        raise CannotRun(
            f"ONNX programs need onnxruntime: {sys.executable} -m pip install onnxruntime"
        )
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("runtime_server.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # Ctrl-C is for the caller, and must not look like an abort.
    )


@cache
def runtime_of(pid: int) -> Runtime:
    """Return a process's own runtime. A forked one must not share its parent's."""
    return Runtime()


def run_on_onnxruntime(model: Any, inputs: Mapping[str, Array]) -> list[Any] | Refusal:
    """Return the outputs of a `ModelProto`, or why there are none."""
    return runtime_of(os.getpid()).ask("run", model.SerializeToString(), dict(inputs))


def inferred_types(model: Any, *, is_strict: bool) -> dict[str, Any] | Refusal:
    """Return the tensor type that ONNX infers for each value, or why it refuses the model."""
    import onnx

    answer = runtime_of(os.getpid()).ask("infer", model.SerializeToString(), is_strict)
    if isinstance(answer, Refusal):
        return answer
    return {x.name: x.type.tensor_type for x in map(onnx.ValueInfoProto.FromString, answer)}
