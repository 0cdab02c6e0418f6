"""The steps of a job that are the same in Relay and in Relax."""

from __future__ import annotations

import functools
import hashlib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable

import tvm

from relayfuzz.worker.protocol import PASS_BEGINS, PASS_ENDS, Job, Outcome

TVM_FOLDER = Path(tvm.__file__).parent

latest: dict[tuple[Any, ...], Any] = {}
"""The last script's module. The next engine will want it too, and converting is slow."""


@contextmanager
def recording(outcome: Outcome, text_of: Callable[[Exception], str] = str) -> Iterator[None]:
    """Turns an exception into the outcome."""
    try:
        yield
    except Exception as error:
        outcome.kind = "raised"
        outcome.error = f"{type(error).__name__}: {text_of(error)}"
        outcome.frames = frames_in_tvm(error)
        modules = (
            f.f_globals.get("__name__", "") for f, _ in traceback.walk_tb(error.__traceback__)
        )
        outcome.is_from_torch = not outcome.frames and any(m.startswith("torch.") for m in modules)


def module_of(job: Job) -> Any:
    data = [
        (name, x.dtype.name, x.shape, hashlib.sha256(x.tobytes()).digest())
        for name, x in job.data.items()
    ]
    key = job.script, job.shortcuts, *data
    if key not in latest:
        namespace = {"data": job.data, "__name__": "case"}
        exec(job.script, namespace)
        latest.clear()
        latest[key] = namespace["mod"]
    return latest[key]


def run_inputs(job: Job, function: Any, params: list[str], outcome: Outcome) -> None:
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
    return [tensor for field in result for tensor in tensors(field)]


def pass_watcher(changers: list[str], structural_hash: Callable[..., int]) -> Any:
    entered: list[tuple[int, int]] = []
    announce = functools.cache(functools.partial(print, flush=True))  # Each line once.

    def hash_of(mod: Any) -> int:
        """Of its functions alone: the graph executor gives it an attribute with no hash."""
        return sum(structural_hash(f, map_free_vars=True) for _, f in mod.functions.items())

    @tvm.instrument.pass_instrument
    class Watcher:
        def run_before_pass(self, mod: Any, info: Any) -> None:
            # Listed at once, so that a pass that fails halfway is on the list.
            entered.append((len(changers), hash_of(mod)))
            changers.append(name := str(info.name))
            announce(f"{PASS_BEGINS}{name}")

        def run_after_pass(self, mod: Any, info: Any) -> None:
            position, before = entered.pop()
            announce(f"{PASS_ENDS}{info.name}")
            if before == hash_of(mod):
                del changers[position]

    return Watcher()


def frames_in_tvm(error: Exception) -> list[str]:
    frames = [(Path(f.filename), f.name) for f in traceback.extract_tb(error.__traceback__)]
    return [
        f"{path.relative_to(TVM_FOLDER)}:{name}"
        for path, name in frames
        if path.is_relative_to(TVM_FOLDER)
    ]
