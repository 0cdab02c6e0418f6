"""Reads a TorchScript file as layers, and says what is amiss in its trace."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import torch

from relayfuzz.worker.check.messages import InputSpec, Refusal, Tensors
from relayfuzz.worker.check.torch_interpreter import Interpreter
from relayfuzz.worker.check.torch_layers import outputs_in
from relayfuzz.worker.protocol import ReadBack

jit: Any = torch.jit  # Most of it has no types.

RETRACE = "Call model.eval() before torch.jit.trace."
DIAGNOSES = {
    "dropout": "Dropout was traced in training mode, in {places}. The model is random, not TVM: "
    f"PyTorch gives another result on each run, and TVM drops nothing. {RETRACE} It was checked "
    "as if that had been done.",
    "batch_norm": "Batch normalisation was traced in training mode, in {places}. PyTorch uses the "
    "statistics of each batch there, while TVM always uses the running ones, so the two differ. "
    f"{RETRACE} It was checked as if that had been done.",
    "device": "The device {details} is baked into the trace, in {places}, so PyTorch fails on a "
    "machine without it, whatever the map_location. Trace the model on the CPU, and make new "
    "tensors with x.new_zeros or register_buffer. It was checked with the CPU in its place.",
    "random": "The model draws random numbers, in {places} ({details}), so it gives another result "
    "on each run. What depends on them was not judged. Pass the noise in as an input.",
    "state": "The model changes its own {details} on each run, in {places}, and TVM keeps no state "
    "between runs. Its first run was checked. Pass the state in and out as tensors.",
}


@lru_cache(maxsize=1)
def load_module(path: str) -> Any:
    """Load a TorchScript file on the CPU. Raise `Refusal` if PyTorch cannot."""
    try:
        return jit.load(path, map_location="cpu")
    except Exception as error:
        raise Refusal(
            f"PyTorch {torch.__version__} cannot load it: {gist(error)}. If it is damaged, get it "
            "again; if it needs a library of custom operators, TVM cannot convert it."
        ) from None


def input_specs(path: str) -> list[InputSpec]:
    if not hasattr(module := load_module(path), "forward"):
        raise Refusal("it has no `forward` method, which is what TVM converts")
    arguments = module.forward.schema.arguments[1:]
    for argument in arguments:
        if str(argument.type) != "Tensor":
            raise Refusal(
                f"its argument `{argument.name}` is a {argument.type}. Trace a wrapper whose "
                "arguments are all plain tensors."
            )
    return [InputSpec(argument.name) for argument in arguments]


def read(path: str, inputs: Tensors) -> ReadBack:
    """Return the layers that the model runs on these inputs, or none if that cannot be followed."""
    module, interpreter = load_module(path), Interpreter()
    try:
        layers = interpreter.recorder.finish(interpreter.forward(module, inputs))
    except Refusal:
        raise
    except Exception as error:
        return read_whole(module, inputs, f"{interpreter.place}: {gist(error)}")
    return replace(layers, diagnoses=list(diagnoses(interpreter.recorder.trace_faults)))


def read_whole(module: Any, inputs: Tensors, complaint: str) -> ReadBack:
    """Return just the outputs of a model on which the interpreter has failed.

    Raise `Refusal` if PyTorch fails too: then the input is at fault, not the interpreter.
    """

    def run() -> list[Any]:
        with torch.no_grad(), jit.optimized_execution(False):
            return [
                y.numpy().copy() for y in outputs_in(module(*map(torch.tensor, inputs.values())))
            ]

    try:
        first, again = run(), run()
    except Exception:
        raise Refusal(f"PyTorch cannot run it on this input, at {complaint}") from None
    results = {f"v{index}_0": y for index, y in enumerate(first)}
    notes = [f"It could not be run layer by layer ({complaint}), only as a whole."]
    if any(x.tobytes() != y.tobytes() for x, y in zip(first, again)):
        notes.append(f"PyTorch gives another result on each run. {RETRACE}")
        return ReadBack([], {}, tuple(results), diagnoses=notes)
    return ReadBack([], {}, tuple(results), results=results, diagnoses=notes)


def diagnoses(trace_faults: list[tuple[str, str, str]]) -> Iterator[str]:
    """Yield one diagnosis for each kind of fault that the interpreter found in the trace."""
    for kind, sentence in DIAGNOSES.items():
        if found := [(path or "forward", detail) for k, path, detail in trace_faults if k == kind]:
            places, details = map(short_list, zip(*found))
            yield sentence.format(places=places, details=details)


def short_list(words: tuple[str, ...]) -> str:
    """Return the first three distinct words as a list in prose, with a count of the others."""
    distinct = list(dict.fromkeys(words))
    return ", ".join(distinct[:3]) + (f" and {len(distinct) - 3} more" if distinct[3:] else "")


def gist(error: Exception) -> str:
    """Return the first sentence of an error, in at most 300 characters."""
    return re.split(r"\n|\. ", str(error).strip())[0][:300].rstrip(".: ") or type(error).__name__
