"""The steps of a job that are the same in Relay and in Relax."""

from __future__ import annotations

import hashlib
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import tvm

from relayfuzz.worker.protocol import NATIVE_FRAME, Frame, Job, Outcome

TVM_FOLDER = Path(tvm.__file__).parent
SCRIPT = "case"
"""The name of the module that a job's script runs as."""

latest: dict[tuple[Any, ...], Any] = {}
"""The last script's module. The next engine will want it too, and converting is slow."""


@contextmanager
def recording(outcome: Outcome) -> Iterator[None]:
    """Catch an exception, and record it in the outcome."""
    try:
        yield
    except Exception as error:
        outcome.kind = "raised"
        outcome.error = f"{type(error).__name__}: {error}"
        outcome.frames = frames_in_tvm(error)
        outcome.raised_by = "" if outcome.frames else package_called(error)


def module_of(job: Job) -> Any:
    """Run the job's script and return its `mod`. A job with the last one's script reuses it."""
    data = [
        (name, x.dtype.name, x.shape, hashlib.sha256(x.tobytes()).digest())
        for name, x in job.data.items()
    ]
    key = job.script, job.fast_path, *data
    if key not in latest or job.probes:  # A probe must see the script run.
        namespace = {"data": job.data, "__name__": SCRIPT}
        exec(job.script, namespace)
        latest.clear()
        latest[key] = namespace["mod"]
    return latest[key]


def run_inputs(job: Job, function: Any, params: list[str], outcome: Outcome) -> None:
    """Call the function on each set of inputs, and record the results and any that change."""
    outcome.stage = "run"
    for index, inputs in enumerate(job.input_sets):
        args = [inputs[name] for name in params]
        first = tensors(function(*args))
        for _ in range(job.repeats):
            again = tensors(function(*args))
            if [x.tobytes() for x in again] != [x.tobytes() for x in first]:
                outcome.changed[index] = again
        outcome.results.append(first)


def tensors(result: Any) -> list[Any]:
    if hasattr(result, "numpy"):
        return [result.numpy()]
    if isinstance(result, np.ndarray):
        return [result]
    return [tensor for field in result for tensor in tensors(field)]


def frames_in_tvm(error: Exception) -> list[Frame]:
    """Return the error's frames inside TVM: Python's, and then C++'s.

    TVM 0.19 writes its C++ frames into the message, and current TVM into the traceback.
    """
    stack = traceback.extract_tb(error.__traceback__)
    frames = [
        frame_at(str(Path(f.filename).relative_to(TVM_FOLDER)), f.lineno or 0, f.name)
        for f in stack
        if Path(f.filename).is_relative_to(TVM_FOLDER)
    ]
    places = f'{error}\nFile "{stack[-1].filename}", line {stack[-1].lineno}'
    return frames + [Frame(file, int(line)) for file, line in re.findall(NATIVE_FRAME, places)]


def frame_at(file: str, line: int, function: str) -> Frame:
    """Return a frame of Python, with its class if that is needed to tell it from others."""
    from relayfuzz.worker.sources import function_at  # It imports this module.

    method = function_at(file, line) if "/frontend/" in file else None
    return Frame(file, line, function, (method or "").rpartition(".")[0])


def package_called(error: Exception) -> str:
    """Return the package that the script had called when it met this error, if any."""
    modules = [f.f_globals.get("__name__", "") for f, _ in traceback.walk_tb(error.__traceback__)]
    called = modules[modules.index(SCRIPT) + 1 :] if SCRIPT in modules else []
    return str(called[0]).partition(".")[0] if called else ""
